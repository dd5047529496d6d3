"""Counts the neighbours of rival spellings, in the corpus and in the lists of word pairs."""

from collections.abc import Iterable, Sequence

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import Alphabet
from core.text.letters import Letters
from core.text.tokens import Tokens
from core.training.corpus import CorpusFile
from core.training.words.evidence import LISTS, deal, lines_of
from core.training.words.lists import WordList
from core.training.words.priors import Spellings
from core.words.pairs import neighbourhoods, pair_table
from core.words.patterns import typed_patterns
from core.words.ranker import spelling_names

_SLOTS = 2_000_000
_LEAST_SURPRISE = 0.05


class PairCounts:
    def __init__(
        self,
        sources: Sequence[CorpusFile],
        lists: Iterable[WordList],
        spellings: Spellings,
        alphabet: Alphabet,
    ) -> None:
        weighed, evidence = spellings.weigh(), spellings.evidence
        rivals = (weighed.kept & (spellings.by_word(weighed.kept) > 1)).nonzero()[0]
        names = spelling_names(evidence.keys[rivals], evidence.patterns[rivals])
        self._names = np.append(np.sort(names), np.iinfo(names.dtype).max)
        self._shares = np.append(weighed.shares[rivals][names.argsort()], 1)
        self._alphabet = alphabet
        found = [
            self._find(text, source.weight**0.5, fold)
            for source in sources
            for fold, text in enumerate(deal(source))
        ]
        found += [self._find(some.text, some.weights, LISTS) for some in lists]
        places, patterns, self._weights, self._surprises, self._folds = map(
            np.concatenate, zip(*found, strict=True)
        )
        self._pairs, first, self._which = np.unique(
            places + patterns, return_index=True, return_inverse=True
        )
        self._places = np.unique(places[first], return_inverse=True)[1]

    def table(self, without_fold: int | None = None) -> Array:
        """Keeps the neighbourhoods that tell most against the priors."""
        weights = self._weights * (self._folds != without_fold)
        counts = np.bincount(self._which, weights)
        surprise = np.bincount(self._which, weights * self._surprises)
        surprise = np.bincount(self._places, surprise)[self._places]
        kept = ((counts > 0) & (surprise >= _LEAST_SURPRISE)).nonzero()[0]
        kept = kept[(-surprise[kept]).argsort(kind="stable")]
        return pair_table(self._pairs[kept], counts[kept], min(_SLOTS, 4 * len(self._pairs) + 1))

    def _find(self, text: str, weights: Array | float, fold: int) -> tuple[Array, ...]:
        tokens = Tokens(Letters(text, self._alphabet))
        patterns = typed_patterns(tokens.letters, tokens.starts, tokens.ends)
        names = spelling_names(tokens.keys, patterns)
        rows = self._names.searchsorted(names)
        some = (self._names[rows] == names).nonzero()[0]
        places = neighbourhoods(tokens, some)
        kept = np.ones(places.shape, np.bool_)
        if isinstance(weights, np.ndarray):
            # A list's line is a pair, and its ends are no line ends.
            lines = np.concatenate([[-1], lines_of(tokens), [-1]])
            kept = np.array([lines[some], lines[some + 2]]) == lines[some + 1]
            weights = weights[lines[some + 1]]
        columns = (places, patterns[some], weights, 1 - self._shares[rows[some]], fold)
        return tuple(np.broadcast_to(column, places.shape)[kept] for column in columns)
