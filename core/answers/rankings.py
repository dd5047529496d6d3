"""Many words' alternatives as arrays, since an object for each would take most of the time."""

from collections.abc import Sequence
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np

from core.answers.results import Alternative
from core.basics.arrays import Array, ranges


class Rankings(NamedTuple):
    """Each word has a run of options, the best first. Words that rank alike may share a run.

    >>> meg = [Alternative("még", 0.6), Alternative("meg", 0.4)]
    >>> rankings = Rankings.of([meg, [Alternative("jó", 1.0)]]).taken(np.array([1, 0, 1]))
    >>> rankings.firsts.tolist(), rankings.counts.tolist(), rankings.leaders().tolist()
    ([2, 0, 2], [1, 2, 1], ['jó', 'még', 'jó'])
    """

    texts: Array  # str [option]
    probabilities: Array  # float64 [option]
    firsts: Array  # int64 [word]: its first option
    counts: Array  # int64 [word]

    @staticmethod
    def in_order(texts: Sequence[str], probabilities: Array, counts: Array) -> "Rankings":
        """For runs that follow one another as their words do."""
        return Rankings(np.array(texts, object), probabilities, counts.cumsum() - counts, counts)

    @staticmethod
    def of(lists: Sequence[Sequence[Alternative]]) -> "Rankings":
        return Rankings.in_order(
            [text for some in lists for text, _ in some],
            np.array([probability for some in lists for _, probability in some], float),
            np.array([len(some) for some in lists], np.intp),
        )

    @staticmethod
    def gathered(words: int, parts: Sequence[tuple[Array, "Rankings"]]) -> "Rankings":
        """Each part ranks the words at some places, and overrules the parts before it."""
        firsts, counts, options = np.zeros(words, np.intp), np.zeros(words, np.intp), 0
        for places, part in parts:
            firsts[places], counts[places] = part.firsts + options, part.counts
            options += len(part.texts)
        texts = np.concatenate([np.zeros(0, object), *(part.texts for _, part in parts)])
        probabilities = np.concatenate([np.zeros(0), *(part.probabilities for _, part in parts)])
        return Rankings(texts, probabilities, firsts, counts)

    def replaced(self, places: Array, others: "Rankings") -> "Rankings":
        words = len(self.counts)
        return Rankings.gathered(words, [(np.arange(words), self), (places, others)])

    def taken(self, places: Array) -> "Rankings":
        return self._replace(firsts=self.firsts.take(places), counts=self.counts.take(places))

    def at_most(self, limit: int) -> "Rankings":
        return self._replace(counts=np.minimum(self.counts, limit))

    def leaders(self) -> Array:
        """Each word's best spelling."""
        return self.texts.take(self.firsts)

    def led_by(self, chosen: Sequence[str]) -> "Rankings":
        """Where a personal word or a protected span has overruled the model, that is certain."""
        places = (self.leaders() != np.array(chosen, object)).nonzero()[0]
        if not len(places):
            return self
        overruled = [
            [
                Alternative(chosen[place], 1.0),
                *(Alternative(text, 0.0) for text, _ in some if text != chosen[place]),
            ]
            for place, some in zip(places.tolist(), self.taken(places).lists(), strict=True)
        ]
        return self.replaced(places, Rankings.of(overruled))

    def lists(self) -> list[list[Alternative]]:
        rows = ranges(self.firsts, self.counts)[0]
        pairs = zip(self.texts[rows].tolist(), self.probabilities[rows].tolist(), strict=True)
        # Three times as quick as calling Alternative for each.
        options = list(map(tuple.__new__, repeat(Alternative), pairs))
        return [options[low:high] for low, high in pairwise([0, *self.counts.cumsum().tolist()])]
