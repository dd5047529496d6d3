"""What `-i` and `-o` say at the end: how much changed, and which words to look at."""

import heapq
from collections.abc import Iterator
from operator import attrgetter, ne
from typing import NamedTuple

import numpy as np

from core.cli.filter.inputs import Input
from core.cli.filter.parts import Part
from core.cli.filter.places import Places
from core.programs.translation import _, ngettext

MOST_LISTED = 20
_CONTEXT = 24


class _Doubt(NamedTuple):
    confidence: float
    order: tuple[int, int]  # The input's number, and the word's offset in it.
    description: str


class Summary:
    def __init__(self) -> None:
        self._changed: list[tuple[str, int]] = []  # Each finished input, and its changed words.
        self._doubts: list[_Doubt] = []  # The least sure ones only.
        self._doubt_count = 0
        self._current = (0, 0, self._doubts)

    def watched(self, source: Input, parts: Iterator[Part]) -> Iterator[Part]:
        """Pass the parts on. They count once `finish` says that they were written."""
        places = Places()
        changed, doubt_count, doubts = self._current = 0, 0, self._doubts
        for part in parts:
            if part.is_changed:
                changed += sum(map(ne, part.typed.split(), part.text.split()))
            places.move_to(part)
            doubt_count += len(part.doubts)
            least_sure = heapq.nsmallest(MOST_LISTED, part.doubts, key=attrgetter("confidence"))
            located = places.of(np.array([word.start for word in least_sure], np.intp))
            for word, line, column, start in zip(least_sure, *located, strict=True):
                where = (
                    _(", paragraph {line}", line=line)
                    if source.is_document
                    else f":{line}:{column}"
                )
                quoted = _in_context(part.text, word.start, word.end)
                order = len(self._changed), start
                doubt = _Doubt(word.confidence, order, f"{source.label}{where}: {quoted}")
                doubts = sorted([*doubts, doubt])[:MOST_LISTED]
            self._current = changed, doubt_count, doubts
            yield part

    def finish(self, source: Input) -> None:
        changed, doubt_count, self._doubts = self._current
        self._changed.append((source.label, changed))
        self._doubt_count += doubt_count

    def lines(self) -> Iterator[str]:
        changed = [(name, count) for name, count in self._changed if count]
        words = _words(sum(count for _name, count in changed))
        if len(self._changed) == 1:
            yield _("{name}: {words} changed", name=self._changed[0][0], words=words)
        elif self._changed:
            yield _(
                "{words} changed in {some:,} of {all:,} files",
                words=words,
                some=len(changed),
                all=len(self._changed),
            )
            for name, count in changed[:MOST_LISTED]:
                yield f"  {name}: {_words(count)}"
            if more := len(changed[MOST_LISTED:]):
                rest = ngettext("  and {count:,} more file", "  and {count:,} more files", more)
                yield rest.format(count=more)
        if self._doubts:
            count, listed = self._doubt_count, len(self._doubts)
            heading = ngettext("{count:,} doubtful word:", "{count:,} doubtful words:", count)
            if count > listed:
                heading = _("{count:,} doubtful words, of which the {listed} least sure:")
            yield heading.format(count=count, listed=listed)
            for doubt in sorted(self._doubts, key=lambda doubt: doubt.order):
                yield f"  {doubt.description} ({doubt.confidence:.0%})"


def _words(count: int) -> str:
    return ngettext("{count:,} word", "{count:,} words", count).format(count=count)


def _in_context(text: str, start: int, end: int) -> str:
    """A word in brackets, with the whole words near it on its line."""
    before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
    after = text[end : end + _CONTEXT].partition("\n")[0]
    before = before.partition(" ")[2] if len(before) == _CONTEXT else before
    after = after.rpartition(" ")[0] if len(after) == _CONTEXT else after
    quoted = f"{before}[{text[start:end]}]{after}"
    # A file's control codes must not reach the terminal.
    return "".join(each if each.isprintable() else " " for each in quoted).strip()
