"""The type of our arrays, and lists of unequal length laid end to end in one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]


def ranges(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """The numbers of many ranges laid end to end, and the range that each one came from.

    >>> [array.tolist() for array in ranges(np.array([10, 20]), np.array([2, 3]))]
    [[10, 11, 20, 21, 22], [0, 0, 1, 1, 1]]
    """
    owners = np.arange(len(counts)).repeat(counts)
    numbers = (firsts - (counts.cumsum() - counts)).take(owners)
    numbers += np.arange(len(owners))
    return numbers, owners


def covered(spans: Sequence[tuple[int, int]] | Array, length: int) -> Array:
    """bool [place]: which lie in one of these sorted, maybe overlapping spans.

    >>> covered([(1, 3)], 4).tolist()
    [False, True, True, False]
    """
    edges = np.maximum.accumulate(np.concatenate([[0], np.array(spans, np.intp).ravel(), [length]]))
    runs = edges[1:] - edges[:-1]  # By turns outside and inside.
    return (np.arange(len(runs)) % 2 == 1).repeat(runs)
