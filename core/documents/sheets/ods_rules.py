"""All in an OpenDocument spreadsheet that refers to cells or names their text."""

import re
from collections import defaultdict

from core.documents.sheets.areas import ANY_DRIFT, WHOLE_SHEET, Area, around, drift_over
from core.documents.sheets.formulas import EVERY_SHEET, Call, Reference, Text, addresses, parse
from core.documents.sheets.functions import Match
from core.documents.sheets.usage import Usage
from core.documents.tables import count_of

# The attribute in which each of these lists cells that it reads or fills.
_RANGES = {
    "table:data-pilot-table": "table:target-range-address",
    "table:source-cell-range": "table:cell-range-address",
    "table:filter": "table:condition-source-range-address",
    "form:listbox": "form:source-cell-range",
    "form:combobox": "form:source-cell-range",
}
_FORMAT_CONDITION = re.compile(
    r"(?P<formula> formula-is | is-true-formula )"
    r"| (?P<whole> (?:cell-content\(\))? !?= )"
    r"| (?P<part> (?:not-)?contains-text | begins-with | ends-with )"
    r"| (?P<order> (?:cell-content\(\))? [<>]=? | (?:cell-content-is-)? (?:not-)?between )"
    r"| (?P<all> duplicate | unique )",
    re.VERBOSE,
)
_MATCHES = {"whole": Match.WHOLE, "part": Match.PART, "order": Match.ORDER}


class RuleReader:
    def __init__(self) -> None:
        self.usage = Usage()
        self.sheet = ""
        self._cells: list[Reference] = []  # What the open conditional format applies to.
        self._filtered = Reference(EVERY_SHEET, WHOLE_SHEET)
        self._validations: dict[str, dict[str, str]] = {}
        self._validated: dict[tuple[str, str], list[Area]] = defaultdict(list)
        self._style_conditions: list[str] = []
        self._has_own_formats = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        get = attributes.get
        if tag in _RANGES:
            self.usage.keep(addresses(get(_RANGES[tag], ""), self.sheet))
            if tag == "table:source-cell-range":
                self.usage.formula(get("table:name", ""), EVERY_SHEET)
        elif tag == "table:named-range":
            cells = f"[{get('table:cell-range-address')}]"
            self.usage.define(get("table:name", ""), parse(cells, EVERY_SHEET, ANY_DRIFT))
        elif tag == "table:named-expression":
            meaning = parse(get("table:expression", ""), EVERY_SHEET, ANY_DRIFT)
            self.usage.define(get("table:name", ""), meaning)
        elif tag == "table:database-range":
            self._database(attributes)
        elif tag in ("table:filter-condition", "table:filter-set-item"):
            self._filter(attributes)
        elif tag == "table:content-validation":
            self._validations[get("table:name", "")] = attributes
        elif tag == "calcext:conditional-format":
            self._cells = addresses(get("calcext:target-range-address", ""), self.sheet)
            self._has_own_formats = True
        elif tag == "calcext:condition" and self._cells:
            base = get("calcext:base-cell-address", "")
            drift = _drift([reference.area for reference in self._cells], base)
            self._condition(get("calcext:value", ""), self._cells, drift)
        elif tag == "style:map" and "style:base-cell-address" in attributes:
            self._style_conditions.append(get("style:condition", ""))
        elif tag == "table:table-source":  # The sheet is a copy of another file's.
            self.usage.keep([Reference(self.sheet, WHOLE_SHEET)])
        elif get("table:search-criteria-must-apply-to-whole-cell") == "false":
            self.usage.functions.criteria_match = Match.PART

    def cell(self, area: Area, attributes: dict[str, str]) -> None:
        if formula := attributes.get("table:formula"):
            self.usage.formula(formula, self.sheet)
        if rows := count_of(attributes.get("table:number-matrix-rows-spanned"), 0):
            columns = count_of(attributes.get("table:number-matrix-columns-spanned"))
            results = area._replace(bottom=area.top + rows - 1, right=area.left + columns - 1)
            self.usage.keep([Reference(self.sheet, results)])
        if validation := attributes.get("table:content-validation-name"):
            self._validated[validation, self.sheet].append(area)

    def finish(self) -> None:
        for (name, sheet), areas in self._validated.items():
            validation = self._validations.get(name, {})
            condition = validation.get("table:condition", "")
            drift = _drift(areas, validation.get("table:base-cell-address", ""))
            self.usage.formula(condition, sheet, drift)
            if "is-in-list" in condition or "is-true-formula" in condition:
                self.usage.keep(Reference(sheet, area) for area in areas)
        # LibreOffice repeats its conditional formats in the styles; other programs have only those.
        for condition in () if self._has_own_formats else self._style_conditions:
            self.sheet = EVERY_SHEET
            self._condition(condition, [Reference(EVERY_SHEET, WHOLE_SHEET)], ANY_DRIFT)

    def _condition(self, condition: str, cells: list[Reference], drift: Area) -> None:
        if not (found := _FORMAT_CONDITION.match(condition)):
            return
        value = parse(condition[found.end() :], self.sheet, drift)
        if found.lastgroup == "formula":
            self.usage.follow(value)
        elif found.lastgroup == "all":
            self.usage.keep(cells)
        else:
            match value:
                case [Call("", operands)]:
                    pass
                case _:
                    operands = [value]
            for operand in operands:
                self.usage.comparison(cells, operand, _MATCHES[found.lastgroup or ""])

    def _database(self, attributes: dict[str, str]) -> None:
        for cells in addresses(attributes.get("table:target-range-address", ""), EVERY_SHEET):
            self.usage.define(attributes.get("table:name", ""), [cells])
            self._filtered = cells
            if attributes.get("table:contains-header") != "false":
                self.usage.keep_quietly(cells.sheet, cells.area._replace(bottom=cells.area.top))

    def _filter(self, attributes: dict[str, str]) -> None:
        operator = attributes.get("table:operator", "=")
        column = self._filtered.area.left + count_of(attributes.get("table:field-number"), 0)
        area = Area(self._filtered.area.top, column, WHOLE_SHEET.bottom, column)
        how = Match.ORDER if operator.startswith(("<", ">")) else Match.PART
        how = self.usage.functions.criteria_match if operator in ("=", "!=") else how
        value = Text(attributes.get("table:value", ""))
        self.usage.comparison([Reference(self._filtered.sheet, area)], [value], how)


def _drift(areas: list[Area], base_cell: str) -> Area:
    whole = around(areas)
    bases = addresses(base_cell, EVERY_SHEET)
    return drift_over(whole, bases[0].area if bases else whole)
