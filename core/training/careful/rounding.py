"""Rounds the encoder's matrices coarsely, so that they compress, and so that outputs change least.

A weight takes a byte, as the runtime multiplies those quickest. But it has only some thirty common
values, so the wheel packs it in about five bits. Plain rounding would be too rough at that step.
So inputs are rounded one at a time, the largest first, and the weights still to come make up for
each error. The method is known as GPTQ.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import torch
from torch import Tensor, nn

from core.basics.arrays import Array
from core.careful.larger.building import LARGEST_CODE, SplitMatrix
from core.training.careful.lessons import Lesson
from core.training.careful.model import AdaptedLinear, EncoderModel
from core.training.careful.tuning import read_batch

Sample = Iterable[Sequence[Lesson]]
Linears = dict[str, AdaptedLinear]

_STEP = 0.17  # of the standard deviation of an output's weights
_DAMPING, _INPUTS_AT_ONCE = 0.003, 64


def loud_inputs(model: EncoderModel, sample: Sample, count: int) -> dict[str, Array]:
    """Each matrix's largest inputs. The power is high, as one huge value spoils its whole slot."""
    loudness = _summed(model, sample, model.linears(), lambda inputs: inputs.pow(4).sum(dim=0))
    return {name: sums.topk(count).indices.numpy() for name, sums in loudness.items()}


def input_products(model: EncoderModel, sample: Sample, linears: Linears) -> dict[str, Tensor]:
    """For each of these matrices, [input, input]: how its inputs move together."""
    torch.set_float32_matmul_precision("medium")  # Several times as quick, where it is supported.
    try:
        return _summed(model, sample, linears, lambda inputs: inputs.T @ inputs)
    finally:
        torch.set_float32_matmul_precision("highest")


def round_matrices(
    model: EncoderModel, sample: Sample, loud: dict[str, Array]
) -> dict[str, SplitMatrix]:
    products = input_products(model, sample, model.linears())
    return {
        name: round_matrix(linear.weight, products.pop(name), torch.from_numpy(loud[name]))
        for name, linear in model.linears().items()
    }


def round_matrix(weights: Tensor, products: Tensor, loud: Tensor) -> SplitMatrix:
    """`weights` is [output, input]; `products` is [input, input], summed over a sample."""
    quiet = torch.ones(len(products)).index_fill(0, loud, 0)
    rest = weights * quiet
    scales = torch.maximum(_STEP * rest.std(dim=1), rest.abs().amax(dim=1) / LARGEST_CODE) + 1e-9

    # The loud inputs come last: they are not rounded, so they only make up for the others.
    order = products.diagonal().argsort(descending=True)
    order, rounded = torch.cat([order[quiet[order] > 0], loud]), len(quiet) - len(loud)
    products = products[order][:, order].double()
    products.diagonal().add_(_DAMPING * products.diagonal()[:rounded].mean())
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(products))
    # Row i says how the later inputs' weights make up for an error in those of input i.
    shares = torch.linalg.cholesky(inverse, upper=True).float()
    shares = shares / shares.diagonal()[:, None]

    # From here on, everything is [input, output], in that order of the inputs.
    left = weights.T[order]
    codes, errors = torch.zeros_like(left), torch.zeros_like(left)
    for first in range(0, rounded, _INPUTS_AT_ONCE):
        end = min(first + _INPUTS_AT_ONCE, rounded)
        for at in range(first, end):
            wanted = left[at] - shares[first:at, at] @ errors[first:at]
            codes[at] = (wanted / scales).round().clamp(-LARGEST_CODE, LARGEST_CODE)
            errors[at] = wanted - codes[at] * scales
        left[end:] -= shares[first:end, end:].T @ errors[first:end]
    loud_rows = left[rounded:].bfloat16().float()  # Half of their bytes are then zeros.
    fields = (codes[order.argsort()].to(torch.int8), scales, loud_rows, quiet)
    return SplitMatrix(*(field.numpy() for field in fields))


@torch.no_grad()
def _summed(
    model: EncoderModel, sample: Sample, linears: Linears, measure: Callable[[Tensor], Tensor]
) -> dict[str, Tensor]:
    """A measure of each matrix's inputs, which are [slot, input], summed over a sample."""
    sums: dict[nn.Module, Tensor] = defaultdict(lambda: torch.zeros(()))

    def watch(module: nn.Module, arguments: tuple[Tensor]) -> None:
        sums[module] = sums[module] + measure(arguments[0].flatten(0, -2))

    hooks = [linear.register_forward_pre_hook(watch) for linear in linears.values()]
    for batch in sample:
        read_batch(model, batch)
    for hook in hooks:
        hook.remove()
    return {name: sums[linear] for name, linear in linears.items()}
