"""Trains the spelling model on distinct words, since unknown words are like rare ones."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from core.basics.arrays import Array
from core.text.alphabet import Alphabet
from core.text.letters import CONTINUES, Letters
from core.training.quantising import whole_table
from core.training.words import fitting
from core.words.lexicon import Lexicon
from core.words.patterns import MOST_FORMS, typed_patterns
from core.words.speller import NEWEST_SETTINGS, SMALL_ROWS, read_features
from core.words.word_batch import Words

_GRAM_ROWS, _GRAM_WIDTH, _SMALL_WIDTH, _HIDDEN = 200_000, 16, 48, (128, 64)
_BATCH = 4096
_GRAM_DROPOUT, _ALL_GRAMS_DROPOUT = 0.3, 0.1
_RATE, _DECAY = 0.01, 0.15
_HALF_TYPED_SHARE = 0.05
_AT_ONCE = 20_000


class _Model(nn.Module):
    def __init__(self, gram_rows: int) -> None:
        super().__init__()
        self.grams = fitting.table(gram_rows, _GRAM_WIDTH, 0.01)
        self.small = fitting.table(SMALL_ROWS, _SMALL_WIDTH)
        self.layers = fitting.perceptron([_GRAM_WIDTH + _SMALL_WIDTH, *_HIDDEN, MOST_FORMS**2])

    def forward(self, grams: Array, weights: Array, small: Array) -> Tensor:
        inputs = [fitting.summed(self.grams, grams, weights), fitting.summed(self.small, small)]
        return self.layers(torch.cat(inputs, dim=1)).reshape(-1, MOST_FORMS, MOST_FORMS)


def batches_of_words(spellings: Sequence[str], alphabet: Alphabet) -> Iterator[tuple[Words, Array]]:
    """The spellings as the model reads them, with their patterns. A capital marks a name."""
    for start in range(0, len(spellings), _AT_ONCE):
        some = spellings[start : start + _AT_ONCE]
        letters = Letters(" ".join(some), alphabet)
        offsets = np.cumsum([0, *(len(spelling) + 1 for spelling in some)])
        starts, ends = letters.positions(offsets[:-1]), letters.positions(offsets[1:] - 1)
        words = Words(letters, starts, ends - starts, letters.upper(starts))
        yield words, typed_patterns(letters, starts, ends)


def train_speller(
    spellings: Sequence[str],
    chances: Array,
    lexicons: Sequence[Lexicon],
    alphabet: Alphabet,
    passes: float,
    seed: int,
    report: fitting.Report,
) -> dict[str, Array]:
    """Each word is met with each lexicon in turn: a thinner one teaches it to use shorter parts."""
    random = np.random.default_rng(seed)
    torch.manual_seed(seed)
    cut = [word for word in spellings if random.random() < _HALF_TYPED_SHARE]
    examples = [
        *spellings,
        *(word[: random.integers(1, len(word) + 1)] + CONTINUES for word in cut),
    ]
    chances = np.concatenate([chances, np.ones(len(cut))])
    gram_rows = min(_GRAM_ROWS, 1000 + len(examples))

    columns, done = [], 0
    for words, patterns in batches_of_words(examples, alphabet):
        labels = (*words.forms(patterns), words.form_counts)
        chance = chances[done + words.owners] / len(lexicons)
        for lexicon in lexicons:
            grams, small = read_features(words, lexicon, gram_rows, **NEWEST_SETTINGS)
            columns.append((grams.T.astype(np.int32), small.T.astype(np.int16), *labels, chance))
        done += len(patterns)
    grams, small, forms, before, form_counts, chances = (
        np.ascontiguousarray(np.concatenate(column)) for column in zip(*columns, strict=True)
    )
    model = _Model(gram_rows)

    def loss_of(batch: Array) -> Tensor:
        # Unchecked, the letter groups learn the training words by heart.
        kept = random.random((len(batch), grams.shape[1]), np.float32) > _GRAM_DROPOUT
        kept &= random.random((len(batch), 1)) > _ALL_GRAMS_DROPOUT
        scores = model(grams[batch], (kept / np.float32(1 - _GRAM_DROPOUT)), small[batch])[
            np.arange(len(batch)), before[batch]
        ]
        impossible = torch.from_numpy(np.arange(MOST_FORMS) >= form_counts[batch, None])
        return nn.functional.cross_entropy(
            scores.masked_fill(impossible, -1e4), torch.from_numpy(forms[batch])
        )

    fitting.fit(
        model,
        fitting.draws(chances, _BATCH, random),
        max(int(passes * chances.sum() / _BATCH), 100),
        loss_of,
        rate=_RATE,
        decay=_DECAY,
        progress=lambda done, loss: report(f"spelling model: {done:.0%}, loss {loss:.4f}"),
    )
    tables = {
        "grams": whole_table(model.grams),
        "small": whole_table(model.small),
    }
    return tables | fitting.export_network(model.layers)
