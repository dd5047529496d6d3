"""Follows one input part by part, to say where in it a word stands."""

import numpy as np

from core.basics.arrays import Array
from core.cli.filter.parts import Part
from core.text.letters import code_points


class Places:
    def __init__(self) -> None:
        self._start = self._end = 0  # of the current part
        self._first_line = 1
        self._line_starts = np.zeros(1, np.intp)  # of the lines that the part touches

    def move_to(self, part: Part) -> None:
        """Go on to the next part."""
        self._start, self._end = self._end, self._end + len(part.typed)
        self._first_line += len(self._line_starts) - 1
        line_ends = (code_points(part.typed) == ord("\n")).nonzero()[0]
        self._line_starts = np.append(self._line_starts[-1], line_ends + self._start + 1)

    def of(self, offsets: Array) -> tuple[list[int], list[int], list[int]]:
        """For offsets in the current part: their lines, columns and offsets in the input."""
        offsets = offsets + self._start
        rows = self._line_starts.searchsorted(offsets, "right") - 1
        columns = offsets - self._line_starts[rows] + 1
        return (rows + self._first_line).tolist(), columns.tolist(), offsets.tolist()
