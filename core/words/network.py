"""Small feed-forward networks in whole numbers.

Weights and activations are integers held in float32, whose sums are exact in any order. So BLAS
does the work, yet a word gets the same answer alone, in a batch and on any processor.
"""

from collections.abc import Mapping

import numpy as np

from core.model_store import Array

ONE = 64  # The integer that stands for an activation of 1.


class Network:
    def __init__(self, arrays: Mapping[str, Array], prefix: str = "") -> None:
        self._layers = [
            (
                arrays[f"{prefix}weights{depth}"].astype(np.float32),
                *arrays[f"{prefix}scale_and_bias{depth}"],
            )
            for depth in range(sum(name.startswith(f"{prefix}weights") for name in arrays))
        ]

    def __call__(self, activations: Array) -> Array:
        activations = activations.astype(np.float32, copy=False)
        for depth, (weights, scale, bias) in enumerate(self._layers):
            if depth:
                activations.clip(0, np.inf, out=activations)  # Three times as quick as maximum.
            activations = activations @ weights
            activations *= scale
            activations += bias
            np.rint(activations, out=activations)
        return activations


def summed_rows(table: Array, rows: Array) -> Array:
    """The sum of an int8 table's rows over the first axis of `rows`."""
    return table.take(rows, axis=0, mode="wrap").sum(axis=0, dtype=np.int16)
