"""All in an Excel workbook that refers to cells or names their text."""

from dataclasses import dataclass, field

from core.documents.sheets.areas import (
    ANY_DRIFT,
    NO_DRIFT,
    WHOLE_SHEET,
    Area,
    area_of,
    around,
    drift_over,
)
from core.documents.sheets.formulas import EVERY_SHEET, Reference, Text, parse
from core.documents.sheets.functions import Match, Use
from core.documents.sheets.usage import Usage
from core.documents.tables import count_of

# The tags below have no prefix, since Excel 2010 repeats them in namespaces of its own.
_FORMULAS = ("f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula")
_WITH_TEXT = {*_FORMULAS, "definedName", "sqref"}
_RULE_GROUPS = ("conditionalFormatting", "dataValidation")
_RULES_THAT_READ_ALL = ("duplicateValues", "uniqueValues", "custom", "list")
_EQUALITIES = ("equal", "notEqual")


@dataclass
class _Rule:
    """A conditional format or a validation."""

    type: str
    operator: str
    formulas: list[str] = field(default_factory=list)


class RuleReader:
    def __init__(self) -> None:
        self.usage = Usage()
        self.sheet = ""  # The one that the part being read belongs to, if any.
        self._text: list[str] = []
        self._attributes: dict[str, str] = {}  # Of the last element that has text.
        self._rules: list[_Rule] = []
        self._cells = ""  # What the open rules or filter apply to.
        self._table, self._table_area = "", WHOLE_SHEET
        self._columns = 0  # How many of the table's have been met.
        self._filtered_column = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        self._text = []
        if tag in _WITH_TEXT:
            self._attributes = attributes
            return
        if tag in _RULE_GROUPS:
            self._cells = attributes.get("sqref", "")
        if tag in ("cfRule", "dataValidation"):
            self._rules.append(_Rule(attributes.get("type", ""), attributes.get("operator", "")))
        elif tag in ("table", "tableColumn"):
            self._start_in_table(tag, attributes)
        elif tag in ("autoFilter", "filterColumn", "filter", "customFilter"):
            self._start_in_filter(tag, attributes)
        elif tag == "worksheetSource":  # A pivot table's data.
            self.usage.formula(attributes.get("name", ""), EVERY_SHEET)
            if "ref" in attributes:
                area = area_of(attributes["ref"])
                self.usage.keep([Reference(attributes.get("sheet", EVERY_SHEET), area)])
        elif tag == "location":
            self.usage.keep([Reference(self.sheet, _pivot_table_area(attributes))])
        elif tag in ("s", "cacheField"):  # A pivot table's items and fields.
            self.usage.name_text(attributes.get("v") or attributes.get("name", ""))
        elif tag == "formControlPr":  # A list box.
            self.usage.formula(attributes.get("fmlaRange", ""), self.sheet)

    def text(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        text, self._text = "".join(self._text), []
        if tag in _FORMULAS and self._rules:
            self._rules[-1].formulas.append(text)
        elif tag in _FORMULAS:
            self._formula(text)
        elif tag == "definedName":
            meaning = parse(text, EVERY_SHEET, ANY_DRIFT)
            self.usage.define(self._attributes.get("name", ""), meaning)
        elif tag == "sqref":
            self._cells = text
        elif tag in _RULE_GROUPS:
            self._apply_rules(self._references(self._cells))
            self._rules = []

    def _formula(self, text: str) -> None:
        drift, kind = NO_DRIFT, self._attributes.get("t")
        if "ref" in self._attributes:
            area = area_of(self._attributes["ref"])
            if kind == "shared":
                # It is written for a cell of the first row, though not always the first.
                drift = drift_over(area, area._replace(bottom=area.top))
            elif kind == "dataTable":  # It tries the values that stand above and beside it.
                inputs = area._replace(top=area.top - 1, left=max(area.left - 1, 0))
                self.usage.keep([Reference(self.sheet, inputs)])
            else:  # Its results fill the other cells.
                self.usage.keep([Reference(self.sheet, area)])
        if text:
            self.usage.formula(text, self.sheet, drift)

    def _apply_rules(self, cells: list[Reference]) -> None:
        whole = around(reference.area for reference in cells)
        corner = Area(whole.top, whole.left, whole.top, whole.left)
        # Programs disagree on which corner the formulas of several ranges are written for.
        drift = drift_over(whole, corner if len(cells) == 1 else whole)
        uses = {Use.READ for rule in self._rules if rule.type in _RULES_THAT_READ_ALL}
        for rule in self._rules:
            for text in rule.formulas:
                formula = parse(text, self.sheet, drift)
                self.usage.follow(formula)
                match rule.type, formula:
                    case "cellIs", _:
                        how = Match.WHOLE if rule.operator in _EQUALITIES else Match.ORDER
                        uses.add(self.usage.functions.compared_with(formula, how))
                    case "list", [Text(choices)]:
                        for choice in choices.split(","):
                            self.usage.name_text(choice)
        for use in uses:
            self.usage.keep(cells, use)

    def _start_in_table(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table":
            self._table, self._columns = attributes.get("displayName", ""), 0
            self._table_area = area = area_of(attributes.get("ref", ""))
            self.usage.define(self._table, [Reference(self.sheet, area)])
            # The table repeats the text of its first and last rows, and Excel compares them.
            for row, count, default in ((area.top, "header", 1), (area.bottom, "totals", 0)):
                if count_of(attributes.get(f"{count}RowCount"), default):
                    self.usage.keep_quietly(self.sheet, area._replace(top=row, bottom=row))
        else:
            column = _column_of(self._table_area, self._columns)
            heading = attributes.get("name", "")
            self.usage.define_column(self._table, heading, Reference(self.sheet, column))
            self._columns += 1

    def _start_in_filter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "autoFilter":
            self._cells = attributes.get("ref", "")
        elif tag == "filterColumn":
            self._filtered_column = count_of(attributes.get("colId"), 0)
        elif tag == "filter":
            self.usage.name_text(attributes.get("val", ""))
        else:
            # A filter takes in the rows that are added below it.
            area = area_of(self._cells)._replace(bottom=WHOLE_SHEET.bottom)
            cells = Reference(self.sheet, _column_of(area, self._filtered_column))
            how = Match.WHOLE if attributes.get("operator", "equal") in _EQUALITIES else Match.ORDER
            self.usage.comparison([cells], [Text(attributes.get("val", ""))], how)

    def _references(self, cells: str) -> list[Reference]:
        return [Reference(self.sheet, area_of(one)) for one in cells.split() or [""]]


def _pivot_table_area(location: dict[str, str]) -> Area:
    """With its filters, which stand above it after an empty row, three columns to each."""
    area = area_of(location.get("ref", ""))
    if rows := count_of(location.get("rowPageCount"), 0):
        right = area.left + 3 * count_of(location.get("colPageCount")) - 2
        return area._replace(top=area.top - rows - 1, right=max(area.right, right))
    return area


def _column_of(area: Area, index: int) -> Area:
    return area._replace(left=area.left + index, right=area.left + index)
