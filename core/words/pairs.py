"""How often a rival spelling was seen beside a given word: "harminc évvel", "úrrá lett".

A lossy hash table: each slot holds a check for one pair, and that pair's count on a log scale.
"""

import numpy as np

from core.basics.arrays import Array
from core.text.hashing import mix, rows_of
from core.text.tokens import Tokens

SIDES = np.array([[-1], [1]])
COUNTS = np.array([0, *(0.3 * 1.75 ** np.arange(15))], np.float32)
_LEVEL = np.uint16(len(COUNTS) - 1)
_PRIOR_STRENGTHS = np.array([0.5, 8], np.float32)[:, None, None]
PAIR_FEATURES = len(SIDES) * len(_PRIOR_STRENGTHS)


def neighbourhoods(tokens: Tokens, some: Array) -> Array:
    """A hash of each token with the one before it, and with the one after it or the line end.

    >>> from core.words.engine import example_reading
    >>> tokens = example_reading("sok eve mar\\nsok eve volt").tokens
    >>> before, after = neighbourhoods(tokens, np.array([1, 4]))
    >>> bool(before[0] == before[1]), bool(after[0] == after[1])
    (True, False)
    """
    beside = some + SIDES
    present = tokens.segments.take(beside, mode="clip") == tokens.segments.take(some)
    present &= (beside >= 0) & (beside < len(tokens))
    neighbours = tokens.keys.take(beside, mode="clip") * present + SIDES.astype(np.uint64)
    return mix(mix(neighbours) + (tokens.keys.take(some) >> np.uint64(1)))


def pair_table(pairs: Array, counts: Array, slots: int) -> Array:
    """Pairs are a neighbourhood plus a pattern. Of those that share a slot, the first stays.

    >>> harminc_évvel, unseen = np.array([[1], [2]], np.uint64)
    >>> table = pair_table(harminc_évvel, np.array([9.0]), slots=8)
    >>> lifts = pair_features(table, np.array([harminc_évvel, unseen]), np.log([0.5]))
    >>> lifts.round(1).ravel().tolist()  # Left and right under the weak prior, then the firm one.
    [3.6, 0.0, 1.1, 0.0]
    """
    levels = np.maximum(np.sqrt(COUNTS[1:] * COUNTS[:-1]).searchsorted(counts), 1)
    rows, first = np.unique(rows_of(pairs, slots), return_index=True)
    table = np.zeros(slots, np.uint16)
    table[rows] = (_checks(pairs) | levels.astype(np.uint16))[first]
    return table


def pair_features(table: Array, pairs: Array, priors: Array) -> Array:
    """By how much each side's count raises a spelling's log odds, under a weak and a firm prior."""
    entries = table.take(rows_of(pairs, len(table))) ^ _checks(pairs)
    counts = COUNTS.take(entries * (entries <= _LEVEL))
    return np.log1p(counts / (_PRIOR_STRENGTHS * np.exp(np.maximum(priors, -8)))).reshape(
        PAIR_FEATURES, -1
    )


def _checks(pairs: Array) -> Array:
    return (mix(pairs) >> np.uint64(20)).astype(np.uint16) & ~_LEVEL
