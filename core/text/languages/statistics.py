"""How likely a word is in each language. A word is its key: its first eight bare letters.

A cost is minus the logarithm of a probability, as a whole number of eighths of a nat. Language 0 is
the model's own; the last one is a blend that stands for all that were not counted.
"""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from core.basics.arrays import Array
from core.parts.store import load_part, save_part

PART = "languages"
NAT = 8
SYMBOLS = 27  # The edge of a word, and a to z.
LANGUAGE_BITS = 5
SURE_SLOTS = 1 << 16

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_LANGUAGE_MASK = np.uint32((1 << LANGUAGE_BITS) - 1)
# A skeleton has x for each letter of another script, such as Cyrillic or Chinese.
_THREE_OTHER_LETTERS = (ord("x") & 31) * (SYMBOLS**2 + SYMBOLS + 1)
_OTHER_SCRIPT_COST = 6 * NAT


@dataclass(frozen=True, eq=False, repr=False)
class LanguageStatistics:
    """Tables of common words and of letter triples."""

    entries: Array  # uint32 [entry], sorted: a common word's hash, with a language in the low bits.
    entry_costs: Array  # uint8 [entry]
    # uint8 [three symbols, language]: the last one's cost after the others. Three edges cost 0.
    trigram_costs: Array
    unlisted_costs: Array  # uint8 [language]: the cost of being none of its common words.
    sure: Array  # uint16 [slot]: part of the hash of a word that only language 0 has.

    @classmethod
    def load(cls, model: Path) -> "LanguageStatistics":
        return cls(**load_part(model / PART).arrays)

    def save(self, model: Path, languages: list[str]) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        save_part(model / PART, {"languages": languages}, arrays)

    def are_surely_own(self, hashes: Array) -> Array:
        slots, checks = slots_and_checks(hashes)
        return self.sure.take(slots) == checks

    def are_common(self, keys: Array) -> Array:
        """Which words are listed for some language."""
        wanted = entries_of(hashes_of(keys), 0)
        nearest = self.entries.take(self.entries.searchsorted(wanted), mode="clip")
        return entries_of(nearest, 0) == wanted

    def costs(self, keys: Array) -> Array:
        """[word, language]: a common word's own cost, and else that of its spelling.

        >>> from core.parts.store import SHIPPED_MODELS
        >>> from core.text.protected.skeleton import word_keys
        >>> keys = word_keys(b"holnap tomorrow", np.array([0, 7]))
        >>> (LanguageStatistics.load(SHIPPED_MODELS).costs(keys).argmin(axis=1) == 0).tolist()
        [True, False]
        """
        spelt = self.trigram_costs.take(trigrams := trigrams_of(keys), axis=0)
        costs = spelt.sum(axis=0, dtype=np.int16) + self.unlisted_costs
        wanted = entries_of(hashes_of(keys), 0)
        order = wanted.argsort()  # Searching in order is several times quicker.
        firsts = self.entries.searchsorted(wanted.take(order))
        counts = self.entries.searchsorted(wanted.take(order) | _LANGUAGE_MASK, "right") - firsts
        words = order.repeat(counts)
        found = np.arange(len(words)) + (firsts - counts.cumsum() + counts).repeat(counts)
        costs[words, self.entries.take(found) & _LANGUAGE_MASK] = self.entry_costs.take(found)
        in_other_script = (trigrams == _THREE_OTHER_LETTERS).any(axis=0)
        costs[in_other_script, 0] = costs[in_other_script].max(axis=1) + _OTHER_SCRIPT_COST
        return costs


def hashes_of(keys: Array) -> Array:
    """32 bits for each key."""
    mixed = keys >> np.uint64(29)
    mixed ^= keys
    mixed *= _MULTIPLIER
    mixed >>= np.uint64(32)
    return mixed.astype(np.uint32)


def entries_of(hashes: Array, language: int) -> Array:
    return hashes & ~_LANGUAGE_MASK | np.uint32(language)


def slots_and_checks(hashes: Array) -> tuple[Array, Array]:
    return hashes >> np.uint32(16), hashes.astype(np.uint16)


def trigrams_of(keys: Array) -> Array:
    """[letter, word]: each letter with the two before it, and 0 past the word's end.

    "Ab" has --a, -ab and ab-, where - is the word's edge:

    >>> trigrams_of(np.array([0xE2E1], np.uint64))[:4, 0].tolist()
    [1, 29, 783, 0]
    """
    symbols = np.zeros((10, len(keys)), np.int16)
    symbols[2:] = keys.astype("<u8").view(np.uint8).reshape(-1, 8).T & 31
    last_two = symbols[1:-1] * SYMBOLS + symbols[2:]
    return (symbols[:-2] * SYMBOLS**2 + last_two) * (last_two > 0)
