"""64-bit hashes of many stretches of symbols at once.

Stored models hold these hashes in place of words, so a model cannot be converted to another hash.
"""

import numpy as np

from core.basics.arrays import Array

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
    hashes = mix(values)
    hashes >>= _HALF
    hashes *= np.uint64(rows)
    hashes >>= _HALF
    return hashes.view(np.int64)


def short_keys(hashes: Array) -> Array:
    """The 32 bits of each hash that a lexicon stores."""
    return (hashes >> _HALF).astype(np.uint32)


def rough_order(hashes: Array) -> Array:
    """As argsort, by all but the low bits. Those carry the indexes, as a plain sort is quicker.

    >>> rough_order(np.array([0x300, 0x100, 0x200], np.uint64)).tolist()
    [1, 2, 0]
    """
    low = np.uint64((1 << len(hashes).bit_length()) - 1)
    tagged = hashes & ~low | np.arange(len(hashes), dtype=np.uint64)
    tagged.sort()
    return (tagged & low).view(np.int64)


def next_eight_symbols(symbols: Array) -> Array:
    """For each position, the eight symbols from there on as one number, the first one lowest.

    >>> [hex(number) for number in next_eight_symbols(np.frombuffer(b"meg", np.uint8))]
    ['0x67656d', '0x6765', '0x67', '0x0']
    """
    return np.ndarray(len(symbols) + 1, "<u8", symbols.tobytes() + bytes(8), strides=(1,))


def head(next_eight: Array, starts: Array, lengths: Array) -> Array:
    """The first eight symbols of each stretch, or all of a shorter one."""
    return next_eight[starts] & LOW_BYTES.take(lengths, mode="clip")


def hash_stretches(next_eight: Array, starts: Array, lengths: Array) -> Array:
    """uint64 [stretch]. A word hashes alike wherever it stands:

    >>> next_eight = next_eight_symbols(np.frombuffer(b"meg nem megy meg", np.uint8))
    >>> meg, megy, again = hash_stretches(next_eight, np.array([0, 8, 13]), np.array([3, 4, 3]))
    >>> bool(meg == again), bool(meg == megy)
    (True, False)
    """
    hashes = mix(head(next_eight, starts, lengths))
    longer = (lengths > 8).nonzero()[0]
    if len(longer):
        rest = hash_stretches(next_eight, starts.take(longer) + 8, lengths.take(longer) - 8)
        hashes[longer] = mix(hashes.take(longer) + (rest >> np.uint64(1)))
    return hashes


class RunningSums:
    """The hash that name models are stored by. A stretch of any length takes one subtraction.

    It is the first symbol times a number, plus the second times that number squared, and so on.

    >>> sums = RunningSums(np.frombuffer(b" meg nem meg", np.uint8))
    >>> meg, nem, again = sums.hashes(np.array([1, 5, 9]), np.array([4, 8, 12]))
    >>> bool(meg == again), bool(meg == nem)
    (True, False)
    """

    def __init__(self, symbols: Array) -> None:
        inverse = np.uint64(pow(int(_MULTIPLIER), -1, 1 << 64))
        self._sums = (symbols * np.full(len(symbols), _MULTIPLIER).cumprod()).cumsum()
        self._shifts = np.full(len(symbols), inverse).cumprod()

    def hashes(self, starts: Array, ends: Array) -> Array:
        """uint64 [stretch]. None may start at 0."""
        before = starts - 1
        return (self._sums.take(ends - 1) - self._sums.take(before)) * self._shifts.take(before)
