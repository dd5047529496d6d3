"""Turns the fine-tuned encoder into a model part: an ONNX graph with 4-bit weights."""

import io
import logging
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch

from core.basics.arrays import Array
from core.careful.encoder import INPUTS
from core.careful.passage import lay_out
from core.careful.vocabulary import Vocabulary
from core.parts.store import save_part
from core.training.careful.model import EncoderModel
from core.training.careful.rounding import BLOCK, RoundedMatrix

_LARGEST_FILE = 32 << 20
_SMALLEST_MAPPED, _ALIGNMENT = 1 << 10, 64
_NPY_HEADER = 128  # bytes before a one-dimensional array's data


def export(
    model: EncoderModel, vocabulary: Vocabulary, rounded: dict[str, RoundedMatrix]
) -> dict[str, Array]:
    """The part's arrays. `model` must be in full precision."""
    return stored(_quantised(traced(model), rounded), vocabulary)


def stored(graph: onnx.ModelProto, vocabulary: Vocabulary) -> dict[str, Array]:
    arrays = _move_weights_out(graph)
    for name, data in (("graph", graph.SerializeToString()), ("vocabulary", vocabulary.model)):
        arrays[name] = np.frombuffer(data, np.uint8)
    return arrays


def product_name(module: str) -> str:
    """The graph's node for a module's own matrix.

    >>> product_name("layers.3.widen"), product_name("guess")
    ('/layers.3/widen/MatMul', '/guess/MatMul')
    """
    return f"/{'/'.join(module.rsplit('.', 1))}/MatMul"


def point_into_file(tensor: onnx.TensorProto, array: str, offset: int) -> int:
    """Drop a tensor's data, which is at this offset of one of the part's arrays. Gives its size."""
    size = len(tensor.raw_data)
    onnx.external_data_helper.set_external_data(tensor, f"{array}.npy", _NPY_HEADER + offset, size)
    tensor.ClearField("raw_data")
    return size


def save_encoder(folder: Path, arrays: dict[str, Array], vote_weights: Any) -> None:
    save_part(folder, {"vote_weights": vote_weights}, arrays)


def traced(model: EncoderModel) -> onnx.ModelProto:
    sample = lay_out([[[4, 5]], [[6], [7, 8]]])
    inputs = [torch.from_numpy(values) for values in sample[: len(INPUTS)]]
    inputs[:3] = [values[None] for values in inputs[:3]]
    axes = [{1: "slot"}, {1: "slot"}, {1: "slot", 2: "slot"}, {0: "subword"}, {0: "subword"}]
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # that the number of passages is fixed, at one
        torch.onnx.export(
            model.eval(),
            tuple(inputs),
            file,  # type: ignore[arg-type]
            input_names=list(INPUTS),
            dynamic_axes=dict(zip(INPUTS, axes, strict=True)),
            opset_version=20,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())


def _quantised(graph: onnx.ModelProto, rounded: dict[str, RoundedMatrix]) -> onnx.ModelProto:
    """The layers' own matrices get their 4-bit weights; adapters and output layers get 8 bits."""
    # Imported after core.careful, which switches the runtime's telemetry off.
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    logging.getLogger(MatMulNBitsQuantizer.__module__).setLevel(logging.WARNING)
    matrices = {product_name(name): some for name, some in rounded.items()}
    names = {node.name for node in graph.graph.node}
    others = {name for name in names if name.startswith(("/layers", "/guess", "/common"))}
    for bits, block, chosen in ((4, BLOCK, set(matrices)), (8, 32, others - set(matrices))):
        # Level 4 computes in 8-bit integers, block by block.
        quantiser = MatMulNBitsQuantizer(
            graph, bits=bits, block_size=block, accuracy_level=4, nodes_to_exclude=names - chosen
        )
        quantiser.process()
        graph = quantiser.model.model
    tensors = {tensor.name: tensor for tensor in graph.graph.initializer}
    nodes = {node.name: node for node in graph.graph.node}
    for name, matrix in matrices.items():
        for tensor, values in zip(nodes[f"{name}_Q4"].input[1:], matrix, strict=True):
            tensors[tensor].raw_data = values.tobytes()
    return graph


def _move_weights_out(graph: onnx.ModelProto) -> dict[str, Array]:
    """Gather the weights in a few arrays, and point the graph into those arrays' files."""
    files = [bytearray()]
    for tensor in graph.graph.initializer:
        data = tensor.raw_data
        if len(data) < _SMALLEST_MAPPED:
            continue
        if len(files[-1]) + len(data) > _LARGEST_FILE:
            files.append(bytearray())
        point_into_file(tensor, f"weights{len(files) - 1}", len(files[-1]))
        files[-1] += data + bytes(-len(data) % _ALIGNMENT)
    return {f"weights{n}": np.frombuffer(data, np.uint8) for n, data in enumerate(files)}
