"""What the editor says about the current word: the bar of its spellings, and the reasons."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.containers import VerticalScroll
from textual.widgets import Static

from core.toolkit import CORE_CATALOGUE, FREE, KEPT, CurrentWord, Spelling, composed, fold, later
from hunaccent_tui.editor.background import SlowAnswer
from hunaccent_tui.editor.bars import AlternativesBar, Chip, percentage
from hunaccent_tui.editor.commands import Action
from hunaccent_tui.editor.messages import _
from hunaccent_tui.editor.page import Page
from hunaccent_tui.editor.status import Status
from hunaccent_tui.editor.wrapping import visible

_KINDS = {
    "PER": later("name: person"),
    "LOC": later("name: place"),
    "ORG": later("name: organisation"),
    "MISC": later("name: other"),
}


class WordDisplay:
    def __init__(
        self, page: Page, status: Status, pick: Callable[[CurrentWord, str, str], None]
    ) -> None:
        """`pick` is given a word, its typed letters and the spelling that was clicked."""
        self._page, self._live, self._status, self._pick = page, page.live, status, pick
        self.bar, self._reasons = AlternativesBar(), Static(markup=False)
        self.panel = VerticalScroll(self._reasons, id="why", can_focus=False)
        self.panel.border_title = _("Why")
        self.names_ready = self._with_paths = False
        self._spellings: SlowAnswer[list[Spelling]] = SlowAnswer(self.follow)
        self._paths: SlowAnswer[str] = SlowAnswer(self.follow)
        self.actions: dict[str, Action] = {
            "explain": self._toggle_panel,
            "explain_paths": self._toggle_paths,
            "explain_down": partial(self.panel.scroll_page_down, animate=False),
            "explain_up": partial(self.panel.scroll_page_up, animate=False),
        }

    def follow(self) -> None:
        if not self._live.attached or self._live.behind_at(self._page.cursor_location[0]):
            if self._page.catching_up:
                self.bar.show([], _("restoring…"))
            return  # Another paint is on its way.
        word = self._page.current_word
        if word is None:
            self.bar.show([])
            self._explain(iter([_("Put the cursor on a word to see why it was chosen.")]))
            return
        query, restorer = word.query(), self._live.restorer
        question = (query, tuple(restorer.personal_words), id(restorer.personal.counts))
        slow = query.restorer is not restorer.quick
        if found := self._spellings.to(question, query.spellings, slow):
            spellings = word.spellings(found)
            self.bar.show(self._chips(word, spellings), self._note(word))
            paths = self._with_paths and self._paths.to(question, query.explain, slow)
            self._explain(self._lines(word, found, paths or ""))

    def _chips(self, word: CurrentWord, spellings: list[Spelling]) -> list[Chip]:
        shown = composed(word.shown)
        return [
            Chip(
                f" {text} {percentage(probability)} "
                if probability or not current
                else f" {text} ",
                "current" if current else "plain",
                partial(self._pick, word, word.typed, text),
            )
            for text, probability, real in spellings
            if (current := composed(text) == shown) or real
        ]

    def _note(self, word: CurrentWord) -> str:
        if word.protected:
            return " " + _("left alone")
        kind = word.name_kind() if self.names_ready else None
        return " " + _(_KINDS.get(kind, kind)) if kind else ""

    def _explain(self, lines: Iterator[str]) -> None:
        if self.panel.display:
            self._reasons.update("\n".join(map(visible, lines)))

    def _lines(self, word: CurrentWord, spellings: list[Spelling], paths: str) -> Iterator[str]:
        if word.protected:
            yield _why_left_alone(word)
            return
        (best, chance, _real), *others = spellings
        likeliest = _("{word} is the likeliest here, at {chance}.")
        if origin := _origin(word):
            yield origin.format(word=word.shown)
        elif composed(best) != composed(word.shown):
            # It was decided with the accents typed near it, or before something was learnt.
            decided = _("{word} was the likeliest as the text came, at {chance}.")
            yield decided.format(word=word.shown, chance=percentage(word.confidence))
            likeliest = _("Read afresh and without accents, {word} leads, at {chance}.")
        yield likeliest.format(word=best, chance=percentage(chance))
        if rivals := [f"{text} {percentage(chance)}" for text, chance, real in others if real]:
            yield _("It could also be {words}.").format(words=", ".join(rivals))
        yield from self._causes(word, best, bool(rivals))
        if paths:
            yield from ("", *paths.split("\n"))
        else:
            yield _("{key} shows the trees' paths.").format(
                key=self._status.key_for("explain_paths")
            )

    def _causes(self, word: CurrentWord, best: str, has_rivals: bool) -> Iterator[str]:
        restorer = self._live.restorer.quick
        bare = restorer.alphabet.strip(word.typed)
        if any(map(restorer.personal_words.covers, (bare, restorer.alphabet.strip(word.compound)))):
            yield _("Your personal words spell it so.")
            return
        learnt = [each for each in restorer.personal.counts if fold(each) == fold(bare)]
        if learnt:
            yield _("What was learnt from you favours {words}.").format(words=", ".join(learnt))
        if restorer.engine == "trees":
            yield _("The trees go by the letters around each vowel, and know no words.")
        elif not restorer.decider.knows(best):
            yield _("It is not in the dictionary, so names and similar words were the guide.")
        elif not has_rivals:
            yield _("No other Hungarian word is typed this way.")
        if (alone := restorer.restore(bare)) != best:
            yield _("Alone it would be {word}: the words around it decided.").format(word=alone)

    def _toggle_panel(self) -> None:
        self.panel.display, self._with_paths = not self.panel.display, False

    def _toggle_paths(self) -> None:
        self.panel.display, self._with_paths = True, not self._with_paths


def _why_left_alone(word: CurrentWord) -> str:
    if word.locked:
        return _(
            "{word} stays: it is a field or code, or something depends on it.", word=word.shown
        )
    if guard := word.guard:
        guard = CORE_CATALOGUE.gettext(guard)
        return _("{word} is left alone by the guard “{guard}”.", word=word.shown, guard=guard)
    return _("{word} is left alone: it is not Hungarian prose.", word=word.shown)


def _origin(word: CurrentWord) -> str:
    """Why the word may not be shown as the restorer would have it."""
    if word.unfinished:
        return _("{word} is still being typed.")
    if word.marks == word.shown:
        return _("{word} is your choice.")
    if word.shown == word.typed and KEPT in word.marks:
        return _("{word} was in the file, and stays.")
    if word.shown == word.typed and word.marks.strip(FREE):
        return _("{word} was typed with restoring off, and stays.")
    return _("{word} follows a spelling that you chose.") if word.follows_a_choice else ""
