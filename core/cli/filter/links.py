"""Keeps the links among a run's files alive: an anchor takes the accents that its heading gets.

A linked file is restored once beforehand, as its links may come first.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePosixPath

from core.cli.filter.inputs import Input
from core.cli.filter.pages import Page
from core.cli.filter.parts import Part
from core.formats.markup import anchors
from core.formats.markup.anchors import Link
from core.programs.console import FAILURES
from core.text.spans import Span

_FOLDER_PAGES = ("readme", "index", "_index")
_RST_LABEL = re.compile(r"^[ ]*+ \.\.[ ]++ _`? ([^`\n]+?) `?: [ ]*+ $", re.X | re.M)
# Sphinx's autosectionlabel finds a heading by its text, perhaps after its file's name and a colon.
_RST_REFERENCE = re.compile(
    r":ref:` (?: [^`<]*+ < )?+ (?P<label> (?: [\w/.-]++ : (?!\s) )? (?P<title> [^`<>]++ ) )", re.X
)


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
        # For each file: an offset, the letter there, and its new form.
        self._changes: dict[Input, list[tuple[int, str, str]]] = defaultdict(list)
        if self._by_address or self._rst_pages:
            for page in pages:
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
        text = page.text()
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
        starts = page.path.parents if is_rooted else (page.path.parent, page.path.with_suffix(""))
        for start in starts:
            path = Path(os.path.normpath(start / file.lstrip("/")))
            if os.path.isfile(path):  # noqa: PTH113
                target = self._by_path.get(Path(os.path.realpath(path)))
                return target if target and target.format == "markdown" else None
            if target := self._by_address.get(Path(str(path).removesuffix(".html"))):
                return target
        name = PurePosixPath(file).name.lower().removesuffix(".md")
        return self._by_stem.get(name) if link.is_wiki else None

    @cached_property
    def _rst_labels(self) -> set[str]:
        texts = (page.text() for page in self._rst_pages)
        return {_name(label) for text in texts for label in _RST_LABEL.findall(text)}

    @cached_property
    def _rst_titles(self) -> dict[str, Page]:
        pages = reversed(self._rst_pages)
        return {_name(title): page for page in pages for title in page.titles(page.text())}


def _name(label: str) -> str:
    return " ".join(label.lower().split())
