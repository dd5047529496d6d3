"""Turns the larger reader into a part that holds what it learnt, but no pretrained matrix.

`core/careful/larger/building.py` makes the missing arrays on the user's machine.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import onnx
import torch
from onnx.helper import make_node, make_opsetid
from onnx.numpy_helper import from_array
from safetensors.numpy import save
from torch import Tensor, nn

from core.basics.arrays import Array
from core.careful.larger.building import WORD_TABLE, SplitMatrix, rounded_rows, split_matrix
from core.careful.larger.fetching import Source
from core.careful.vocabulary import Vocabulary
from core.parts.store import ModelPart
from core.training.careful.export import point_into_file, product_name, stored, traced
from core.training.careful.lessons import Lesson
from core.training.careful.model import AdaptedLinear, EncoderModel
from core.training.careful.tuning import read_batch
from core.training.careful.whole_numbers import LOUD_INPUTS

_RUNTIMES_OWN = "com.microsoft"


def export_adapters(
    model: EncoderModel,
    vocabulary: Vocabulary,
    source: Source,
    rows: Sequence[int],
    sample: Iterable[Sequence[Lesson]],
) -> ModelPart:
    """`model` must be in full precision, and loses its adapters. `rows` are the word table's."""
    linears = {
        n: module for n, module in model.named_modules() if isinstance(module, AdaptedLinear)
    }
    loud = _loud_inputs(model, linears, sample)
    learnt = {"rows": np.array(rows, np.int32)}
    for name, linear in linears.items():
        learnt[f"{name}.loud"] = loud[name]
        for half, values in (("up", linear.up.T), ("down", linear.down)) if linear.adapted else ():
            codes, scales = rounded_rows(values.detach().contiguous().numpy())
            learnt |= {f"{name}.{half}": codes, f"{name}.{half}.scales": scales}
        linear.adapted = False

    graph = traced(model)
    missing_bytes = _leave_out_matrices(graph, linears, loud)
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


@torch.no_grad()
def _loud_inputs(
    model: EncoderModel, linears: dict[str, AdaptedLinear], sample: Iterable[Sequence[Lesson]]
) -> dict[str, Array]:
    loudness: dict[nn.Module, Tensor] = defaultdict(lambda: torch.zeros(()))

    def watch(module: nn.Module, arguments: tuple[Tensor]) -> None:
        # A high power, since an input that is huge at a few slots spoils those.
        loudness[module] = loudness[module] + arguments[0].flatten(0, -2).pow(4).sum(dim=0)

    hooks = [linear.register_forward_pre_hook(watch) for linear in linears.values()]
    for batch in sample:
        read_batch(model, batch)
    for hook in hooks:
        hook.remove()
    return {name: loudness[m].topk(LOUD_INPUTS).indices.numpy() for name, m in linears.items()}


def _leave_out_matrices(
    model: onnx.ModelProto, linears: dict[str, AdaptedLinear], loud: dict[str, Array]
) -> int:
    """Point the word table and each product into the arrays to be built. Gives their bytes."""
    graph = model.graph
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    missing_bytes = point_into_file(tensors["words"], "words", 0)
    tensors["last_axis"] = from_array(np.array([-1]), "last_axis")
    tensors["least_size"] = from_array(np.array(1e-9, np.float32), "least_size")
    products = {product_name(name): name for name in linears}
    nodes = []
    for node in graph.node:
        if (name := products.get(node.name)) is None:
            nodes.append(node)
            continue
        del tensors[node.input[1]]
        tensors[f"{name}.loud"] = from_array(loud[name], f"{name}.loud")
        fields, offset = split_matrix(linears[name].weight.numpy(), loud[name]), 0
        for field, values in zip(SplitMatrix._fields, fields, strict=True):
            tensors[f"{name}.{field}"] = tensor = from_array(values, f"{name}.{field}")
            offset += point_into_file(tensor, name, offset)
        missing_bytes += offset
        nodes += _split_product(name, node.input[0], node.output[0])
    graph.CopyFrom(
        onnx.helper.make_graph(nodes, graph.name, graph.input, graph.output, [*tensors.values()])
    )
    model.opset_import.append(make_opsetid(_RUNTIMES_OWN, 1))
    return missing_bytes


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
