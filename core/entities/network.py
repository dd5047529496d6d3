"""A small network that reads a window of atoms, and tags part of speech and case on the way."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.entities.features import TRAITS, Described
from core.parts.networks import WholeLayer, summed_rows

TRAIT_ROWS = TRAITS * 256  # The embedding table's first rows; hashed spellings share the rest.
PARTS_OF_SPEECH = 16  # The tagger's first outputs; the rest are cases.
SPAN = 3  # Atoms that the first layer reads at a time.
EMBEDDING_LIMIT, EMBEDDING_STEPS = 4, 64
ACTIVATION_LIMIT, ACTIVATION_STEPS = 6, 21
SCORE_STEPS = 64  # Scores are log probabilities, in units of one over this.
_LAYERS = ("local", "tagger", "hidden", "output")

_TRAIT_STARTS = 256 * np.arange(TRAITS)


class NetworkOutputs(NamedTuple):
    scores: Array  # int32 [window, label]
    parts_of_speech: Array  # int64 [window, place], without the outermost places
    cases: Array  # int64 [window, place], likewise


def embedding_rows(described: Described, table_size: int) -> Array:
    """The rows of the table whose sum stands for each described atom."""
    hashed = TRAIT_ROWS + described.spellings % (table_size - TRAIT_ROWS)
    return np.concatenate([described.traits + _TRAIT_STARTS, hashed], axis=1)


class NameNetwork:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._embeddings = arrays["embeddings"]
        self._local, self._tagger, self._hidden, self._output = (
            WholeLayer(arrays[f"{name}_weights"], arrays[f"{name}_offsets"]) for name in _LAYERS
        )

    def read(self, described: Described) -> NetworkOutputs:
        """
        >>> from core.entities import Recogniser, features, labels, atoms
        >>> model = Recogniser.load()
        >>> text = atoms.Atoms("Tegnap Debrecenben jártam", model.fold)
        >>> outputs = model.network.read(features.describe(text, np.array([1]), model.lexicon))
        >>> labels.KINDS[labels.LABEL_KINDS[outputs.scores.argmax()]]
        'LOC'
        """
        rows = embedding_rows(described, len(self._embeddings))
        vectors = summed_rows(self._embeddings, rows.T)
        limit = EMBEDDING_LIMIT * EMBEDDING_STEPS
        vectors = vectors.clip(-limit, limit).astype(np.float32)
        count, width = described.windows.shape
        places = width - SPAN + 1
        spans = described.windows[:, np.arange(places)[:, None] + np.arange(SPAN)]
        most = ACTIVATION_LIMIT * ACTIVATION_STEPS
        local = self._local.activated(vectors.take(spans, axis=0).reshape(count * places, -1), most)
        tags = self._tagger(local).reshape(count, places, -1)
        hidden = self._hidden.activated(local.reshape(count, -1), most)
        return NetworkOutputs(
            np.rint(self._output(hidden)).astype(np.int32),
            tags[:, :, :PARTS_OF_SPEECH].argmax(axis=2),
            tags[:, :, PARTS_OF_SPEECH:].argmax(axis=2),
        )
