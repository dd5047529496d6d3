"""Collects the prose that a format finds, in time linear in its length."""

import re

import numpy as np

from core.answers.results import Notice
from core.formats.prose import NOWHERE, Prose, offset_type
from core.text.spans import Span, merged

_LINE_END = re.compile(r"\r\n?|\n")
_LINE_ENDS_AS_SPACES = str.maketrans("\r\n", "  ")


class ProseBuilder:
    """Call the methods in reading order, which need not be the source's, and then `build`.

    Stretches taken one after the other are joined, so markup that is passed over parts no word.

    >>> prose = ProseBuilder("<b>k</b>erem\\n% a `kod`")
    >>> prose.take(3, 4)
    >>> prose.take(8, 12)
    >>> prose.wrap()
    >>> prose.take(15, 17)
    >>> prose.keep(17, 22)
    >>> prose.build().text
    'kerem a `kod`'
    >>> prose.build().to_source("kérem a `kod`")
    '<b>k</b>érem\\n% a `kod`'
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self._stretches: list[str] = []
        self._origins: list[int] = []
        self._length = 0
        self._protected: list[Span] = []
        self._wraps: list[int] = []
        self._mirrors: list[tuple[int, int, int]] = []
        self._skipped: list[tuple[int, str]] = []

    @property
    def last_character(self) -> str:
        return self._stretches[-1][-1] if self._stretches else "\n"

    def take(self, start: int, end: int) -> None:
        """A stretch of prose. A line end inside it parts texts, as `part` does."""
        self._add(self.source[start:end], start)

    def take_wrapped(self, start: int, end: int) -> None:
        """A stretch of prose whose line ends only wrap it; a blank line still parts texts."""
        for line_end in _LINE_END.finditer(self.source, start, end):
            line = self.source[start : line_end.start()]
            if not line.strip() and self._ends_in_wrap():
                self.part()
            else:
                self._add(line, start)
                self.wrap()
            start = line_end.end()
        self.take(start, end)

    def keep(self, start: int, end: int, read_as: str | None = None) -> None:
        """A thing in a sentence that is read but never changed: code, maths, a reference.

        `read_as` is a short stand-in for it, such as "x" for a formula or "1" for a page number.
        """
        first = self._length
        if read_as is None:
            self._add(self.source[start:end].translate(_LINE_ENDS_AS_SPACES), start)
        else:
            self._add(read_as, NOWHERE)
        self._protected.append((first, self._length))

    def stand_in(self, characters: str) -> None:
        """What an escape or an entity means: read as part of its word, and never written back."""
        self._add(characters, NOWHERE)

    def space(self) -> None:
        """Markup that parts two words of one sentence."""
        if self.last_character not in " \n":
            self._add(" ", NOWHERE)

    def wrap(self) -> None:
        """A line end inside a sentence or paragraph."""
        if self.last_character != "\n" and not self._ends_in_wrap():
            self._wraps.append(self._length)
            self._add(" ", NOWHERE)

    def part(self) -> None:
        """The end of a text, such as a paragraph, a cell or a value: no context crosses it."""
        if self.last_character != "\n":
            self._add("\n", NOWHERE)

    def mirror(self, start: int, end: int, original: int) -> None:
        """A stretch that repeats the prose at `original`, in any case, and must go on doing so."""
        self._mirrors.append((start, end, original))

    def skipped(self, offset: int, message: str) -> None:
        """Tell the user that what may be prose is left as it is, from this offset on, and why."""
        self._skipped.append((offset, message))

    def build(self) -> Prose:
        lengths = np.fromiter(map(len, self._stretches), np.intp, len(self._stretches))
        origins = np.array(self._origins, np.intp)
        kind = offset_type(max(len(self.source), self._length))
        offsets = (origins - (lengths.cumsum() - lengths)).astype(kind).repeat(lengths)
        offsets += np.arange(self._length, dtype=kind)
        offsets[(origins == NOWHERE).repeat(lengths)] = NOWHERE
        return Prose(
            self.source,
            "".join(self._stretches),
            merged(self._protected),
            offsets,
            self._notices(),
            tuple(self._wraps),
            tuple(self._mirrors),
        )

    def _add(self, stretch: str, origin: int) -> None:
        if stretch:
            self._stretches.append(stretch)
            self._origins.append(origin)
            self._length += len(stretch)

    def _ends_in_wrap(self) -> bool:
        return bool(self._wraps) and self._wraps[-1] == self._length - 1

    def _notices(self) -> list[Notice]:
        notices, line, counted = [], 1, 0
        for offset, message in sorted(self._skipped):
            line += len(_LINE_END.findall(self.source, counted, offset))
            counted = offset
            notices.append(Notice(line, message))
        return notices
