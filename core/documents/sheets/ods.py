"""OpenDocument's sheets: where their cells stand, and all that refers to them."""

from dataclasses import dataclass

from core.documents.document import Paragraph
from core.documents.open_text import CELLS, OpenTextReader
from core.documents.sheets.areas import Area
from core.documents.sheets.ods_rules import RuleReader
from core.documents.tables import Cell, Table, count_of


@dataclass
class _OpenCell:
    depth: int
    first: int  # Its first paragraph.
    columns: int  # One element may stand for a block of equal cells.
    value: str  # Not empty if it shows a number or a formula's result.


class OpenSheetReader(OpenTextReader):
    """Outside a spreadsheet, it reads as its parent does."""

    def __init__(self) -> None:
        super().__init__()
        self._rules = RuleReader()
        self._is_spreadsheet = False
        self._depth = 0  # Only its differences count.
        self._table_depth = 0  # A shape may hold a table too, which is no sheet.
        self._sheet = Table()
        self._row = self._column = 0
        self._rows = 1
        self._cell: _OpenCell | None = None
        self._outside_cells: list[Paragraph] = []  # Comments, shapes and headers.

    def start(self, tag: str, attributes: dict[str, str]) -> bool:
        self._is_spreadsheet |= tag == "office:spreadsheet"
        if not self._is_spreadsheet and tag != "style:map":
            return super().start(tag, attributes)
        self._rules.start(tag, attributes)
        if self._cell and self._cell.value and self._is_cell_text and tag == "text:p":
            return False
        is_read = super().start(tag, attributes)
        self._depth += is_read
        return is_read

    def end(self, tag: str) -> None:
        super().end(tag)
        self._depth -= 1

    def new_paragraph(self) -> Paragraph:
        if self._is_cell_text or not self._is_spreadsheet:
            return super().new_paragraph()
        self._outside_cells.append([])
        return self._outside_cells[-1]

    def start_in_table(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._is_spreadsheet:
            super().start_in_table(tag, attributes)
            return
        self._table_depth += tag == "table:table"
        if self._table_depth != 1:
            return
        if tag == "table:table":
            self._sheet, self._row = Table(name=attributes.get("table:name", ""), is_sheet=True), 0
            self._rules.sheet = self._sheet.name
            self.tables.tables.append(self._sheet)
        elif tag == "table:table-row":
            self._rows, self._column = count_of(attributes.get("table:number-rows-repeated")), 0
        elif tag in CELLS:
            self._start_cell(attributes)

    def end_in_table(self, tag: str) -> None:
        if not self._is_spreadsheet:
            super().end_in_table(tag)
        elif tag == "table:table":
            self._table_depth -= 1
        elif self._table_depth == 1 and tag == "table:table-row":
            self._row += self._rows
        elif self._table_depth == 1 and tag in CELLS and self._cell:
            self._end_cell(self._cell)

    def finish(self) -> None:
        super().finish()
        if self._is_spreadsheet:
            self._rules.finish()
            self._rules.usage.protect(self.tables.tables, self.paragraphs)
            self.paragraphs += self._outside_cells

    @property
    def _is_cell_text(self) -> bool:
        """Whether the element that opens now is a child of a sheet's cell."""
        return self._cell is not None and self._depth == self._cell.depth + 1

    def _start_cell(self, attributes: dict[str, str]) -> None:
        columns = count_of(attributes.get("table:number-columns-repeated"))
        value = attributes.get("office:value-type", "string")
        if "table:formula" in attributes or value != "string":
            value = attributes.get("office:string-value") or attributes.get("office:value", "0")
        else:
            value = ""
        self._cell = _OpenCell(self._depth, len(self.paragraphs), columns, value)
        row, column = self._row, self._column
        self._rules.cell(Area(row, column, row + self._rows - 1, column + columns - 1), attributes)

    def _end_cell(self, cell: _OpenCell) -> None:
        end, lines = len(self.paragraphs), self.paragraphs[cell.first :]
        if cell.value or any(lines):
            copies = self._rows * cell.columns - 1
            length = sum(len(fragment.text) for line in lines for fragment in line)
            self.count_fragments(copies)
            self.count_copies(copies * (length + len(lines) + len(cell.value)))
            self._sheet.cells += (
                Cell(row, column, cell.first, end, cell.value)
                for row in range(self._row, self._row + self._rows)
                for column in range(self._column, self._column + cell.columns)
            )
        self._column += cell.columns
        self._cell = None
