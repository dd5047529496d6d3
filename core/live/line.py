"""One line of a live document, as parallel sequences that every edit splices alike."""

import copy
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from core.text.alphabet import WORD
from core.text.spans import Span, clipped

Location = tuple[int, int]  # row and column

# Each typed character has a mark. Any other mark is the letter that the user chose for it.
FREE = "\0"  # the restorer decides
KEPT = "\1"  # was in the file: stays until its word is edited
LITERAL = "\2"  # typed with restoring off
# In a fragment, line ends have marks too. They tell a CR LF pair from a CR line and an LF line.
LINE_END = "\3"
BEFORE_LINE_FEED = "\4"
CHOSEN = f"[^{FREE}-{BEFORE_LINE_FEED}]"  # a pattern

UNSCANNED = object()

# How far a slow reading has got with each character. An outdated answer stands until the next.
UNREAD, OUTDATED, CURRENT = "012"
TYPED_HERE = "-"  # It came key by key, so it needs no proofreading.


class LinePart(NamedTuple):
    """A stretch of one line."""

    row: int
    start: int
    end: int


class Fragment(NamedTuple):
    """Typed text, line ends included, with a mark for each character."""

    text: str
    marks: str

    @classmethod
    def of(cls, text: str, mark: str) -> "Fragment":
        lines = re.findall(r"([^\r\n]*)(\r\n?|\n|\Z)", text)
        return cls(text, "".join(mark * len(line) + end_marks(end) for line, end in lines))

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
        "changed",
        "confidence",
        "decided",
        "doubts",
        "end",
        "fresh",
        "marks",
        "proof",
        "protected",
        "review",
        "shown",
        "shown_confidence",
        "stale",
        "state_after",
        "state_before",
        "suspects",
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
        self.state_before: Any = UNSCANNED
        self.state_after: Any = UNSCANNED
        # The stretch that the restorer has yet to decide, or to decide again.
        self.stale: Span | None = (0, len(typed))
        # The careful engine's progress, the proofreading's, and the words that the latter queries.
        self.review = self.proof = UNREAD * len(typed)
        self.suspects: list[Span] = []
        # What its doubtful words were last worked out from, and where they end.
        self.doubts: tuple[object, list[int]] = None, []
        # The words edited since the line was last shown in full, and others that changed unasked.
        self.fresh: Span | None = (0, len(typed))
        self.changed: list[Span] = []

    def mark_stale(self, start: int, end: int) -> None:
        self.stale = _hull(self.stale, start, end)
        self.review = _put(self.review, start, self.review[start:end].replace(CURRENT, OUTDATED))
        self.proof = _put(self.proof, start, self.proof[start:end].replace(CURRENT, OUTDATED))

    def protect(self, spans: Sequence[Span]) -> Span | None:
        """Set the protected spans, and return the stretch in which they have changed."""
        old, self.protected = self.protected, _inside(spans, 0, len(self.typed))
        edges = [edge for span in set(old) ^ set(self.protected) for edge in span]
        return (min(edges), max(edges)) if edges else None

    def set_marks(self, start: int, marks: str) -> None:
        self.marks, end = _put(self.marks, start, marks), start + len(marks)
        self.proof = _put(self.proof, start, self.proof[start:end].replace(CURRENT, OUTDATED))
        self.fresh = _hull(self.fresh, start, end)
        self.state_before = UNSCANNED

    def take_quick(self, start: int, text: str, confidence: "array[float]", spare: bool) -> None:
        """Take the quick engine's answer; with `spare`, only where the careful one gave none."""
        review = self.review[start : start + len(text)]
        if not spare:
            self.review = _put(self.review, start, UNREAD * len(text))
        for run in re.finditer(f"{UNREAD}+" if spare else ".+", review):
            low, high = run.span()
            self._decide(start + low, text[low:high], confidence[low:high])

    def take_careful(self, start: int, text: str, confidence: "array[float]") -> None:
        self._decide(start, text, confidence)
        self.review = _put(self.review, start, CURRENT * len(text))

    def take_proof(self, start: int, end: int, suspects: Iterable[Span]) -> None:
        self.suspects = sorted([*_outside(self.suspects, start, end), *suspects])
        read = self.proof[start:end].replace(UNREAD, CURRENT).replace(OUTDATED, CURRENT)
        self.proof = _put(self.proof, start, read)

    def splice(self, start: int, end: int, typed: str, marks: str) -> None:
        new_end, old = start + len(typed), self.typed

        def moved(position: int) -> int:
            return position if position <= start else max(new_end, position - end + new_end)

        self.typed = new = old[:start] + typed + old[end:]
        self.marks = self.marks[:start] + marks + self.marks[end:]
        self.decided = self.decided[:start] + typed + self.decided[end:]
        self.shown = self.shown[:start] + typed + self.shown[end:]
        sure = certain(len(typed))
        self.confidence = self.confidence[:start] + sure + self.confidence[end:]
        self.shown_confidence = self.shown_confidence[:start] + sure + self.shown_confidence[end:]
        origin = UNREAD if len(typed) > 1 else TYPED_HERE
        self.proof = self.proof[:start] + origin * len(typed) + self.proof[end:]

        # The words on either side are edited too if a letter has joined or left them.
        left = is_letter(old[start : start + 1]) or is_letter(new[start : start + 1])
        right = is_letter(old[end - 1 : end]) or is_letter(new[new_end - 1 : new_end])
        low = word_start(new, start) if left else start
        high = word_end(new, new_end) if right else new_end
        old_high = high - new_end + end
        self.review = self.review[:low] + UNREAD * (high - low) + self.review[old_high:]
        shift = new_end - end
        self.suspects, self.changed = (
            [
                (s, e) if e <= low else (s + shift, e + shift)
                for s, e in _outside(some, low, old_high)
            ]
            for some in (self.suspects, self.changed)
        )
        self.protected = [(moved(low), moved(high)) for low, high in self.protected]
        self.stale, fresh = (
            span and (moved(span[0]), moved(span[1])) for span in (self.stale, self.fresh)
        )
        self.fresh = _hull(fresh, low, high)
        self.mark_stale(start, new_end)
        self.state_before = UNSCANNED

    def extend(self, other: "Line") -> None:
        """Take in a later line."""
        offset = len(self.typed)

        def shifted(spans: list[Span]) -> list[Span]:
            return [(start + offset, end + offset) for start, end in spans]

        self.typed += other.typed
        self.marks += other.marks
        self.decided += other.decided
        self.shown += other.shown
        self.review += other.review
        self.proof += other.proof
        self.confidence = self.confidence + other.confidence
        self.shown_confidence = self.shown_confidence + other.shown_confidence
        self.protected = self.protected + shifted(other.protected)
        self.suspects = self.suspects + shifted(other.suspects)
        if other.stale:
            self.mark_stale(*shifted([other.stale])[0])
        self.end = other.end

    def protected_within(self, start: int, end: int) -> list[Span]:
        """The protected spans as they lie in `typed[start:end]`."""
        return _inside(self.protected, start, end)

    def _decide(self, start: int, text: str, confidence: "array[float]") -> None:
        self.decided = _put(self.decided, start, text)
        end = start + len(text)
        self.confidence = self.confidence[:start] + confidence + self.confidence[end:]


def _put(text: str, start: int, new: str) -> str:
    return text[:start] + new + text[start + len(new) :]


def _hull(span: Span | None, start: int, end: int) -> Span:
    low, high = span or (start, end)
    return min(low, start), max(high, end)


def _inside(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    return [span for span in clipped(spans, start, end) if span[0] < span[1]]


def _outside(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    return [(low, high) for low, high in spans if high <= start or end <= low]


def splice_lines(lines: list[Line], start: Location, end: Location, new: Fragment) -> None:
    """Replace a stretch, keeping what is already decided on both sides of it."""
    (row, column), (last_row, end_column) = start, end
    line = lines[row]
    if last_row > row:
        end_column += len(line.typed)
        line.extend(lines[last_row])
    (typed, marks, line_end), *rest = new.lines()
    following = [Line(*each) for each in rest[:-1]]
    if rest:
        tail = copy.copy(line)
        tail.splice(0, end_column, *rest[-1][:2])
        following.append(tail)
        end_column, line.end = len(line.typed), line_end
    line.splice(column, end_column, typed, marks)
    lines[row + 1 : last_row + 1] = following
