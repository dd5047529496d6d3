"""Rounds the layers' weights to 4 bits so that their outputs change least.

Plain rounding moves a score by nearly half of its usual size, as a few inputs of each layer are far
larger than the rest. So inputs are rounded one at a time, the largest first, and the weights still
to come make up for each error. The method is known as GPTQ. It comes before the fine-tuning, so the
adapters learn beside the very weights that are shipped, and make up for the rest.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from core.basics.arrays import Array
from core.training.careful.lessons import Lesson
from core.training.careful.model import AdaptedLinear, EncoderModel
from core.training.careful.tuning import read_batch

BLOCK = 64  # Inputs whose weights share a scale.
_HIGHEST = 15
_DAMPING, _INPUTS_AT_ONCE = 0.003, 64


class RoundedMatrix(NamedTuple):
    """As ONNX Runtime's MatMulNBits takes it. A weight is (code - zero) × scale."""

    codes: Array  # uint8 [output, block, input // 2]: two to a byte, the first one low
    scales: Array  # float32 [output, block]
    zeros: Array  # uint8 [output, block // 2]: packed in the same way

    def weights(self) -> Tensor:
        codes, zeros = (
            np.stack([packed & _HIGHEST, packed >> 4], axis=-1).reshape(*packed.shape[:-1], -1)
            for packed in (self.codes, self.zeros)
        )
        steps = codes - zeros[:, : codes.shape[1], None].astype(np.float32)
        return torch.from_numpy(steps * self.scales[..., None]).flatten(1)


@torch.no_grad()
def round_layers(
    model: EncoderModel, sample: Iterable[Sequence[Lesson]]
) -> dict[str, RoundedMatrix]:
    """Round the layers' matrices in place, and give each under its module's name."""
    linears = {
        name: module
        for name, module in model.layers.named_modules(prefix="layers")
        if isinstance(module, AdaptedLinear)
    }
    products: dict[nn.Module, Tensor] = defaultdict(lambda: torch.zeros(()))

    def watch(module: nn.Module, arguments: tuple[Tensor]) -> None:
        inputs = arguments[0].flatten(0, -2)
        products[module] = products[module] + inputs.T @ inputs

    hooks = [module.register_forward_pre_hook(watch) for module in linears.values()]
    torch.set_float32_matmul_precision("medium")
    for batch in sample:
        read_batch(model, batch)
    torch.set_float32_matmul_precision("highest")
    for hook in hooks:
        hook.remove()
    rounded = {}
    for name, module in linears.items():
        rounded[name] = round_matrix(module.weight, products.pop(module))
        module.weight = rounded[name].weights()
    return rounded


def round_matrix(weights: Tensor, products: Tensor) -> RoundedMatrix:
    """`weights` is [output, input]; `products` is [input, input], summed over a sample."""
    blocks = weights.unflatten(1, (-1, BLOCK))  # type: ignore[no-untyped-call]
    low, high = blocks.amin(dim=2).clamp(max=0), blocks.amax(dim=2).clamp(min=0)
    scales = ((high - low) / _HIGHEST).clamp(min=1e-9)
    zeros = (-low / scales).round()

    order = products.diagonal().argsort(descending=True)
    products = products[order][:, order].double()
    products.diagonal().add_(_DAMPING * products.diagonal().mean())
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(products))
    # Row i says how the later inputs' weights make up for an error in those of input i.
    shares = torch.linalg.cholesky(inverse, upper=True).float()
    shares = shares / shares.diagonal()[:, None]

    # From here on, everything is [input, output], in that order of the inputs.
    left, scale, zero = weights.T[order], scales.T[order // BLOCK], zeros.T[order // BLOCK]
    codes, errors = torch.empty_like(left), torch.empty_like(left)
    for first in range(0, len(left), _INPUTS_AT_ONCE):
        end = first + _INPUTS_AT_ONCE
        for at in range(first, end):
            wanted = left[at] - shares[first:at, at] @ errors[first:at]
            codes[at] = ((wanted / scale[at]).round() + zero[at]).clamp(0, _HIGHEST)
            errors[at] = wanted - (codes[at] - zero[at]) * scale[at]
        left[end:] -= shares[first:end, end:].T @ errors[first:end]
    codes = codes[order.argsort()].T.reshape(blocks.shape)
    return RoundedMatrix(_two_to_a_byte(codes), scales.numpy(), _two_to_a_byte(zeros))


def _two_to_a_byte(codes: Tensor) -> Array:
    codes = functional.pad(codes, (0, codes.shape[-1] % 2)).to(torch.uint8)
    return (codes[..., 0::2] | codes[..., 1::2] << 4).numpy()
