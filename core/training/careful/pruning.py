"""Drops the neurons that Hungarian needs least. The pretrained model serves a hundred languages."""

import torch

from core.training.careful.model import EncoderModel, Weights
from core.training.careful.rounding import Sample, input_products

_KEPT_SHARE = 0.75  # At two thirds, the encoder begins to lose.
_DAMPING = 0.01


def pruned(weights: Weights, sample: Sample) -> Weights:
    """The weights with narrower feed-forward layers, whose outputs stay as near as they can."""
    model, narrower = EncoderModel(weights), dict(weights)
    narrowing = {name: it for name, it in model.linears().items() if name.endswith(".narrow")}
    for name, products in input_products(model, sample, narrowing).items():
        (source,) = narrowing[name].sources
        kept, narrower[source] = keep_neurons(weights[source], products)
        for part in ("weight", "bias"):
            widening = source.replace("output.dense.weight", f"intermediate.dense.{part}")
            narrower[widening] = weights[widening][kept]
    return narrower


def keep_neurons(
    weights: torch.Tensor, products: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """The neurons to keep, and their new weights, by which they stand in for the others.

    `weights` is [output, neuron]; `products` is [neuron, neuron], summed over a sample.
    """
    products = products + _DAMPING * products.diagonal().mean() * torch.eye(len(products))
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(products))
    # The squared error that losing a neuron leaves, once the others have made up for it.
    losses = weights.square().sum(dim=0) / inverse.diagonal()
    kept = losses.topk(round(_KEPT_SHARE * len(losses))).indices.sort().values
    refitted = torch.linalg.solve(products[kept][:, kept], products[kept] @ weights.T)
    return kept, refitted.T.contiguous()
