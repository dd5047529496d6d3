"""Cuts a text into sentences, and weighs how much likelier each is in another language.

Most sentences have so many words that only Hungarian has that they are never weighed.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array, ranges
from core.text.languages.statistics import NAT, LanguageStatistics, hashes_of
from core.text.protected.skeleton import MARK, SYMBOL, are_letters, keys_of, word_keys
from core.text.protected.steps import compiled
from core.text.spans import Span, clipped

LONGEST_SENTENCE = 500  # A longer one is weighed in parts, so that a stream can be cut.
SURELY_OWN = -100 * NAT
_BLOCK = 300_000

# The least and the most that one word can weigh. Hungarians borrow words far more often than
# others borrow theirs, and a name says little of the sentence around it.
_LOWER_CASE, _FIRST_CAPITAL, _NAME = range(3)
_LEAST = np.array([-16, -8, -3], np.int16) * NAT
_MOST = np.array([6, 4, 2], np.int16) * NAT
_UNMISTAKABLE = -5 * NAT
# "És" and "a" end no Hungarian sentence, as "es" and "a" do German and French ones.
_NEVER_LAST = keys_of([b"es", b"a"])
_UNFINISHED = 4 * NAT

_ENDS_SENTENCE = b'\n\t\x1b.!?:;"()[]|' + bytes([SYMBOL])
_IS_END = np.array([byte in _ENDS_SENTENCE for byte in range(256)])
_TO_SENTENCE_END = "(?s).*?[" + "".join(f"\\x{byte:02x}" for byte in _ENDS_SENTENCE) + "]"


class Sentences(NamedTuple):
    starts: Array  # int64 [sentence]
    ends: Array  # int64 [sentence]
    lines: Array  # int64 [sentence]: the number of its line
    counts: Array  # int64 [sentence]: its words
    weights: Array  # int64 [sentence]: above 0 speaks for another language
    languages: Array  # int64 [sentence]: the other language that fits best
    fitting: Array  # int64 [sentence]: a bit for each language that fits about as well as Hungarian
    totals: Array  # int64 [other language]: the weights of all the weighed sentences together

    @classmethod
    def joined(cls, parts: Sequence["Sentences"]) -> "Sentences":
        *columns, totals = zip(*parts, strict=True)
        return cls._make([*map(np.concatenate, columns), sum(totals)])


def weigh(statistics: LanguageStatistics, skeleton: bytes, ignored: Sequence[Span]) -> Sentences:
    """The sentences of a marked skeleton. Words in the `ignored` spans do not count.

    >>> from core.parts.store import SHIPPED_MODELS
    >>> found = weigh(LanguageStatistics.load(SHIPPED_MODELS), b"Holnap megyek. See you there!", [])
    >>> found.starts.tolist(), found.ends.tolist(), (found.weights > 0).tolist()
    ([0, 15], [13, 28], [False, True])
    """
    parts, line, counted = [], 0, 0
    for low, high in _blocks(skeleton):
        line, counted = line + skeleton.count(b"\n", counted, low), low
        block = b"\n" + skeleton[low:high] + b"\n\n"
        spans = np.array(clipped(ignored, low, high), np.intp) + 1
        if MARK not in block:
            found = _weigh_block(statistics, block, spans)
            starts, ends = found.starts, found.ends
        else:
            offsets = (np.frombuffer(block, np.uint8) != MARK).nonzero()[0]
            unmarked = block.replace(bytes([MARK]), b"")
            found = _weigh_block(statistics, unmarked, offsets.searchsorted(spans))
            starts, ends = offsets.take(found.starts), offsets.take(found.ends)
        parts.append(
            Sentences(starts + (low - 1), ends + (low - 1), found.lines + line, *found[3:])
        )
    return parts[0] if len(parts) == 1 else Sentences.joined(parts)


def _weigh_block(statistics: LanguageStatistics, block: bytes, ignored: Array) -> Sentences:
    """The block has a line end before it, and two after."""
    codes = np.frombuffer(block, np.uint8)
    is_letter = are_letters(codes)
    marks = (~is_letter & (codes != ord(" ")) & (codes != ord(",")))[:-1].nonzero()[0]
    cuts = marks[_IS_END.take(codes.take(marks))]  # [cut]: where a sentence ends
    for start, end in ignored.tolist():
        is_letter[start:end] = False
    words = (is_letter[1:] > is_letter[:-1]).nonzero()[0] + 1  # [word]: where it starts
    keys = word_keys(block, words)
    hashes = hashes_of(keys)
    cuts = _with_inner_cuts(cuts, words, hashes)
    firsts = words.searchsorted(cuts)  # [cut]: the next word
    filled = (firsts[1:] > firsts[:-1]).nonzero()[0]  # [sentence]: the cut before it
    ends, counts = cuts.take(filled + 1), firsts.take(filled + 1) - firsts.take(filled)
    lines = (codes.take(cuts) == ord("\n")).cumsum().take(filled)
    firsts = firsts.take(filled)

    weights = np.full(len(filled), SURELY_OWN)
    languages, fitting = np.zeros((2, len(filled)), np.int64)
    totals = np.zeros(len(statistics.unlisted_costs) - 1, np.int64)
    sure = np.add.reduceat(statistics.are_surely_own(hashes), firsts, dtype=np.int32)
    is_open = (3 * sure < counts) & (ends - cuts.take(filled) <= LONGEST_SENTENCE)
    # A few such words are enough, unless they are names.
    long = (is_open & (sure >= 2)).nonzero()[0]
    inside, owners = ranges(firsts.take(long), counts.take(long))
    is_small = codes.take(words.take(inside)) >= ord("a")
    is_sure = statistics.are_surely_own(hashes.take(inside)) & is_small
    is_open[long] = np.bincount(owners[is_sure], minlength=len(long)) < _a_few(counts[long])
    if is_open.any():
        chosen = ranges(firsts[is_open], counts[is_open])[0]
        is_capital = codes.take(words.take(chosen)) < ord("a")
        each = _weights(statistics, keys.take(chosen), is_capital, counts[is_open])
        last, stops = keys.take((firsts + counts - 1)[is_open]), ends[is_open]
        has_full_stop = (codes.take(stops) == ord(".")) & (codes.take(stops + 1) != ord("."))
        is_unfinished = (last[:, None] == _NEVER_LAST).any(axis=1) & has_full_stop
        each[is_unfinished & (counts[is_open] > 2)] += _UNFINISHED
        weights[is_open], languages[is_open] = each.max(axis=1), each.argmax(axis=1)
        fitting[is_open] = (each > -NAT) @ (1 << np.arange(each.shape[1]))
        totals = each[weights[is_open] > SURELY_OWN + _UNFINISHED].sum(axis=0)
    return Sentences(words.take(firsts), ends, lines, counts, weights, languages, fitting, totals)


def _a_few(counts: Array) -> Array:
    """Of so many words. A long English sentence may hold two by chance: "merges" is "mérges"."""
    return np.maximum(counts // 8, 2)


def _with_inner_cuts(cuts: Array, words: Array, hashes: Array) -> Array:
    """Cut too long a sentence before one word in sixteen.

    Their hashes pick them, so the cuts do not depend on where the text starts.
    """
    long = (cuts[1:] - cuts[:-1] > LONGEST_SENTENCE).nonzero()[0]
    if not len(long):
        return cuts
    firsts, afters = words.searchsorted(cuts.take(long)), words.searchsorted(cuts.take(long + 1))
    inside = ranges(firsts, afters - firsts)[0]
    inner = words.take(inside[hashes.take(inside) & 15 == 0]) - 1
    return np.insert(cuts, cuts.searchsorted(inner), inner)


def _weights(
    statistics: LanguageStatistics, keys: Array, is_capital: Array, counts: Array
) -> Array:
    """[sentence, other language], for sentences of `counts` words each."""
    distinct, which = np.unique(keys, return_inverse=True)
    costs = statistics.costs(distinct)
    evidence = (costs[:, :1] - costs[:, 1:]).take(which, axis=0)  # [word, other language]
    firsts = counts.cumsum() - counts
    cases = is_capital * _NAME
    cases[firsts] = is_capital.take(firsts) * _FIRST_CAPITAL
    # A sentence that is all in capitals is no row of names, but it may be a title.
    is_shouted = np.logical_and.reduceat(is_capital, firsts) & (counts > 3)
    cases[is_shouted.repeat(counts)] = _FIRST_CAPITAL
    evidence = evidence.clip(_LEAST.take(cases)[:, None], _MOST.take(cases)[:, None])
    weights = np.add.reduceat(evidence, firsts, axis=0, dtype=np.int32)
    # Around a long foreign title, a few unmistakable words make the sentence Hungarian.
    unmistakable = np.add.reduceat(evidence.max(axis=1) < _UNMISTAKABLE, firsts, dtype=np.int32)
    weights[unmistakable >= _a_few(counts)] = SURELY_OWN
    return weights


def _blocks(skeleton: bytes) -> list[Span]:
    """Stretches of whole sentences, which keep the arrays small."""
    blocks, low = [], 0
    while len(skeleton) - low > 2 * _BLOCK:
        end = compiled(_TO_SENTENCE_END + r"\.*+").match(skeleton, low + _BLOCK)
        if not end or end.end() == len(skeleton):
            break
        blocks.append((low, end.end()))
        low = end.end()
    return [*blocks, (low, len(skeleton))]
