"""Which cells of a table hold text, whether a CSV file or a sheet holds the table."""

import re
from collections.abc import Sequence

from core.basics.errors import HunaccentError
from core.formats.data import keys
from core.formats.data.phrases import has_words
from core.formats.strings import is_constant
from core.text.alphabet import HUNGARIAN, fold

SAMPLE_ROWS = 50
Row = Sequence[str]

# A number that is no year, an address or a sentence.
_NO_HEADING = re.compile(r"(?!(?:19|20)\d\d$)[-+]?\d[\d.,:/ -]*+|[^@\s]++@\S++|\S++ \S++ .*[.!]")
# A formula, the JSON that databases export in a cell, a number, or a code such as a country's.
_NO_TEXT = re.compile(r"""=|\{"|\["|\[\{|[-+]?[\d.,]++[eE][-+]?\d++$|[A-Z]{1,3}$""")
# In a column that has one of these, "no" is "nő". Elsewhere it is English.
_SIGNS_OF_SEX = frozenset(("nem", "neme", "ferfi", "ffi"))
_PLACE_HEADING = re.compile(
    r"varos|telepules|kozseg|helyseg|(?:szek|lak|telep)hely|\b(?:city|town)"
)


class Table:
    """Finds the header among the first `SAMPLE_ROWS` rows that are not empty, and the columns.

    `columns` are the user's choice: headings, or numbers from 1.

    >>> table = Table([["Lista", "", ""], ["nev", "jelszo", "kor"], ["Eva", "kiralyno", "20"]])
    >>> table.header_at, table.text_cells(["Eva", "kiralyno", "20"])
    (1, [0])
    """

    def __init__(self, first_rows: Sequence[Row], columns: Sequence[str] = ()) -> None:
        self.header_at = _header_index(first_rows)  # That row stays, and so do those above it.
        self.headings = _stripped(first_rows[self.header_at]) if first_rows else []
        self._named = _named_columns(self.headings, columns) if columns else None
        self._exact = {
            column
            for column, heading in enumerate(self.headings)
            if keys.needs_exact_value(heading) or keys.holds_no_prose(heading)
        }
        self._of_sex = {
            column
            for row in first_rows
            for column, cell in enumerate(row)
            if fold(cell.strip()) in _SIGNS_OF_SEX
        }
        self._of_places = {
            column
            for column, heading in enumerate(self.headings)
            if _PLACE_HEADING.search(fold(heading))
        }
        # With a column for each language, "password" is the key of a label.
        self._is_translation = any(map(keys.names_hungarian, self.headings))

    @property
    def header_looks_like_data(self) -> bool:
        return any(map(_NO_HEADING.fullmatch, self.headings))

    def introduction(self, column: int) -> str:
        """What to read before the column's cells, since "Eger" alone passes for "Egér"."""
        return "varos: " if column in self._of_places else ""

    def add_headings(self, row: Row) -> None:
        """A row after a gap may head another table, which may hold secrets."""
        self._exact.update(
            column for column, cell in enumerate(row) if column and keys.names_a_secret(cell)
        )

    def text_cells(self, row: Row) -> list[int]:
        """The columns to restore in a row below the header, counted from 0."""
        cells = _stripped(row)
        if len(cells) > 1 and cells == self.headings:
            return []  # Joined exports repeat the header.
        if len(cells) > 1 and keys.names_a_secret(cells[0]) and not self._is_translation:
            # The row has a heading of its own. One without a space is a key, and stays too.
            cells = cells[: int(" " in cells[0])]
        return [
            column
            for column, cell in enumerate(cells)
            if self._is_chosen(column) and self._is_text(cell, column)
        ]

    def _is_chosen(self, column: int) -> bool:
        return column not in self._exact if self._named is None else column in self._named

    def _is_text(self, cell: str, column: int) -> bool:
        if cell.lower() == "no":
            return column in self._of_sex
        return has_words(cell, 1) and not (_NO_TEXT.match(cell) or is_constant(cell))


def lines_above(rows: Sequence[Row]) -> int:
    """How many undivided lines stand above what is plainly a table. They may outnumber its rows."""
    first = next((index for index, row in enumerate(rows) if len(row) > 1), 0)
    table = rows[first:]
    alike = sum(len(row) == len(table[0]) for row in table)
    if alike < 2 or alike <= len(table) / 2:
        return 0
    # In a column of sentences, a space follows the comma or semicolon.
    return 0 if any(cell != cell.strip() for cell in table[0][1:]) else first


def _header_index(rows: Sequence[Row]) -> int:
    """The first row that is about as full as the usual one: reports have titles above it."""
    above = lines_above(rows)
    filled = [sum(map(bool, _stripped(row))) for row in rows[above:]]
    usual = sorted(filled)[len(filled) // 2] if filled else 0
    return above + next((at for at, count in enumerate(filled) if count > usual * 2 / 3), 0)


def _stripped(row: Row) -> list[str]:
    return [cell.strip() for cell in row]


def _named_columns(headings: list[str], columns: Sequence[str]) -> set[int]:
    folded = [HUNGARIAN.strip(heading).casefold() for heading in headings]
    chosen: set[int] = set()
    for column in map(str, columns):
        wanted = HUNGARIAN.strip(column.strip()).casefold()
        if wanted in folded:
            chosen.update(index for index, heading in enumerate(folded) if heading == wanted)
        elif wanted.isdecimal() and 1 <= int(wanted) <= len(headings):
            chosen.add(int(wanted) - 1)
        elif headings:
            raise HunaccentError(
                "there is no column {column!r}: choose from {names}, or a number from 1 to {count}",
                column=column,
                names=", ".join(headings),
                count=len(headings),
            )
    return chosen
