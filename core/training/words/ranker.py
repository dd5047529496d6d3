"""Trains the context ranker.

Only one word in seven has rivals, too few to learn every neighbour's embedding from. So the network
also fills gaps: it tells any word's ending from its neighbours. That part is not shipped.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from core.basics.arrays import Array
from core.training.words import fitting
from core.training.words.examples import Examples
from core.training.words.ranker_model import ENDINGS, RankerModel
from core.words.lexicon import GUESSED
from core.words.ranker import Embedding

_BATCH, _GAPS, _GAP_WEIGHT = 1024, 1536, 0.15
_RATE, _DECAY = 0.005, 0.33
# One run of examples in so many is held out, to measure progress and to calibrate.
_RUN, _HELD_OUT = 500, 50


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
    model = RankerModel(context, spelling, random)
    answers = torch.from_numpy(examples.answers)
    held_out = np.arange(len(answers)) // _RUN % _HELD_OUT == _HELD_OUT - 1
    check = (held_out & (random.random(len(answers)) < examples.weights**0.5)).nonzero()[0]
    chances, weights = _sampling(examples)
    chances[held_out] = 0
    endings = _ending_classes(examples)
    usable = examples.words > 0
    usable[examples.slots[held_out]] = False
    filled = usable.nonzero()[0]

    def loss_of(batch: Array) -> Tensor:
        gaps = random.choice(filled, min(_GAPS, len(batch) * 2))
        *both_scores, gap_scores = model.train()(examples, batch, gaps)
        losses = sum(cross_entropy(s, answers[batch], reduction="none") for s in both_scores)
        gap_loss = cross_entropy(gap_scores, torch.from_numpy(endings[examples.words[gaps]]))
        return (weights[batch] * losses).mean() + _GAP_WEIGHT * gap_loss

    @torch.no_grad()
    def check_scores() -> Tensor:
        return model.eval()(examples, check, filled[:0])[0]

    def progress(done: float, loss: float) -> None:
        line = f"ranker: {done:.0%}, loss {loss:.4f}"
        if len(check):
            scores = check_scores()
            wrong = (scores.argmax(dim=1) != answers[check]).float().mean()
            line += (
                f"; held out: loss {cross_entropy(scores, answers[check]):.4f}, {wrong:.2%} wrong"
            )
        report(line)

    steps = max(int(passes * chances.sum() / _BATCH), 100)
    batches = fitting.draws(chances, _BATCH, random)
    fitting.fit(model, batches, steps, loss_of, _RATE, _DECAY, progress)

    sharpness = 1.0
    if len(check):
        scores = check_scores()
        tried = np.linspace(0.5, 1.2, 15).tolist()
        sharpness = min(tried, key=lambda s: float(cross_entropy(scores * s, answers[check])))
        report(f"ranker: scores scaled by {sharpness:.2f} to calibrate them")
    return trust_counts_more(model.export(sharpness)) | {
        "context_vocabulary": context.vocabulary,
        "spelling_vocabulary": spelling.vocabulary,
    }


def trust_counts_more(arrays: dict[str, Array]) -> dict[str, Array]:
    """The network has half learnt its examples by heart, so it leans too little on the rest.

    The factors are those that did best on the held-out text.
    """
    priors = arrays["prior_weights"] * np.float32(1.1)
    priors[GUESSED] *= 1.5
    return arrays | {
        "prior_weights": priors,
        "pair_weights": arrays["pair_weights"] * np.float32(1.15),
    }


def _sampling(examples: Examples) -> tuple[Array, Tensor]:
    """Where the prior is all but right there is little to learn: take fewer, weigh them more."""
    doubt = 1 - np.exp(examples.priors[examples.firsts + examples.answers])
    # Grammar differs less between sources than vocabulary does.
    importance = examples.weights**0.5
    chances = np.minimum(importance * np.clip(doubt * 15, 0.2, 1.5), 1)
    weights = importance / np.maximum(chances, 1e-9)
    return chances, torch.from_numpy(weights / np.average(weights, weights=chances)).float()


def _ending_classes(examples: Examples) -> Array:
    """Per distinct word: itself if it is common, or else its longest common ending."""
    frequency = np.bincount(examples.words, minlength=len(examples.context_features))
    classes = np.zeros(len(frequency), np.int64)
    # The features that are the spelling itself, its last three letters and its last two.
    for column, count in ((0, ENDINGS // 4), (4, ENDINGS // 2), (3, ENDINGS // 4 - 1)):
        rows = examples.context_features[:, column]
        totals = np.bincount(rows, frequency * (classes == 0) * (rows > 0))
        numbers = np.zeros(len(totals), np.int64)
        common = (-totals).argsort()[: min(count, np.count_nonzero(totals))]
        numbers[common] = classes.max() + 1 + np.arange(len(common))
        classes = np.where(classes == 0, numbers[rows], classes)
    return classes
