"""Finds the prose of a document that has a named format. Such a format reads the whole text."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

import numpy as np

from core.answers.results import Notice
from core.basics.arrays import Array
from core.basics.errors import HunaccentError
from core.formats import Prose
from core.formats.prose import NOWHERE
from core.live.excerpts import Excerpt, LineReader
from core.live.line import Line, LinePart
from core.live.readings import Review
from core.text.letters import code_points
from core.text.protected import START
from core.text.spans import Span, clipped

if TYPE_CHECKING:
    from core.restorer import Restorer


class FormatReading:
    """One reading of the whole text. `run` takes time in proportion to it, on any thread."""

    def __init__(
        self, restorer: "Restorer", read: Callable[[str], Prose], lines: list[Line], previous: Prose
    ) -> None:
        self._restorer, self._read = restorer, read
        self._texts = [line.typed + line.end for line in lines]
        self.prose = previous
        self.starts: list[int] = []  # of each line in the source, and then the source's end
        self.left_alone: list[list[Span]] = []  # by line
        self.changed: Span | None = None  # the stretch of the source to decide again

    def run(self) -> None:
        source, previous = "".join(self._texts), self.prose
        try:
            self.prose = self._read(source)
        except HunaccentError as error:
            self.prose = Prose(
                source, source, [(0, len(source))], notices=[Notice(1, error.message)]
            )
        self.starts = [0, *accumulate(map(len, self._texts))]
        spans = self.prose.left_alone()
        self.left_alone = [clipped(spans, start, end) for start, end in pairwise(self.starts)]
        low, high = self._restorer.reach(self.prose.text, *_difference(previous, self.prose))
        offsets = [offset for offset in self.prose.offsets_of(low, high) if offset != NOWHERE]
        self.changed = (min(offsets), max(offsets) + 1) if offsets else None


SlowReading = Review | FormatReading


class FormatReader(LineReader):
    def __init__(
        self,
        restorer: "Restorer",
        lines: list[Line],
        fix_legacy: bool,
        read: Callable[[str], Prose],
    ) -> None:
        """`read` gives the guarded prose of the whole text."""
        super().__init__(restorer, lines, fix_legacy)
        self._read = read
        self._prose, self._starts = Prose("", ""), [0]
        self._awaited: FormatReading | None = None
        self.outdated = True

    @property
    def notices(self) -> Sequence[Notice]:
        return self._prose.notices

    def invalidate(self, line: Line, start: int, end: int) -> None:
        """The next reading will tell what the edit has changed."""
        self.outdated, self._awaited = True, None

    def scan(self, row: int) -> bool:
        line = self._lines[row]
        edited, line.state_before = line.state_before is not START, START
        return edited

    def reading(self) -> FormatReading:
        self._awaited = FormatReading(self._restorer, self._read, self._lines, self._prose)
        return self._awaited

    def accept(self, reading: FormatReading) -> list[int] | None:
        """The rows that need work now; None if the text has been edited meanwhile."""
        if reading is not self._awaited:
            return None
        self._prose, self._starts, self.outdated = reading.prose, reading.starts, False
        rows = []
        for row, (line, spans) in enumerate(zip(self._lines, reading.left_alone, strict=True)):
            if spans != line.protected and (changed := line.protect(spans)):
                line.mark_stale(*changed)
            if line.stale:
                rows.append(row)
        for row, start, end in self._parts_of(*reading.changed) if reading.changed else ():
            self._lines[row].mark_stale(start, end)
            rows.append(row)
        return rows

    def follow_mirrors(self) -> list[int]:
        """Give links the accents that their headings show. Returns the rows that have changed."""
        rows = []
        for start, end, original in () if self.outdated else self._prose.mirrors:
            parts = self._parts_of(original, original + end - start)
            shown = "".join(self._lines[row].shown[low:high] for row, low, high in parts)
            row, low, high = next(self._parts_of(start, end))
            line = self._lines[row]
            if len(shown) == high - low == end - start:
                # The two side by side, as a source of their own.
                heading, size = self._prose.source[original : original + len(shown)], len(shown)
                source, offsets = heading + line.typed[low:high], np.arange(size)
                pair = Prose(source, heading, offsets=offsets, mirrors=[(size, 2 * size, 0)])
                link = pair.to_source(shown)[size:]
                if link != line.decided[low:high]:
                    line.decided = line.decided[:low] + link + line.decided[high:]
                    rows.append(row)
        return rows

    def _parts_of(self, start: int, end: int) -> Iterator[LinePart]:
        """The lines' shares of a stretch of the source."""
        first = min(bisect_right(self._starts, start), len(self._lines)) - 1
        for row in range(first, len(self._lines)):
            at, length = self._starts[row], len(self._lines[row].typed)
            if at >= end:
                break
            yield LinePart(row, min(max(start - at, 0), length), min(end - at, length))

    def _gather(self, parts: Sequence[LinePart]) -> Excerpt:
        if self.outdated:
            return super()._gather(parts)
        prose, starts = self._prose, self._starts
        first, last = starts[parts[0].row] + parts[0].start, starts[parts[-1].row] + parts[-1].end
        source = prose.source[first:last]
        places = [(starts[row] + s - first, starts[row] + e - first) for row, s, e in parts]
        stretch = prose.stretch_of(first, last)
        if stretch is None:
            return Excerpt(Prose(source, source, [(0, len(source))]), (0, len(source)), places)
        low, high = self._restorer.reach(prose.text, *stretch)
        offsets = np.array(prose.offsets_of(low, high), np.intp) - first
        offsets[(offsets < 0) | (offsets >= len(source))] = NOWHERE
        nearby = Prose(source, prose.text[low:high], clipped(prose.protected, low, high), offsets)
        return Excerpt(nearby, (stretch[0] - low, stretch[1] - low), places)


def _difference(old: Prose, new: Prose) -> Span:
    """The stretch of the new prose between the start and the end that it shares with the old."""
    before, after = _symbols(old), _symbols(new)
    shortest = min(len(before), len(after))

    def shared(first: Array, second: Array) -> int:
        return int(np.append(first[:shortest] != second[:shortest], True).argmax())

    # They overlap if what was typed repeats its neighbour; then it may be anywhere between.
    start, end = sorted((shared(before, after), len(after) - shared(before[::-1], after[::-1])))
    return start, end


def _symbols(prose: Prose) -> Array:
    """Its characters, negated where they are protected."""
    bounds = np.array(prose.protected, np.intp).ravel()
    lengths = np.diff(bounds, prepend=0, append=len(prose.text))
    signs = np.resize(np.array([1, -1], np.int32), len(lengths)).repeat(lengths)
    return code_points(prose.text).astype(np.int32) * signs
