"""Looks every byte or character of a text up in a table."""

import sys
from collections.abc import Callable

import numpy as np

from core.basics.arrays import Array
from core.basics.lazy import computed_once

_WORTH_PAIRS = 1 << 15


class ByteTable:
    """As `bytes.translate`, but on a long text it is quicker and lets other threads run.

    >>> is_vowel = ByteTable(bytes(byte in b"aeiou" for byte in range(256)))
    >>> is_vowel(b"szia").tolist()
    [0, 0, 1, 1]
    """

    def __init__(self, values: bytes) -> None:
        self._values = values

    def __call__(self, text: bytes) -> Array:
        """uint8 [byte of the text], not to be written to."""
        if len(text) < _WORTH_PAIRS:
            return np.frombuffer(text.translate(self._values), np.uint8)
        pairs = np.frombuffer(text + b" " * (len(text) % 2), np.uint16)
        return self._by_pair.take(pairs, mode="wrap").view(np.uint8)[: len(text)]

    @computed_once
    def _by_pair(self) -> Array:
        every_pair = np.arange(1 << 16, dtype=np.uint16).tobytes()
        return np.frombuffer(every_pair.translate(self._values), np.uint16)


class CharacterTable:
    """A number from 1 to 255 for each character, worked out when that is first met.

    >>> CharacterTable(lambda character: 1 + character.isupper())(np.array([336, 107])).tolist()
    [2, 1]
    """

    def __init__(self, classify: Callable[[str], int]) -> None:
        self._classify = classify
        self._values = np.zeros(sys.maxunicode + 1, np.uint8)

    def __call__(self, codes: Array) -> Array:
        """uint8 [code point]."""
        values = self._values.take(codes)
        if not values.all():
            unmet = (values == 0).nonzero()[0]
            for code in np.bincount(codes.take(unmet)).nonzero()[0].tolist():
                self._values[code] = self._classify(chr(code))
            values[unmet] = self._values.take(codes.take(unmet))
        return values
