"""Turns fitted binary trees into a `Forest`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.trees.forest import SYMBOLS, Forest


class FittedTree(NamedTuple):
    """A tree in scikit-learn's layout, with the meaning of its features."""

    left: Array  # int64 [node]: negative at a leaf
    right: Array  # int64 [node]
    feature: Array  # int64 [node]
    threshold: Array  # float64 [node]: samples above it go right
    feature_offsets: Array  # int64 [feature]: where it reads, relative to the sample
    feature_values: Array  # [feature, symbol]: the number that the tree was fitted on


def export_forest(trees: Sequence[FittedTree]) -> tuple[Forest, list[Array]]:
    """The forest, and for each tree the original numbers of its nodes in their new order."""
    known_tests = {(0, bytes(SYMBOLS)): 0}
    roots, children, tests, orders = [], [], [], []
    first = 0
    for tree in trees:
        order = np.concatenate(levels(tree.left, tree.right))
        inner = tree.left[order] >= 0
        own_place = np.arange(len(order))
        children.append(first + np.where(inner, 2 * np.cumsum(inner) - 1, own_place))
        splits = np.column_stack([tree.feature[order[inner]], tree.threshold[order[inner]]])
        distinct, which = np.unique(splits, axis=0, return_inverse=True)
        numbers = [
            known_tests.setdefault(_test(tree, int(feature), threshold), len(known_tests))
            for feature, threshold in distinct
        ]
        tests.append(np.zeros(len(order), np.int64))
        tests[-1][inner] = np.array(numbers, np.int64)[which.ravel()]
        roots.append(first)
        orders.append(order)
        first += len(order)
    forest = Forest(
        roots=np.array(roots, np.int32),
        children=np.concatenate(children).astype(np.int32),
        tests=np.concatenate(tests).astype(np.min_scalar_type(len(known_tests))),
        offsets=np.array([offset for offset, _ in known_tests], np.int64),
        answers=np.array([np.frombuffer(answers, np.uint8) for _, answers in known_tests]),
    )
    return forest, orders


def levels(left: Array, right: Array) -> list[Array]:
    """A tree's nodes by depth, with siblings side by side."""
    found = [np.zeros(1, np.intp)]
    while len(inner := found[-1][left[found[-1]] >= 0]):
        found.append(np.column_stack([left[inner], right[inner]]).ravel())
    return found


def _test(tree: FittedTree, feature: int, threshold: float) -> tuple[int, bytes]:
    answers = np.zeros(SYMBOLS, np.uint8)
    values = tree.feature_values[feature]
    answers[: len(values)] = values > threshold
    return int(tree.feature_offsets[feature]), answers.tobytes()
