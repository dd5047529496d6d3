"""A small network that reads a window of pieces, and tags part of speech and case on the way.

Weights and activations are whole numbers, small enough that 32-bit floats add them exactly. So the
matrix products are fast, and their results do not depend on the batch or on the order of the sums.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from core.entities.features import TRAITS, Described
from core.model_store import Array

TRAIT_ROWS = TRAITS * 256  # The embedding table's first rows; hashed spellings share the rest.
PARTS_OF_SPEECH = 16  # The tagger's first outputs; the rest are cases.
SPAN = 3  # Pieces that the first layer reads at a time.
EMBEDDING_LIMIT, EMBEDDING_STEPS = 4, 64
ACTIVATION_LIMIT, ACTIVATION_STEPS = 6, 21
SCORE_STEPS = 64  # Scores are log probabilities, in units of one over this.
_LAYERS = ("local", "tagger", "hidden", "output")

_TRAIT_STARTS = 256 * np.arange(TRAITS)


class Reading(NamedTuple):
    scores: Array  # per window and label
    parts_of_speech: Array  # per window and place, without the outermost places
    cases: Array


def embedding_rows(described: Described, table_size: int) -> Array:
    """The rows of the table whose sum stands for each described piece."""
    hashed = TRAIT_ROWS + described.spellings % (table_size - TRAIT_ROWS)
    return np.concatenate([described.traits + _TRAIT_STARTS, hashed], axis=1)


class Network:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._embeddings = arrays["embeddings"]
        self._layers = {
            name: (arrays[f"{name}_weights"].astype(np.float32), *arrays[f"{name}_offsets"])
            for name in _LAYERS
        }

    def read(self, described: Described) -> Reading:
        rows = embedding_rows(described, len(self._embeddings))
        vectors = self._embeddings.take(rows.T, axis=0).sum(axis=0, dtype=np.int16)
        limit = EMBEDDING_LIMIT * EMBEDDING_STEPS
        vectors = vectors.clip(-limit, limit).astype(np.float32)
        count, width = described.windows.shape
        places = width - SPAN + 1
        spans = described.windows[:, np.arange(places)[:, None] + np.arange(SPAN)]
        local = self._active("local", vectors.take(spans, axis=0).reshape(count * places, -1))
        tags = self._linear("tagger", local).reshape(count, places, -1)
        hidden = self._active("hidden", local.reshape(count, -1))
        return Reading(
            np.rint(self._linear("output", hidden)).astype(np.int32),
            tags[:, :, :PARTS_OF_SPEECH].argmax(axis=2),
            tags[:, :, PARTS_OF_SPEECH:].argmax(axis=2),
        )

    def _linear(self, layer: str, inputs: Array) -> Array:
        weights, scales, biases = self._layers[layer]
        outputs = inputs @ weights
        outputs *= scales
        outputs += biases
        return outputs

    def _active(self, layer: str, inputs: Array) -> Array:
        outputs = self._linear(layer, inputs)
        np.rint(outputs, out=outputs)
        return outputs.clip(0, ACTIVATION_LIMIT * ACTIVATION_STEPS, out=outputs)
