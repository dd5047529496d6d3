"""Whether the restorer knows when it is wrong."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.evaluation.comparison import Share

MARKED_SHARE = 0.03
_BAND_EDGES = (0.0, 0.5, 0.7, 0.9, 0.99, 0.999, 1.0)


class Band(NamedTuple):
    """The words in a range of confidence. With good calibration the two percentages agree."""

    low: float
    high: float
    words: int
    percent_claimed: float
    percent_right: float


def errors_caught(confidences: Array, wrong: Array) -> Share:
    """The errors among the least confident MARKED_SHARE of the words."""
    marked = confidences.argsort(kind="stable")[: int(len(wrong) * MARKED_SHARE)]
    return Share(int(wrong[marked].sum()), int(wrong.sum()))


def calibration(confidences: Array, wrong: Array) -> list[Band]:
    band_of = np.digitize(confidences, _BAND_EDGES[1:-1])
    bands = []
    for number, (low, high) in enumerate(pairwise(_BAND_EDGES)):
        if (inside := band_of == number).any():
            claimed, right = confidences[inside].mean(), 1 - wrong[inside].mean()
            bands.append(Band(low, high, int(inside.sum()), 100 * claimed, 100 * right))
    return bands
