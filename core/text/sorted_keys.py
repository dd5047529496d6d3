"""Finds 32-bit hashes in a sorted array of them."""

import numpy as np

from core.basics.arrays import Array

_WORTH_AN_INDEX, _WORTH_ITS_STEPS = 10_000, 500  # keys at once, to build the index and to use it


class SortedKeys:
    """As `searchsorted`, in a fifth of the time for many keys.

    Hashes spread evenly, so an index by their top bits leaves a step or two to take.

    >>> keys = SortedKeys(np.array([5, 1 << 30, 1 << 30, 3 << 30], np.uint32))
    >>> keys.places(np.array([1 << 30, 6, 4_000_000_000] * 5000, np.uint32))[:3].tolist()
    [1, 1, 4]
    """

    def __init__(self, keys: Array) -> None:
        self._keys = keys
        self._bits = max(len(keys).bit_length() - 1, 1)
        self._index: Array | None = None  # int32 [top bits]: the first place of such a key

    def places(self, wanted: Array) -> Array:
        """For each wanted key, the first place whose key is no less."""
        keys, least = self._keys, _WORTH_AN_INDEX if self._index is None else _WORTH_ITS_STEPS
        if len(wanted) < least or not len(keys):
            return keys.searchsorted(wanted)
        if self._index is None:
            self._index = self._first_places()
        places = self._index.take(wanted >> 32 - self._bits).astype(np.intp)
        places[wanted > keys[-1]] = len(keys)
        short = ((keys.take(places, mode="clip") < wanted) & (places < len(keys))).nonzero()[0]
        while len(short):
            places[short] = later = places.take(short) + 1
            short = short[keys.take(later) < wanted.take(short)]
        return places

    def _first_places(self) -> Array:
        counts = np.zeros((1 << self._bits) + 1, np.int32)
        np.add.at(counts[1:], (self._keys >> 32 - self._bits).view(np.int32), np.int32(1))
        return counts.cumsum(out=counts)
