"""Jupyter notebooks: the Markdown cells. Code, outputs and metadata stay."""

import json
import re
from dataclasses import replace

from core.answers.results import Notice
from core.formats.builder import ProseBuilder
from core.formats.data.json_values import Container, JsonString, string_values
from core.formats.data.settings import DataFile
from core.formats.excerpts import with_plain_line_ends, within
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.registry import FORMATS

_ESCAPE = re.compile(r'\\(?:u[\da-fA-F]{4}|["\\/bfnrt])')


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    settings = DataFile(source, options)
    # The cells are read as one document, so that a link finds the heading of another cell.
    document = settings.prose
    for strings in _markdown_cells(source, settings):
        for string in strings:
            _take_decoded(document, string.start, string.end)
        document.stand_in("\n\n")
    excerpt = document.build()
    found = FORMATS["markdown"].find_prose(excerpt.text, options)
    notices = [_in_notebook(excerpt, notice) for notice in found.notices[:1]]
    return replace(within(excerpt, found), notices=[*notices, *excerpt.notices])


def _markdown_cells(source: str, settings: DataFile) -> list[list[JsonString]]:
    # A cell's type may come after its text. Holding the cell keeps its id its own.
    cells: dict[int, tuple[Container, list[JsonString]]] = {}
    markdown: list[Container] = []
    for string in string_values(source, settings):
        cell = string.container.parent if string.container.closer == "]" else string.container
        if cell is None or cell.parent is None or cell.parent.place.key != "cells":
            continue
        if string.place.key == "source":
            cells.setdefault(id(cell), (cell, []))[1].append(string)
        elif string.place.key == "cell_type" and source[string.start : string.end] == "markdown":
            markdown.append(cell)
    return [cells.pop(id(cell))[1] for cell in markdown if id(cell) in cells]


def _take_decoded(document: ProseBuilder, start: int, end: int) -> None:
    for escape in _ESCAPE.finditer(document.source, start, end):
        document.take(start, escape.start())
        character = json.loads(f'"{escape[0]}"')
        document.stand_in("\ufffd" if "\ud800" <= character <= "\udfff" else character)
        start = escape.end()
    document.take(start, end)


def _in_notebook(excerpt: Prose, notice: Notice) -> Notice:
    """A notice about a line of the Markdown, as one about a line of the file."""
    start = sum(len(line) + 1 for line in excerpt.text.split("\n")[: notice.line - 1])
    offset = max(excerpt.offsets_of(0, start + 1), default=0)
    return Notice(excerpt.source.count("\n", 0, max(offset, 0)) + 1, notice.message)
