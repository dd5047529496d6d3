"""Fits the paper's trees with scikit-learn, side by side, and exports them for NumPy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from sklearn.tree import DecisionTreeClassifier

from core.basics.arrays import Array
from core.basics.errors import HunaccentError
from core.text.alphabet import HUNGARIAN, Alphabet
from core.text.letters import FIRST_LETTER, coding_of
from core.training.corpus import CorpusFile
from core.training.forest_export import FittedTree, export_forest, levels
from core.training.windows import Samples, Sampling, draw_samples, merge_identical
from core.trees.engine import TreeEngine
from core.trees.windows import NORMALISED, window_offsets

_OWN_FEATURE_SHARE = 0.005  # Rarer symbols are told apart by the orderings alone.
_STEPS_PER_NAT = 3  # Distributions are rounded so that leaves can share them.


@dataclass(frozen=True)
class TreeOptions:
    alphabet: Alphabet = HUNGARIAN
    window: int = 4
    depth: int | None = None
    leaves: int | None = 60_000
    samples: int = 5_000_000
    sampling: Sampling = "natural"
    seed: int = 0
    jobs: int = 2


class GroupTree(NamedTuple):
    """One vowel group's classifier, and the features that it reads."""

    classifier: DecisionTreeClassifier
    columns: Array  # int64 [feature]: its column of the window
    values: Array  # float32 [feature, symbol]

    def features(self, windows: Array) -> Array:
        features = np.empty((len(windows), len(self.columns)), np.float32, order="F")
        for index, column in enumerate(self.columns):
            features[:, index] = self.values[index][windows[:, column]]
        return features


def train_trees(
    sources: Sequence[CorpusFile],
    options: TreeOptions,
    report: Callable[[str], None] = lambda _: None,
) -> TreeEngine:
    alphabet = options.alphabet
    drawn = draw_samples(
        sources, alphabet, options.window, options.samples, options.sampling, options.seed
    )
    if not any(samples.forms.any() for samples in drawn):
        raise HunaccentError(
            "the text has none of the accents in {groups}", groups=" ".join(alphabet.groups)
        )
    # scikit-learn's tree builder releases the interpreter lock, so threads do.
    fitting = Parallel(options.jobs, prefer="threads", return_as="generator")(
        delayed(fit_tree)(samples, options) for samples in drawn
    )
    trees = []
    for group, samples, tree in zip(alphabet.groups, drawn, fitting, strict=True):
        nodes = tree.classifier.tree_.node_count
        report(f"tree {group}: {len(samples.forms):,} samples, {nodes:,} nodes")
        trees.append(tree)
    return export_trees(trees, options)


def fit_tree(samples: Samples, options: TreeOptions) -> GroupTree:
    if not len(samples.forms):
        # A letter that the text never used stays bare.
        samples = Samples(np.zeros((1, 2 * options.window), np.uint8), np.zeros(1, np.uint8))
    distinct, counts = merge_identical(samples)
    classifier = DecisionTreeClassifier(
        criterion="entropy",
        max_depth=options.depth,
        max_leaf_nodes=options.leaves,
        random_state=options.seed,
    )
    tree = GroupTree(classifier, *_choose_features(distinct, counts, options.alphabet))
    classifier.fit(tree.features(distinct.windows), distinct.forms, sample_weight=counts)
    return tree


def export_trees(trees: Sequence[GroupTree], options: TreeOptions) -> TreeEngine:
    offsets = window_offsets(options.window)
    forest, orders = export_forest(
        [
            FittedTree(
                (fitted := tree.classifier.tree_).children_left,
                fitted.children_right,
                fitted.feature,
                fitted.threshold,
                offsets[tree.columns],
                tree.values[:, NORMALISED],
            )
            for tree in trees
        ]
    )
    costs = [
        _smoothed_costs(tree.classifier, len(group), options.alphabet.most_forms)[order]
        for tree, group, order in zip(trees, options.alphabet.groups, orders, strict=True)
    ]
    distinct, outcomes = np.unique(np.concatenate(costs), axis=0, return_inverse=True)
    odds = np.exp(-distinct / _STEPS_PER_NAT)
    distributions = (odds / odds.sum(axis=1, keepdims=True)).astype(np.float32)
    outcomes = outcomes.ravel().astype(np.min_scalar_type(len(distinct)))
    return TreeEngine(options.alphabet, options.window, forest, outcomes, distributions)


def _choose_features(samples: Samples, counts: Array, alphabet: Alphabet) -> tuple[Array, Array]:
    """Per window column: common symbols one by one, and all symbols ordered by each form's rate.

    The orderings let one test split the symbols in half, which makes the trees a quarter shallower.
    """
    symbols = np.arange(256)
    columns, values = [], []
    for column, seen in enumerate(samples.windows.T):
        table = np.zeros((256, max(samples.forms.max() + 1, 2)))
        np.add.at(table, (seen, samples.forms), counts)
        totals = table.sum(axis=1)
        rates = (table + table.sum(axis=0) / totals.sum()) / (totals[:, None] + 1)
        found = [coding_of(alphabet).group_of >= 0, symbols >= FIRST_LETTER]
        found += [symbols == s for s in (totals > totals.sum() * _OWN_FEATURE_SHARE).nonzero()[0]]
        found += [rate.argsort().argsort() for rate in rates.T[int(table.shape[1] == 2) :]]
        values += found
        columns += [column] * len(found)
    return np.array(columns), np.array(values, np.float32)


def _smoothed_costs(classifier: DecisionTreeClassifier, forms: int, width: int) -> Array:
    """Per node and form: how far its log probability lies under that of the node's decision.

    Most leaves are pure, so each node also counts its parent's distribution as one sample.
    """
    fitted = classifier.tree_
    counts = np.zeros((fitted.node_count, forms))
    counts[:, classifier.classes_] = fitted.value[:, 0] * fitted.weighted_n_node_samples[:, None]
    smoothed = np.full_like(counts, 1 / forms)
    for nodes in levels(fitted.children_left, fitted.children_right):
        smoothed[nodes] += counts[nodes]
        smoothed[nodes] /= smoothed[nodes].sum(axis=1, keepdims=True)
        inner = nodes[fitted.children_left[nodes] >= 0]
        for children in (fitted.children_left, fitted.children_right):
            smoothed[children[inner]] = smoothed[inner]
    # The floor keeps a form that is all but ruled out reachable.
    ratios = np.maximum(smoothed / smoothed.max(axis=1, keepdims=True), 1e-4)
    costs = np.full((fitted.node_count, width), np.inf)
    costs[:, :forms] = np.maximum(np.round(-np.log(ratios) * _STEPS_PER_NAT), 1)
    costs[np.arange(fitted.node_count), counts.argmax(axis=1)] = 0
    return costs
