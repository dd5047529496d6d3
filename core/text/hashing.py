"""64-bit hashes of many stretches of symbols at once, eight symbols a step.

Stored models are keyed by these hashes: changing them needs a new model format.
"""

import numpy as np

from core.model_store import Array

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)


def mix(values: Array) -> Array:
    """Spread each value's bits over its high half."""
    values = values * _MULTIPLIER
    values ^= values >> _HALF
    values *= _MULTIPLIER
    return values


def rows_of(values: Array, rows: int) -> Array:
    """A row of a table for each value, by hashing."""
    return ((mix(values) >> _HALF) * np.uint64(rows) >> _HALF).view(np.int64)


def rough_order(hashes: Array) -> Array:
    """As argsort, by all but the low bits. Those carry the indexes, as a plain sort is quicker."""
    low = np.uint64((1 << len(hashes).bit_length()) - 1)
    tagged = hashes & ~low | np.arange(len(hashes), dtype=np.uint64)
    tagged.sort()
    return (tagged & low).view(np.int64)


def octets(symbols: Array) -> Array:
    """For each position, the eight symbols from there on as one number, the first one lowest."""
    return np.ndarray(len(symbols) + 1, "<u8", symbols.tobytes() + bytes(8), strides=(1,))


def head(eights: Array, starts: Array, lengths: Array) -> Array:
    """The first eight symbols of each stretch, or all of a shorter one."""
    return eights[starts] & LOW_BYTES.take(lengths, mode="clip")


def hash_stretches(eights: Array, starts: Array, lengths: Array) -> Array:
    hashes = mix(head(eights, starts, lengths))
    longer = (lengths > 8).nonzero()[0]
    if len(longer):
        rest = hash_stretches(eights, starts.take(longer) + 8, lengths.take(longer) - 8)
        hashes[longer] = mix(hashes.take(longer) + (rest >> np.uint64(1)))
    return hashes
