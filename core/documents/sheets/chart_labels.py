"""An Excel chart keeps a copy of the labels that it takes from cells. The copy follows them."""

from typing import NamedTuple

from core.documents.document import Change, Paragraph, changes_to, text_of
from core.documents.sheets.formulas import EVERY_SHEET, Expression, Reference, parse
from core.documents.sheets.usage import Usage
from core.documents.tables import Table


class _Series(NamedTuple):
    source: Expression
    labels: dict[int, Paragraph]  # By their place in the source.


class ChartLabels:
    def __init__(self) -> None:
        self._series: list[_Series] = []
        self._copies: list[tuple[Paragraph, Paragraph]] = []  # A cell's text, and a label's.

    def start_series(self, source: str) -> None:
        self._series.append(_Series(parse(source, EVERY_SHEET), {}))

    def add_label(self, place: int, label: Paragraph) -> None:
        self._series[-1].labels[place] = label

    def link(self, sheets: list[Table], paragraphs: list[Paragraph], usage: Usage) -> None:
        """Find each label's cell. Where that fails, the cells must stay."""
        texts = {
            (sheet.name.lower(), cell.row, cell.column): paragraphs[cell.first]
            for sheet in (sheets if self._series else ())
            for cell in sheet.cells
            if cell.end
        }
        for source, labels in self._series:
            match source:
                case [Reference(sheet, (top, left, bottom, right))] if sheet:
                    down, across = (1, 0) if left == right else (0, 1)
                    places = {n: (sheet.lower(), top + n * down, left + n * across) for n in labels}
                    pairs = [(texts[at], labels[n]) for n, at in places.items() if at in texts]
                    is_line = top == bottom or left == right
                    if is_line and all(text_of(cell) == text_of(label) for cell, label in pairs):
                        self._copies += pairs
                        continue
            if labels:
                usage.follow(source)

    def follow(self, changes: dict[str, list[Change]]) -> None:
        """Add the labels' changes to those of the cells."""
        spelt = dict(change for some in changes.values() for change in some) if self._copies else {}
        for cell, label in self._copies:
            new = "".join(spelt.get(fragment, fragment.text) for fragment in cell)
            for change in changes_to(label, new):
                changes.setdefault(change[0].part, []).append(change)
