"""Spells words that the lexicon lacks: new inflections, compounds and names.

A network gives each vowel's form, given the form of the vowel before it. It reads the letters
around the vowel, and how the lexicon spells the known words that this one begins and ends with.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.model_store import Array, load_part
from core.text.hashing import LOW_BYTES, hash_stretches, octets, rough_order, rows_of
from core.text.letters import SPACE, Letters
from core.words.lexicon import CAPITALS_SHIFT, SUPPORT, VALID, Lexicon
from core.words.network import ONE, Network, summed_rows
from core.words.patterns import MOST_FORMS, forms_in, ranges

PART = "speller"
BEAM = 4

# The letter groups that a vowel is read in: (letters before it, letters after it).
_GRAMS = np.array(
    [
        *((0, 1), (1, 0), (1, 1), (0, 2), (2, 0), (2, 1), (1, 2), (2, 2), (0, 3), (3, 0)),
        *((3, 1), (1, 3), (0, 4), (4, 0), (3, 2), (2, 3), (4, 1), (1, 4), (0, 6), (5, 1), (3, 3)),
    ]
)
_GRAM_MASKS = LOW_BYTES[_GRAMS.sum(axis=1) + 1, None]
_GRAM_SALTS = np.arange(len(_GRAMS), dtype=np.uint64)[:, None] << np.uint64(56)
_NEAR = np.arange(-6, 7)[:, None]  # Single letters.
_NEAR_VOWELS = np.array([-3, -2, -1, 1, 2])[:, None]  # For vowel harmony.
_MARGIN = 7
_LETTERS_AT_ONCE = 25_000
_SHORTEST_PART = 2
_PARTS = 3  # Known beginnings, and as many known endings, that a word is read with.
_FEATURE_ROWS = 512
SMALL_FEATURES = len(_NEAR) + len(_NEAR_VOWELS) + 3 + 2 * _PARTS * 3
SMALL_ROWS = SMALL_FEATURES * _FEATURE_ROWS
_FIRST_ROWS = np.arange(SMALL_FEATURES)[:, None] * _FEATURE_ROWS


class Words:
    """Words copied out of a text, with blanks between them."""

    def __init__(self, letters: Letters, starts: Array, lengths: Array, named: Array) -> None:
        symbols, coding = letters.symbols, letters.coding
        self.lengths = lengths
        self.named = named
        self.starts = (lengths + _MARGIN).cumsum() - lengths
        self.symbols = np.full(lengths.sum() + _MARGIN * (len(lengths) + 1), SPACE, np.uint8)
        places, owners = ranges(starts, lengths)
        self.symbols[places + (self.starts - starts).take(owners)] = symbols.take(places)
        self.eights = octets(self.symbols)
        self.vowels = coding.vowels(self.symbols)
        self.vowels_before = (coding.group_of.take(self.symbols) >= 0).cumsum()  # and at the place
        self.first_vowels = self.vowels_before.take(self.starts - 1)
        self.vowel_counts = self.vowels_before.take(self.starts + lengths) - self.first_vowels
        self.owners = np.arange(len(lengths)).repeat(self.vowel_counts)
        self.ordinals = np.arange(len(self.vowels)) - self.first_vowels.take(self.owners)
        self.vowels_after = self.vowel_counts.take(self.owners) - 1 - self.ordinals
        self.form_counts = coding.form_counts.take(coding.group_of.take(self.symbols[self.vowels]))

    def forms(self, patterns: Array) -> tuple[Array, Array]:
        """Each vowel's form in these patterns, and the form of the vowel before it."""
        patterns = patterns.take(self.owners)
        return forms_in(patterns, self.vowels_after), forms_in(patterns, self.vowels_after + 1)


def in_batches(words: Array, lengths: Array) -> list[Array]:
    """The words, in runs short enough to read at once: that takes kilobytes a letter."""
    so_far = lengths.take(words).cumsum() // _LETTERS_AT_ONCE
    return np.split(words, (so_far[1:] != so_far[:-1]).nonzero()[0] + 1) if len(words) else []


class Features(NamedTuple):
    """Rows of the two embedding tables, a column per vowel."""

    grams: Array
    small: Array


def read_features(words: Words, lexicon: Lexicon, gram_rows: int) -> Features:
    vowels, owners = words.vowels, words.owners
    grams = words.eights[vowels - _GRAMS[:, :1]] & _GRAM_MASKS | _GRAM_SALTS
    into, length = vowels - words.starts.take(owners), words.lengths.take(owners)
    vowel_symbols = words.symbols.take(vowels)
    near_vowels = vowel_symbols.take(np.arange(len(vowels)) + _NEAR_VOWELS, mode="clip")
    near_vowels *= (words.ordinals >= -_NEAR_VOWELS) & (words.vowels_after >= _NEAR_VOWELS)
    small = np.vstack(
        [
            words.symbols.take(vowels + _NEAR),
            near_vowels,
            np.minimum(into, 15) * 16 + np.minimum(length - into, 15),
            np.minimum(words.ordinals, 7) * 8
            + np.minimum(words.vowels_after, 7)
            + 64 * words.named.take(owners),
            vowel_symbols + 256 * words.named.take(owners),
            *_known_parts(words, lexicon, into, length),
        ]
    )
    return Features(rows_of(grams, gram_rows), small + _FIRST_ROWS)


def _known_parts(words: Words, lexicon: Lexicon, into: Array, length: Array) -> list[Array]:
    """What the known beginnings and endings of its word say of each vowel."""
    count = len(words.lengths)
    tries = np.maximum(words.lengths - _SHORTEST_PART, 0)
    sizes, owners = ranges(np.full(count, _SHORTEST_PART), tries)
    starts, rests = words.starts.take(owners), words.lengths.take(owners) - sizes
    # All the beginnings, then all the endings.
    starts, sizes = np.concatenate([starts, starts + rests]), np.concatenate([sizes, sizes])
    last_vowels = words.vowels_before.take(starts + sizes - 1)
    hashes = hash_stretches(words.eights, starts, sizes)
    order = rough_order(hashes)
    rows = np.empty(len(order), np.intp)
    vowel_counts = last_vowels - words.vowels_before.take(starts - 1)
    rows[order] = lexicon.find(hashes.take(order), vowel_counts.take(order))

    picks = _pick_parts(count, owners, rests, sizes, rows, lexicon)
    # A pick of -1, for no part, reads the zero at the end.
    sizes, last_vowels, rows = (np.append(a, 0).take(picks) for a in (sizes, last_vowels, rows))
    traits = lexicon.traits.take(rows).astype(np.intp)
    trust = (traits & (SUPPORT | VALID)) * 4 + (traits >> CAPITALS_SHIFT + 1 & 1) * 2
    trust += lexicon.priors(rows) < -0.1
    rivals = rows + (lexicon.keys.take(rows + 1, mode="clip") == lexicon.keys.take(rows))
    rivals = np.minimum(rivals, len(lexicon.keys) - 1)

    def per_vowel(values: Array) -> Array:
        return values.take(words.owners, axis=1)

    size = per_vowel(sizes)
    depth = size - np.array([into, length - 1 - into] * _PARTS)  # 1 at the part's inner edge
    after = per_vowel(last_vowels) - 1 - np.arange(len(into))
    said = (forms_in(per_vowel(lexicon.accents(rows)), after) + 1) * (depth > 0)
    rival_said = forms_in(per_vowel(lexicon.accents(rivals)), after) * (depth > 0)
    return [
        said * 100 + np.clip(depth + 4, 0, 9) * 10 + np.minimum(length - size, 9),
        said * 64 + per_vowel(trust),
        (said * 4 + rival_said) * 13 + np.minimum(size, 12),
    ]


def _pick_parts(
    count: int, owners: Array, rests: Array, sizes: Array, rows: Array, lexicon: Lexicon
) -> Array:
    """By turns, a beginning and an ending of each word: the longest, the next, and a compound's."""
    picks = np.full((_PARTS, 2 * count), -1)
    hits = (rows >= 0).nonzero()[0]
    sides = np.concatenate([owners, owners + count]).take(hits)
    np.maximum.at(picks[0], sides, hits)
    np.maximum.at(picks[1], sides, np.where(hits == picks[0].take(sides), -1, hits))

    heads = hits[hits < len(owners)]
    heads = heads[rests.take(heads) >= _SHORTEST_PART]
    tails = heads + len(owners) + rests.take(heads) - sizes.take(heads)
    pairs = np.array([heads, tails])[:, rows.take(tails) >= 0]
    traits = lexicon.traits.take(rows.take(pairs))
    merit = (traits & SUPPORT) + (traits & VALID) // 2 + 2 * np.minimum(sizes.take(pairs), 5)
    best = np.full(count, -1)
    np.maximum.at(best, owners.take(pairs[0]), merit.sum(axis=0) << 32 | np.arange(pairs.shape[1]))
    split = (best >= 0).nonzero()[0]
    picks[2].reshape(2, count)[:, split] = pairs[:, best.take(split) & 0xFFFFFFFF]
    return picks.reshape(2 * _PARTS, count)


class Speller:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self._grams, self._small = arrays["grams"], arrays["small"]
        self._network = Network(arrays)

    @classmethod
    def load(cls, model: Path) -> "Speller":
        return cls(load_part(model / PART).arrays)

    def read(self, words: Words, lexicon: Lexicon) -> "Spellings":
        features = read_features(words, lexicon, len(self._grams))
        inputs = [
            summed_rows(self._grams, features.grams),
            summed_rows(self._small, features.small),
        ]
        scores = self._network(np.hstack(inputs)).T.reshape(MOST_FORMS, MOST_FORMS, -1)
        possible = np.arange(MOST_FORMS)[:, None] < words.form_counts
        scores = np.where(possible, np.ascontiguousarray(scores) / ONE, -np.inf)
        scores -= scores.max(axis=1, keepdims=True)
        totals = sum(np.exp(scores).swapaxes(0, 1))  # In a fixed order, unlike ndarray.sum.
        return Spellings(words, (scores - np.log(totals)[:, None]).transpose(2, 0, 1))


class Spellings(NamedTuple):
    words: Words
    steps: Array  # log probabilities by vowel, form of the vowel before, and form

    def score(self, patterns: Array) -> Array:
        """The log probability of one pattern for each word."""
        forms, before = self.words.forms(patterns)
        steps = self.steps[np.arange(len(forms)), before, forms]
        return np.bincount(self.words.owners, steps, len(patterns)).astype(np.float32)

    def best(self, typed: Array | None = None, beam: int = BEAM) -> tuple[Array, Array]:
        """Each word's likeliest patterns that keep the typed accents, with log probabilities."""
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
            kept = (-grown.reshape(len(going), -1)).argsort(axis=1, kind="stable")[:, :beam]
            kept += np.arange(len(going))[:, None] * (beam * MOST_FORMS)
            patterns[going] = so_far.take(kept >> 2) << 2 | kept & 3
            scores[going] = grown.take(kept)
        return patterns.view(np.uint64), scores
