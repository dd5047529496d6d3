"""Boosted trees over the paper's features, walked by the core's tree evaluator."""

from collections.abc import Mapping

import numpy as np

from core.basics.arrays import Array
from core.entities.features import RADIUS, SHAPE, TRAITS, Described
from core.entities.network import NetworkOutputs
from core.trees.forest import Forest

# A sample is a row of bytes: each place's traits, then these.
TAGGED_RADIUS = RADIUS - 1
PART_OF_SPEECH = (2 * RADIUS + 1) * TRAITS
CASE = PART_OF_SPEECH + 2 * TAGGED_RADIUS + 1
SENTENCE_START = CASE + 2 * TAGGED_RADIUS + 1
QUOTES = SENTENCE_START + 1  # how many sides have a quotation mark in sight

_IS_QUOTE = np.zeros(256, np.uint8)
_IS_QUOTE[list('"„“”«»'.encode("cp1252"))] = 1
_ENDS_SENTENCE = np.zeros(256, np.uint8)
_ENDS_SENTENCE[list("\0.!?…".encode("cp1252"))] = 1


def samples_of(described: Described, reading: NetworkOutputs) -> Array:
    """uint8 [centre, byte].

    >>> from core.entities import Recogniser, features, atoms
    >>> model = Recogniser.load()
    >>> quoted = atoms.Atoms("Az „Egri csillagok” jó", model.fold)
    >>> egri = features.describe(quoted, np.array([2]), model.lexicon)
    >>> samples_of(egri, model.network.read(egri))[0, [SENTENCE_START, QUOTES]].tolist()
    [0, 2]
    """
    traits = described.traits.take(described.windows, axis=0)
    shapes = traits[:, :, SHAPE]
    quotes = _IS_QUOTE.take(shapes)
    samples = np.empty((len(traits), QUOTES + 1), np.uint8)
    samples[:, :PART_OF_SPEECH] = traits.reshape(len(traits), -1)
    samples[:, PART_OF_SPEECH:CASE] = reading.parts_of_speech
    samples[:, CASE:SENTENCE_START] = reading.cases
    samples[:, SENTENCE_START] = _ENDS_SENTENCE.take(shapes[:, RADIUS - 1])
    samples[:, QUOTES] = quotes[:, :RADIUS].max(axis=1) + quotes[:, RADIUS + 1 :].max(axis=1)
    return samples


class BoostedTrees:
    """Each leaf holds a whole-number score for every label."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._forest = Forest.from_arrays(arrays)
        self._leaf_scores = arrays["leaf_scores"]

    def scores(self, samples: Array) -> Array:
        count, width = samples.shape
        trees, rows = np.divmod(np.arange(len(self._forest.roots) * count), count)
        leaves = self._forest.leaves(samples.ravel(), rows * width, trees).reshape(-1, count)
        return self._leaf_scores.take(leaves, axis=0).sum(axis=0, dtype=np.int16)
