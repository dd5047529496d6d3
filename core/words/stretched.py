"""Stretched words, such as "nagyooon": they take the accents of the word that was stretched."""

import re
from itertools import groupby

import numpy as np

from core.basics.arrays import Array
from core.text.hashing import hash_stretches, next_eight_symbols
from core.text.tokens import Tokens
from core.words.lexicon import Lexicon

_STRETCH = re.compile(rb"(.)\1{2,}", re.DOTALL)


def stretched_spellings(
    tokens: Tokens, some: Array, lexicon: Lexicon
) -> tuple[Array, Array, Array]:
    """For each spelling of a stretched word: its place in `some`, its pattern and lexicon row.

    >>> from core.words.engine import example_picker, example_reading
    >>> tokens = example_reading("nagyon jooo").tokens
    >>> places, patterns, _ = stretched_spellings(tokens, np.arange(2), example_picker().lexicon)
    >>> int(places[0]), bin(patterns[0])  # jóóó
    (1, '0b10101')
    """
    symbols, coding = tokens.letters.symbols, tokens.letters.coding
    triples = ((symbols[2:] == symbols[1:-1]) & (symbols[2:] == symbols[:-2])).nonzero()[0]
    starts, ends = tokens.starts.take(some), tokens.ends.take(some)
    places, patterns, rows = [], [], []
    for place in (triples.searchsorted(starts) < triples.searchsorted(ends - 2)).nonzero()[0]:
        word = symbols[starts[place] : ends[place]].tobytes()
        repeats = [
            count
            for symbol, run in groupby(word)
            if coding.group_of[symbol] >= 0
            for length in [len(list(run))]
            for count in ([length] if length > 2 else [1] * length)
        ]
        for row in _rows_of_plain_word(word, len(repeats), lexicon):
            places.append(place)
            patterns.append(repeat_forms(int(lexicon.accents(row)), repeats))
            rows.append(row)
    return np.array(places, np.intp), np.array(patterns, np.uint64), np.array(rows, np.intp)


def repeat_forms(pattern: int, repeats: list[int]) -> int:
    """The pattern of "köszíííí" from that of "köszí":

    >>> bin(repeat_forms(0b10_01, [1, 4]))
    '0b1001010101'
    """
    repeated = 0
    for vowels_after, count in zip(reversed(range(len(repeats))), repeats, strict=True):
        for _ in range(count):
            repeated = repeated << 2 | pattern >> 2 * vowels_after & 3
    return repeated


def _rows_of_plain_word(word: bytes, vowels: int, lexicon: Lexicon) -> Array:
    # A stretched consonant may have been a double one: "ittt".
    for plain in (_STRETCH.sub(rb"\1", word), _STRETCH.sub(rb"\1\1", word)):
        next_eight = next_eight_symbols(np.frombuffer(plain, np.uint8))
        key = hash_stretches(next_eight, np.array([0]), np.array([len(plain)]))
        first = lexicon.find(key, np.array([vowels]))
        if len(plain) > 1 and first[0] >= 0:
            return first + np.arange(lexicon.counts(first)[0])
    return np.zeros(0, np.intp)
