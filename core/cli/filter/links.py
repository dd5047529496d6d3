"""Keeps the links among a run's files alive: an anchor takes the accents that its heading gets.

A linked file is restored once beforehand, as its links may come first.
"""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from core.cli.filter.inputs import Input
from core.cli.filter.parts import Part
from core.console import FAILURES
from core.errors import HunaccentError
from core.files import read_text
from core.formats import Format, FormatOptions, choose_format
from core.formats.markup import anchors
from core.formats.markup.anchors import Letters, Link, key_of, letters_of
from core.formats.markup.sites import strips_anchors
from core.text.spans import Span

if TYPE_CHECKING:
    from markdown_it.token import Token

# By the module that reads a format.
_LINK_SYNTAX = {"markup.markdown": "markdown", "markup.pages": "html", "restructured": "rst"}
_FOLDER_PAGES = ("readme", "index", "_index")
_RST_HEADING = re.compile(r"^[ ]*+ (\S.*) \n ([^\w\s]|_) \2{2,}+ [ ]*+ $", re.X | re.M)
_RST_LABEL = re.compile(r"^[ ]*+ \.\.[ ]++ _`? ([^`\n]+?) `?: [ ]*+ $", re.X | re.M)
# Sphinx's autosectionlabel finds a heading by its text, perhaps after its file's name and a colon.
_RST_REFERENCE = re.compile(
    r":ref:` (?: [^`<]*+ < )?+ (?P<label> (?: [\w/.-]++ : (?!\s) )? (?P<title> [^`<>]++ ) )", re.X
)


class Page:
    """A Markdown, HTML or reStructuredText file of the run."""

    def __init__(self, source: Input, format: Format, restore: Callable[[Input, str], str]) -> None:
        self.source, self._restore = source, restore
        self.format, self._is_mdx = _LINK_SYNTAX[format.module], format.name == "mdx"
        self.path = Path(os.path.realpath(source.name))

    def read(self) -> str:
        """Empty for a bad file, which is reported in its own turn."""
        with suppress(*FAILURES):
            return read_text(self.path, self.source.given_encoding)[0]
        return ""

    def without_code(self, text: str) -> str:
        blocks = self._blocks(text) if self.format == "markdown" else ()
        return anchors.without_code(text, self.format, blocks)

    @cached_property
    def explicit_ids(self) -> set[str]:
        return anchors.explicit_ids(self.without_code(_with_line_feeds(self.read())))

    @cached_property
    def has_bare_anchors(self) -> bool:
        return strips_anchors(self.path)

    @cached_property
    def new_headings(self) -> dict[str, Letters]:
        """Each heading's restored letters, by the key of its typed ones."""
        headings: dict[str, Letters] = {}
        with suppress(*FAILURES):
            typed = self.read()
            restored = self._restore(self.source, typed)
            for old, new in zip(self.titles(typed), self.titles(restored), strict=False):
                headings.setdefault(
                    key_of(letters_of(old, 0, len(old))), letters_of(new, 0, len(new))
                )
        return headings

    def titles(self, text: str) -> Iterator[str]:
        text = _with_line_feeds(text)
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


class RunLinks:
    """Works out every link's new letters at once, before any file is written."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._by_path = {page.path: page for page in pages}
        self._by_address: dict[Path, Page] = {}  # A site drops the ending, and "index" too.
        self._by_stem: dict[str, Page] = {}
        for page in pages:
            if page.format == "markdown":
                self._by_address[page.path.with_suffix("")] = page
                self._by_stem.setdefault(page.path.stem.lower(), page)
                if page.path.stem.lower() in _FOLDER_PAGES:
                    self._by_address.setdefault(page.path.parent, page)
        self._rst_pages = [page for page in pages if page.format == "rst"]
        self._changes: dict[Input, list[tuple[int, str, str]]] = defaultdict(list)
        for page in pages if self._by_address or self._rst_pages else ():
            with suppress(*FAILURES):
                self._follow_headings(page)

    def updated(self, source: Input, part: Part) -> Part:
        """A page, which comes as one part, with its links' new letters."""
        if source not in self._changes:
            return part
        letters = list(part.text)
        for at, old, new in self._changes[source]:
            if part.text[at : at + 1] == old:
                letters[at] = new
        return part._replace(text="".join(letters))

    def _follow_headings(self, page: Page) -> None:
        text = _with_line_feeds(page.read())
        if not any(self._anchors(page, text)):  # Most files are spared the parsing.
            return
        for anchor, target in self._anchors(page, page.without_code(text)):
            if text[slice(*anchor)] not in target.explicit_ids:
                letters, heading = anchors.beside_heading(text, anchor, target.new_headings)
                for (at, old), (_, new) in zip(letters, heading, strict=False):
                    if old != new and text[at] != "%":
                        cased = new.upper() if text[at].isupper() else new
                        self._changes[page.source].append((at, text[at], cased))

    def _anchors(self, page: Page, text: str) -> Iterator[tuple[Span, Page]]:
        """Those that may follow a heading of another page, each with that page."""
        for link in anchors.links_in(text, page.format):
            if target := self._target(page, link):
                # A link from outside a site to a page's source is followed on GitHub or the like.
                is_on_site = page.has_bare_anchors or not link.file.endswith(target.path.suffix)
                if not (is_on_site and target.has_bare_anchors):
                    yield link.anchor, target
        if page.format == "rst":
            for reference in _RST_REFERENCE.finditer(text):
                target = self._rst_titles.get(_name(reference["title"]))
                if target and _name(reference["label"]) not in self._rst_labels:
                    yield reference.span("title"), target

    def _target(self, page: Page, link: Link) -> Page | None:
        file = link.file.partition("?")[0]
        if not file or ":" in file or "\0" in file or file.startswith("//"):
            return None
        # A site's root is some folder above, and a site may show each page as a folder.
        is_rooted = file.startswith("/")
        for start in (
            page.path.parents if is_rooted else (page.path.parent, page.path.with_suffix(""))
        ):
            path = Path(os.path.normpath(start / file.lstrip("/")))
            if os.path.isfile(path):  # noqa: PTH113
                target = self._by_path.get(Path(os.path.realpath(path)))
                return target if target and target.format == "markdown" else None
            if target := self._by_address.get(
                path.with_suffix("") if path.suffix == ".html" else path
            ):
                return target
        name = PurePosixPath(file).name.lower().removesuffix(".md")
        return self._by_stem.get(name) if link.is_wiki else None

    @cached_property
    def _rst_labels(self) -> set[str]:
        texts = (_with_line_feeds(page.read()) for page in self._rst_pages)
        return {_name(label) for text in texts for label in _RST_LABEL.findall(text)}

    @cached_property
    def _rst_titles(self) -> dict[str, Page]:
        pages = reversed(self._rst_pages)
        return {_name(title): page for page in pages for title in page.titles(page.read())}


def _name(label: str) -> str:
    return " ".join(label.lower().split())


def _with_line_feeds(text: str) -> str:
    """Every character stays in its place."""
    return text.replace("\r\n", " \n").replace("\r", "\n")
