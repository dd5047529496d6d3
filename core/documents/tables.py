"""Where a document's tables and sheets have their cells."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Cell(NamedTuple):
    """Its text is the paragraphs from `first` to before `end`; or else `value`, which stays."""

    row: int
    column: int
    first: int = 0
    end: int = 0
    value: str = ""

    @property
    def address(self) -> str:
        """
        >>> Cell(row=1, column=27).address
        'AB2'
        """
        letters, number = "", self.column + 1
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"


@dataclass
class Table:
    cells: list[Cell] = field(default_factory=list)
    name: str = ""
    is_sheet: bool = False


@dataclass
class _OpenTable:
    table: Table
    row: int = -1
    column: int = 0
    width: int = 1  # The open cell's, in columns.
    first: int = 0  # The open cell's first paragraph.


class TableCollector:
    """Follows a reader through tables, which may nest. It is told how many paragraphs it has."""

    def __init__(self) -> None:
        self.tables: list[Table] = []
        self._open = [_OpenTable(Table())]  # This one takes the cells that a damaged file strews.

    def start_table(self) -> None:
        self.tables.append(Table())
        self._open.append(_OpenTable(self.tables[-1]))

    def end_table(self) -> None:
        self._open.pop()

    def start_row(self) -> None:
        self._open[-1].row += 1
        self._open[-1].column = 0

    def skip(self, columns: int) -> None:
        self._open[-1].column += columns

    def start_cell(self, paragraphs: int) -> None:
        self._open[-1].first, self._open[-1].width = paragraphs, 1

    def widen_cell(self, columns: int) -> None:
        self._open[-1].width = columns

    def end_cell(self, paragraphs: int) -> None:
        at = self._open[-1]
        at.table.cells.append(Cell(at.row, at.column, at.first, paragraphs))
        at.column += at.width


def count_of(number: str | None, default: int = 1) -> int:
    """A count that an attribute gives."""
    return int(number) if number and number.isdecimal() and len(number) < 10 else default
