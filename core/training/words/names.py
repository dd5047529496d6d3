"""Learns how the recogniser's answers should shift the ranker's odds."""

import torch
from torch import Tensor, nn

from core.model_store import Array
from core.words.names import ASK_BELOW, SPELLING_KINDS

_PENALTY = 2.0  # The examples are few.


def fit_shifts(scores: Tensor, answers: Tensor, name_kinds: Array, spelling_kinds: Array) -> Array:
    """From held-out examples: a row of scores and of spelling kinds each, and the name kinds."""
    names = torch.from_numpy(name_kinds).float()
    asked = (names.sum(dim=1) > 0) & (scores.softmax(dim=1).max(dim=1).values < ASK_BELOW)
    shifts = torch.zeros(names.shape[1], SPELLING_KINDS, requires_grad=True)
    kinds = torch.from_numpy(spelling_kinds).long()[asked]
    optimiser = torch.optim.Adam([shifts], lr=0.02)
    for _ in range(300):
        shifted = scores[asked] + (names[asked] @ shifts).gather(1, kinds)
        loss = nn.functional.cross_entropy(shifted, answers[asked], reduction="sum")
        optimiser.zero_grad()
        (loss + _PENALTY * shifts.square().sum()).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    return shifts.detach().numpy()
