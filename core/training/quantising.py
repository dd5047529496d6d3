"""Rounds trained weights to the whole numbers of `core.parts.networks`."""

import numpy as np
from torch import Tensor, nn

from core.basics.arrays import Array
from core.parts.networks import ONE

_LARGEST = 127


def whole_table(table: Tensor, one: int = ONE) -> Array:
    """int8 [row, width]; `one` is the integer that stands for 1."""
    return np.rint(table.detach().numpy() * one).clip(-_LARGEST, _LARGEST).astype(np.int8)


def whole_layer(layer: nn.Linear, one_in: int = ONE, one_out: int = ONE) -> tuple[Array, Array]:
    """The arguments of a WholeLayer: its weights, and its scale and bias."""
    weights = layer.weight.detach().numpy().T
    scale = np.maximum(np.abs(weights).max(axis=0), 1e-6) / _LARGEST
    scale_and_bias = [scale * one_out / one_in, layer.bias.detach().numpy() * one_out]
    return np.rint(weights / scale).astype(np.int8), np.array(scale_and_bias, np.float32)
