"""Gradient boosting with one tree a round for all the labels.

scikit-learn's own boosters grow a tree per label and round, which makes 17 times as many to walk.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax
from sklearn.tree import DecisionTreeRegressor

from core.basics.arrays import Array
from core.entities.labels import LABEL_KINDS
from core.training.entities.columns import Column, feature_matrix
from core.training.forest_export import FittedTree, export_forest

_ROUNDS = 40
_LEARNING_RATE = 0.4
_SAMPLES_A_TREE = 40_000
_PRIOR_CURVE = 3  # Holds back the steps of small leaves.
_LONGEST_STEP = 3


class Round(NamedTuple):
    tree: DecisionTreeRegressor
    steps: Array  # float64 [node, label]: what it adds to the log score


def boost(
    samples: Array,
    labels: Array,
    weights: Array,
    columns: list[Column],
    seed: int,
    rounds: int = _ROUNDS,
) -> list[Round]:
    random = np.random.default_rng(seed)
    matrix = feature_matrix(samples, columns)
    truth = np.eye(len(LABEL_KINDS), dtype=np.float32)[labels]
    scores = np.zeros_like(truth)
    fitted = []
    for _ in range(rounds):
        expected = softmax(scores, axis=1)
        errors = truth - expected
        # Growing the tree mainly on what is still wrong saves most of the time.
        chance = np.minimum(1, 0.03 + 2 * np.abs(errors).sum(axis=1))
        chance *= min(1, _SAMPLES_A_TREE / chance.sum())
        drawn = (random.random(len(chance)) < chance).nonzero()[0]
        tree = DecisionTreeRegressor(
            max_depth=12,
            max_leaf_nodes=96,
            min_samples_leaf=8,
            max_features=0.4,
            random_state=random.integers(1 << 31),
        ).fit(matrix[drawn], errors[drawn], weights[drawn] / chance[drawn])
        leaves, nodes = tree.apply(matrix), tree.tree_.node_count
        slope, curve = (
            np.column_stack([np.bincount(leaves, weights * column, nodes) for column in values.T])
            for values in (errors, expected * (1 - expected))
        )
        steps = _LEARNING_RATE * np.clip(
            slope / (curve + _PRIOR_CURVE), -_LONGEST_STEP, _LONGEST_STEP
        )
        scores += steps.astype(np.float32)[leaves]
        fitted.append(Round(tree, steps))
    return fitted


def export_rounds(rounds: list[Round], columns: list[Column], scale: float) -> dict[str, Array]:
    """The arrays of `BoostedTrees`, with the steps multiplied by `scale`."""
    offsets, values = (np.array(part) for part in zip(*columns, strict=True))
    forest, orders = export_forest(
        [
            FittedTree(
                tree.children_left,
                tree.children_right,
                tree.feature,
                tree.threshold,
                offsets,
                values,
            )
            for tree in (fitted.tree.tree_ for fitted in rounds)
        ]
    )
    steps = np.concatenate(
        [fitted.steps[order] for fitted, order in zip(rounds, orders, strict=True)]
    )
    return {**forest.to_arrays(), "leaf_scores": np.rint(steps * scale).astype(np.int8)}
