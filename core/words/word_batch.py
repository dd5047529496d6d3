"""Words copied out of a text, to be read letter by letter."""

import numpy as np

from core.basics.arrays import Array, ranges
from core.text.hashing import next_eight_symbols
from core.text.letters import SPACE, Letters
from core.words.patterns import forms_in

_MARGIN = 7
_LETTERS_AT_ONCE = 25_000


class Words:
    """Words copied out of a text, with blanks between them.

    >>> from core.text.alphabet import HUNGARIAN
    >>> letters = Letters("jo reggelt", HUNGARIAN)
    >>> words = Words(letters, np.array([0, 3]), np.array([2, 7]), np.zeros(2, bool))
    >>> words.owners.tolist(), words.letters_before.tolist(), words.vowels_after.tolist()
    ([0, 1, 1], [1, 1, 4], [0, 1, 0])
    """

    symbols: Array  # uint8 [position]
    next_eight: Array  # uint64 [position]: the eight symbols from there on
    vowels_before: Array  # int64 [position]: the vowels up to and at it

    starts: Array  # int64 [word]
    lengths: Array  # int64 [word]
    named: Array  # bool [word]: it has a capital inside a sentence
    first_vowels: Array  # int64 [word]
    vowel_counts: Array  # int64 [word]

    vowels: Array  # int64 [vowel]: its position
    owners: Array  # int64 [vowel]: its word
    ordinals: Array  # int64 [vowel]: the vowels before it in its word
    vowels_after: Array  # int64 [vowel]: those after it
    letters_before: Array  # int64 [vowel]
    form_counts: Array  # int64 [vowel]: 2 for a, 4 for o

    def __init__(self, letters: Letters, starts: Array, lengths: Array, named: Array) -> None:
        symbols, coding = letters.symbols, letters.coding
        self.lengths = lengths
        self.named = named
        self.starts = (lengths + _MARGIN).cumsum() - lengths
        self.symbols = np.full(lengths.sum() + _MARGIN * (len(lengths) + 1), SPACE, np.uint8)
        places, owners = ranges(starts, lengths)
        self.symbols[places + (self.starts - starts).take(owners)] = symbols.take(places)
        self.next_eight = next_eight_symbols(self.symbols)
        self.vowels = coding.vowels(self.symbols)
        self.vowels_before = coding.are_vowels(self.symbols).cumsum()
        self.first_vowels = self.vowels_before.take(self.starts - 1)
        self.vowel_counts = self.vowels_before.take(self.starts + lengths) - self.first_vowels
        self.owners = np.arange(len(lengths)).repeat(self.vowel_counts)
        self.ordinals = np.arange(len(self.vowels)) - self.first_vowels.take(self.owners)
        self.letters_before = self.vowels - self.starts.take(self.owners)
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
