"""The commands that change a word's accents, and what is learnt from them."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from core.toolkit import FREE, CurrentWord, HunaccentError, Location, describe, word_end
from hunaccent_tui.editor.bars import percentage
from hunaccent_tui.editor.commands import Action
from hunaccent_tui.editor.messages import _
from hunaccent_tui.editor.page import Page
from hunaccent_tui.editor.status import Status

# After these, the user may not have arrived at the spelling that they want.
PICKING = ("next_spelling", "previous_spelling", "next_letter", "as_typed")

_SAMPLE = 5000  # characters of an opened file that tell whether it lacks its accents
_LACKING_SHARE = 0.15  # of its words; nearly half of Hungarian words have an accent


class _Pick(NamedTuple):
    start: Location
    revision: int
    spelling: str
    instead_of: str
    before: str


class WordCommands:
    def __init__(self, page: Page, status: Status) -> None:
        self._page, self._live, self._status = page, page.live, status
        self._pick: _Pick | None = None
        self._recorder = ThreadPoolExecutor(1)
        self.actions: dict[str, Action] = {
            "next_spelling": self._next_spelling,
            "previous_spelling": partial(self._cycle, -1),
            "next_letter": self._next_letter,
            "as_typed": self._as_typed,
            "remember": self._remember,
            "toggle_restoring": self._toggle_restoring,
            "restore": self._restore,
            "undo": self._undo,
        }

    def pick(self, word: CurrentWord, typed: str, spelling: str) -> None:
        # Keys may have come between the bar's paint and the click.
        if word == self._page.current_word and word.typed == typed:
            with self._picking(word):
                word.choose(spelling)

    def learn(self, only_if_edited: bool = False) -> None:
        """Record the spelling at which the user has stopped."""
        pick = self._pick
        if pick is None or (only_if_edited and pick.revision == self._live.revision):
            return
        self._pick = None
        if pick.spelling != pick.instead_of:
            record = self._live.restorer.personal.record_choice
            done = self._recorder.submit(record, pick.spelling, pick.instead_of, pick.before)
            asyncio.wrap_future(done).add_done_callback(self._recorded)

    def finish_learning(self) -> None:
        self.learn()
        self._recorder.shutdown()

    async def offer_to_restore(self) -> None:
        """Say so if the opened file seems to have been typed without accents."""
        live = self._live
        revision, restorer = live.revision, live.restorer.quick
        sample = "\n".join(line.typed[:_SAMPLE] for line in live.lines[:_SAMPLE])[:_SAMPLE]
        format, name = (None, None) if live.accents_only else (live.format, live.name)
        analyse = partial(restorer.analyse, sample, format=format, name=name)
        try:
            words = (await asyncio.to_thread(analyse)).words()
        except HunaccentError:
            return  # The status line has the format's complaint.
        accented = sum(restorer.alphabet.strip(word.typed) != word.typed for word in words)
        lacking = sum(word.changed for word in words)
        if live.revision == revision and lacking > max(accented, _LACKING_SHARE * len(words)):
            offer = _("This text lacks its accents: {key} restores them.")
            self._status.add(offer.format(key=self._status.key_for("restore")), "notice")

    @contextmanager
    def _picking(self, word: CurrentWord) -> Iterator[None]:
        start = (word.row, word.start)
        if self._pick and self._pick[:2] != (start, self._live.revision):
            self.learn()
        if self._pick:
            instead_of = self._pick.instead_of
        elif word.marks == word.shown or not (word.marks.strip(FREE) or word.unfinished):
            instead_of = word.shown
        else:  # What is shown is not the restorer's answer, and only its errors teach anything.
            instead_of = word.query().spellings()[0].text
        typed = word.typed
        yield
        line = self._live.lines[word.row]
        if line.typed[word.start : word.end] != typed:  # Decomposed accents have been composed.
            self._page.follow((word.row, word_end(line.typed, word.start)))
        chosen = self._page.current_word
        if (
            chosen
            and chosen.start == word.start
            and chosen.marks == chosen.shown
            and not chosen.protected
        ):
            self._pick = _Pick(start, self._live.revision, chosen.shown, instead_of, word.before)
        self._page.repaint()

    def _recorded(self, result: "asyncio.Future[None]") -> None:
        if isinstance(error := result.exception(), Exception):
            self._status.say(
                _("The choice was not learnt: {reason}").format(reason=describe(error)), "error"
            )

    def _next_spelling(self) -> None:
        row, column = self._page.cursor_location
        if self._page.current_word:
            self._cycle(1)
        elif self._page.selection.is_empty and not self._live.lines[row].typed[:column].strip():
            self._page.write("\t")

    def _cycle(self, step: int) -> None:
        if word := self._page.current_word:
            with self._picking(word):
                has_others = word.cycle(step)
            if not has_others:
                note = _("No other word is typed this way; {key} changes one letter.")
                self._status.say(note.format(key=self._status.key_for("next_letter")))

    def _next_letter(self) -> None:
        forms = []
        if word := self._page.current_word:
            with self._picking(word):
                forms = word.cycle_letter(self._page.cursor_location[1])
        listed = "   ".join(f"{text} {percentage(probability)}" for text, probability in forms)
        self._status.say(listed or _("There is no vowel at the cursor."))

    def _as_typed(self) -> None:
        if word := self._page.current_word:
            with self._picking(word):
                word.choose(word.typed)

    def _undo(self) -> None:
        self._pick = None
        self._page.undo()

    def _remember(self) -> None:
        if word := self._page.current_word:
            # A capital makes the entry a name, so that of a sentence's first word has to go.
            spelling = word.compound if word.could_be_name() else word.compound.lower()
            if word.before.endswith("-") and word.compound == word.shown:
                self._status.say(_("An ending cannot be a personal word."), "error")
                return
            restorer = self._live.restorer
            restorer.personal_words.add(spelling)
            self._live.finish_word()
            self._live.attach(restorer)
            self._status.say(_("{word} is now among your personal words.").format(word=spelling))

    def _toggle_restoring(self) -> None:
        self._live.finish_word()
        self._live.restoring = not self._live.restoring

    def _restore(self) -> None:
        selection = self._page.selection
        start, end = ((0, 0), self._live.end) if selection.is_empty else sorted(selection)
        self._live.release(start, end)
        self._live.finish_word()
        everything = selection.is_empty
        self._status.say(_("Restored everything.") if everything else _("Restored the selection."))
