"""The one way to cut a text up: into runs of characters of one kind.

The engines' tokens, the name recogniser's atoms and the reported words differ only in the kinds.
"""

from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array

BLANK = 0  # The kind that parts runs, and is none itself.


class Runs(NamedTuple):
    starts: Array  # int64 [run]
    ends: Array  # int64 [run]
    kinds: Array  # uint8 [run]


def runs_of(kinds: Array, singly: int | None = None) -> Runs:
    """From uint8 [character]. A character of the kind `singly` is always a run of its own.

    "Jó, ok?!", with 1 for a letter and 2 for a sign:

    >>> runs_of(np.array([1, 1, 2, 0, 1, 1, 2, 2], np.uint8), singly=2).starts.tolist()
    [0, 2, 4, 6, 7]
    """
    is_edge = np.ones(len(kinds) + 1, np.bool_)
    np.not_equal(kinds[1:], kinds[:-1], out=is_edge[1:-1])
    if singly is not None:
        is_edge[:-1] |= kinds == singly
    edges = is_edge.nonzero()[0]
    kinds = kinds.take(edges[:-1])
    filled = (kinds != BLANK).nonzero()[0]
    return Runs(edges.take(filled), edges[1:].take(filled), kinds.take(filled))
