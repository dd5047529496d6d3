"""One line of a live document, as parallel sequences that every edit splices alike."""

import copy
import re
from array import array
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from core.text.alphabet import WORD

Location = tuple[int, int]  # row and column
Span = tuple[int, int]

# Each typed character has a mark. Any other mark is the letter that the user chose for it.
FREE = "\0"  # the restorer decides
KEPT = "\1"  # was in the file: stays until its word is edited
LITERAL = "\2"  # typed with restoring off
# In a fragment, line ends have marks too. They tell a CR LF pair from a CR line and an LF line.
LINE_END = "\3"
BEFORE_LINE_FEED = "\4"
CHOSEN = f"[^{FREE}-{BEFORE_LINE_FEED}]"  # a pattern

UNSCANNED = object()


class Fragment(NamedTuple):
    """Typed text, line ends included, with a mark for each character."""

    text: str
    marks: str

    @classmethod
    def of(cls, text: str, mark: str) -> "Fragment":
        pieces = enumerate(re.split(r"(\r\n?|\n)", text))
        return cls(text, "".join(end_marks(p) if i % 2 else mark * len(p) for i, p in pieces))

    def end_from(self, start: Location) -> Location:
        """Where the fragment ends if it begins at `start`."""
        if rows := self.marks.count(LINE_END):
            return start[0] + rows, len(self.marks) - self.marks.rfind(LINE_END) - 1
        return start[0], start[1] + len(self.marks)

    def lines(self) -> Iterator[tuple[str, str, str]]:
        """The text, the marks and the line end of each line."""
        start = 0
        for line_end in re.finditer(f"{BEFORE_LINE_FEED}{LINE_END}|{LINE_END}", self.marks):
            end, following = line_end.span()
            yield self.text[start:end], self.marks[start:end], self.text[end:following]
            start = following
        yield self.text[start:], self.marks[start:], ""


def end_marks(line_end: str) -> str:
    return ("", LINE_END, BEFORE_LINE_FEED + LINE_END)[len(line_end)]


def is_letter(character: str) -> bool:
    """Whether the character continues a word, as a combining accent does too."""
    return bool(character) and WORD.fullmatch("a" + character) is not None


def is_chosen(mark: str) -> bool:
    return mark > BEFORE_LINE_FEED


def word_start(text: str, position: int) -> int:
    """Where the letters just before the position begin."""
    sight = 32
    while (letters := word_end(text[max(0, position - sight) : position][::-1], 0)) == sight:
        sight *= 4
    return position - letters


def word_end(text: str, position: int) -> int:
    """Where the letters from the position on end."""
    while is_letter(text[position : position + 1]):
        word = WORD.match(text, position)
        position = word.end() if word else position + 1
    return position


def certain(length: int) -> "array[float]":
    return array("f", [1.0]) * length


class Line:
    __slots__ = (
        "confidence",
        "decided",
        "end",
        "marks",
        "protected",
        "shown",
        "shown_confidence",
        "stale",
        "state_after",
        "state_before",
        "typed",
    )

    def __init__(self, typed: str, marks: str, end: str) -> None:
        self.typed, self.marks, self.end = typed, marks, end
        # The restorer's answer, and what the user sees of it. Arrays are replaced, never changed.
        self.decided = self.shown = typed
        self.confidence = self.shown_confidence = certain(len(typed))
        self.protected: list[Span] = []
        # What is open, such as a code fence, at either end of the line. Resetting the first
        # has the line scanned and shown again.
        self.state_before: Hashable = UNSCANNED
        self.state_after: Hashable = UNSCANNED
        # The stretch that the restorer has yet to decide, or to decide again.
        self.stale: Span | None = (0, len(typed))

    def mark_stale(self, start: int, end: int) -> None:
        low, high = self.stale or (start, end)
        self.stale = (min(low, start), max(high, end))

    def splice(self, start: int, end: int, typed: str, marks: str) -> None:
        new_end = start + len(typed)

        def moved(position: int) -> int:
            return position if position <= start else max(new_end, position - end + new_end)

        self.typed = self.typed[:start] + typed + self.typed[end:]
        self.marks = self.marks[:start] + marks + self.marks[end:]
        self.decided = self.decided[:start] + typed + self.decided[end:]
        self.shown = self.shown[:start] + typed + self.shown[end:]
        sure = certain(len(typed))
        self.confidence = self.confidence[:start] + sure + self.confidence[end:]
        self.shown_confidence = self.shown_confidence[:start] + sure + self.shown_confidence[end:]
        self.protected = [(moved(low), moved(high)) for low, high in self.protected]
        if self.stale:
            self.stale = (moved(self.stale[0]), moved(self.stale[1]))
        self.mark_stale(start, new_end)
        self.state_before = UNSCANNED

    def extend(self, other: "Line") -> None:
        """Take in a later line."""
        offset = len(self.typed)
        self.typed += other.typed
        self.marks += other.marks
        self.decided += other.decided
        self.shown += other.shown
        self.confidence = self.confidence + other.confidence
        self.shown_confidence = self.shown_confidence + other.shown_confidence
        self.protected = self.protected + [(s + offset, e + offset) for s, e in other.protected]
        if other.stale:
            self.mark_stale(other.stale[0] + offset, other.stale[1] + offset)
        self.end = other.end

    def protected_within(self, start: int, end: int) -> list[Span]:
        """The protected spans as they lie in `typed[start:end]`."""
        return [
            (max(low, start) - start, min(high, end) - start)
            for low, high in self.protected
            if max(low, start) < min(high, end)
        ]


def splice_lines(lines: list[Line], start: Location, end: Location, new: Fragment) -> None:
    """Replace a stretch, keeping what is already decided on both sides of it."""
    (row, column), (last_row, end_column) = start, end
    line = lines[row]
    if last_row > row:
        end_column += len(line.typed)
        line.extend(lines[last_row])
    (typed, marks, line_end), *rest = new.lines()
    following = [Line(*piece) for piece in rest[:-1]]
    if rest:
        tail = copy.copy(line)
        tail.splice(0, end_column, *rest[-1][:2])
        following.append(tail)
        end_column, line.end = len(line.typed), line_end
    line.splice(column, end_column, typed, marks)
    lines[row + 1 : last_row + 1] = following
