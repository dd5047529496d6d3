"""In reStructuredText and Org a heading is a link's target, so the link must change with it."""

import re

from core.formats.builder import ProseBuilder
from core.text.spans import Span

_WORDS = re.compile(r"\S+")


class Targets:
    def __init__(self, prose: ProseBuilder) -> None:
        self._prose = prose
        self._targets: dict[str, Span] = {}
        self._fixed: set[str] = set()
        self._references: list[Span] = []

    def add(self, start: int, end: int) -> None:
        """A target that is prose."""
        self._targets.setdefault(_normalised(self._prose.source[start:end]), (start, end))

    def add_fixed(self, name: str) -> None:
        """A target that stays. It wins over a heading of the same name."""
        self._fixed.add(_normalised(name))

    def add_reference(self, start: int, end: int) -> None:
        self._references.append((start, end))

    def mirror(self) -> None:
        source = self._prose.source
        for start, end in self._references:
            name = _normalised(source[start:end])
            if name in self._targets and name not in self._fixed:
                copies = _WORDS.finditer(source, start, end)
                originals = _WORDS.finditer(source, *self._targets[name])
                for copy, original in zip(copies, originals, strict=True):
                    if len(copy[0]) == len(original[0]):
                        self._prose.mirror(*copy.span(), original.start())


def _normalised(name: str) -> str:
    return " ".join(name.lower().split())
