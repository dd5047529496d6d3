"""Rectangles of cells, and the A1 notation that names them."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from core.documents.tables import Cell

LAST_ROW = 2**24 - 1  # In LibreOffice's very large sheets.
LAST_COLUMN = 2**14 - 1

_COLUMN = r"\$?[A-Za-z]{1,3}"
_ROW = r"\$?[0-9]{1,8}"
CELLS = rf"{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW}"
_CORNER = re.compile(r"(?:(\$?)([A-Za-z]{1,3}))?(?:(\$?)([0-9]{1,8}))?")


class Area(NamedTuple):
    """Rows and columns count from 0, and the last ones belong to it."""

    top: int
    left: int
    bottom: int
    right: int


WHOLE_SHEET = Area(0, 0, LAST_ROW, LAST_COLUMN)
# One formula may serve many cells. Its drift is how far its relative references move for them.
NO_DRIFT = Area(0, 0, 0, 0)
ANY_DRIFT = Area(-LAST_ROW, -LAST_COLUMN, LAST_ROW, LAST_COLUMN)


def area_of(cells: str, drift: Area = NO_DRIFT) -> Area:
    """All that a reference reaches. What cannot be read may reach anything.

    >>> area_of("B2:C3")
    Area(top=1, left=1, bottom=2, right=2)
    >>> area_of("$A1", drift=Area(0, 0, 9, 9))
    Area(top=0, left=0, bottom=9, right=0)
    """
    first, _, last = cells.partition(":")
    return around([_corner(first, drift), _corner(last, drift)]) if last else _corner(first, drift)


def around(areas: Iterable[Area]) -> Area:
    tops, lefts, bottoms, rights = zip(*areas, strict=True)
    return Area(min(tops), min(lefts), max(bottoms), max(rights))


def drift_over(area: Area, written_for: Area) -> Area:
    """The drift of a formula that serves an area, and is written for one of some cells."""
    return Area(
        area.top - written_for.bottom,
        area.left - written_for.right,
        area.bottom - written_for.top,
        area.right - written_for.left,
    )


def covered(cells: Iterable[Cell], areas: Collection[Area]) -> Iterator[Cell]:
    """The cells that lie in any of the areas, in one sweep down the rows."""
    if not areas:
        return
    import numpy as np

    edges = [(area.top, 1, area) for area in areas]
    edges += [(area.bottom + 1, -1, area) for area in areas]
    edges.sort(key=lambda edge: -edge[0])
    open_areas = np.zeros(LAST_COLUMN + 1, np.int32)  # [column]: how many cover it in this row
    for cell in sorted(cells):
        while edges and edges[-1][0] <= cell.row:
            _, step, area = edges.pop()
            open_areas[area.left : area.right + 1] += step
        if open_areas[min(cell.column, LAST_COLUMN)]:
            yield cell


def _corner(cell: str, drift: Area) -> Area:
    if not (found := _CORNER.fullmatch(cell)):
        return WHOLE_SHEET
    fixed_column, letters, fixed_row, digits = found.groups()
    top, left, bottom, right = WHOLE_SHEET
    if letters:
        left = right = _column_number(letters)
        if not fixed_column:
            left, right = max(left + drift.left, 0), max(right + drift.right, 0)
    if digits:
        top = bottom = int(digits) - 1
        if not fixed_row:
            top, bottom = top + drift.top, bottom + drift.bottom
    return Area(top, left, bottom, right)


@lru_cache(1024)
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
