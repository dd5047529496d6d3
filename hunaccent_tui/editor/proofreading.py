"""Going from one doubtful word to the next, with a count and an end."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from core.toolkit import CurrentWord, Location, fold
from hunaccent_tui.editor.background import SlowReader
from hunaccent_tui.editor.commands import Action
from hunaccent_tui.editor.messages import _
from hunaccent_tui.editor.page import Page
from hunaccent_tui.editor.status import Status


class Proofreading:
    """A round still counts the words that it has settled, so "1 of 5" is followed by "2 of 5"."""

    def __init__(
        self,
        page: Page,
        status: Status,
        reader: SlowReader,
        pick: Callable[[CurrentWord, str, str], None],
    ) -> None:
        self._page, self._live, self._status = page, page.live, status
        self._reader, self._pick = reader, pick
        self._met: dict[Location, str] = {}  # where each word ends, and its bare letters
        self._backwards = self._last_was_new = False
        self.actions: dict[str, Action] = {
            "next_doubt": partial(self._go_on, backwards=False),
            "previous_doubt": partial(self._go_on, backwards=True),
            "accept": self._accept,
        }

    def end_round(self) -> None:
        self._met.clear()

    def follow(self) -> None:
        """Say which of the round's words the cursor is on."""
        word = self._page.current_word if self._met else None
        self._reader.proofreads_all = bool(self._met)
        if word is None or self._met.get((word.row, word.end)) != fold(word.typed):
            self._status.stand("")
            return
        stops = sorted({*self._live.known_doubts(), *filter(self._is_still_there, self._met)})
        progress = _(
            "Doubtful word {number} of {count}: {change} changes it, {accept} accepts it.",
            number=bisect_left(stops, (word.row, word.end)) + 1,
            count=f"{len(stops)}{'' if self._reader.has_proofread_all else '+'}",
            change=self._status.key_for("next_spelling"),
            accept=self._status.key_for("accept"),
        )
        self._status.stand(progress)

    def _go_on(self, backwards: bool) -> None:
        cursor = self._page.cursor_location
        found = self._live.next_doubtful(cursor, backwards)
        if found is None:
            done = _("Done: no doubtful word is left.") if self._met else _("No word is doubtful.")
            self._finish(done)
        elif self._would_repeat(found, cursor, backwards):
            key = self._status.key_for("previous_doubt" if backwards else "next_doubt")
            self._finish(_("Done: you have seen every doubtful word. {key} starts again.", key=key))
        else:
            self._backwards, self._last_was_new = backwards, found not in self._met
            self._met[found] = self._letters_at(found)
            self._page.jump_to(found)

    def _would_repeat(self, found: Location, cursor: Location, backwards: bool) -> bool:
        """Whether the round is over. Someone who steps back and forth is still in it."""
        wraps = found >= cursor if backwards else found <= cursor
        return (
            backwards == self._backwards
            and (wraps or self._last_was_new)
            and all(end in self._met for end in self._live.known_doubts())
        )

    def _finish(self, message: str) -> None:
        self.end_round()
        self._status.say(message, "notice")

    def _accept(self) -> None:
        if word := self._page.current_word:
            self._pick(word, word.typed, word.shown)
        self._go_on(backwards=False)

    def _is_still_there(self, end: Location) -> bool:
        return end <= self._live.end and self._letters_at(end) == self._met[end]

    def _letters_at(self, end: Location) -> str:
        word = CurrentWord.at(self._live, end)
        return fold(word.typed) if word and word.end == end[1] else ""
