"""Weighs each sentence: how much likelier it is in some other language than in the model's own.

Most sentences have so many words that only Hungarian has that they are never weighed.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.model_store import Array
from core.text.languages.statistics import NAT, LanguageStatistics, hashes_of
from core.text.protected.skeleton import MARK, SYMBOL, word_keys
from core.text.protected.steps import LastForeign, compiled
from core.text.spans import Span, clipped
from core.text.tables import ByteTable

_LONGEST_SENTENCE = 500  # A longer one is weighed in pieces, so that a stream can be cut.
LONGEST_GAP = 40  # Between sentences that are neighbours.
SENTENCE_SIGHT = 3 * _LONGEST_SENTENCE + 2 * LONGEST_GAP  # How far a verdict reads, each way.
_BLOCK = 300_000

# The least and the most that one word can weigh. Hungarians borrow words far more often than
# others borrow theirs, and a name says little of the sentence around it.
_LOWER_CASE, _FIRST_CAPITAL, _NAME = range(3)
_LEAST = np.array([-16, -8, -3], np.int16) * NAT
_MOST = np.array([6, 4, 2], np.int16) * NAT
_FOREIGN_ABOVE = 7 * NAT
_NEIGHBOUR_WEIGHT = 6 * NAT  # The most that a neighbour adds or takes away.
_CLEAR = 10 * NAT
_UNMISTAKABLE = -5 * NAT
_SURELY_OWN = -100 * NAT
_LOWEST_BAR = -12 * NAT  # Even in a foreign document, a sentence below this is Hungarian.

_OTHER, _LETTER, _SENTENCE_END = range(3)
_ENDS_SENTENCE = b'\n\t\x1b.!?:;"()[]|' + bytes([SYMBOL])
_TO_SENTENCE_END = "(?s).*?[" + "".join(f"\\x{byte:02x}" for byte in _ENDS_SENTENCE) + "]"
_KINDS = ByteTable(
    bytes(
        _LETTER if bytes([byte]).isalpha() else _SENTENCE_END if byte in _ENDS_SENTENCE else _OTHER
        for byte in range(256)
    )
)


class Foreign(NamedTuple):
    spans: list[Span]
    last_foreign: LastForeign | None  # For the text that follows.


class _Sentences(NamedTuple):
    starts: Array  # int64 [sentence]
    ends: Array  # int64 [sentence]
    weights: Array  # int64 [sentence]: above 0 speaks for another language
    languages: Array  # int64 [sentence]: the other language that fits best
    fitting: Array  # int64 [sentence]: a bit for each language that fits about as well as Hungarian


class LanguageGuard:
    def __init__(self, statistics: LanguageStatistics) -> None:
        self._statistics = statistics

    def find(
        self,
        skeleton: bytes,
        ignored: Sequence[Span],
        last_foreign: LastForeign | None = None,
        document: bool = False,
    ) -> Foreign:
        """The foreign sentences of a marked skeleton. Words in the `ignored` spans do not count.

        A short sentence leans towards its neighbours in the line. It also goes on in the language
        of the line before if it can, as the name under an English letter does. In a `document`,
        whose lines may be unrelated cells, it leans towards the language of the whole instead.

        >>> from core.model_store import SHIPPED_MODELS
        >>> guard = LanguageGuard(LanguageStatistics.load(SHIPPED_MODELS))
        >>> guard.find(b"Ezt irta nekem tegnap: I will see you there tomorrow.", []).spans
        [(23, 52)]
        """
        blocks = [self._weigh(skeleton, ignored, *block) for block in _blocks(skeleton)]
        if last_foreign:
            end, language = -last_foreign.distance, last_foreign.language
            blocks.insert(0, _Sentences(*np.array([[end], [end], [_CLEAR], [language], [0]])))
        starts, ends, weights, languages, fitting = map(np.concatenate, zip(*blocks, strict=True))
        if weights.max(initial=0) <= 0:
            return Foreign([], None)
        is_clear = weights > _FOREIGN_ABOVE
        is_near = starts[1:] - ends[:-1] <= LONGEST_GAP
        line_ends = np.append(-1, (np.frombuffer(skeleton, np.uint8) == ord("\n")).nonzero()[0])
        lines = line_ends.searchsorted(starts)
        shares_line = is_near & (lines[1:] == lines[:-1])
        leaning = weights.clip(-_NEIGHBOUR_WEIGHT, _NEIGHBOUR_WEIGHT)
        totals = weights.copy()
        totals[:-1] += leaning[1:] * shares_line
        totals[1:] += leaning[:-1] * shares_line

        bar = _bar_of_document(weights) if document else _FOREIGN_ABOVE
        # Hungarian neighbours can save a doubtful sentence, but not a clear one.
        is_foreign = (totals > bar) | (weights > _CLEAR)
        if not document:
            goes_on = is_near & is_clear[:-1] & (fitting[1:] >> languages[:-1] & 1 > 0)
            is_foreign[1:] |= goes_on & ~shares_line
        is_foreign &= starts >= 0
        spans = list(zip(starts[is_foreign].tolist(), ends[is_foreign].tolist(), strict=True))
        last = LastForeign(len(skeleton) - int(ends[-1]), int(languages[-1]))
        return Foreign(spans, last if is_clear[-1] and last.distance <= LONGEST_GAP else None)

    def _weigh(self, skeleton: bytes, ignored: Sequence[Span], low: int, high: int) -> _Sentences:
        block = b"\n" + skeleton[low:high] + b"\n"
        spans = np.array(clipped(ignored, low, high), np.intp) + 1
        if MARK not in block:
            starts, ends, *verdicts = self._weigh_block(block, spans)
        else:
            offsets = (np.frombuffer(block, np.uint8) != MARK).nonzero()[0]
            unmarked = block.replace(bytes([MARK]), b"")
            starts, ends, *verdicts = self._weigh_block(unmarked, offsets.searchsorted(spans))
            starts, ends = offsets.take(starts), offsets.take(ends)
        return _Sentences(starts + (low - 1), ends + (low - 1), *verdicts)

    def _weigh_block(self, block: bytes, ignored: Array) -> _Sentences:
        """The sentences of a block that has a line end on each side.

        >>> from core.model_store import SHIPPED_MODELS
        >>> guard = LanguageGuard(LanguageStatistics.load(SHIPPED_MODELS))
        >>> found = guard._weigh_block(b"\\nHolnap megyek. See you there!\\n", np.zeros((0, 2)))
        >>> found.starts.tolist(), found.ends.tolist(), (found.weights > 0).tolist()
        ([1, 16], [14, 29], [False, True])
        """
        kinds = _KINDS(block)
        is_letter = kinds == _LETTER
        for start, end in ignored.tolist():
            is_letter[start:end] = False
        words = (is_letter[1:] > is_letter[:-1]).nonzero()[0] + 1
        keys = word_keys(block, words)
        hashes = hashes_of(keys)
        cuts = (kinds == _SENTENCE_END).nonzero()[0]
        if (is_long := cuts[1:] - cuts[:-1] > _LONGEST_SENTENCE).any():
            # Cutting before one word in sixteen, by its hash, does not depend on where text starts.
            inner = words[hashes & 15 == 0]
            inner = inner[is_long.take(cuts.searchsorted(inner) - 1)]
            cuts = np.sort(np.concatenate([cuts, inner - 1]))
        firsts = words.searchsorted(cuts)
        filled = (firsts[1:] > firsts[:-1]).nonzero()[0]
        ends, counts = cuts.take(filled + 1), firsts.take(filled + 1) - firsts.take(filled)
        firsts = firsts.take(filled)

        weights = np.full(len(filled), _SURELY_OWN)
        languages, fitting = np.zeros((2, len(filled)), np.int64)
        sure = np.add.reduceat(self._statistics.are_surely_own(hashes), firsts, dtype=np.int32)
        is_open = (3 * sure < counts) & (ends - cuts.take(filled) <= _LONGEST_SENTENCE)
        if is_open.any():
            chosen = is_open.repeat(counts).nonzero()[0]
            is_capital = np.frombuffer(block, np.uint8).take(words.take(chosen)) < ord("a")
            each = self._weights(keys.take(chosen), is_capital, counts[is_open])
            weights[is_open], languages[is_open] = each.max(axis=1), each.argmax(axis=1)
            fitting[is_open] = (each > -NAT) @ (1 << np.arange(each.shape[1]))
        return _Sentences(words.take(firsts), ends, weights, languages, fitting)

    def _weights(self, keys: Array, is_capital: Array, counts: Array) -> Array:
        """[sentence, other language], for sentences of `counts` words each."""
        distinct, which = np.unique(keys, return_inverse=True)
        costs = self._statistics.costs(distinct)
        evidence = (costs[:, :1] - costs[:, 1:]).take(which, axis=0)  # [word, other language]
        firsts = counts.cumsum() - counts
        cases = is_capital * _NAME
        cases[firsts] = is_capital.take(firsts) * _FIRST_CAPITAL
        # A sentence that is all in capitals is no row of names, but it may be a title.
        is_shouted = np.logical_and.reduceat(is_capital, firsts) & (counts > 3)
        cases[is_shouted.repeat(counts)] = _FIRST_CAPITAL
        evidence = evidence.clip(_LEAST.take(cases)[:, None], _MOST.take(cases)[:, None])
        weights = np.add.reduceat(evidence, firsts, axis=0, dtype=np.int32)
        # However long a foreign title is, a few unmistakable words make its sentence Hungarian.
        unmistakable = np.add.reduceat(evidence.max(axis=1) < _UNMISTAKABLE, firsts, dtype=np.int32)
        weights[unmistakable >= 2] = _SURELY_OWN
        return weights


def _blocks(skeleton: bytes) -> list[Span]:
    """Stretches of whole sentences, which keep the arrays small."""
    blocks, low = [], 0
    while len(skeleton) - low > 2 * _BLOCK:
        end = compiled(_TO_SENTENCE_END).match(skeleton, low + _BLOCK)
        if not end or end.end() == len(skeleton):
            break
        blocks.append((low, end.end()))
        low = end.end()
    return [*blocks, (low, len(skeleton))]


def _bar_of_document(weights: Array) -> int:
    """The more the foreign sentences outnumber the Hungarian ones, the less it takes to be one."""
    foreign, own = (weights > _FOREIGN_ABOVE).sum(), (weights < _LOWEST_BAR).sum()
    share = foreign / (foreign + 4 * own + 1)
    return round(_FOREIGN_ABOVE + (_LOWEST_BAR - _FOREIGN_ABOVE) * share**2)
