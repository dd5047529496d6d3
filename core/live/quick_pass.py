"""Brings edited lines up to date, asking the quick engine as little and as seldom as it can."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from core.live.excerpts import LineReader
from core.live.line import FREE, Line, LinePart, word_end, word_start

if TYPE_CHECKING:
    from core.restorer import Restorer

# Visiting a line takes about as long as restoring this many characters.
LINE_COST = 150


class QuickPass:
    def __init__(self, restorer: "Restorer", lines: list[Line], reader: LineReader) -> None:
        self._restorer, self._lines, self.reader = restorer, lines, reader
        # The first and last row that may need work.
        self._rows: tuple[int, int] | None = (0, len(lines) - 1)

    def busy(self, up_to: int) -> bool:
        """Whether a row, or one above it, may need work."""
        return self._rows is not None and self._rows[0] <= up_to

    def note_edit(self, first: int, old_last: int, new_last: int) -> None:
        low, high = self._rows or (first, old_last)
        self._rows = (min(low, first), new_last + max(0, high - old_last))

    def work(
        self, budget: int, up_to: int, can_wait: Callable[[int], bool], reviewed: bool
    ) -> list[int]:
        """Work through about `budget` characters, up to a row, and return the updated rows.

        A row that `can_wait` is scanned, but stays stale until it is next noted as edited. If the
        document is `reviewed` by the careful engine, its answers stand until it gives new ones.
        """
        if self._rows is None:
            return []
        row, last = self._rows
        updated: list[int] = []
        parts: list[LinePart] = []
        while row <= up_to and budget > 0:
            line = self._lines[row]
            scanned = self.reader.scan(row)
            if not scanned and row > last:
                row = len(self._lines)
                break
            # A line that is all kept or chosen stays stale until some of it is freed.
            waits = FREE not in line.marks or self.reader.outdated or can_wait(row)
            stale = None if waits else line.stale
            if stale or scanned:
                updated.append(row)
            if stale:
                start, end = stale
                stop = min(end, start + budget)
                if self.reader.fix_legacy:
                    start, stop = word_start(line.typed, start), word_end(line.typed, stop)
                parts.append(LinePart(row, start, stop))
                line.stale = (stop, end) if stop < end else None
                if line.stale:
                    break
            if stale or scanned:
                budget -= len(line.typed) + LINE_COST
            row += 1
        if parts:
            answers = self.reader.excerpt(parts).answers(self._restorer)
            for part, answer in zip(parts, answers, strict=True):
                self._lines[part.row].take_quick(part.start, *answer, reviewed)
        self._rows = (row, max(row, last)) if row < len(self._lines) else None
        return updated
