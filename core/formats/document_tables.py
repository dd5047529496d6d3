"""Which cells of a document's tables stay. A sheet is a table as a CSV file is."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.documents import tables
from core.documents.document import Document
from core.formats.data import keys
from core.formats.data.cells import SAMPLE_ROWS, Table
from core.text.spans import Span, merged

MOST_CELLS = 20_000_000  # The empty ones count too, up to each row's last full one.
_TELLING_LENGTH = 500  # Of a cell's text, which may hold whole tables.
_MOST_WORDS_IN_A_HEADING = 6


class _Cell(NamedTuple):
    row: int
    column: int
    text: str
    span: Span


_Row = list[_Cell]  # The cells that are not empty.


class _Sheet(NamedTuple):
    name: str
    rows: list[_Row]

    def table(self, columns: Sequence[str]) -> Table:
        return Table([_texts(row) for row in self.rows[:SAMPLE_ROWS]], columns)


class TableReading:
    """`columns` are for sheets: if any are given, nothing outside them changes."""

    def __init__(self, document: Document, columns: Sequence[str]) -> None:
        self.left: list[Span] = []
        self.introductions: dict[int, str] = {}  # What to read before the cell at an offset.
        self.skipped: list[tuple[int, str]] = []  # An offset, and why prose is left there.
        sheets = []
        for stored in document.tables:
            rows = _rows(document, stored)
            if stored.is_sheet and rows:
                sheets.append(_Sheet(stored.name, rows))
            if not (stored.is_sheet and columns):
                self.left += (cell.span for cell in _secrets(rows))
        if sum(row[-1].column + 1 for sheet in sheets for row in sheet.rows) > MOST_CELLS:
            raise HunaccentError(
                "its sheets span over {limit:,} cells, the limit", limit=MOST_CELLS
            )
        if sheets and columns:
            chosen = [self._read(*choice) for choice in _with_their_columns(sheets, columns)]
            edges = [0, *chain.from_iterable(merged(chain(*chosen))), len(document.text)]
            self.left += zip(edges[::2], edges[1::2], strict=True)
        else:
            for sheet in sheets:
                self._read(sheet, ())

    def _read(self, sheet: _Sheet, columns: Sequence[str]) -> list[Span]:
        """Gives the cells that are text."""
        table = sheet.table(columns)
        texts: list[Span] = []
        for number, row in enumerate(sheet.rows):
            text_columns = set(table.text_cells(_texts(row)) if number > table.header_at else ())
            for cell in row:
                (texts if cell.column in text_columns else self.left).append(cell.span)
                if cell.column in text_columns and table.introduction(cell.column):
                    self.introductions[cell.span[0]] = table.introduction(cell.column)
        if why := _doubt_about_header(table, len(sheet.rows)):
            starts = (cell.span[0] for row in sheet.rows for cell in row if cell.span[1])
            self.skipped.append(
                (next(starts, 0), later("in the sheet {name!r}, {why}", name=sheet.name, why=why))
            )
        return texts


def _doubt_about_header(table: Table, rows: int) -> str:
    if table.header_looks_like_data or rows == 1:
        return later("a row that may be data is taken for the header, and left alone")
    return later("what stands above the header is left alone") if table.header_at else ""


def _with_their_columns(
    sheets: list[_Sheet], columns: Sequence[str]
) -> Iterator[tuple[_Sheet, list[str]]]:
    """Each column must be in some sheet, though not in all."""
    found: set[str] = set()
    refusals: dict[str, HunaccentError] = {}
    for sheet in sheets:
        its_own = []
        for column in columns:
            try:
                sheet.table([column])
                its_own.append(column)
            except HunaccentError as refusal:
                refusals.setdefault(column, refusal)
        if its_own:
            found.update(its_own)
            yield sheet, its_own
    for column in columns:
        if column not in found:
            raise refusals[column]


def _secrets(rows: list[_Row]) -> Iterator[_Cell]:
    """The cells under a secret's heading, and those beside or under a secret's label.

    Unlike a CSV file, a page or a sheet may hold a form, or one table below another.
    """
    secret_columns: set[int] = set()
    header: list[int] = []  # The headings' columns. A heading reaches up to the next.
    under_labels: set[int] = set()
    widest = 0
    for number, row in enumerate(rows):
        for cell in row if secret_columns or under_labels else ():
            heading = header[bisect_right(header, cell.column) - 1] if header else None
            if not secret_columns.isdisjoint((cell.column, heading)) or cell.column in under_labels:
                yield cell
        above = rows[number - 1] if number else []
        may_be_header = len(row) > widest or len(above) == 1 or above[0].row < row[0].row - 1
        widest = max(widest, len(row))
        if may_be_header and (headed := {cell.column for cell in row if _heads_secrets(cell)}):
            secret_columns |= headed
            header = [cell.column for cell in row]
        under_labels = set()
        if may_be_header and number < len(rows) - 1 and _is_plainly_header(row):
            continue
        for place, cell in enumerate(row):
            if keys.names_a_secret(cell.text):
                yield from row[place + 1 : place + 2 if place else None]
                if place == len(row) - 1 and (not place or cell.text.endswith(":")):
                    under_labels.add(cell.column)


def _heads_secrets(cell: _Cell) -> bool:
    return len(cell.text.split()) <= _MOST_WORDS_IN_A_HEADING and keys.is_secret(cell.text)


def _is_plainly_header(row: _Row) -> bool:
    """True for Nev | Jelszo | Megjegyzes, but not for the form Nev | pista | Jelszo | kiralyno."""
    is_label = any(cell.text.endswith(":") or not cell.text[0].isalpha() for cell in row)
    is_alike = len({cell.text[0].isupper() for cell in row}) == 1
    # In a form, labels and answers take turns.
    is_first = keys.is_secret(row[0].text)
    is_turn = len(row) % 2 == 0 and any(keys.is_secret(cell.text) for cell in row[::2])
    return is_alike and not (is_label or is_first or is_turn)


def _rows(document: Document, table: tables.Table) -> list[_Row]:
    cells = []
    for cell in sorted(table.cells):
        start, end = document.span_of(cell)
        text = cell.value or document.text[start : min(end, start + _TELLING_LENGTH)]
        if text := text.strip():
            cells.append(_Cell(cell.row, cell.column, text, (start, end)))
    return [list(row) for _, row in groupby(cells, attrgetter("row"))]


def _texts(row: _Row) -> list[str]:
    texts = [""] * (row[-1].column + 1)
    for cell in row:
        texts[cell.column] = cell.text
    return texts
