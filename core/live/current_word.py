"""The word at the cursor: its alternatives, the user's choice among them, and the reasons."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from core.live.document import LiveDocument
from core.live.line import (
    FREE,
    KEPT,
    Line,
    Location,
    Span,
    is_chosen,
    is_letter,
    word_end,
    word_start,
)
from core.text.alphabet import LONGEST_WORD, WORD

if TYPE_CHECKING:
    from core.results import Alternative

MOST_ALTERNATIVES = 12
_LOOK_BACK = 8  # spaces and punctuation between a word and a cursor that is "just after" it
_NAME_CONTEXT = 200
_INSIDE_SENTENCE = re.compile(r"[\w,] \Z")


@dataclass(frozen=True)
class CurrentWord:
    """A word of a document that has its restorer. It is valid until the next edit."""

    document: LiveDocument
    row: int
    start: int
    end: int

    @classmethod
    def at(cls, document: LiveDocument, cursor: Location) -> Self | None:
        """The word at or just before the cursor."""
        row, column = cursor
        typed, marks = document.lines[row].typed, document.lines[row].marks
        # A word typed right in front of another ends at the cursor, though it lacks its space yet.
        in_front = document.typing and document.typing.in_front and document.typing_at == cursor
        if in_front or (
            is_chosen(marks[column - 1 : column]) and not is_chosen(marks[column:][:1])
        ):
            typed = typed[:column]
        for position in range(column, max(column - _LOOK_BACK, 0) - 1, -1):
            word = WORD.search(typed, word_start(typed, position), word_end(typed, position))
            if word:
                fits = len(word[0]) <= LONGEST_WORD
                return cls(document, row, *word.span()) if fits else None
        return None

    @property
    def typed(self) -> str:
        return self._line.typed[self.start : self.end]

    @property
    def shown(self) -> str:
        self.document.catch_up()
        return self._line.shown[self.start : self.end]

    @property
    def unfinished(self) -> bool:
        return self.document.typing_at == (self.row, self.end)

    @property
    def protected(self) -> bool:
        """Whether all of it is part of something that is not prose."""
        return self._line.protected_within(self.start, self.end) == [(0, self.end - self.start)]

    def alternatives(self) -> list["Alternative"]:
        """The restorer's spellings, best first. The shown one is among them, at worst with 0."""
        from core.results import Alternative

        shown = self.shown
        text, position, protected = self._context()
        found = self.document.restorer.alternatives(text, position, MOST_ALTERNATIVES, protected)
        if all(alternative.text != shown for alternative in found):
            found.insert(0 if self.unfinished else len(found), Alternative(shown, 0.0))
        return found

    def choose(self, spelling: str) -> None:
        """Fix the word's spelling; that of a name carries to its other mentions."""
        if len(spelling) != self.end - self.start:
            raise ValueError(f"{spelling!r} is not a spelling of {self.typed!r}")
        names = self.document.names.with_spelling(spelling) if self.could_be_name() else None
        self.document.finish_word()
        self.document.choose((self.row, self.start), spelling, names)

    def cycle(self, step: int = 1) -> None:
        """Choose the next or the previous alternative."""
        spellings = [alternative.text for alternative in self.alternatives()]
        index = spellings.index(self.shown)
        # A word that is still shown as a prefix gets its best whole-word spelling first.
        if self.unfinished and index and step > 0:
            index = -step
        if len(spellings) > 1:
            self.choose(spellings[(index + step) % len(spellings)])

    def cycle_letter(self, column: int) -> list["Alternative"]:
        """Give the vowel nearest before the column its next form, and return its forms."""
        shown, restorer = self.shown, self.document.restorer
        at = min(column, self.end) - self.start
        for index in (at - 1, at, *range(at - 2, -1, -1), *range(at + 1, len(shown))):
            if 0 <= index < len(shown) and _stands_alone(shown, index):
                forms = restorer.letter_alternatives(self._line.typed, self.start + index)
                if letters := [form.text for form in forms]:
                    letter = letters[(letters.index(shown[index]) + 1) % len(letters)]
                    self.choose(shown[:index] + letter + shown[index + 1 :])
                    return forms
        return []

    def name_kind(self) -> str | None:
        """The recogniser's class, if the word is part of a name."""
        if not self.typed[0].isupper() or self.protected:
            return None
        self.document.catch_up()
        line = self._line
        low = word_start(line.typed, max(0, self.start - _NAME_CONTEXT))
        high = word_end(line.typed, min(len(line.typed), self.end + _NAME_CONTEXT))
        for start, end, _, kind in self.document.find_entities(line.decided[low:high]):
            if start <= self.start - low < end:
                return kind
        return None

    def explain(self) -> str:
        shown, marks = self.shown, self._line.marks[self.start : self.end]
        reasons = self.document.restorer.explain(*self._context())
        if self.unfinished:
            return f"{shown} is still being typed. As a whole word:\n{reasons}"
        if marks == shown:
            return f"{shown} is your choice. The restorer's own:\n{reasons}"
        if shown == self.typed and marks.strip(FREE):
            origin = "was in the file" if KEPT in marks else "was typed with restoring off"
            return f"{shown} {origin}, and stays. Restored:\n{reasons}"
        if shown != self._line.decided[self.start : self.end]:
            return f"{shown} follows a spelling that you chose. The restorer's own:\n{reasons}"
        return reasons

    @property
    def _line(self) -> Line:
        return self.document.lines[self.row]

    def could_be_name(self) -> bool:
        """A capital inside a sentence is enough where the recogniser sees nothing."""
        before = self._line.typed[max(0, self.start - 2) : self.start]
        if self.typed.istitle() and _INSIDE_SENTENCE.search(before):
            return not self.protected
        return self.name_kind() is not None

    def _context(self) -> tuple[str, int, list[Span]]:
        """The text that the word's decision reads, the word's place in it, and its spans."""
        line, restorer = self._line, self.document.restorer
        low, high = restorer.reach(line.typed, self.start, self.end)
        if is_letter(line.typed[self.end : self.end + 1]):
            high = self.end
        word = self.typed
        # Accents that came with the file may be wrong, so they must not narrow the choice.
        if KEPT in line.marks[self.start : self.end]:
            stripped = restorer.alphabet.strip(word)
            word = stripped if len(stripped) == len(word) else word
        text = line.typed[low : self.start] + word + line.typed[self.end : high]
        return text, self.start - low, line.protected_within(low, high)


def _stands_alone(word: str, index: int) -> bool:
    """A letter that has a combining accent cannot take another."""
    following = word[index + 1 : index + 2]
    return following.isalpha() or following == "\xad" or not is_letter(following)
