"""Which cells' text a workbook depends on, and so must stay."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from core.documents.document import Paragraph, Role, text_of
from core.documents.sheets.areas import NO_DRIFT, Area, around, covered
from core.documents.sheets.formulas import (
    EVERY_SHEET,
    Expression,
    Name,
    Reference,
    Text,
    parse,
)
from core.documents.sheets.functions import READ, Functions, Match, Reading, Use
from core.documents.tables import Cell, Table
from core.text.alphabet import fold

_COLUMN_NAME = re.compile(r"\[@?((?:'.|[^\[\]'])*+)\]")
_ESCAPE = re.compile(r"'(.)")
_LETTERS = re.compile(r"[a-z]+")
_VOWELS = frozenset("aeiou")
# With more words to look for, each searched cell stays: trying them all would take too long.
_MOST_SEARCHED_WORDS = 200


class Usage:
    """Tell it of all that refers to cells, in any order, and then call `protect`."""

    def __init__(self) -> None:
        self.functions = Functions()
        self._named_texts: set[str] = set()
        self._areas: dict[tuple[str, Use], set[Area]] = defaultdict(set)
        self._headings: dict[str, list[Area]] = defaultdict(list)
        self._definitions: dict[str, list[Expression]] = defaultdict(list)
        self._table_columns: dict[tuple[str, str], Reference] = {}
        self._names_met: set[tuple[Name, Reading]] = set()
        self._names_to_follow: list[tuple[Name, Reading]] = []

    def formula(self, formula: str, sheet: str, drift: Area = NO_DRIFT) -> None:
        self.follow(parse(formula, sheet, drift))

    def comparison(self, cells: Iterable[Reference], value: Expression, match: Match) -> None:
        """A filter or a conditional format compares some cells with a value."""
        self.follow(value)
        self.keep(cells, self.functions.compared_with(value, match))

    def keep(self, cells: Iterable[Reference], use: Use = Use.READ) -> None:
        for reference in cells:
            self.follow([reference], Reading(use))

    def keep_quietly(self, sheet: str, area: Area) -> None:
        """A table's headings stay without a notice, as any header does."""
        self._headings[sheet.lower()].append(area)

    def name_text(self, text: str) -> None:
        """Every cell with this text stays, whatever its case and accents."""
        self._named_texts.add(_comparable(text.lstrip("<>=")))
        self._named_texts.add(_comparable(text))

    def define(self, name: str, meaning: Expression) -> None:
        self._definitions[name.lower()].append(meaning)

    def define_column(self, table: str, heading: str, cells: Reference) -> None:
        self._table_columns[table.lower(), heading.lower()] = cells

    def protect(self, sheets: Iterable[Table], paragraphs: list[Paragraph]) -> None:
        """Give the text of the cells that must stay the role that says so."""
        while self._names_to_follow:
            name, reading = self._names_to_follow.pop()
            for meaning in self._meanings(name):
                self.follow(meaning, reading)
        holds_searched_word = self._search()

        def wording(cell: Cell) -> str:
            return _comparable(" ".join(map(text_of, paragraphs[cell.first : cell.end])))

        with_text = [(sheet, [cell for cell in sheet.cells if cell.end]) for sheet in sheets]
        # A text in use stays wherever it stands, so that no value ends up with two spellings.
        for sheet, cells in with_text:
            self._named_texts.update(map(wording, covered(cells, self._areas_of(sheet, Use.READ))))
            searched = map(wording, covered(cells, self._areas_of(sheet, Use.SEARCHED)))
            self._named_texts.update(filter(holds_searched_word, searched))
        for sheet, cells in with_text:
            if self._named_texts:
                named = (cell for cell in cells if wording(cell) in self._named_texts)
                _give_role(Role.IN_USE, named, paragraphs)
            _give_role(Role.CODE, covered(cells, self._headings[sheet.name.lower()]), paragraphs)

    def follow(self, formula: Expression, outer: Reading = READ) -> None:
        for term, reading in self.functions.leaves(formula, outer):
            if isinstance(term, Text):
                self.name_text(term.value)
            elif isinstance(term, Reference) and reading.use is not Use.BLIND:
                self._areas[term.sheet.lower(), reading.use].add(reading.area(term))
            elif isinstance(term, Name) and (term, reading) not in self._names_met:
                self._names_met.add((term, reading))
                self._names_to_follow.append((term, reading))

    def _meanings(self, name: Name) -> list[Expression]:
        """One column of a table; or else the whole table, or each sheet's meaning of a name."""
        headings = [_ESCAPE.sub(r"\1", found) for found in _COLUMN_NAME.findall(name.columns)]
        match [heading.lower() for heading in headings if not heading.startswith("#")]:
            case [heading] if column := self._table_columns.get((name.name, heading)):
                return [[column]]
            case [first, last] if all((name.name, x) in self._table_columns for x in (first, last)):
                return [[self._between(name.name, first, last)]]
        return self._definitions.get(name.name, [])

    def _between(self, table: str, *headings: str) -> Reference:
        columns = [self._table_columns[table, heading] for heading in headings]
        return Reference(columns[0].sheet, around(column.area for column in columns))

    def _areas_of(self, sheet: Table, use: Use) -> set[Area]:
        return self._areas[sheet.name.lower(), use] | self._areas[EVERY_SHEET, use]

    def _search(self) -> Callable[[str], bool]:
        found = _LETTERS.findall(fold(" ".join(self.functions.searched_for)))
        words = {word for word in found if not _VOWELS.isdisjoint(word)}
        return lambda text: len(words) > _MOST_SEARCHED_WORDS or any(map(text.__contains__, words))


def _give_role(role: Role, cells: Iterable[Cell], paragraphs: list[Paragraph]) -> None:
    for first, end in {(cell.first, cell.end) for cell in cells}:
        for line in range(first, end):
            paragraphs[line] = [fragment._replace(role=role) for fragment in paragraphs[line]]


def _comparable(text: str) -> str:
    return " ".join(fold(text).split())
