"""The elements and table cells that hold a secret, by their names and headings."""

import re

from core.formats.data.keys import names_a_secret

_NAMING_ATTRIBUTE = re.compile(r"""\s(?:id|class|name|itemprop|data-[\w-]++)=["']?([^"'<>=]++)""")
# These are labels, or show that the element around them is a form: "Elfelejtett jelszó".
_CONTROLS = ("a", "button", "form", "input", "label", "legend")


class SecretElements:
    def __init__(self, source: str) -> None:
        self._source = source
        self._ends: dict[int, int | None] = {}  # Of the content of the element at an offset.

    def end_of_secret(self, name: str, start: int, inside: int, end: int) -> int | None:
        """Where the content ends, if the start tag at source[start:inside] names a secret."""
        attributes = _NAMING_ATTRIBUTE.findall(self._source, start, inside)
        if name.lower() in _CONTROLS or not any(
            map(names_a_secret, (name, *" ".join(attributes).split()))
        ):
            return None
        if start not in self._ends:
            self._find_ends(name, start, end)
        next_tag = self._source.find("<", inside, end)
        return self._ends.get(start) or max(next_tag, inside)

    def _find_ends(self, name: str, start: int, end: int) -> None:
        """Those nested in it are noted too, so that no stretch is searched twice."""
        tags = re.compile(rf"(?i)<(?:(/?){re.escape(name)}|{'|'.join(_CONTROLS)})(?![\w:.-])")
        opened: list[int] = []
        for tag in tags.finditer(self._source, start, end):
            if tag[1] == "":
                opened.append(tag.start())
                self._ends[tag.start()] = None
            elif tag[1] and opened:
                self._ends[opened.pop()] = tag.start()
            if tag[1] is None or not opened:
                return


class SecretCells:
    """Is told a table's cells in order.

    >>> cells = SecretCells()
    >>> [[cells.holds_secret(cell, column) for column, cell in enumerate(row)]
    ...  for row in (["Nev", "Szerep", "Jelszo"], ["Eva", "vezeto", "kiralyno"])]
    [[False, False, False], [False, False, True]]
    """

    def __init__(self) -> None:
        self._rows = 0
        self._columns: set[int] = set()
        self._follows_name = False

    def holds_secret(self, cell: str, column: int) -> bool:
        """Whether it is under a secret's heading, or is one word after a secret's name."""
        cell = cell.strip(" \t\n*_`")
        self._rows += column == 0
        is_secret = column > 0 and self._follows_name and " " not in cell
        self._follows_name = column == 0 and names_a_secret(cell)
        if self._rows == 1 and names_a_secret(cell):
            self._columns.add(column)
        return is_secret or (self._rows > 1 and column in self._columns)
