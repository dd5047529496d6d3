"""Readings that are too slow for a key to wait for. Each is taken, run on any thread, and accepted.

A review lets the careful engine reconsider what the quick one has decided. A proof reads opened
and pasted text without its accents, to see whether it would get them back as they are.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from core.answers.results import DOUBTFUL_BELOW
from core.live.excerpts import Answer, LineReader
from core.live.line import (
    FREE,
    KEPT,
    OUTDATED,
    TYPED_HERE,
    UNREAD,
    Line,
    LinePart,
    Location,
    word_end,
    word_start,
)
from core.live.spellings import composed, without_accents
from core.text.alphabet import WORD

if TYPE_CHECKING:
    from core.restorer import Restorer

# The characters of one reading: either takes some tens of milliseconds.
CAREFUL_SIZE, QUICK_SIZE = 500, 20_000
_PENDING = re.compile(f"[{UNREAD}{OUTDATED}]+")


class Review:
    def __init__(
        self, restorer: "Restorer", reader: LineReader, lines: list[Line], parts: Sequence[LinePart]
    ) -> None:
        self.parts, self._restorer, self._reader, self._lines = parts, restorer, reader, lines
        self._has_kept_text = any(KEPT in lines[row].marks[start:end] for row, start, end in parts)
        self._passage = reader.excerpt(parts)
        self._answers: list[Answer] = []

    @staticmethod
    def pending(line: Line, start: int, end: int) -> Iterator[tuple[int, int]]:
        for run in _PENDING.finditer(line.review, start, end) if FREE in line.marks else ():
            if (first := line.marks.find(FREE, *run.span())) >= 0:
                yield first, line.marks.rfind(FREE, *run.span()) + 1

    def run(self) -> None:
        self._answers = self._passage.answers(self._restorer)

    def still_holds(self, reader: LineReader) -> bool:
        """Whether the document has the same text there as when the reading was taken."""
        lines = self._lines
        exist = all(row < len(lines) and end <= len(lines[row].typed) for row, _, end in self.parts)
        same_reader = reader is self._reader and not reader.outdated
        return same_reader and exist and reader.excerpt(self.parts).key == self._passage.key

    def write(self) -> None:
        for part, answer in zip(self.parts, self._answers, strict=True):
            self._lines[part.row].take_careful(part.start, *answer)


class Proof(Review):
    @staticmethod
    def pending(line: Line, start: int, end: int) -> Iterator[tuple[int, int]]:
        return (run.span() for run in _PENDING.finditer(line.proof, start, end))

    def run(self) -> None:
        text = self._passage.prose.text
        bare = without_accents(text, self._restorer.alphabet)
        # Text that was pasted bare has had this very reading, and has its doubts from that.
        if bare != text or self._has_kept_text:
            self._answers = self._passage.with_text(bare).answers(self._restorer)

    def write(self) -> None:
        for index, (row, start, end) in enumerate(self.parts):
            line = self._lines[row]
            suspects = _suspects(line, start, *self._answers[index]) if self._answers else ()
            line.take_proof(start, end, suspects)


def _suspects(
    line: Line, at: int, expected: str, confidence: Sequence[float]
) -> Iterator[tuple[int, int]]:
    for word in WORD.finditer(expected):
        start, end = word.span()
        shown = line.shown[at + start : at + end]
        differs = shown != word[0] and composed(shown) != composed(word[0])
        if differs or math.prod(confidence[start:end]) < DOUBTFUL_BELOW:
            typed_here = TYPED_HERE in line.proof[at + start : at + end]
            if not typed_here and not line.protected_within(at + start, at + end):
                yield at + start, at + end


def pending_parts(
    kind: type[Review], lines: list[Line], start: Location, end: Location, size: int, busy_row: int
) -> list[LinePart]:
    """The first stretch between two places that awaits a kind of reading, in whole words."""
    parts: list[LinePart] = []
    for row in range(start[0], min(end[0] + 1, len(lines))):
        line = lines[row]
        low, high = start[1] if row == start[0] else 0, end[1] if row == end[0] else len(line.typed)
        found = None if row == busy_row else next(kind.pending(line, low, high), None)
        # All that lies between a reading's parts is decided too, so they must be adjacent.
        if parts and line.typed and (found is None or line.typed[: found[0]].strip()):
            break
        if found:
            first = word_start(line.typed, found[0])
            last = word_end(line.typed, min(found[1], found[0] + size))
            parts.append(LinePart(row, first, last))
            size -= last - first
            if size <= 0 or last < len(line.typed):
                break
    return parts
