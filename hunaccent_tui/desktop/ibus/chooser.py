"""Choosing among a word's spellings, in the candidate window."""

from dataclasses import dataclass

from core.toolkit import Composition, Span
from hunaccent_tui.desktop.ibus.program import Program
from hunaccent_tui.desktop.messages import _


@dataclass
class _Choice:
    composition: Composition
    word: Span
    spellings: list[str]
    chosen: int = 0


class Chooser:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._choice: _Choice | None = None

    @property
    def is_open(self) -> bool:
        return self._choice is not None

    def open(self, composition: Composition, go_back: bool) -> None:
        """Begin with the last doubtful word. Going back comes round to the last word again."""
        if not (words := composition.words_in_reach()):
            self.close()
            self._program.tell(_("No word here has another spelling."))
            return
        doubtful = [word for word in words if word in composition.unsure]
        present = self._choice.word if self._choice else (doubtful or words)[-1]
        earlier = [word for word in words if word < present]
        word = (earlier or words)[-1] if go_back else present
        self._choice = _Choice(composition, word, composition.spellings(word))
        if go_back:
            self._program.offer(self._choice.spellings)

    def choose(self, step: int = 0, index: int | None = None) -> None:
        if not (choice := self._choice):
            return
        composition, start = choice.composition, choice.word[0]
        if given_back := composition.committed[start:]:
            if not self._program.take_back(given_back):
                self.close()
                self._program.tell(_("This program does not let a finished word be changed."))
                return
            composition.reopen(start)
        choice.chosen = (choice.chosen + step if index is None else index) % len(choice.spellings)
        composition.pick(choice.word, choice.spellings[choice.chosen])
        self._program.offer(choice.spellings, choice.chosen)

    def close(self) -> None:
        self._choice = None
        self._program.offer()
