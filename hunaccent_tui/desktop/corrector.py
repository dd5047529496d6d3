"""The restorer as both chords use it: on every format of a copy, under the user's settings."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from core.toolkit import (
    WORD,
    Decisions,
    Notice,
    Prose,
    Restorer,
    load_settings,
    restore_stream,
    spellings_of,
)
from hunaccent_tui.desktop.clipboard import Contents
from hunaccent_tui.desktop.clipboard.formats import role_of
from hunaccent_tui.desktop.copies import FORMATTED, Copy
from hunaccent_tui.desktop.formatted import UNREADABLE, Respell, respelt
from hunaccent_tui.desktop.messages import _, ngettext
from hunaccent_tui.desktop.session import PICKED_WORD, runtime_file

_BLOCK = 20_000  # So that one large clipboard does not leave the listener large.
_MOST_NAMED = 8
_RUN_SECONDS = 30


class Correction(NamedTuple):
    text: str
    others: Contents
    is_changed: bool
    loses_formatting: bool  # A format could not be read, and is left out.
    message: str = ""
    choice: tuple[str, str] | None = None  # A spelling that was picked, and the one before it.


class Corrector:
    def __init__(self, restorer: Restorer | None = None) -> None:
        self.restorer = restorer or Restorer.for_writing()
        self._settings = load_settings()

    def refreshed(self) -> "Corrector":
        """Itself, having noticed changes of the settings and the personal words."""
        self._settings = load_settings()
        self.restorer.personal.refresh()
        return self

    def correct(self, copy: Copy) -> Correction:
        restorer, fix_legacy = self.restorer.for_size(len(copy.text)), self._settings.fix_legacy
        blocks = (copy.text[at : at + _BLOCK] for at in range(0, len(copy.text), _BLOCK))
        text, message = self._sum_up(restore_stream(restorer, blocks, fix_legacy=fix_legacy))
        if text == copy.text:
            return Correction(text, copy.others, False, False, message)
        decided = dict(zip(_lines(copy.text), _lines(text), strict=True)) if copy.others else {}

        def respell(prose: Prose) -> str:
            # The formats hold the same lines, mostly: decide each once, and alike in all of them.
            lines = _lines(prose.text)
            if all(line in decided or not WORD.search(line) for line in lines):
                return _with_lines(prose, decided)
            prose = restorer.guards.guard(prose)
            typed = prose.text
            if fix_legacy:
                typed = restorer.decider.fix_legacy(typed, prose.protected)
            return restorer.decider.decide(typed, prose.protected).text

        return _with_others(copy, text, respell)._replace(message=message)

    def spellings(self, word: str) -> list[str]:
        """The ring that the chord goes round: the likeliest accents first, and none last.

        What has been learnt stays out of it, or each press would reorder it.
        """
        bare = self.restorer.alphabet.strip(word)
        impersonal = Restorer(personal_words=False)
        found = [it.text for it in spellings_of(impersonal, bare, (0, len(bare))) if it.real]
        own = self.restorer.quick.restore(bare)  # A personal word, perhaps.
        return [*(it for it in dict.fromkeys([*found, own, word]) if it != bare), bare]

    def next_spelling(self, copy: Copy, word: str) -> Correction:
        ring = self.spellings(word)
        if len(ring) == 1:
            return Correction(copy.text, {}, False, False, _("This word has no other spelling."))
        index = (ring.index(word) + 1) % len(ring)
        spelling = ring[index]
        text = copy.text.replace(word, spelling)
        if len(word) == len(spelling):
            result = _with_others(copy, text, lambda prose: _with_lines(prose, {word: spelling}))
        else:  # Its accents were decomposed.
            result = Correction(text, {}, True, copy.is_formatted)
        message = _("Spelling {number} of {count}.").format(number=index + 1, count=len(ring))
        return result._replace(message=message, choice=(spelling, word))

    def learn(self, made: Correction) -> None:
        """Of the spellings that a run of presses goes through, only the last is learnt."""
        if not made.choice or not self._settings.learning:
            return
        spelling, instead_of = made.choice
        personal, note = self.restorer.personal, runtime_file(PICKED_WORD)
        first = instead_of
        with suppress(FileNotFoundError, ValueError):
            began_at, reached = note.read_text("utf-8").split()
            if reached == instead_of and time.time() - note.stat().st_mtime < _RUN_SECONDS:
                first = began_at
                if reached != first:
                    personal.record_choice(first, reached)  # Takes that choice back.
        if spelling != first:
            personal.record_choice(spelling, first)
        note.touch(mode=0o600)
        note.write_text(f"{first} {spelling}", "utf-8")

    def _sum_up(self, stretches: Iterable[Decisions]) -> tuple[str, str]:
        """The restored text, and what to tell the user."""
        texts, changed, doubtful = [], 0, []
        notices: list[Notice] = []
        for stretch in stretches:
            texts.append(stretch.text)
            notices += stretch.notices
            for word in stretch.words():
                changed += word.changed
                if word.doubtful:
                    doubtful.append(word.text)
        counts = ngettext(
            "{changed:,} word changed, {doubtful:,} doubtful",
            "{changed:,} words changed, {doubtful:,} doubtful",
            changed,
        )
        message = (counts if changed else _("No word changed, {doubtful:,} doubtful")).format(
            changed=changed, doubtful=len(doubtful)
        )
        if doubtful and self._settings.name_doubtful_words:
            names = list(dict.fromkeys(doubtful))
            message += ": " + ", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))
        message += "."
        if notices:
            skipped = _("From line {line} on, a block that is never closed was left alone.")
            message += " " + skipped.format(line=notices[0].line)
        return "".join(texts), message


def _with_others(copy: Copy, text: str, respell: Respell) -> Correction:
    others, done = {}, {}  # The same RTF may go by two names.
    for format, data in copy.others.items():
        role = role_of(format)
        with suppress(*UNREADABLE):
            if data not in done:
                done[data] = respelt(role, data, respell) if role in FORMATTED else data
            others[format] = done[data]
    return Correction(text, others, True, len(others) < len(copy.others))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n")]


def _with_lines(prose: Prose, decided: Mapping[str, str]) -> str:
    """The prose with its lines as decided, but for what its format protects."""
    letters = list(
        "\n".join(
            line.replace(line.strip(), decided.get(line.strip(), line.strip()))
            for line in prose.text.split("\n")
        )
    )
    for start, end in prose.protected:
        letters[start:end] = prose.text[start:end]
    return "".join(letters)
