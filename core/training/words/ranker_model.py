"""The ranker in PyTorch, with the parts that serve its training only."""

import numpy as np
import torch
from torch import Tensor, nn

from core.basics.arrays import Array
from core.training.quantising import whole_table
from core.training.words import fitting
from core.training.words.examples import Examples
from core.words.pairs import PAIR_FEATURES
from core.words.ranker import AROUND, RADIUS, SETTINGS, SMALL_NETWORK, SMALL_RADIUS, Embedding

ENDINGS = 400
_WIDTH, _HIDDEN, _SMALL_HIDDEN, _MATCH_WIDTH = 48, (320, 160), 64, 48
_CONTEXT_DROPOUT, _SPELLING_DROPOUT, _INPUT_DROPOUT = 0.15, 0.25, 0.12
_DROPOUT_MASKS = 64  # Drawing one for every example would take a tenth of the time.
# The real examples' share in moving the embeddings, which would otherwise learn them by heart.
_PULL = 0.2


class RankerModel(nn.Module):
    """Features are dropped at random while it is in training mode."""

    def __init__(
        self, context: Embedding, spelling: Embedding, random: np.random.Generator
    ) -> None:
        super().__init__()
        self._random = random
        self.context = fitting.table(context.rows, _WIDTH, 0.02)
        self.settings = fitting.table(SETTINGS + 1, _WIDTH, 0.02)
        self.spelling = fitting.table(spelling.rows, _MATCH_WIDTH, 0.02)
        # Row 0 stands for nothing. It gets no gradient, so it stays zero.
        self.context.data[0], self.spelling.data[0] = 0, 0
        self.prior_weights = nn.Parameter(torch.zeros(256))  # above 1
        self.pair_weights = nn.Parameter(torch.zeros(PAIR_FEATURES))
        self.first = nn.Linear(len(AROUND) * _WIDTH, _HIDDEN[0])
        self.second = nn.Linear(*_HIDDEN)
        self.match = nn.Linear(_HIDDEN[1], _MATCH_WIDTH)
        self.ending = nn.Linear(_HIDDEN[1], ENDINGS)
        self.small_network = fitting.perceptron(
            [(2 * SMALL_RADIUS + 1) * _WIDTH, _SMALL_HIDDEN, _MATCH_WIDTH]
        )
        # Weights that the places on the left, on the right, and all of them share.
        self.shared = nn.Linear(3 * _WIDTH, _HIDDEN[0], bias=False)
        nn.init.zeros_(self.shared.weight)
        sides = np.array([AROUND < 0, AROUND > 0, AROUND != 0])
        self._sides = torch.from_numpy(sides / np.sqrt(np.maximum(abs(AROUND), 1))).float()

    def forward(
        self, examples: Examples, batch: Array, gaps: Array
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The examples' scores by the large network and the small one, and the gaps' endings'."""
        vectors = self._vectors(examples, examples.slots[batch], gaps)
        inputs = vectors.flatten(1)
        masks = self._dropout((_DROPOUT_MASKS, inputs.shape[1]), _INPUT_DROPOUT)
        inputs = inputs * torch.from_numpy(masks[np.arange(len(inputs)) % _DROPOUT_MASKS])
        hidden = nn.functional.linear(inputs, self._first_weights(), self.first.bias).relu()
        hidden, gap_hidden = self.second(hidden).relu().split([len(batch), len(gaps)])
        near = vectors.detach()[: len(batch), RADIUS - SMALL_RADIUS : RADIUS + SMALL_RADIUS + 1]

        present, owners, spellings = examples.candidates_of(batch)
        features = examples.spelling_features[spellings]
        # Rivals lose the same features, or the loss would be noise between them.
        kept = self._dropout((len(batch), features.shape[1]), _SPELLING_DROPOUT)[owners]
        embedded = fitting.summed(self.spelling, features, kept * (features > 0))
        trust = 1 + self.prior_weights[examples.traits[spellings].astype(np.int64)]
        lifts = examples.pair_features[
            spellings + (examples.first_pairs[batch] - examples.firsts[batch])[owners]
        ]
        counted = (
            trust * torch.from_numpy(examples.priors[spellings])
            + torch.from_numpy(lifts) @ self.pair_weights
        )

        def rows(contexts: Tensor, embedded: Tensor, counted: Tensor) -> Tensor:
            fits = (contexts.index_select(0, torch.from_numpy(owners)) * embedded).sum(dim=1)
            return torch.full(present.shape, -1e4).masked_scatter(
                torch.from_numpy(present), fits + counted
            )

        return (
            rows(self.match(hidden), embedded, counted),
            rows(self.small_network(near.flatten(1)), embedded.detach(), counted.detach()),
            self.ending(gap_hidden),
        )

    def export(self, sharpness: float) -> dict[str, Array]:
        first = nn.Linear(self.first.in_features, self.first.out_features)
        first.weight.data, first.bias = self._first_weights().detach(), self.first.bias
        tables = {"context": self.context, "settings": self.settings, "spelling": self.spelling}
        return {
            **{name: whole_table(table) for name, table in tables.items()},
            "prior_weights": (1 + self.prior_weights.detach().numpy()) * np.float32(sharpness),
            "pair_weights": self.pair_weights.detach().numpy() * np.float32(sharpness),
            "sharpness": np.array([sharpness], np.float32),
            **fitting.export_network([first, self.second, self.match]),
            **fitting.export_network(self.small_network, SMALL_NETWORK),
        }

    def _vectors(self, examples: Examples, slots: Array, gaps: Array) -> Tensor:
        around = np.concatenate([slots, gaps])[:, None] + AROUND
        words = examples.words[around]
        words[len(slots) :, RADIUS] = 0
        words, which = np.unique(words, return_inverse=True)
        features = examples.context_features[words]
        kept = self._dropout(features.shape, _CONTEXT_DROPOUT)
        distinct = fitting.summed(self.context, features, kept * (features > 0))
        vectors = fitting.summed(distinct, which.reshape(-1, 1))
        if self.training:
            pull = torch.where(torch.arange(len(vectors)) < len(slots) * len(AROUND), _PULL, 1.0)
            vectors.register_hook(lambda gradient: gradient * pull[:, None])  # type: ignore[no-untyped-call]
        settings = fitting.summed(self.settings, examples.settings[around].reshape(-1, 1))
        return (vectors + settings).view(*around.shape, _WIDTH)

    def _first_weights(self) -> Tensor:
        shared = torch.einsum("hsw,sp->hpw", self.shared.weight.view(-1, 3, _WIDTH), self._sides)
        return self.first.weight + shared.flatten(1)

    def _dropout(self, shape: tuple[int, ...], share: float) -> Array:
        if not self.training:
            return np.ones(shape, np.float32)
        return (self._random.random(shape, np.float32) > share) / np.float32(1 - share)
