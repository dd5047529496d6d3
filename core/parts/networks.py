"""Small feed-forward networks in whole numbers, for the full engine and the name recogniser.

Weights and activations are integers held in float32, whose sums are exact in any order. So BLAS
does the work, yet a word gets the same answer alone, in a batch and on any processor.
"""

from collections.abc import Mapping

import numpy as np

from core.basics.arrays import Array

ONE = 64  # The integer that stands for an activation of 1.
# So many examples, and so many bytes, stay in the processor's cache from one step to the next.
AT_ONCE, _CACHED_BYTES = 1024, 1 << 19


class WholeLayer:
    """One linear layer. Only its scale and bias are fractions, and they come after the sums.

    >>> layer = WholeLayer(np.array([[3], [-1]], np.int8), np.array([[0.5], [10.0]]))
    >>> layer(np.array([[64, 32]], np.float32)).tolist()  # (3 × 64 - 32) × 0.5 + 10
    [[90.0]]
    """

    def __init__(self, weights: Array, scale_and_bias: Array) -> None:
        self._weights = weights.astype(np.float32)  # [input, output]
        self._scale, self._bias = scale_and_bias  # each float32 [output]

    def __call__(self, inputs: Array) -> Array:
        # On Apple's M4, older NumPy reports errors that did not happen. None can happen here.
        with np.errstate(all="ignore"):
            outputs = inputs @ self._weights
        outputs *= self._scale
        outputs += self._bias
        return outputs

    def activated(self, inputs: Array, limit: float = np.inf) -> Array:
        """The outputs, rounded and kept between 0 and the limit."""
        outputs = self(inputs)
        np.rint(outputs, out=outputs)
        return outputs.clip(0, limit, out=outputs)  # Three times as quick as maximum.


class Perceptron:
    """Layers in a row, from float32 [example, input] to whole scores, [example, output]."""

    def __init__(self, arrays: Mapping[str, Array], prefix: str = "") -> None:
        *self._hidden, self._last = (
            WholeLayer(arrays[f"{prefix}weights{depth}"], arrays[f"{prefix}scale_and_bias{depth}"])
            for depth in range(sum(name.startswith(f"{prefix}weights") for name in arrays))
        )

    def __call__(self, activations: Array) -> Array:
        if len(activations) > AT_ONCE:
            batches = np.split(activations, range(AT_ONCE, len(activations), AT_ONCE))
            return np.concatenate([self(batch) for batch in batches])
        activations = activations.astype(np.float32, copy=False)
        for layer in self._hidden:
            activations = layer.activated(activations)
        return np.rint(self._last(activations))


def summed_rows(table: Array, rows: Array) -> Array:
    """Embeds examples: int8 [row, width] and [feature, example] give int16 [example, width].

    >>> summed_rows(np.array([[1, 2], [10, 20]], np.int8), np.array([[0, 1], [1, 1]])).tolist()
    [[11, 22], [20, 40]]
    """
    sums = np.empty((rows.shape[1], table.shape[1]), np.int16)
    step = _CACHED_BYTES // (len(rows) * table.shape[1])
    for start in range(0, len(sums), step):
        found = table.take(rows[:, start : start + step], axis=0, mode="wrap")
        np.add.reduce(found, axis=0, dtype=np.int16, out=sums[start : start + step])
    return sums
