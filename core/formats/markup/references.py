"""Keeps a Markdown file's links whole when the words that they repeat get accents."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from markdown_it.token import Token

from core.formats.builder import ProseBuilder
from core.formats.markup import anchors
from core.formats.markup.anchors import Letters, key_of
from core.formats.markup.sites import strips_anchors
from core.text.spans import Span


class References:
    """Collects headings and labels as they are read. Their mentions then take their accents."""

    def __init__(self, prose: ProseBuilder) -> None:
        self._prose = prose
        self._headings: dict[str, Letters] = {}
        self._labels: dict[str, Letters] = {}
        self._mentions: list[Span] = []

    def add_heading(self, stretches: list[Span]) -> None:
        letters = [letter for stretch in stretches for letter in self._letters(*stretch)]
        self._headings.setdefault(key_of(letters), letters)

    def add_label(self, start: int, end: int) -> bool:
        """Note a link whose text is its label too. Only the first one is read: is this it?"""
        letters = self._letters(start, end)
        is_first = self._labels.setdefault(key_of(letters), letters) is letters
        if not is_first:
            self.add_mention(start, end)
        return is_first

    def add_mention(self, start: int, end: int) -> None:
        """A label in a definition, or after a link's text."""
        self._mentions.append((start, end))

    def mirror(self, file_name: str, blocks: Sequence[Token]) -> None:
        for mention in self._mentions:
            letters = self._letters(*mention)
            self._mirror(letters, self._labels.get(key_of(letters), []))
        for anchor in self._anchors(file_name, blocks):
            self._mirror(*anchors.beside_heading(self._prose.source, anchor, self._headings))

    def _anchors(self, file_name: str, blocks: Sequence[Token]) -> Iterator[Span]:
        if not self._headings or not any(anchors.links_in(self._prose.source, "markdown")):
            return
        if file_name and strips_anchors(file_name):
            return
        source = anchors.without_code(self._prose.source, "markdown", blocks)
        explicit, own = anchors.explicit_ids(source), PurePath(file_name)
        for link in anchors.links_in(source, "markdown"):
            names = ("", own.name, own.stem) if link.is_wiki else ("", own.name)
            if (
                link.file.removeprefix("./") in names
                and source[slice(*link.anchor)] not in explicit
            ):
                yield link.anchor

    def _mirror(self, copy: Letters, original: Letters) -> None:
        for (at, _), (first, _) in zip(copy, original, strict=False):
            self._prose.mirror(at, at + 1, first)

    def _letters(self, start: int, end: int) -> Letters:
        return anchors.letters_of(self._prose.source, start, end)
