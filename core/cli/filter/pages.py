"""The files of a run that can hold links, and what becomes of their headings."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from core.basics.errors import HunaccentError
from core.cli.filter.inputs import Input
from core.files import read_text
from core.formats import Format, FormatOptions, choose_format
from core.formats.markup import anchors
from core.formats.markup.anchors import Letters, key_of, letters_of
from core.formats.markup.sites import strips_anchors
from core.programs.console import FAILURES

if TYPE_CHECKING:
    from markdown_it.token import Token

# By the module that reads a format.
_LINK_SYNTAX = {"markup.markdown": "markdown", "markup.pages": "html", "restructured": "rst"}
_RST_HEADING = re.compile(r"^[ ]*+ (\S.*) \n ([^\w\s]|_) \2{2,}+ [ ]*+ $", re.X | re.M)


class Page:
    """A Markdown, HTML or reStructuredText file of the run."""

    def __init__(self, source: Input, format: Format, restore: Callable[[Input, str], str]) -> None:
        self.source, self._restore = source, restore
        self.format, self._is_mdx = _LINK_SYNTAX[format.module], format.name == "mdx"
        self.path = Path(os.path.realpath(source.name))

    def text(self) -> str:
        return _with_line_feeds(self._read())

    def _read(self) -> str:
        """Empty for a bad file, which is reported in its own turn."""
        with suppress(*FAILURES):
            return read_text(self.path, self.source.given_encoding)[0]
        return ""

    def without_code(self, text: str) -> str:
        blocks = self._blocks(text) if self.format == "markdown" else ()
        return anchors.without_code(text, self.format, blocks)

    @cached_property
    def explicit_ids(self) -> set[str]:
        return anchors.explicit_ids(self.without_code(self.text()))

    @cached_property
    def has_bare_anchors(self) -> bool:
        return strips_anchors(self.path)

    @cached_property
    def new_headings(self) -> dict[str, Letters]:
        """Each heading's restored letters, by the key of its typed ones."""
        headings: dict[str, Letters] = {}
        with suppress(*FAILURES):
            typed = self._read()
            versions = map(_with_line_feeds, (typed, self._restore(self.source, typed)))
            for old, new in zip(*map(self.titles, versions), strict=False):
                key = key_of(letters_of(old, 0, len(old)))
                headings.setdefault(key, letters_of(new, 0, len(new)))
        return headings

    def titles(self, text: str) -> Iterator[str]:
        if self.format == "rst":
            yield from (heading[1] for heading in _RST_HEADING.finditer(text))
            return
        from markdown_it import MarkdownIt

        parser = MarkdownIt()
        for opening, title in pairwise(self._blocks(text)):
            if opening.type == "heading_open":
                inline = parser.parseInline(title.content)[0].children or []
                yield "".join(it.content for it in inline if it.type in ("text", "code_inline"))

    def _blocks(self, text: str) -> "list[Token]":
        from core.formats.markup.markdown import blocks_of  # Only a run with links needs it.

        return blocks_of(text, self._is_mdx)


def pages_among(sources: Sequence[Input], restore: Callable[[Input, str], str]) -> Iterator[Page]:
    """`restore` gives a file's text as it will be after the run."""
    for source in sources:
        if source.path and source.is_file:
            with suppress(HunaccentError):  # A refused kind is reported in its own turn.
                format = choose_format(FormatOptions(source.format, source.path))
                if format.module in _LINK_SYNTAX:
                    yield Page(source, format, restore)


def _with_line_feeds(text: str) -> str:
    """Every character stays in its place."""
    return text.replace("\r\n", " \n").replace("\r", "\n")
