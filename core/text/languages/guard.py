"""Decides, from their weights, which sentences are in another language."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.text.languages.statistics import NAT, LanguageStatistics
from core.text.languages.weighing import LONGEST_SENTENCE, Sentences
from core.text.protected.skeleton import keys_of
from core.text.protected.steps import LastForeign
from core.text.spans import NamedSpan, Span

OTHER_LANGUAGE = "other language"
LONGEST_GAP = 40  # Between sentences that are neighbours.
SENTENCE_SIGHT = 3 * LONGEST_SENTENCE + 2 * LONGEST_GAP  # How far a verdict reads, each way.

_FOREIGN_ABOVE = 7 * NAT
_NEIGHBOUR_WEIGHT = 6 * NAT  # The most that a neighbour adds or takes away.
_CLEAR = 10 * NAT
_LOWEST_BAR = -12 * NAT  # Even in a foreign document, a sentence below this is Hungarian.
_OWN_BELOW = -4 * NAT


class Foreign(NamedTuple):
    spans: list[Span]
    last_foreign: LastForeign | None  # For the text that follows.


def foreign_sentences(
    sentences: Sentences,
    length: int,
    last_foreign: LastForeign | None = None,
    document: bool = False,
) -> Foreign:
    """Those of a text of this length.

    A short sentence leans towards its neighbours in the line. It also goes on in the language of
    the line before if it can, as the name under an English letter does. In a `document`, whose
    lines may be unrelated cells, it leans towards the language of the whole instead.
    """
    if last_foreign:
        end, language = -last_foreign.distance, last_foreign.language
        before = Sentences(*np.array([[end], [end], [0], [0], [_CLEAR], [language], [0], [0]]))
        sentences = Sentences.joined([before, sentences])
    starts, ends, lines, _, weights, languages, fitting, _ = sentences
    if weights.max(initial=0) <= 0:
        return Foreign([], None)
    is_clear = weights > _FOREIGN_ABOVE
    is_near = starts[1:] - ends[:-1] <= LONGEST_GAP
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
    bounds = zip(starts[is_foreign].tolist(), ends[is_foreign].tolist(), strict=True)
    spans: list[Span] = [NamedSpan(start, end, OTHER_LANGUAGE) for start, end in bounds]
    last = LastForeign(length - int(ends[-1]), int(languages[-1]))
    return Foreign(spans, last if is_clear[-1] and last.distance <= LONGEST_GAP else None)


def are_own(sentences: Sentences) -> Array:
    """Which sentences show by themselves that they are Hungarian."""
    return sentences.weights < _OWN_BELOW


def are_own_phrases(statistics: LanguageStatistics, phrases: Sequence[bytes]) -> Array:
    """Those in which most words fit Hungarian about best, and some fit nothing else."""
    words = [word for phrase in phrases for word in phrase.split()]
    owners = np.arange(len(phrases)).repeat([len(phrase.split()) for phrase in phrases])
    weights = _word_weights(statistics, words)
    fitting, plain = (np.bincount(owners, weights < bar) for bar in (NAT, _OWN_BELOW))
    return (3 * fitting > 2 * np.bincount(owners)) & (plain > 0)


def own_words(statistics: LanguageStatistics, words: Sequence[bytes]) -> set[bytes]:
    """Those that fit nothing but Hungarian."""
    return set(compress(words, _word_weights(statistics, words) < _OWN_BELOW))


def _word_weights(statistics: LanguageStatistics, words: Sequence[bytes]) -> Array:
    costs = statistics.costs(keys_of(words))  # [word, language]
    return costs[:, 0] - costs[:, 1:].min(axis=1)


def leans_foreign(sentences: Sentences) -> bool:
    """Whether the doubtful and foreign sentences, taken together, fit one other language better."""
    return bool(sentences.totals.max() > _FOREIGN_ABOVE)


def _bar_of_document(weights: Array) -> int:
    """The more the foreign sentences outnumber the Hungarian ones, the less it takes to be one."""
    foreign, own = (weights > _FOREIGN_ABOVE).sum(), (weights < _LOWEST_BAR).sum()
    share = foreign / (foreign + 4 * own + 1)
    return round(_FOREIGN_ABOVE + (_LOWEST_BAR - _FOREIGN_ABOVE) * share**2)
