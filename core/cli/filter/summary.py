"""What `-i` and `-o` say at the end: how much changed, and which words to look at."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import nsmallest
from operator import attrgetter, itemgetter, ne
from typing import NamedTuple

import numpy as np

from core.answers.results import Word
from core.cli.filter.inputs import Input
from core.cli.filter.parts import Part
from core.cli.filter.places import Places
from core.programs.translation import _, ngettext

MOST_LISTED = 20
_CONTEXT = 24


class _Doubt(NamedTuple):
    """The least sure mention of a word."""

    confidence: float
    order: tuple[int, int]  # The input's number, and the word's offset in it.
    description: str


@dataclass
class _Findings:
    """Of one input, or of all. Doubtful words go by their spelling in lower case."""

    changed: int = 0
    mentions: Counter[str] = field(default_factory=Counter)
    least_sure: dict[str, _Doubt] = field(default_factory=dict)  # Only those that may be listed.

    def add(self, doubts: Iterable[tuple[str, _Doubt]]) -> None:
        for word, doubt in doubts:
            self.least_sure[word] = min(doubt, self.least_sure.get(word, doubt))
        self.least_sure = dict(nsmallest(MOST_LISTED, self.least_sure.items(), key=itemgetter(1)))


class Summary:
    def __init__(self, output: str | None) -> None:
        """`output` is the file that is written, unless the inputs themselves are."""
        self._output = output
        self._changed: list[tuple[str, int]] = []  # Each finished input, and its changed words.
        self._with_doubts: list[str] = []
        self._all, self._current = _Findings(), _Findings()

    def watched(self, source: Input, parts: Iterator[Part]) -> Iterator[Part]:
        """Pass the parts on. They count once `finish` says that they were written."""
        places = Places()
        found = self._current = _Findings()
        for part in parts:
            if part.is_changed:
                found.changed += sum(map(ne, part.typed.split(), part.text.split()))
            places.move_to(part)
            found.mentions.update(word.text.lower() for word in part.doubts)
            found.add(self._doubts_of(source, part, places))
            yield part

    def finish(self, source: Input) -> None:
        self._changed.append((source.label, self._current.changed))
        self._all.mentions.update(self._current.mentions)
        self._all.add(self._current.least_sure.items())
        if self._current.mentions:
            self._with_doubts.append(source.label)

    def _doubts_of(self, source: Input, part: Part, places: Places) -> Iterator[tuple[str, _Doubt]]:
        least_sure: dict[str, Word] = {}
        for word in sorted(part.doubts, key=attrgetter("confidence")):
            least_sure.setdefault(word.text.lower(), word)
        words = list(least_sure.values())[:MOST_LISTED]
        located = places.of(np.array([word.start for word in words], np.intp))
        for word, line, column, start in zip(words, *located, strict=True):
            where = (
                _(", paragraph {line}", line=line) if source.is_document else f":{line}:{column}"
            )
            description = f"{source.label}{where}: {_in_context(part.text, word.start, word.end)}"
            yield (
                word.text.lower(),
                _Doubt(word.confidence, (len(self._changed), start), description),
            )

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
        if self._with_doubts:
            yield from self._doubt_lines()

    def _doubt_lines(self) -> Iterator[str]:
        mentions, listed = self._all.mentions, self._all.least_sure
        count = mentions.total()
        heading = ngettext("{count:,} doubtful word:", "{count:,} doubtful words:", count)
        if len(mentions) > len(listed):
            heading = _("{count:,} doubtful words, of which the {listed} least sure:")
        yield heading.format(count=count, listed=len(listed))
        for word, doubt in sorted(listed.items(), key=lambda item: item[1].order):
            repeats = _(", {count:,} times", count=mentions[word]) if mentions[word] > 1 else ""
            yield f"  {doubt.description} ({doubt.confidence:.0%}{repeats})"
        file = self._output or self._with_doubts[0]
        named = shlex.quote(file) if self._output or len(self._with_doubts) == 1 else _("FILE")
        yield _("To go through them all, press Ctrl+N in: hunaccent-tui {file}", file=named)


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
