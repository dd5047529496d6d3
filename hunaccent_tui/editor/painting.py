"""One wrapped row as styled segments."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from hunaccent_tui.editor.wrapping import printed


class Highlight(NamedTuple):
    """Columns of the row; they may reach beyond it."""

    start: int
    end: int
    style: Style


@lru_cache(maxsize=512)
def paint_row(text: str, highlights: Sequence[Highlight], base: Style, width: int) -> Strip:
    """Later highlights lie on top of earlier ones."""
    text += " "  # a cell for the cursor, or for a selected line end
    edges = {_outside_letter(text, edge) for start, end, _ in highlights for edge in (start, end)}
    segments, x = [], 0
    for start, end in pairwise(sorted(edges | {0, len(text)})):
        styles = [style for low, high, style in highlights if low < end and start < high]
        drawn = printed(text[start:end], x)
        segments.append(Segment(drawn, Style.chain(base, *styles)))
        x += cell_len(drawn)
    return Strip(segments, x).adjust_cell_length(width, base)


def _outside_letter(text: str, edge: int) -> int:
    """A style must not change between a letter and its combining accent."""
    edge = min(max(edge, 0), len(text))
    while 0 < edge < len(text) and not cell_len(printed(text[edge])):
        edge += 1
    return edge
