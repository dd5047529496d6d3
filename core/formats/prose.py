"""The prose of a source, and the way back from it to the source."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.answers.rankings import Rankings
from core.answers.results import Alternative, Decisions, Notice
from core.basics.arrays import Array, covered, ranges
from core.basics.lazy import computed_once
from core.text.alphabet import WORD_MARGIN, word_at
from core.text.letters import code_points, from_code_points
from core.text.spans import Span, clipped
from core.text.word_spans import word_spans

NOWHERE = -1
_AT_ONCE = 1 << 18  # characters


def offset_type(length: int) -> type[np.int32] | type[np.int64]:
    """Offsets take most of a large file's memory, so they are no wider than its length needs."""
    return np.int32 if length < 1 << 31 else np.int64


@dataclass(frozen=True, eq=False)
class Prose:
    """What the engines read of a source. Unrelated texts stand on lines of their own.

    For the source `<b>k</b>er`, `text` is `ker` and `offsets` is `[3, 8, 9]`. The offset is NOWHERE
    for a character that is no copy of the source's, such as the space for a wrapped line end.
    """

    source: str
    text: str
    protected: Sequence[Span] = ()  # Sorted spans of `text` that are read, but never changed.
    offsets: Array | None = None  # int [character of `text`]; None if that is the source itself.
    notices: Sequence[Notice] = ()
    wraps: Sequence[int] = ()  # The spaces of `text` that stand for line ends.
    # (start, end, original): a stretch of the source takes the accents of the one at `original`.
    mirrors: Sequence[tuple[int, int, int]] = ()
    fresh_rows: Sequence[int] = ()  # Lines of code, from 0, at which nothing is open.

    def to_source(self, restored: str) -> str:
        """The source with the accents that `restored` has added to `text`."""
        if self.offsets is None:
            return restored
        codes = code_points(self.source).copy()
        for start in range(0, len(restored), _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            new, offsets = code_points(restored[some]), self.offsets[some]
            changed = ((new != code_points(self.text[some])) & (offsets != NOWHERE)).nonzero()[0]
            codes[offsets[changed]] = new[changed]
        for start, end, original in self.mirrors:
            for step in range(end - start):
                letter, typed = chr(codes[original + step]), self.source[original + step]
                copy = self.source[start + step]
                if letter != typed and copy.lower() == typed.lower():
                    codes[start + step] = ord(letter.upper() if copy.isupper() else letter.lower())
        return from_code_points(codes)

    def decisions_in_source(self, decisions: Decisions) -> Decisions:
        """Decisions about `text` as decisions about the source."""
        positions, probabilities = decisions.positions, decisions.probabilities
        if self.offsets is not None:
            positions = self.offsets[positions].astype(np.intp)
            order = positions.argsort(kind="stable")
            order = order[positions[order] != NOWHERE]
            positions, probabilities = positions[order], probabilities[order]
        restored = self.to_source(decisions.text)
        return Decisions(self.source, restored, positions, probabilities, tuple(self.notices))

    def alone(self) -> "Prose":
        """The text as its own source."""
        return Prose(self.text, self.text, self.protected)

    def rankings_in_source(self, words: Array, rank: Callable[[Array], Rankings]) -> Rankings:
        """The spellings of words of the source. `rank` gives those of words of `text`."""
        if self.offsets is None:
            return rank(words)
        wholes, is_copied = self._copies_of(words)
        # The few words that markup splits or holds are found and cut one by one.
        others = (~is_copied).nonzero()[0]
        for place in others.tolist():
            wholes[place] = self.word_at(int(words[place, 0])) or NOWHERE
        in_prose = (wholes[:, 0] != NOWHERE).nonzero()[0]
        parts = []
        if len(in_prose):
            starts = wholes[in_prose, 0]
            _, firsts, which = np.unique(starts, return_index=True, return_inverse=True)
            parts = [(in_prose, rank(wholes[in_prose[firsts]]).taken(which))]
        ranked = Rankings.gathered(len(words), parts)
        lists = ranked.taken(others).lists()
        cut = map(self._cut_to, lists, wholes[others].tolist(), words[others].tolist())
        return ranked.replaced(others, Rankings.of(list(cut)))

    def _copies_of(self, words: Array) -> tuple[Array, Array]:
        """For words of the source: where `text` would hold each whole, and whether it does.

        >>> prose = Prose("a <b>k</b>er", "a ker", offsets=np.array([0, 1, 5, 10, 11]))
        >>> spans, is_whole = prose._copies_of(np.array([[0, 1], [5, 6], [10, 12]]))
        >>> spans.tolist(), is_whole.tolist()
        ([[0, 1], [2, 3], [3, 5]], [True, False, False])
        """
        assert self.offsets is not None
        order, ascending = self._by_offset
        lengths = words[:, 1] - words[:, 0]
        if not len(order):
            return words.copy(), lengths < 0
        starts = order.take(ascending.searchsorted(words[:, 0].astype(order.dtype)), mode="clip")
        spans = np.column_stack([starts, starts + lengths])
        places, owners = ranges(starts, lengths)
        differs = self.offsets.take(places, mode="clip") != ranges(words[:, 0], lengths)[0]
        low = max(int(spans.min()) - WORD_MARGIN, 0)
        known = word_spans(self.text[low : spans.max() + WORD_MARGIN]) + low
        known = np.vstack([known, [NOWHERE, NOWHERE]])
        is_whole = (known[known[:-1, 0].searchsorted(starts)] == spans).all(axis=1)
        edges = np.array(clipped(self.protected, low, int(spans.max())), np.intp).ravel() + low
        is_open = edges.searchsorted(starts, "right") % 2 == 0
        return spans, is_whole & is_open & (np.bincount(owners, differs, len(words)) == 0)

    def _cut_to(
        self, alternatives: Sequence[Alternative], word: Span, part: Span
    ) -> list[Alternative]:
        """The spellings of a word of `text`, as spellings of one part of it in the source."""
        start, end = part
        if not alternatives:  # It is markup.
            return [Alternative(self.source[start:end], 1.0)]
        offsets = self.offsets_of(*word)
        summed: dict[str, float] = {}
        for spelling, probability in alternatives:
            letters = dict(zip(offsets, spelling, strict=True))
            cut = "".join(letters.get(at, self.source[at]) for at in range(start, end))
            summed[cut] = summed.get(cut, 0.0) + probability
        return [Alternative(*pair) for pair in summed.items()]

    def word_at(self, position: int) -> Span | None:
        """The word of `text` at or just before an offset of the source."""
        if self.offsets is not None:
            found = self.stretch_of(position, position + 1)
            if found is None or not self.text[found[0]].isalpha():
                found = self.stretch_of(position - 1, position)
                if found is None or not self.text[found[0]].isalpha():
                    return None
            position = found[0]
        word = word_at(self.text, position)
        if word is None:
            return None
        # The n of an escaped line end, or the m of a colour code, is no part of the next word.
        start, end = word
        match clipped(self.protected, start, end):
            case [(0, length)] if start + length < end and (
                length == 1 or start + length <= position
            ):
                return start + length, end
        return word

    def stretch_of(self, start: int, end: int) -> Span | None:
        """The least stretch of `text` that holds all the prose of source[start:end], if any."""
        if self.offsets is None:
            return start, end
        order, ascending = self._by_offset
        bounds = [min(max(bound, 0), len(self.source)) for bound in (start, end)]
        low, high = ascending.searchsorted(np.array(bounds, order.dtype))
        inside = order[low:high]
        return (int(inside.min()), int(inside.max()) + 1) if len(inside) else None

    def offsets_of(self, start: int, end: int) -> list[int]:
        """Where each character of text[start:end] stands in the source, or NOWHERE."""
        return list(range(start, end)) if self.offsets is None else self.offsets[start:end].tolist()

    def left_alone(self) -> list[Span]:
        """The sorted spans of the source that cannot change: markup, and what is protected.

        >>> Prose("<b>k</b>er", "ker", offsets=np.array([3, 8, 9])).left_alone()
        [(0, 3), (4, 8)]
        """
        if self.offsets is None:
            return list(self.protected)
        is_open = ~covered(self.protected, len(self.text))
        stays = np.ones(len(self.source), np.int8)
        stays[self.offsets[is_open & (self.offsets != NOWHERE)]] = 0
        edges = np.diff(stays, prepend=0, append=0).nonzero()[0].tolist()
        return list(zip(edges[::2], edges[1::2], strict=True))

    @computed_once
    def _by_offset(self) -> tuple[Array, Array]:
        """The characters of `text` in the source's order, and their offsets.

        Search those with numbers of their own type, or NumPy copies them all for each search.
        """
        assert self.offsets is not None
        order = self.offsets.argsort(kind="stable").astype(self.offsets.dtype)
        return order, self.offsets[order]
