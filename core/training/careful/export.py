"""Turns the fine-tuned encoder into a model part: an ONNX graph with whole-number weights."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx.helper import make_graph, make_node, make_opsetid
from onnx.numpy_helper import from_array

from core.basics.arrays import Array
from core.careful.encoder import INPUTS, VERSION
from core.careful.larger.building import SplitMatrix
from core.careful.passage import lay_out
from core.careful.vocabulary import Vocabulary
from core.parts.store import save_part
from core.training.careful.lessons import Lesson
from core.training.careful.model import EncoderModel
from core.training.careful.rounding import loud_inputs, round_matrices

_LARGEST_FILE = 32 << 20
_SMALLEST_MAPPED, _ALIGNMENT = 1 << 10, 64
_NPY_HEADER = 128  # bytes before a one-dimensional array's data
_LOUD_INPUTS = 16
_RUNTIMES_OWN = "com.microsoft"


def export(
    model: EncoderModel, vocabulary: Vocabulary, sample: Sequence[Sequence[Lesson]]
) -> dict[str, Array]:
    """The part's arrays. `model` must be in full precision, and its adapters are merged into it."""
    for linear in model.linears().values():
        linear.merge_adapter()
    loud = loud_inputs(model, sample, _LOUD_INPUTS)
    return stored(traced(model, round_matrices(model, sample, loud), loud), vocabulary)


def stored(graph: onnx.ModelProto, vocabulary: Vocabulary) -> dict[str, Array]:
    arrays = _move_weights_out(graph)
    for name, data in (("graph", graph.SerializeToString()), ("vocabulary", vocabulary.model)):
        arrays[name] = np.frombuffer(data, np.uint8)
    return arrays


def _product_name(module: str) -> str:
    """The graph's node for a module's own matrix.

    >>> _product_name("layers.3.widen"), _product_name("guess")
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
    save_part(folder, {"vote_weights": vote_weights}, arrays, VERSION)


def traced(
    model: EncoderModel, matrices: dict[str, SplitMatrix], loud: dict[str, Array]
) -> onnx.ModelProto:
    """The model's graph, with these matrices in place of its own."""
    sample = lay_out([[[4, 5]], [[6], [7, 8]]])
    inputs = [torch.from_numpy(values) for values in sample[: len(INPUTS)]]
    inputs[:3] = [values[None] for values in inputs[:3]]
    axes = [{1: "slot"}, {1: "slot"}, {1: "slot", 2: "slot"}, *[{0: "subword"}] * 2, {0: "name"}]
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
    graph = onnx.load_from_string(file.getvalue())
    _split_products(graph, matrices, loud)
    return graph


def _split_products(
    model: onnx.ModelProto, matrices: dict[str, SplitMatrix], loud: dict[str, Array]
) -> None:
    graph = model.graph
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    added = {"last_axis": np.array([-1]), "least_size": np.array(1e-9, np.float32)}
    products = {_product_name(name): name for name in matrices}
    nodes = []
    for node in graph.node:
        if (name := products.get(node.name)) is None:
            nodes.append(node)
            continue
        del tensors[node.input[1]]
        fields = matrices[name]._asdict() | {"loud": loud[name]}
        added |= {f"{name}.{field}": values for field, values in fields.items()}
        nodes += _split_product(name, node.input[0], node.output[0])
    kept = [*tensors.values(), *(from_array(values, name) for name, values in added.items())]
    graph.CopyFrom(make_graph(nodes, graph.name, graph.input, graph.output, kept))
    model.opset_import.append(make_opsetid(_RUNTIMES_OWN, 1))


def _split_product(name: str, inputs: str, outputs: str) -> list[onnx.NodeProto]:
    """As `WholeNumberMatrix.times`, with the loud inputs chosen beforehand."""
    steps = [  # Each result, its operation and its operands. A dot stands for the matrix's name.
        (".rest", "Mul", inputs, ".quiet"),
        (".magnitudes", "Abs", ".rest"),
        (".largest", "ReduceMax", ".magnitudes", "last_axis"),
        (".sizes", "Max", ".largest", "least_size"),
        (".levelled", "Div", ".rest", ".sizes"),
        (".whole", "DynamicQuantizeMatMul", ".levelled", ".codes", ".scales"),
        (".of_rest", "Mul", ".whole", ".sizes"),
        (".loud_inputs", "Gather", inputs, ".loud"),
        (".of_loud", "MatMul", ".loud_inputs", ".loud_rows"),
        (outputs, "Add", ".of_rest", ".of_loud"),
    ]
    options: dict[str, dict[str, Any]] = {
        "DynamicQuantizeMatMul": {"domain": _RUNTIMES_OWN},
        "Gather": {"axis": -1},
    }
    nodes = []
    for step in steps:
        result, operation, *operands = (name * word.startswith(".") + word for word in step)
        nodes.append(make_node(operation, operands, [result], **options.get(operation, {})))
    return nodes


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
