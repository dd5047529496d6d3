"""What the editor says about the current word, and the commands that change it."""

from functools import partial
from typing import TYPE_CHECKING

from core.live import CurrentWord
from hunaccent_tui.editor.bars import Chip

if TYPE_CHECKING:
    from hunaccent_tui.editor.app import Editor

_KINDS = {"PER": "person", "LOC": "place", "ORG": "organisation", "MISC": "other"}


def percentage(probability: float) -> str:
    return "<1%" if probability < 0.005 else f"{probability:.0%}"


class WordCommands:
    def __init__(self, editor: "Editor") -> None:
        self._editor, self._page, self._live = editor, editor.page, editor.live

    def describe(self, with_names: bool) -> tuple[list[Chip], str]:
        """The choices for the alternatives bar, and its note."""
        word = self._word
        if word is None:
            return [], ""
        shown = word.shown
        chips = [
            Chip(
                f" {text} {percentage(probability)} "
                if probability or text != shown
                else f" {text} ",
                "current" if text == shown else "plain",
                partial(self._pick, word, word.typed, text),
            )
            for text, probability in word.alternatives()
        ]
        if word.protected:
            return chips, " left alone"
        kind = word.name_kind() if with_names else None
        return chips, f" name: {_KINDS.get(kind, kind)}" if kind else ""

    def reasons(self) -> str:
        word = self._word
        return word.explain() if word else "Put the cursor on a word to see why it was chosen."

    def next_spelling(self) -> None:
        row, column = self._page.cursor_location
        if word := self._word:
            word.cycle(1)
        elif self._page.selection.is_empty and not self._live.lines[row].typed[:column].strip():
            self._page.write("\t")

    def previous_spelling(self) -> None:
        if word := self._word:
            word.cycle(-1)

    def next_letter(self) -> None:
        word = self._word
        forms = word.cycle_letter(self._page.cursor_location[1]) if word else []
        listed = "   ".join(f"{text} {percentage(probability)}" for text, probability in forms)
        self._editor.say(listed or "There is no vowel at the cursor.")

    def as_typed(self) -> None:
        if word := self._word:
            word.choose(word.typed)

    def next_doubt(self, backwards: bool = False) -> None:
        if found := self._live.next_doubtful(self._page.cursor_location, backwards):
            self._page.jump_to(found)
        else:
            self._editor.say("No word is doubtful.")

    def previous_doubt(self) -> None:
        self.next_doubt(backwards=True)

    def remember(self) -> None:
        if word := self._word:
            # A capital makes the entry a name, so that of a sentence's first word has to go.
            spelling = word.shown if word.could_be_name() else word.shown.lower()
            restorer = self._live.restorer
            restorer.personal_words.add(spelling)
            self._live.finish_word()
            self._live.attach(restorer)
            self._editor.say(f"{spelling} is now among your personal words.")

    def toggle_restoring(self) -> None:
        self._live.finish_word()
        self._live.restoring = not self._live.restoring

    def restore(self) -> None:
        selection = self._page.selection
        start, end = ((0, 0), self._live.end) if selection.is_empty else sorted(selection)
        self._live.release(start, end)
        self._live.finish_word()
        self._editor.say(
            "Restored everything." if selection.is_empty else "Restored the selection."
        )

    @property
    def _word(self) -> CurrentWord | None:
        return CurrentWord.at(self._live, self._page.cursor_location)

    def _pick(self, word: CurrentWord, typed: str, spelling: str) -> None:
        # Keys may have come between the bar's paint and the click.
        if word == self._word and word.typed == typed:
            word.choose(spelling)
            self._page.repaint()
