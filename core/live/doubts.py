"""The words of a document that are worth a second look, and the way from one to the next."""

import math
from collections.abc import Callable, Iterator

from core.answers.results import DOUBTFUL_BELOW
from core.live.line import FREE, KEPT, Line, Location
from core.text.alphabet import WORD, WORD_MARGIN
from core.text.spans import Span, clipped

Region = tuple[Location, Location]


def doubtful_words(line: Line, start: int, end: int) -> Iterator[Span]:
    """Those in a stretch that the restorer is unsure of, or would spell otherwise."""
    if FREE not in line.marks and not line.suspects:
        return
    for word in WORD.finditer(line.typed, max(0, start - WORD_MARGIN), end + WORD_MARGIN):
        low, high = word.span()
        if start < high and low < end:
            unsure = math.prod(line.shown_confidence[low:high]) < DOUBTFUL_BELOW
            if unsure or (
                line.suspects
                and clipped(line.suspects, low, high)
                and not line.marks[low:high].strip(FREE + KEPT)
            ):
                yield low, high


def doubt_ends(line: Line) -> list[int]:
    """Where a line's doubtful words end. Remembered, so that a long text is counted quickly."""
    grounds = line.typed, line.marks, line.shown_confidence, line.suspects
    if line.doubts[0] != grounds:
        line.doubts = grounds, [end for _, end in doubtful_words(line, 0, len(line.typed))]
    return line.doubts[1]


def next_doubt(
    lines: list[Line], cursor: Location, backwards: bool, size: int, read: Callable[..., None]
) -> Location | None:
    """The end of the next doubtful word. `read(start, end)` is given `size` characters a call."""
    last = (len(lines) - 1, len(lines[-1].typed))
    after, before = (
        list(_regions(lines, *ends, size)) for ends in ((cursor, last), ((0, 0), cursor))
    )
    at_cursor = None
    for (first_row, low), (last_row, high) in (after + before)[:: -1 if backwards else 1]:
        read((first_row, low), (last_row, high))
        found = []
        for row in range(first_row, last_row + 1):
            stretch = low * (row == first_row), high if row == last_row else len(lines[row].typed)
            for start, end in doubtful_words(lines[row], *stretch):
                # A word that begins at the cursor still lies ahead.
                if (row, start + (not backwards)) <= cursor <= (row, end):
                    at_cursor = (row, end)
                else:
                    found.append((row, end))
        if found:
            return found[-1 if backwards else 0]
    return at_cursor


def _regions(lines: list[Line], start: Location, end: Location, size: int) -> Iterator[Region]:
    room = size
    for row in range(start[0], end[0] + 1):
        column = start[1] if row == start[0] else 0
        stop = end[1] if row == end[0] else len(lines[row].typed)
        while stop - column > room:
            column, room = column + room, size
            yield start, (row, column)
            start = (row, column)
        room -= stop - column
    yield start, end
