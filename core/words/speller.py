"""Spells words that the lexicon lacks: new inflections, compounds and names.

A network gives each vowel's form, given the form of the vowel before it. It reads the letters
around the vowel, and how the lexicon spells the known words that this one begins and ends with.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.parts.networks import ONE, Perceptron, summed_rows
from core.parts.store import load_part
from core.text.hashing import LOW_BYTES, rows_of
from core.words.known_parts import EDGE_FEATURES, THREE_PART_FEATURES, known_part_features, packed
from core.words.lexicon import Lexicon
from core.words.patterns import MOST_FORMS
from core.words.word_batch import Words

PART, VERSION = "speller", 2
NEWEST_SETTINGS = {"three_parts": True}
BEAM = 4

# The letter groups that a vowel is read in: (letters before it, letters after it).
_GRAMS = np.array(
    [
        *((0, 1), (1, 0), (1, 1), (0, 2), (2, 0), (2, 1), (1, 2), (2, 2), (0, 3), (3, 0)),
        *((3, 1), (1, 3), (0, 4), (4, 0), (3, 2), (2, 3), (4, 1), (1, 4), (0, 6), (5, 1), (3, 3)),
    ]
)
_STEPS_BACK = np.arange(_GRAMS[:, 0].max() + 1)[:, None]
_GRAM_MASKS = LOW_BYTES[_GRAMS.sum(axis=1) + 1, None]
_GRAM_SALTS = np.arange(len(_GRAMS), dtype=np.uint64)[:, None] << np.uint64(56)
_NEAR = np.arange(-6, 7)[:, None]  # Single letters.
_NEAR_VOWELS = np.array([-3, -2, -1, 1, 2])[:, None]  # For vowel harmony.
_FEATURE_ROWS = 512
SMALL_FEATURES = len(_NEAR) + len(_NEAR_VOWELS) + 3 + EDGE_FEATURES + THREE_PART_FEATURES
SMALL_ROWS = SMALL_FEATURES * _FEATURE_ROWS
_FIRST_ROWS = np.arange(SMALL_FEATURES)[:, None] * _FEATURE_ROWS


class Features(NamedTuple):
    """Rows of the two embedding tables."""

    grams: Array  # int64 [letter group, vowel]
    small: Array  # int64 [feature, vowel]


def read_features(words: Words, lexicon: Lexicon, gram_rows: int, three_parts: bool) -> Features:
    """The o of "korut" is read in the groups "or", "ko", "kor" and so on, and by single letters:

    >>> from core.words.engine import example_picker, example_word
    >>> grams, small = read_features(example_word("korut"), example_picker().lexicon, 1000, True)
    >>> bytes((small[: len(_NEAR), 0] % _FEATURE_ROWS).tolist())
    b'     korut   '
    """
    vowels, owners = words.vowels, words.owners
    grams = words.next_eight[vowels - _STEPS_BACK].take(_GRAMS[:, 0], axis=0)
    grams &= _GRAM_MASKS
    grams |= _GRAM_SALTS
    into, length = words.letters_before, words.lengths.take(owners)
    named = words.named.take(owners).astype(np.intp)
    vowel_symbols = words.symbols.take(vowels)
    near_vowels = vowel_symbols.take(np.arange(len(vowels)) + _NEAR_VOWELS, mode="clip")
    near_vowels *= (words.ordinals >= -_NEAR_VOWELS) & (words.vowels_after >= _NEAR_VOWELS)
    small = np.vstack(
        [
            words.symbols.take(vowels + _NEAR),
            near_vowels,
            packed(letters_before=(into, 16), letters_from_here=(length - into, 16)),
            packed(named=(named, 2), ordinal=(words.ordinals, 8), after=(words.vowels_after, 8)),
            packed(named=(named, 2), vowel=(vowel_symbols, 256)),
            *known_part_features(words, lexicon, three_parts),
        ]
    )
    return Features(rows_of(grams, gram_rows), small + _FIRST_ROWS[: len(small)])


class Speller:
    def __init__(self, arrays: dict[str, Array], three_parts: bool = False) -> None:
        self._three_parts = three_parts
        self._grams, self._small = arrays["grams"], arrays["small"]
        self._network = Perceptron(arrays)

    @classmethod
    def load(cls, model: Path) -> "Speller":
        settings, arrays = load_part(model / PART, VERSION)
        return cls(arrays, **settings)

    def read(self, words: Words, lexicon: Lexicon) -> "VowelChances":
        """
        >>> from core.words.engine import example_picker, example_word
        >>> picker = example_picker()
        >>> patterns, _ = picker.speller.read(example_word("tukorhaz"), picker.lexicon).best()
        >>> bin(patterns[0, 0])  # ü, ö, á
        '0b101001'
        """
        features = read_features(words, lexicon, len(self._grams), self._three_parts)
        inputs = [
            summed_rows(self._grams, features.grams),
            summed_rows(self._small, features.small),
        ]
        scores = self._network(np.hstack(inputs)).T.reshape(MOST_FORMS, MOST_FORMS, -1)
        possible = np.arange(MOST_FORMS)[:, None] < words.form_counts
        scores = np.where(possible, np.ascontiguousarray(scores) / ONE, -np.inf)
        scores -= scores.max(axis=1, keepdims=True)
        totals = sum(np.exp(scores).swapaxes(0, 1))  # In a fixed order, unlike ndarray.sum.
        return VowelChances(words, (scores - np.log(totals)[:, None]).transpose(2, 0, 1))


class VowelChances(NamedTuple):
    words: Words
    steps: Array  # float32 [vowel, form of the vowel before, form]: log probabilities

    def score(self, patterns: Array) -> Array:
        """The log probability of one pattern for each word."""
        forms, before = self.words.forms(patterns)
        steps = self.steps[np.arange(len(forms)), before, forms]
        return np.bincount(self.words.owners, steps, len(patterns)).astype(np.float32)

    def best(self, typed: Array | None = None, beam: int = BEAM) -> tuple[Array, Array]:
        """Each word's likeliest patterns that keep the typed accents, with log probabilities.

        Both are [word, rank]. The search keeps the best `beam` beginnings at each vowel.

        >>> from core.text.alphabet import HUNGARIAN
        >>> from core.text.letters import Letters
        >>> letters = Letters("kerek", HUNGARIAN)
        >>> kerek = Words(letters, np.array([0]), np.array([5]), np.array([False]))
        >>> chances = np.array([[[0.3, 0.7, 1e-9, 1e-9]] * 4, [[0.8, 0.2, 1e-9, 1e-9]] * 4])
        >>> patterns, scores = VowelChances(kerek, np.log(chances)).best(beam=2)
        >>> [bin(p) for p in patterns[0]], np.exp(scores[0], dtype=float).round(2).tolist()
        (['0b100', '0b0'], [0.56, 0.24])
        """
        words, steps = self.words, self.steps
        if typed is not None:
            given = words.forms(typed)[0][:, None, None]
            steps = np.where((given == 0) | (given == np.arange(MOST_FORMS)), steps, -np.inf)
        steps = np.ascontiguousarray(steps).reshape(-1, MOST_FORMS)
        patterns = np.zeros((len(words.lengths), beam), np.int64)
        scores = np.full(patterns.shape, -np.inf, np.float32)
        scores[:, 0] = 0
        for ordinal in range(words.vowel_counts.max(initial=0)):
            going = (words.vowel_counts > ordinal).nonzero()[0]
            so_far = patterns.take(going, axis=0)
            rows = (words.first_vowels.take(going)[:, None] + ordinal) * MOST_FORMS + (so_far & 3)
            grown = steps.take(rows, axis=0) + scores.take(going, axis=0)[:, :, None]
            kept = _likeliest(grown.reshape(len(going), -1), beam)
            kept += np.arange(len(going))[:, None] * (beam * MOST_FORMS)
            patterns[going] = so_far.take(kept >> 2) << 2 | kept & 3
            scores[going] = grown.take(kept)
        return patterns.view(np.uint64), scores


def _likeliest(scores: Array, count: int) -> Array:
    """The columns of each row's best log probabilities; of equal ones, the earlier comes first.

    A positive float's bits sort as it does, and sorting numbers is quicker than `argsort`.

    >>> _likeliest(np.log([[0.2, 0.6, 0.2]]), 2).tolist()
    [[1, 0]]
    """
    tagged = np.abs(scores, dtype=np.float32).view(np.int32).astype(np.int64) << 32
    tagged |= np.arange(scores.shape[1])
    tagged.sort(axis=1)
    return tagged[:, :count] & 0xFFFFFFFF
