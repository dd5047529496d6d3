"""What a spreadsheet's functions do with the text in their arguments."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from core.documents.sheets.areas import LAST_ROW, WHOLE_SHEET, Area
from core.documents.sheets.formulas import (
    EVERY_SHEET,
    Call,
    Expression,
    Name,
    Number,
    Operator,
    Reference,
    Term,
    Text,
)


class Use(Enum):
    """Which of some cells must stay. Those that equal a formula's own text stay anyway."""

    BLIND = auto()  # None: SUM(A:A), A1="kesz"
    SEARCHED = auto()  # Those that hold a word which is looked for: COUNTIF(A:A,"*kesz*")
    READ = auto()  # All: A1&B1


class Match(Enum):
    """How cells are compared with a value."""

    WHOLE = auto()
    PART = auto()
    ORDER = auto()


class Reach(Enum):
    """The cells that a function gets at through a reference."""

    AS_WRITTEN = auto()
    ONE_COLUMN = auto()
    WHOLE_COLUMNS = auto()
    WHOLE_SHEET = auto()


class Reading(NamedTuple):
    use: Use
    reach: Reach = Reach.AS_WRITTEN
    column: int = 0  # Which one, counted from the reference's first.

    def area(self, reference: Reference) -> Area:
        area = reference.area
        if self.reach is Reach.ONE_COLUMN and not reference.moves_sideways:
            return area._replace(left=area.left + self.column, right=area.left + self.column)
        if self.reach is Reach.WHOLE_COLUMNS:
            return area._replace(top=0, bottom=LAST_ROW)
        return WHOLE_SHEET if self.reach is Reach.WHOLE_SHEET else area


BLIND, READ = Reading(Use.BLIND), Reading(Use.READ)
_Readings = Iterator[tuple[Expression, Reading]]

# A function that is in none of these tables reads all of its arguments.
_BLIND_FUNCTIONS = frozenset(
    """SUM PRODUCT AVERAGE MEDIAN MIN MAX LARGE SMALL STDEV VAR SUBTOTAL AGGREGATE SUMPRODUCT
    COUNT COUNTA COUNTBLANK ROW ROWS COLUMN COLUMNS LEN N TYPE
    ISBLANK ISTEXT ISNONTEXT ISNUMBER ISERROR ISERR ISNA ISFORMULA""".split()
)
# Their value is their first argument's, so what counts is what is done with that.
_HANDING_ON = frozenset(["", "INDEX", "TRIM", "UPPER", "LOWER"])
# Where their pairs of a range and its criterion begin. The other arguments are added up.
_CRITERIA_FROM = {
    **dict.fromkeys(("COUNTIF", "COUNTIFS", "SUMIF", "AVERAGEIF"), 0),
    **dict.fromkeys(("SUMIFS", "AVERAGEIFS", "MAXIFS", "MINIFS"), 1),
}
_ZERO: tuple[Expression, ...] = ([Number("0")], [Name("false")], [Call("FALSE", [[]])], [])
_PLAIN_CRITERION = re.compile(r"(?:=|<>)?[\w -]*+")
_ORDER_OR_LETTER_CLASS = re.compile(r"^(?:<(?!>)|>).*[^\W\d]|[\[\\]", re.DOTALL)
_WIDEST_LOOKUP = 100


class Functions:
    """Follows a formula down to its references, and gathers the words that it looks for."""

    def __init__(self) -> None:
        self.searched_for: set[str] = set()
        self.criteria_match = Match.WHOLE  # LibreOffice can be set to match parts of cells.

    def leaves(self, formula: Expression, reading: Reading) -> Iterator[tuple[Term, Reading]]:
        """The references, names and texts of a formula, each with what is done with it."""
        waiting = [(formula, reading)]
        while waiting:
            expression, reading = waiting.pop()
            reading = _of_operands(expression, reading)
            for term in expression:
                if isinstance(term, Call):
                    waiting += self._of_arguments(term, reading)
                else:
                    yield term, reading

    def compared_with(self, value: Expression, match: Match) -> Use:
        """The use of cells that are compared with a value, which may hold wildcards."""
        match value:
            case [Number()] | [Operator("-"), Number()]:
                return Use.BLIND
            case [Text(text)] if match is Match.ORDER:
                return Use.READ if any(map(str.isalpha, text)) else Use.BLIND
            case [Text(text)]:
                if match is Match.WHOLE and _PLAIN_CRITERION.fullmatch(text):
                    return Use.BLIND
                if not _ORDER_OR_LETTER_CLASS.search(text):
                    self.searched_for.add(text)
                    return Use.SEARCHED
        return Use.READ

    def _of_arguments(self, call: Call, outer: Reading) -> _Readings:
        function, arguments = call.function, call.arguments
        first, rest = arguments[0], arguments[1:]
        if function in _BLIND_FUNCTIONS:
            yield from ((argument, BLIND) for argument in arguments)
        elif function in _CRITERIA_FROM:
            yield from self._of_criteria(arguments, _CRITERIA_FROM[function])
        elif function in ("MATCH", "VLOOKUP", "SEARCH", "FIND") and rest:
            yield from self._of_lookup(function, first, rest[0], rest[1:])
        elif function == "INDIRECT":
            yield [Reference(EVERY_SHEET, WHOLE_SHEET)], Reading(outer.use)
            yield from ((argument, READ) for argument in arguments)
        elif function == "OFFSET":
            keeps_columns = rest[1:2] and rest[1] in _ZERO and rest[3:] in ([], [[Number("1")]])
            is_narrow = keeps_columns and outer.reach is not Reach.WHOLE_SHEET
            yield first, Reading(outer.use, Reach.WHOLE_COLUMNS if is_narrow else Reach.WHOLE_SHEET)
            yield from ((argument, READ) for argument in rest)
        else:
            # Its value may be a reference, which the function around it then widens.
            reach = Reach.AS_WRITTEN if outer.reach is Reach.ONE_COLUMN else outer.reach
            hands_on = function in _HANDING_ON and (function or not rest)
            yield first, Reading(outer.use if hands_on else Use.READ, reach)
            yield from ((argument, Reading(Use.READ, reach)) for argument in rest)

    def _of_criteria(self, arguments: list[Expression], start: int) -> _Readings:
        pairs = list(zip(arguments[start::2], arguments[start + 1 :: 2], strict=False))
        for cells, criterion in pairs:
            yield cells, Reading(self.compared_with(criterion, self.criteria_match))
            yield criterion, READ
        for added_up in arguments[:start] + arguments[start + 2 * len(pairs) :]:
            yield added_up, BLIND

    def _of_lookup(
        self, function: str, key: Expression, cells: Expression, options: list[Expression]
    ) -> _Readings:
        yield from ((argument, READ) for argument in (key, *options))
        if function in ("SEARCH", "FIND"):
            yield cells, Reading(self.compared_with(key, Match.PART))
            return
        is_exact = len(options) == (1 if function == "MATCH" else 2) and options[-1] in _ZERO
        use = self.compared_with(key, self.criteria_match if is_exact else Match.ORDER)
        match options, cells:
            case _ if function == "MATCH":
                yield cells, Reading(use)
            case [[Number(digits)], *_], [Reference() | Name()] if _is_column(digits):
                yield cells, Reading(use, Reach.ONE_COLUMN)
                yield cells, Reading(Use.READ, Reach.ONE_COLUMN, int(digits) - 1)
            case _:
                yield cells, READ


def _of_operands(expression: Expression, reading: Reading) -> Reading:
    match expression:
        case [_]:
            return reading
        case [_, Operator("=" | "<>"), Text()] | [Text(), Operator("=" | "<>"), _]:
            return BLIND
        case [_, Operator("=" | "<>" | "<" | ">" | "<=" | ">="), Number()]:
            return BLIND
        case [_, Operator(":"), _]:  # A2:INDEX(A:A,9) reaches what lies between the two.
            return Reading(reading.use, Reach.WHOLE_SHEET)
    return Reading(Use.READ, Reach.WHOLE_SHEET) if Operator(":") in expression else READ


def _is_column(digits: str) -> bool:
    return len(digits) <= 3 and digits.isdecimal() and 1 <= int(digits) <= _WIDEST_LOOKUP
