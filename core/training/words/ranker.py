"""Trains the context ranker."""

import numpy as np
import torch
from torch import Tensor, nn

from core.model_store import Array
from core.training.words import fitting
from core.training.words.examples import Examples
from core.words.ranker import AROUND, SETTINGS, Embedding

_WIDTH, _HIDDEN, _MATCH_WIDTH = 48, (192, 128), 48
_BATCH = 2048
_FEATURE_DROPOUT = 0.1
_HELD_OUT = 50  # One run of examples in this many measures progress and sets the sharpness.
_RUN = 500
_RATE, _DECAY = 0.006, 0.1


class _Model(nn.Module):
    def __init__(self, context: Embedding, spelling: Embedding) -> None:
        super().__init__()
        self.context = fitting.table(context.rows, _WIDTH, 0.02)
        self.settings = fitting.table(SETTINGS + 1, _WIDTH, 0.02)
        self.spelling = fitting.table(spelling.rows, _MATCH_WIDTH, 0.02)
        self.prior_weights = nn.Parameter(torch.zeros(256))  # above 1
        self.layers = fitting.perceptron([len(AROUND) * _WIDTH, *_HIDDEN, _MATCH_WIDTH])

    def scores(
        self, examples: Examples, batch: Array, random: np.random.Generator | None
    ) -> Tensor:
        """A row of scores per example. With `random`, some features are dropped."""
        around = examples.slots[batch, None] + AROUND
        words, which = np.unique(examples.words[around], return_inverse=True)
        settings = torch.from_numpy(examples.settings[around]).long()
        features = examples.context_features[words]
        present = np.arange(examples.counts[batch].max()) < examples.counts[batch, None]
        owners, places = present.nonzero()
        spellings = examples.firsts[batch][owners] + places
        if random:
            features = features * (random.random(features.shape) > _FEATURE_DROPOUT)
        embed = nn.functional.embedding
        vectors = embed(
            torch.from_numpy(which.reshape(around.shape)), fitting.summed(self.context, features)
        )
        contexts = self.layers((vectors + embed(settings, self.settings)).flatten(1))
        embedded = fitting.summed(self.spelling, examples.spelling_features[spellings])
        fits = (embed(torch.from_numpy(owners), contexts) * embedded).sum(dim=1)
        trust = 1 + self.prior_weights[examples.traits[spellings].astype(np.int64)]
        scores = fits + trust * torch.from_numpy(examples.priors[spellings])
        return torch.full(present.shape, -1e4).masked_scatter(torch.from_numpy(present), scores)


def train_ranker(
    examples: Examples,
    context: Embedding,
    spelling: Embedding,
    passes: float,
    seed: int,
    report: fitting.Report,
) -> dict[str, Array]:
    random = np.random.default_rng(seed)
    torch.manual_seed(seed)
    model = _Model(context, spelling)
    answers = torch.from_numpy(examples.answers)
    held_out = np.arange(len(answers)) // _RUN % _HELD_OUT == _HELD_OUT - 1
    # Where the prior is all but right there is little to learn: take fewer, and weigh them more.
    doubt = 1 - np.exp(examples.priors[examples.firsts + examples.answers])
    chances = np.minimum(examples.weights**0.5 * np.clip(doubt * 10, 0.15, 1), 1)
    weights = torch.from_numpy((examples.weights / np.maximum(chances, 1e-9)).astype(np.float32))
    check = (held_out & (random.random(len(answers)) < examples.weights / 2)).nonzero()[0]
    chances[held_out] = 0

    def loss_of(batch: Array) -> Tensor:
        losses = nn.functional.cross_entropy(
            model.scores(examples, batch, random), answers[batch], reduction="none"
        )
        return (losses * weights[batch]).mean()

    def progress(done: float, loss: float) -> None:
        line = f"ranker: {done:.0%}, loss {loss:.4f}"
        if len(check):
            with torch.no_grad():
                scores = model.scores(examples, check, None)
            wrong = (scores.argmax(dim=1) != answers[check]).float().mean()
            line += f"; held out: loss {nn.functional.cross_entropy(scores, answers[check]):.4f}, {wrong:.2%} wrong"
        report(line)

    steps = max(int(passes * chances.sum() / _BATCH), 100)
    fitting.fit(
        model, fitting.draws(chances, _BATCH, random), steps, loss_of, _RATE, _DECAY, progress
    )

    sharpness = 1.0
    if len(check):
        with torch.no_grad():
            scores = model.scores(examples, check, None)
        tried = np.linspace(0.5, 1.2, 15).tolist()
        sharpness = min(
            tried, key=lambda s: float(nn.functional.cross_entropy(scores * s, answers[check]))
        )
        report(f"ranker: {steps:,} steps, sharpness {sharpness:.2f}")
    return {
        "context_vocabulary": context.vocabulary,
        "spelling_vocabulary": spelling.vocabulary,
        **{
            name: fitting.export_table(getattr(model, name))
            for name in ("context", "settings", "spelling")
        },
        "prior_weights": (1 + model.prior_weights.detach().numpy()) * np.float32(sharpness),
        "sharpness": np.array([sharpness], np.float32),
        **fitting.export_network(model.layers),
    }
