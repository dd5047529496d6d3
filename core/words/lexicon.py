"""Known spellings, sorted by a hash of their bare letters. The words themselves are not stored."""

from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np

from core.basics.arrays import Array
from core.basics.errors import ModelError
from core.basics.lazy import computed_once
from core.parts.store import load_part, save_part
from core.text.alphabet import Alphabet
from core.text.hashing import short_keys
from core.text.sorted_keys import SortedKeys

PART = "lexicon"
# A cost is the root of a negative log probability, so that its steps are finest near certainty.
_COST_STEPS = 64
_PRIORS = (-np.square(np.arange(256) / _COST_STEPS) - 1e-4).astype(np.float32)

# A spelling's traits fill one byte. The two-bit fields are levels.
SUPPORT = 0b00000111  # how often it was seen: 0 for never, up to 6
_SEEN_ONCE = 2
GUESSED = 7  # in place of a support level: the spelling model made it up while restoring
VALID = 0b00001000  # the spelling checker accepts it
CAPITALS_SHIFT = 4  # how often it has a capital inside a sentence
ENGLISH_SHIFT = 6  # how much commoner its bare letters are in English than in Hungarian

_MOST_VOWELS_SHIFT = np.uint64(58)
MOST_STORED_VOWELS = 29


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """A row per spelling. The rows of one key stand together, the likeliest first.

    >>> meg = np.array([7 << 32, 7 << 32], np.uint64)  # Its hash, for "meg" and for "még".
    >>> vowels, patterns = np.array([1, 1]), np.array([0, 1], np.uint64)
    >>> lexicon = Lexicon.of(meg, vowels, patterns, np.log([0.4, 0.6]), np.zeros(2))
    >>> first = lexicon.find(meg[:1], vowels[:1])
    >>> first.tolist(), lexicon.counts(first).tolist(), lexicon.accents(first).tolist()
    ([0], [2], [1])
    """

    keys: Array  # uint32 [row], sorted: from the hash of the bare letters
    shapes: Array  # uint16 [row]: its place in `patterns`
    costs: Array  # uint8 [row]: how unlikely it is among the key's spellings
    traits: Array  # uint8 [row]
    patterns: Array  # uint64 [shape]: accents, with the number of vowels in the top bits

    @classmethod
    def load(cls, model: Path, alphabet: Alphabet) -> "Lexicon":
        settings, arrays = load_part(model / PART)
        if Alphabet(settings["alphabet"]) != alphabet:
            raise ModelError(
                "the parts of the model in {model} have different alphabets", model=model
            )
        return cls(**arrays)

    def save(self, model: Path, alphabet: Alphabet) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        save_part(model / PART, {"alphabet": alphabet.groups}, arrays)

    @classmethod
    def of(
        cls, hashes: Array, vowels: Array, patterns: Array, priors: Array, traits: Array
    ) -> "Lexicon":
        """From rows in any order. Of words that share a stored key, the first one given stays."""
        keys = short_keys(hashes)
        _, first, which = np.unique(keys, return_index=True, return_inverse=True)
        rows = ((hashes == hashes[first][which]) & (vowels <= MOST_STORED_VOWELS)).nonzero()[0]
        rows = rows[np.lexsort((-priors[rows], keys[rows]))]
        counted = patterns[rows] | vowels[rows].astype(np.uint64) << _MOST_VOWELS_SHIFT
        distinct, shapes = np.unique(counted, return_inverse=True)
        costs = np.minimum(np.round(np.sqrt(-priors[rows]) * _COST_STEPS), 255).astype(np.uint8)
        shapes = shapes.astype(np.min_scalar_type(len(distinct)))
        return cls(keys[rows], shapes, costs, traits[rows].astype(np.uint8), distinct)

    def without_rare_words(self) -> "Lexicon":
        """Without the words seen once or so, as new text would meet it."""
        kept = np.isin(self.keys, self.keys[self.traits & SUPPORT > _SEEN_ONCE])
        rows = {name: getattr(self, name)[kept] for name in ("keys", "shapes", "costs", "traits")}
        return replace(self, **rows) if kept.any() else self

    def find(self, hashes: Array, vowels: Array) -> Array:
        """Each word's first row, or -1.

        The number of vowels must match too, so a pattern never spills out of its word.
        """
        keys = short_keys(hashes)
        rows = self._sorted_keys.places(keys)
        hits = (self.keys.take(rows, mode="clip") == keys).nonzero()[0]
        stored = self.patterns.take(self.shapes.take(rows.take(hits))) >> _MOST_VOWELS_SHIFT
        hits = hits[stored.view(np.int64) == vowels.take(hits)]
        found = np.full(len(keys), -1)
        found[hits] = rows.take(hits)
        return found

    def counts(self, first_rows: Array) -> Array:
        """How many spellings begin at each of these rows."""
        counts = np.ones(len(first_rows), np.intp)
        open_, keys, rows = np.arange(len(first_rows)), self.keys.take(first_rows), first_rows + 1
        while len(open_):
            same = (self.keys.take(rows, mode="clip") == keys) & (rows < len(self.keys))
            open_, keys, rows = open_[same], keys[same], rows[same] + 1
            counts[open_] += 1
        return counts

    def accents(self, rows: Array) -> Array:
        mask = (np.uint64(1) << _MOST_VOWELS_SHIFT) - np.uint64(1)
        return self.patterns.take(self.shapes.take(rows)) & mask

    def priors(self, rows: Array) -> Array:
        return _PRIORS.take(self.costs.take(rows))

    @computed_once
    def _sorted_keys(self) -> SortedKeys:
        return SortedKeys(self.keys)
