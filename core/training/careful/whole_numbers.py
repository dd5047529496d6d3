"""Multiplies by a frozen matrix in 8-bit integers: twice as quick where there is no bfloat16.

A few loud inputs of each layer are far larger than the rest, and would leave them no precision.
Those are multiplied apart, in floating point.
"""

import warnings
from typing import Any

import torch
from torch import Tensor

LOUD_INPUTS = 32


class WholeNumberMatrix:
    def __init__(self, weight: Tensor) -> None:
        """`weight` is [output, input]."""
        self._by_input = weight.T.contiguous()
        scales = weight.abs().amax(dim=1).clamp(min=1e-9) / 127
        zeros = torch.zeros(len(weight), dtype=torch.long)
        with warnings.catch_warnings(action="ignore"):  # that these tensors are to move elsewhere
            rounded = torch.quantize_per_channel(weight.contiguous(), scales, zeros, 0, torch.qint8)
        if "onednn" in torch.backends.quantized.supported_engines:
            torch.backends.quantized.engine = "onednn"  # the quickest
        self._packed = torch.ops.quantized.linear_prepack(rounded, None)

    def times(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        loud = rows.abs().amax(dim=0).topk(LOUD_INPUTS).indices
        rest = rows.index_fill(1, loud, 0)
        sizes = rest.abs().amax(dim=1, keepdim=True).clamp(min=1e-20)
        outputs = torch.ops.quantized.linear_dynamic(rest.div_(sizes), self._packed, True)
        outputs.mul_(sizes).addmm_(rows[:, loud], self._by_input[loud])
        return outputs.view(*inputs.shape[:-1], -1)


class WholeNumberProduct(torch.autograd.Function):
    """The gradient goes back through the transposed matrix, in whole numbers too."""

    @staticmethod
    def forward(
        context: Any, inputs: Tensor, matrix: WholeNumberMatrix, back: WholeNumberMatrix | None
    ) -> Tensor:
        context.back = back
        return matrix.times(inputs)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return context.back.times(gradient), None, None
