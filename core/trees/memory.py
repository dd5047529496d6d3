"""Remembers the trees' answers by window: in a long text, most windows have come up before."""

from collections.abc import Callable

import numpy as np

from core.basics.arrays import Array
from core.text.hashing import mix, next_eight_symbols

_SLOT_BITS = 21


class WindowMemory:
    """A hash table in which a newer entry takes an older one's slot.

    The top bits of a window's hash pick the slot, which holds the other bits and the outcome as one
    number. That is written in one step, so threads share the table without a lock.

    >>> memory, symbols = WindowMemory(window=1, outcomes=10), np.frombuffer(b"kod kod", np.uint8)
    >>> memory.recall(symbols, np.array([1]), lambda places: np.array([7])).tolist()
    [7]
    >>> memory.recall(symbols, np.array([5]), lambda places: places).tolist()  # Nothing is asked.
    [7]
    """

    def __init__(self, window: int, outcomes: int) -> None:
        self._window, self._outcomes = window, outcomes
        self._slot_bits = max(_SLOT_BITS, outcomes.bit_length())
        self._entries = np.zeros(1 << self._slot_bits, np.uint64)

    def recall(self, symbols: Array, places: Array, ask: Callable[[Array], Array]) -> Array:
        """The outcome at each place. `ask` gives those of the places that are not remembered."""
        hashes = self._hashes(symbols, places)
        slots = (hashes >> np.uint64(64 - self._slot_bits)).view(np.int64)
        checks = hashes << np.uint64(self._slot_bits)
        outcomes = self._entries.take(slots) ^ checks
        new = (outcomes >= self._outcomes).nonzero()[0]
        outcomes[new] = answers = ask(places.take(new)).astype(np.uint64)
        self._entries[slots.take(new)] = checks.take(new) | answers
        return outcomes.view(np.int64)

    def _hashes(self, symbols: Array, places: Array) -> Array:
        next_eight, firsts = next_eight_symbols(symbols), places - self._window
        hashes, done, width = np.ones(len(places), np.uint64), 0, 2 * self._window + 1
        while done < width:
            has_eight = width - done >= 8
            hashes += next_eight[done:][firsts] if has_eight else symbols[done:].take(firsts)
            hashes, done = mix(hashes), done + (8 if has_eight else 1)
        return hashes
