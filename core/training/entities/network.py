"""Trains the recogniser's network with PyTorch, and rounds it to whole numbers."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from core.basics.arrays import Array
from core.entities import network
from core.entities.features import RADIUS, TRAITS, WORD_ENTRY
from core.entities.labels import LABEL_KINDS
from core.entities.network import PARTS_OF_SPEECH, SPAN, TRAIT_ROWS
from core.training.entities.corpus import CASE_CODES, Labelled
from core.training.entities.examples import NameExamples
from core.training.quantising import whole_layer, whole_table

_EPOCHS = 12
_TABLE = TRAIT_ROWS + 12288
_EMBEDDING, _LOCAL, _HIDDEN = 48, 64, 128
_PLACES = 2 * RADIUS + 2 - SPAN
_BATCH = 512
_LEARNING_RATE = 0.012
_EMBEDDING_DECAY, _LAYER_DECAY = 0.3, 0.1
# Left to itself, the network learns the corpus's names by heart and fails on new ones.
_DROP_ENTRY, _DROP_SPELLING, _DROP_EMBEDDED, _DROP_UNIT = 0.2, 0.55, 0.1, 0.15
_TAGGER_WEIGHT = 0.5
_NO_ANSWER = -100


class _Network(nn.Module):
    def __init__(self, rows: Array) -> None:
        super().__init__()
        self.rows = torch.from_numpy(rows)
        self.kept = torch.ones(rows.shape[1])
        self.kept[WORD_ENTRY:TRAITS] -= _DROP_ENTRY
        self.kept[TRAITS:] -= _DROP_SPELLING
        self.embeddings = nn.Parameter(0.03 * torch.randn(_TABLE, _EMBEDDING))
        self.local = nn.Linear(SPAN * _EMBEDDING, _LOCAL)
        self.tagger = nn.Linear(_LOCAL, PARTS_OF_SPEECH + len(CASE_CODES))
        self.hidden = nn.Linear(_PLACES * _LOCAL, _HIDDEN)
        self.output = nn.Linear(_HIDDEN, len(LABEL_KINDS))

    def forward(self, windows: Tensor) -> tuple[Tensor, Tensor]:
        """Label scores, and the tagger's scores for the centre and its two neighbours."""
        distinct, windows = torch.unique(windows, return_inverse=True)
        rows = self.rows[distinct]
        kept = (torch.rand(rows.shape) < self.kept) / self.kept
        vectors = functional.embedding_bag(
            rows, self.embeddings, mode="sum", per_sample_weights=kept
        )
        vectors = functional.hardtanh(vectors, -network.EMBEDDING_LIMIT, network.EMBEDDING_LIMIT)
        spans = functional.embedding(
            windows.unfold(1, SPAN, 1), _drop(vectors, _DROP_EMBEDDED)
        ).flatten(2)
        local = _activate(self.local(spans))
        hidden = _activate(self.hidden(_drop(local.flatten(1))))
        middle = _PLACES // 2
        return self.output(_drop(hidden)), self.tagger(local[:, middle - 1 : middle + 2])


def train_network(
    corpus: Labelled, examples: NameExamples, seed: int, report: Callable[[str], None]
) -> dict[str, Array]:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    model = _Network(network.embedding_rows(examples.described, _TABLE))
    around = corpus.atoms.windows(examples.centres, 1)
    windows, labels, weights, parts_of_speech, cases = map(
        torch.from_numpy,
        [
            examples.described.windows,
            corpus.labels[examples.centres],
            examples.weights,
            np.where(around < 0, _NO_ANSWER, corpus.parts_of_speech[around]),
            np.where(around < 0, _NO_ANSWER, corpus.cases[around]),
        ],
    )
    layers = [value for layer in model.children() for value in layer.parameters()]
    optimiser = torch.optim.AdamW(
        [
            {"params": [model.embeddings], "weight_decay": _EMBEDDING_DECAY},
            {"params": layers, "weight_decay": _LAYER_DECAY},
        ],
        fused=True,
    )
    for epoch in range(_EPOCHS):
        batches = torch.split(torch.from_numpy(examples.draw(random)), _BATCH)
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / _EPOCHS
            for group in optimiser.param_groups:
                group["lr"] = _LEARNING_RATE * min(done / 0.1, (1 - done) / 0.9)
            scores, tags = model(windows[batch])
            losses = functional.cross_entropy(scores, labels[batch], reduction="none")
            tags = tags.flatten(0, 1)
            tagging = functional.cross_entropy(
                tags[:, :PARTS_OF_SPEECH], parts_of_speech[batch].flatten()
            ) + functional.cross_entropy(tags[:, PARTS_OF_SPEECH:], cases[batch].flatten())
            optimiser.zero_grad()
            torch.autograd.backward((losses * weights[batch]).mean() + _TAGGER_WEIGHT * tagging)
            optimiser.step()
        report(f"names: network, pass {epoch + 1} of {_EPOCHS}")
    return _rounded(model)


def _activate(values: Tensor) -> Tensor:
    return functional.hardtanh(values, 0, network.ACTIVATION_LIMIT)


def _drop(values: Tensor, share: float = _DROP_UNIT) -> Tensor:
    # On a processor this is several times quicker than PyTorch's own dropout.
    return values * ((torch.rand(values.shape) > share) / (1 - share))


def _rounded(model: _Network) -> dict[str, Array]:
    arrays = {"embeddings": whole_table(model.embeddings, network.EMBEDDING_STEPS)}
    units = network.ACTIVATION_STEPS
    for name, steps_in, steps_out in [
        ("local", network.EMBEDDING_STEPS, units),
        ("tagger", units, network.SCORE_STEPS),
        ("hidden", units, units),
        ("output", units, network.SCORE_STEPS),
    ]:
        rounded = whole_layer(getattr(model, name), steps_in, steps_out)
        arrays[f"{name}_weights"], arrays[f"{name}_offsets"] = rounded
    return arrays
