"""Turns the larger reader into a part that holds what it learnt, but no pretrained matrix.

`core/careful/larger/building.py` makes the missing arrays on the user's machine.
"""

import zlib
from collections.abc import Iterable, Sequence

import numpy as np
import onnx
from safetensors.numpy import save

from core.careful.larger.building import WORD_TABLE, SplitMatrix, rounded_rows, split_matrix
from core.careful.larger.fetching import Source
from core.careful.vocabulary import Vocabulary
from core.parts.store import ModelPart
from core.training.careful.export import point_into_file, stored, traced
from core.training.careful.model import EncoderModel
from core.training.careful.rounding import Sample, loud_inputs
from core.training.careful.whole_numbers import LOUD_INPUTS


def export_adapters(
    model: EncoderModel,
    vocabulary: Vocabulary,
    source: Source,
    rows: Sequence[int],
    sample: Sample,
) -> ModelPart:
    """`model` must be in full precision, and loses its adapters. `rows` are the word table's."""
    linears, loud = model.linears(), loud_inputs(model, sample, LOUD_INPUTS)
    learnt = {"rows": np.array(rows, np.int32)}
    for name, linear in linears.items():
        learnt[f"{name}.loud"] = loud[name]
        for half, values in (("up", linear.up.T), ("down", linear.down)) if linear.adapted else ():
            codes, scales = rounded_rows(values.detach().contiguous().numpy())
            learnt |= {f"{name}.{half}": codes, f"{name}.{half}.scales": scales}
        linear.adapted = False

    matrices = {name: split_matrix(linears[name].weight.numpy(), loud[name]) for name in linears}
    graph = traced(model, matrices, loud)
    missing_bytes = _leave_out_matrices(graph, linears)
    packed = save(learnt)
    arrays = stored(graph, vocabulary) | {"learnt": np.frombuffer(packed, np.uint8)}
    settings = {
        "source": source._asdict(),
        "built_size": missing_bytes + sum(array.nbytes for array in arrays.values()),
        "learnt": zlib.crc32(packed),  # Tells a reader built from other adapters.
        "common_rows": len(model.common.bias),
        "matrices": {name: linear.sources for name, linear in linears.items()}
        | {"common": [WORD_TABLE]},
    }
    return ModelPart(settings, arrays)


def _leave_out_matrices(graph: onnx.ModelProto, names: Iterable[str]) -> int:
    """Point the word table and each matrix into the arrays to be built. Gives their bytes."""
    tensors = {tensor.name: tensor for tensor in graph.graph.initializer}
    missing_bytes = point_into_file(tensors["words"], "words", 0)
    for name in names:
        offset = 0
        for field in SplitMatrix._fields:
            offset += point_into_file(tensors[f"{name}.{field}"], name, offset)
        missing_bytes += offset
    return missing_bytes
