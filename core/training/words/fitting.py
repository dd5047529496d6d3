"""What the two networks' training shares: the loop, and the export to whole numbers."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn

from core.basics.arrays import Array
from core.training.quantising import whole_layer

Report = Callable[[str], None]


def table(rows: int, width: int, spread: float = 0.05) -> nn.Parameter:
    return nn.Parameter(torch.randn(rows, width) * spread)


class _SparseProduct(torch.autograd.Function):
    """PyTorch's embeddings sort their rows on the way back, which takes most of the training."""

    @staticmethod
    def forward(context: Any, table: Tensor, picks: csr_array) -> Tensor:
        context.picks = picks
        return torch.from_numpy(picks @ table.detach().numpy())

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return torch.from_numpy(context.picks.T @ gradient.numpy()), None


def summed(table: Tensor, rows: Array, weights: Array | None = None) -> Tensor:
    """The sum of a table's rows over the last axis of `rows`, which is [example, feature]."""
    values = np.ones(rows.size, np.float32) if weights is None else weights.ravel()
    firsts = np.arange(len(rows) + 1, dtype=np.int32) * rows.shape[1]
    picks = csr_array((values, rows.ravel().astype(np.int32), firsts), (len(rows), len(table)))
    return _SparseProduct.apply(table, picks)  # type: ignore[no-untyped-call]


def perceptron(sizes: Sequence[int]) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(sizes):
        layers += [nn.Linear(inputs, outputs), nn.ReLU()]
    return nn.Sequential(*layers[:-1])


def fit(
    model: nn.Module,
    batches: Iterable[Array],
    steps: int,
    loss_of: Callable[[Array], Tensor],
    rate: float,
    decay: float,
    progress: Callable[[float, float], None],
) -> None:
    """AdamW with a short warm-up and a linear fall. The model's own parameters are its tables."""
    torch.set_flush_denormal(True)  # The moments of rarely used rows decay into slow denormals.
    torch.set_float32_matmul_precision("medium")  # Several times as quick, where it is supported.
    tables = list(model.parameters(recurse=False))
    layers = [parameter for child in model.children() for parameter in child.parameters()]
    optimiser = torch.optim.AdamW(
        [
            {"params": tables, "weight_decay": decay},
            {"params": layers, "lr": rate / 2, "weight_decay": 0.02},
        ],
        lr=rate,
        betas=(0.9, 0.998),
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (steps * 0.02 + 1), 1.0) * (1 - step / steps)
    )
    losses = []
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        loss = loss_of(batch)
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step * 8 % steps < 8:
            progress(step / steps, float(np.mean(losses)))
            losses = []
    torch.set_flush_denormal(False)
    torch.set_float32_matmul_precision("highest")


def draws(chances: Array, size: int, random: np.random.Generator) -> Iterable[Array]:
    """Endless batches; in each pass, an example is taken by its chance."""
    while True:
        chosen = random.permutation((random.random(len(chances)) < chances).nonzero()[0])
        if len(chosen):
            yield from np.array_split(chosen, max(len(chosen) // size, 1))


def export_network(layers: Iterable[nn.Module], prefix: str = "") -> dict[str, Array]:
    arrays = {}
    for depth, layer in enumerate(layer for layer in layers if isinstance(layer, nn.Linear)):
        arrays[f"{prefix}weights{depth}"], arrays[f"{prefix}scale_and_bias{depth}"] = whole_layer(
            layer
        )
    return arrays
