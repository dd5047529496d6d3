"""Builds the larger reader from its adapters and the pretrained weights, with NumPy alone.

The adapters' part holds the whole graph, which points into arrays that are made here: the word
table, and each matrix with its adapter added in and rounded.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load

from core.basics.arrays import Array
from core.parts.store import ModelPart, save_part

WORD_TABLE = "roberta.embeddings.word_embeddings.weight"
# Without VNNI, an x86 processor adds two products in 16 bits, and those of 8-bit codes overflow.
LARGEST_CODE = 63


class SplitMatrix(NamedTuple):
    """A matrix in whole numbers, but for the rows of its loud inputs.

    Those are far larger than the rest, and would leave them no precision. The fields are stored
    end to end, in this order.
    """

    codes: Array  # int8 [input, output]
    scales: Array  # float32 [output]
    loud_rows: Array  # float32 [loud input, output]
    quiet: Array  # float32 [input]: 0 for a loud one, else 1


def split_matrix(weights: Array, loud: Array) -> SplitMatrix:
    """`weights` is [output, input].

    >>> split = split_matrix(np.array([[0.63, 9, -0.2]], np.float32), loud=np.array([1]))
    >>> split.codes.tolist(), split.loud_rows.tolist(), split.quiet.tolist()
    ([[63], [0], [-20]], [[9.0]], [1.0, 0.0, 1.0])
    """
    quiet = np.ones(weights.shape[1], np.float32)
    quiet[loud] = 0
    codes, scales = rounded_rows(weights * quiet, LARGEST_CODE)
    return SplitMatrix(codes.T, scales, weights[:, loud].T, quiet)


def rounded_rows(values: Array, largest_code: int = 127) -> tuple[Array, Array]:
    """int8 codes, and a scale for each row."""
    scales = np.maximum(np.abs(values).max(axis=1), 1e-9) / largest_code
    return np.rint(values / scales[:, None]).astype(np.int8), scales


def build_reader(
    adapters: ModelPart, pretrained: Path, folder: Path, advance: Callable[[], None] = lambda: None
) -> None:
    """`pretrained` is a safetensors file. `advance` is called after each matrix."""
    arrays = dict(adapters.arrays)
    learnt = load(arrays.pop("learnt").tobytes())
    with safe_open(pretrained, "numpy") as source:
        table = source.get_slice(WORD_TABLE)
        words = np.concatenate([table[row : row + 1] for row in learnt["rows"].tolist()])
        arrays["words"] = rounded_rows(words)[0].ravel()
        for name, tensors in adapters.settings["matrices"].items():
            if tensors == [WORD_TABLE]:  # The output layer is the table's first rows.
                weights = words[: adapters.settings["common_rows"]]
            else:
                weights = np.concatenate([source.get_tensor(tensor) for tensor in tensors])
            if f"{name}.up" in learnt:
                up, down = (
                    learnt[f"{name}.{half}"] * learnt[f"{name}.{half}.scales"][:, None]
                    for half in ("up", "down")
                )
                weights = weights + up.T @ down
            fields = split_matrix(weights, learnt[f"{name}.loud"])
            arrays[name] = np.concatenate([field.ravel().view(np.uint8) for field in fields])
            advance()
    save_part(folder, adapters.settings, arrays)
