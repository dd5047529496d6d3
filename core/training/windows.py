"""Draws the trees' training samples from text."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import Alphabet
from core.text.letters import Letters
from core.training.corpus import CorpusFile
from core.trees.windows import NORMALISED, padded, window_offsets

Sampling = Literal["natural", "equal"]


class Samples(NamedTuple):
    """Occurrences of one vowel group."""

    windows: Array  # uint8 [occurrence, offset]: normalised symbols, without the vowel itself
    forms: Array  # uint8 [occurrence]


def draw_samples(
    sources: Sequence[CorpusFile],
    alphabet: Alphabet,
    window: int,
    samples: int,
    sampling: Sampling,
    seed: int,
) -> list[Samples]:
    """Up to `samples` occurrences of each group (natural) or of each form (equal), shuffled.

    An occurrence's chance of being drawn follows the weight of its source.
    """
    random = np.random.default_rng(seed)
    parts, places, typed, turns = [], [], [], []
    length = 0
    for source in sources:
        if source.weight > 0:
            letters = Letters(source.text, alphabet)
            symbols, vowels = padded(letters, window)
            parts.append(NORMALISED[symbols])
            places.append(vowels + length)
            typed.append(letters.typed_forms(letters.vowels))
            turns.append(random.random(len(vowels), np.float32) / np.float32(source.weight))
            length += len(symbols)
    symbols, positions, forms, turn = map(np.concatenate, (parts, places, typed, turns))
    groups = letters.coding.group_of[symbols[positions]]

    def first(eligible: Array) -> Array:
        found = eligible.nonzero()[0]
        return (
            found if len(found) <= samples else found[turn[found].argpartition(samples)[:samples]]
        )

    drawn = []
    for number, group in enumerate(alphabet.groups):
        in_group = groups == number
        if sampling == "equal":
            chosen = np.concatenate([first(in_group & (forms == f)) for f in range(len(group))])
        else:
            chosen = first(in_group)
        chosen = random.permutation(np.sort(chosen))
        columns = [symbols[positions[chosen] + offset] for offset in window_offsets(window)]
        drawn.append(Samples(np.column_stack(columns), forms[chosen]))
    return drawn


def merge_identical(samples: Samples) -> tuple[Samples, Array]:
    """Each distinct window and form once, with the number of its occurrences."""
    keys = samples.forms.astype(np.uint64)
    for column in samples.windows.T:
        keys = keys * np.uint64(0x9E3779B97F4A7C15) + column
    _, first, counts = np.unique(keys, return_index=True, return_counts=True)
    return Samples(samples.windows[first], samples.forms[first]), counts
