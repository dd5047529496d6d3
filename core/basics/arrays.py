"""The type of our arrays, and lists of unequal length laid end to end in one."""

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
