"""Excel's workbooks: the cells, comments, text boxes and charts' titles."""

import re

from core.basics.errors import HunaccentError
from core.documents.document import Change, Document, Fragment, Paragraph, Role, text_of
from core.documents.office_package import OfficePackage
from core.documents.office_text import OfficeTextReader
from core.documents.sheets.areas import area_of
from core.documents.sheets.chart_labels import ChartLabels
from core.documents.sheets.shared_strings import SharedString, SharedStrings
from core.documents.sheets.xlsx_rules import RuleReader
from core.documents.tables import Cell, Table, count_of

# The content types of the other parts that hold text, or refer to cells.
_OTHER_PARTS = (
    r"spreadsheetml\.(?:comments|pivotCacheDefinition)\+|ms-excel\.threadedcomments\+",
    r"\.drawing\+|drawingml\.(?:diagramData|diagramDrawing|chart|chartshapes)\+|\.chartex\+",
)
_PARTS_OF_A_SHEET = ("table", "pivotTable", "ctrlProp")
_STRINGS = ("x:si", "x:is", "x:text", "threads:text")  # Shared, inline, and two kinds of comment.
_PASSED_OVER = ("x:rPh", "c:numRef")  # A pronunciation guide, and a chart's numbers.
_COMPUTED = "formula"  # In place of the type of a cell that has one.
_ESCAPED_CONTROL = re.compile(r"(_x[0-9A-Fa-f]{4}_)")  # As _x000D_ is for a carriage return.


def read_workbook(data: bytes, package: OfficePackage, candidates: list[str]) -> Document:
    """`candidates` are the parts that have a workbook's content type."""
    main = (name for kind, name in package.related("").values() if kind == "officeDocument")
    workbook = next(main, candidates[0])
    related = package.related(workbook)
    reader = _WorkbookReader()
    package.admit([workbook])
    reader.read(workbook, package.read(workbook))
    # Each part, with the sheet that it is or belongs to.
    parts = {name: "" for kind, name in related.values() if kind == "sharedStrings"}
    reader.shared.part = next(iter(parts), "")
    for sheet, identifier in reader.sheet_parts:
        kind, part = related.get(identifier, ("", ""))
        if kind == "worksheet" and part not in parts:
            parts[part] = sheet
            its_own = package.related(part).values()
            parts |= {name: sheet for kind, name in its_own if kind in _PARTS_OF_A_SHEET}
    parts = parts | dict.fromkeys(package.parts(*_OTHER_PARTS), "")
    package.admit(list(parts))
    for part, sheet in parts.items():
        reader.rules.sheet = sheet
        reader.read(part, package.read(part))
    tables, shared, read_parts = reader.tables.tables, reader.shared, reader.parts
    labels = reader.labels
    labels.link(tables, reader.paragraphs, reader.rules.usage)
    reader.rules.usage.protect(tables, reader.paragraphs)

    def write(changes: dict[str, list[Change]]) -> bytes:
        labels.follow(changes)
        if shared.strings:
            changes = shared.resolved(changes, read_parts[shared.part])
        return package.repacked(
            {name: read_parts[name].rewritten(some) for name, some in changes.items()}
        )

    return Document(data, reader.paragraphs, write, tables)


class _WorkbookReader(OfficeTextReader):
    def __init__(self) -> None:
        super().__init__()
        self.sheet_parts: list[
            tuple[str, str]
        ] = []  # Each sheet's name, and its part's identifier.
        self.shared = SharedStrings()
        self.labels = ChartLabels()
        self.rules = RuleReader()
        self._tag = ""
        self._sheet = Table()
        self._row = self._column = 0
        self._type = ""  # The open cell's.
        self._value: list[Fragment] = []
        self._string: Paragraph = []
        self._string_start = 0
        self._label_place: int | None = None  # None outside a chart's copy of some cells.

    def start(self, tag: str, attributes: dict[str, str]) -> bool:
        self._tag = tag
        if tag == "x:c":
            self._type, self._value, self._string = attributes.get("t", ""), [], []
            if "r" in attributes:
                self._row, self._column, _, _ = area_of(attributes["r"])
        elif tag == "x:row":
            self._row, self._column = count_of(attributes.get("r"), self._row + 2) - 1, 0
        elif tag in _STRINGS:
            self._string, self._string_start = [], self.position
        elif tag == "x:sheetData":
            self._sheet, self._row = Table(name=self.rules.sheet, is_sheet=True), -1
            self.tables.tables.append(self._sheet)
        elif tag == "x:sheet":
            self.sheet_parts.append((attributes.get("name", ""), attributes.get("r:id", "")))
        elif tag in _PASSED_OVER:
            return False
        elif tag == "c:strRef":
            self._label_place = 0
            self.labels.start_series("")  # A hidden series may name no cells.
        elif self._label_place is not None:
            self._value = []
            if tag == "c:pt":
                self._label_place = count_of(attributes.get("idx"), 0)
        elif tag != "x:v":
            if tag == "x:f":
                self._type = _COMPUTED
            self.rules.start(tag, attributes)
            return super().start(tag, attributes)
        return True

    def end(self, tag: str) -> None:
        self._tag = ""
        if tag == "x:c":
            self._end_cell()
            self._column += 1
        elif tag == "x:si":
            text = text_of(self._string)
            string = SharedString(
                text, self._string, self._string_start, self.end_of(self._string_start)
            )
            self.shared.strings.append(string)
        elif tag in ("x:text", "threads:text"):
            self.paragraphs.append(self._string)
        elif tag == "c:strRef":
            self._label_place = None
        elif self._label_place is not None:
            if tag == "c:v":
                self.labels.add_label(self._label_place, self._value)
            elif tag.endswith(":f"):
                self.labels.start_series(text_of(self._value))
        elif tag != "x:v":
            self.rules.end(tag)
            super().end(tag)

    def text(self, text: str) -> None:
        if self._tag == "x:v" or (self._tag and self._label_place is not None):
            self._value.append(self.fragment(text, Role.PROSE))
        elif self._tag in ("x:t", "threads:text"):
            self._string += _around_escapes(self.fragment(text, Role.PROSE))
        else:
            self.rules.text(text)
            super().text(text)

    def _end_cell(self) -> None:
        value = text_of(self._value).strip()
        if self._type == "s" and value:
            if (number := count_of(value, -1)) not in range(len(self.shared.strings)):
                raise HunaccentError(
                    "damaged: a cell of {name!r} has lost its text", name=self._sheet.name
                )
            stored = [fragment for fragment in self._value if fragment.end]
            self._string = [self.shared.show(number, stored[0]._replace(end=stored[-1].end))]
            self.count_copies(len(self._string[0].text))
        elif self._type == "str":  # Meant for results, but some libraries store all text so.
            self._string = [part for fragment in self._value for part in _around_escapes(fragment)]
        if self._string and self._type != _COMPUTED:
            self.paragraphs.append(self._string)
            line = len(self.paragraphs)
            self._sheet.cells.append(Cell(self._row, self._column, line - 1, line))
        elif value:
            self._sheet.cells.append(Cell(self._row, self._column, value=value))


def _around_escapes(fragment: Fragment) -> list[Fragment]:
    if "_x" not in fragment.text:
        return [fragment]
    fragments, start = [], fragment.start
    for index, text in enumerate(_ESCAPED_CONTROL.split(fragment.text)):
        end = start + len(text.encode())
        fragments.append(
            Fragment(" ") if index % 2 else fragment._replace(text=text, start=start, end=end)
        )
        start = end
    return fragments
