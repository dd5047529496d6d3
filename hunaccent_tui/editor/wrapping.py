"""The live document in the two shapes that TextArea expects: as lines, and as wrapped rows.

Textual's own classes unify line ends, split at form feeds, and go through every word of a
paragraph, or every line of the document, on each key.
"""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import Any, Literal

from rich.cells import cell_len
from textual.geometry import Offset, Size, clamp
from textual.widgets.text_area import DocumentBase, EditResult, WrappedDocument

from core.toolkit import LiveDocument, Location

TAB_WIDTH = 4

# Sent to the terminal, these would act and not show.
_PICTURES = (
    {code: 0x2400 + code for code in range(0x20) if code != 9}
    | {0x7F: 0x2421, 0xAD: ord("-")}
    | dict.fromkeys([*range(0x80, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)], 0xFFFD)
    | dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)
)
_NOT_ONE_CELL = re.compile("[^\t -~\xa0-\xac\xae-\u02ff\u2010-\u2027]")


def visible(text: str) -> str:
    """The text, just as long, with a picture for each control character but the tab."""
    return text.translate(_PICTURES) if _NOT_ONE_CELL.search(text) else text


def printed(text: str, x: int = 0) -> str:
    """The text as it is drawn from cell `x` of a row on."""
    if not _NOT_ONE_CELL.search(text):
        return (" " * (x % TAB_WIDTH) + text).expandtabs(TAB_WIDTH)[x % TAB_WIDTH :]
    drawn = []
    for part in visible(text).split("\t"):
        x += cell_len(part)
        gap = TAB_WIDTH - x % TAB_WIDTH
        drawn += [part, " " * gap]
        x += gap
    return "".join(drawn[:-1])


def _fitting(row: str, cells: int) -> int:
    """How many characters of a row fit into so many cells."""
    lengths = range(1, len(row) + 1)
    if not _NOT_ONE_CELL.search(row):
        if "\t" not in row:
            return min(len(row), cells)
        return bisect_right(
            lengths[:cells], cells, key=lambda n: len(row[:n].expandtabs(TAB_WIDTH))
        )
    taken = x = 0
    for part in visible(row).split("\t"):
        if x + (width := cell_len(part)) > cells:
            return taken + bisect_right(
                lengths[: len(part)], cells - x, key=lambda n: cell_len(part[:n])
            )
        x += width + TAB_WIDTH - (x + width) % TAB_WIDTH
        taken += len(part) + (x <= cells)
        if x > cells:
            break
    return min(taken, len(row))


def wrap_offsets(line: str, width: int) -> list[int]:
    """Where the rows after the first begin. A space may hang in the cursor's spare cell."""
    offsets: list[int] = []
    start = 0
    while width:
        # Accents that take no cell can make a row longer than it is wide.
        end = start + max(1, _fitting(line[start : start + 2 * width], width))
        if end >= len(line):
            break
        start = line.rfind(" ", start, end + 1) + 1 or end
        offsets.append(start)
    return offsets


class ShownLines(DocumentBase):
    def __init__(self, live: LiveDocument) -> None:
        self._live = live

    def replace_range(self, start: Location, end: Location, text: str) -> EditResult:
        start, end = (min(place, self.end) for place in sorted((start, end)))
        replaced = self._live.shown(start, end)
        return EditResult(self._live.replace(start, end, text), replaced)

    @property
    def text(self) -> str:
        return self._live.text

    @property
    def newline(self) -> Literal["\n"]:
        return "\n"

    @property
    def lines(self) -> list[str]:
        return [line.shown for line in self._live.lines]

    def get_line(self, index: int) -> str:
        return self._live.lines[index].shown

    def get_text_range(self, start: Location, end: Location) -> str:
        return self._live.shown(*sorted((start, end)))

    def get_size(self, indent_width: int) -> Size:
        return Size(max(cell_len(printed(line)) for line in self.lines), self.line_count)

    @property
    def line_count(self) -> int:
        return len(self._live.lines)

    @property
    def start(self) -> Location:
        return 0, 0

    @property
    def end(self) -> Location:
        return self._live.end

    def __getitem__(self, index: Any) -> Any:
        return self.lines[index] if isinstance(index, slice) else self.get_line(index)


class WrappedLines(WrappedDocument):
    """Restoring never changes a character's width, so only the user's edits move a wrap."""

    def __init__(self, document: ShownLines) -> None:
        self.document = document
        self._width = 0
        self._wrap_offsets = [[] for _ in range(document.line_count)]
        self._tops: list[int] | None = None

    def wrap(self, width: int, tab_width: int | None = None) -> None:
        if width != self._width:
            self._width = width
            last = self.document.line_count - 1
            self.rewrap(0, last, last)

    def rewrap(self, first: int, old_last: int, new_last: int) -> None:
        old = self._wrap_offsets[first : old_last + 1]
        lines = map(self.document.get_line, range(first, new_last + 1))
        new = [wrap_offsets(line, self._width) for line in lines]
        self._wrap_offsets[first : old_last + 1] = new
        if list(map(len, old)) != list(map(len, new)):
            self._tops = None

    @property
    def tops(self) -> list[int]:
        """The first row of each line, and then the number of rows."""
        if self._tops is None:
            self._tops = [0, *accumulate([len(offsets) + 1 for offsets in self._wrap_offsets])]
        return self._tops

    @property
    def height(self) -> int:
        return self.tops[-1]

    def row_at(self, y: int) -> tuple[int, int, int, bool]:
        """A row's line, its columns there, and whether it is the line's last."""
        index = bisect_right(self.tops, y) - 1
        offsets, section = self._wrap_offsets[index], y - self.tops[index]
        last = section == len(offsets)
        end = len(self.document.get_line(index)) if last else offsets[section]
        return index, offsets[section - 1] if section else 0, end, last

    def offset_to_location(self, offset: Offset) -> Location:
        index, start, end, last = self.row_at(clamp(offset.y, 0, self.height - 1))
        row = self.document.get_line(index)[start : end if last else end - 1]
        return index, start + _fitting(row, max(offset.x, 0))

    def location_to_offset(self, location: Location) -> Offset:
        index, column = min(location, self.document.end)
        offsets = self._wrap_offsets[index]
        section = bisect_right(offsets, column)
        before = self.document.get_line(index)[offsets[section - 1] if section else 0 : column]
        return Offset(cell_len(printed(before)), self.tops[index] + section)

    def get_target_document_column(self, line_index: int, x_offset: int, y_offset: int) -> int:
        y = self.tops[line_index + (y_offset < 0)] + y_offset
        return self.offset_to_location(Offset(x_offset, y))[1]

    def get_sections(self, line_index: int) -> list[str]:
        line = self.document.get_line(line_index)
        return [line[s:e] for s, e in pairwise([0, *self._wrap_offsets[line_index], len(line)])]
