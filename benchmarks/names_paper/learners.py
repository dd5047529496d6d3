"""The paper's learners, from scikit-learn. Each tags one atom at a time with an IOB2 tag."""

import warnings
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.ensemble import AdaBoostClassifier, HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from core.basics.arrays import Array
from core.entities import Recogniser
from core.entities.atoms import has_capital
from core.entities.features import RADIUS, Described
from core.entities.labels import ALONE, FIRST, KINDS, LABEL_KINDS, PLACES
from core.training.entities.columns import feature_matrix, tree_columns
from core.training.entities.corpus import Labelled
from core.training.entities.examples import tagged_samples

TAGS = ("O", *(f"{place}-{kind}" for kind in KINDS[1:] for place in "BI"))
BOOSTING_ROUNDS = 20
_TAG_OF_LABEL = np.array(
    [
        kind and 2 * kind - ((label - 1) % PLACES in (ALONE, FIRST))
        for label, kind in enumerate(LABEL_KINDS)
    ]
)
_SPELLING_COLUMNS = 1 << 13
_MEMORY_PASSES = 2


class Table(NamedTuple):
    """The features of some atoms, all but the document's memory."""

    numbers: Array  # for the trees
    indicators: sparse.csr_matrix  # the same one-hot, with endings, stems and neighbouring words
    words: Array  # the same for the uses of a capitalised stem in one document; -1 for other atoms
    order: Array  # where each atom stands in the corpus


def make_table(corpus: Labelled, centres: Array, described: Described, model: Recogniser) -> Table:
    """Part of speech and case are those that the model's tagger predicts."""
    columns = tree_columns()
    samples = tagged_samples(described, model.network)
    codes, width = [], 0
    for offset, values in columns:
        distinct, code_of = np.unique(values, return_inverse=True)
        code = code_of[samples[:, offset]]
        codes.append(np.where(code > 0, width + code, 0).astype(np.int32))
        width += len(distinct)
    for place in (-1, 0, 1):
        spellings = described.spellings[described.windows[:, RADIUS + place]]
        hashed = (spellings[:, : 2 if place else None] + (place + 1)) % _SPELLING_COLUMNS
        codes += list((width + hashed.T).astype(np.int32))
    indicators = _one_hot(np.column_stack(codes), width + _SPELLING_COLUMNS)
    stems = model.lexicon.stems(corpus.atoms, centres).hashes
    words = np.unique(stems + corpus.documents[centres].astype(np.uint64), return_inverse=True)[1]
    words[~has_capital(corpus.atoms.shapes[centres])] = -1
    return Table(feature_matrix(samples, columns), indicators, words, centres)


def right_tags(corpus: Labelled, centres: Array) -> Array:
    return _TAG_OF_LABEL[corpus.labels[centres]]


def memory(table: Table, tags: Array) -> Array:
    """The kind of name that each atom's stem last had earlier in its document; 0 for none."""
    order = np.lexsort((table.order, table.words))
    words, kinds = table.words[order], (tags[order] + 1) // 2
    latest = np.maximum.accumulate(np.where(kinds > 0, np.arange(len(order)), 0))
    earlier = latest[:-1]
    recalled = np.zeros(len(order), np.intp)
    recalled[order[1:]] = kinds[earlier] * ((words[earlier] == words[1:]) & (words[1:] >= 0))
    return recalled


class Learner(NamedTuple):
    estimator: Any
    reads_indicators: bool = False

    def fit(self, table: Table, tags: Array) -> "Learner":
        with warnings.catch_warnings():
            # The passes are few on purpose: more only overfit.
            warnings.simplefilter("ignore", ConvergenceWarning)
            self.estimator.fit(self._matrix(table, tags), tags)
        return self

    def tag(self, table: Table, rounds: int | None = None) -> Array:
        """Tags, with a memory of the learner's own tags in the pass before, not of the right ones.

        `rounds` stops a booster early.
        """
        tags = np.zeros(len(table.words), np.intp)
        for _pass in range(_MEMORY_PASSES):
            matrix = self._matrix(table, tags)
            if rounds is None:
                tags = self.estimator.predict(matrix)
            else:
                *_, tags = islice(self.estimator.staged_predict(matrix), rounds)
        return tags

    def _matrix(self, table: Table, tags: Array) -> Any:
        recalled = _one_hot(memory(table, tags)[:, None], len(KINDS))
        if self.reads_indicators:
            return sparse.hstack([table.indicators, recalled], format="csr")
        return np.hstack([table.numbers, recalled.toarray()])


def paper_learners(seed: int) -> dict[str, Learner]:
    def tree(**options: float) -> Any:
        return DecisionTreeClassifier(criterion="entropy", random_state=seed, **options)

    network = MLPClassifier((48,), batch_size=512, max_iter=4, alpha=0.01, random_state=seed)
    boosted = AdaBoostClassifier(
        tree(min_samples_leaf=5, max_features=0.25), n_estimators=BOOSTING_ROUNDS, random_state=seed
    )
    gradient = HistGradientBoostingClassifier(
        max_iter=50,
        early_stopping=False,
        learning_rate=0.2,
        l2_regularization=10,
        max_features=0.3,
        random_state=seed,
    )
    return {
        "ANN": Learner(network, reads_indicators=True),
        "SVM": Learner(LinearSVC(C=0.05, dual=True, tol=0.1, random_state=seed), True),
        "Decision tree": Learner(tree(min_samples_leaf=5, ccp_alpha=5e-5)),
        "AdaBoost": Learner(boosted),
        "Gradient boosting": Learner(gradient),
    }


def vote(best: Array, second: Array, third: Array) -> Array:
    """What any two agree on; where all differ, the best learner's tag."""
    return np.where(second == third, second, best)


def _one_hot(codes: Array, width: int) -> sparse.csr_matrix:
    """Code 0 sets nothing, which keeps the matrix sparse."""
    present = codes > 0
    row_starts = np.concatenate([[0], present.sum(axis=1).cumsum()])
    ones = np.ones(row_starts[-1], np.float32)
    matrix = sparse.csr_matrix((ones, codes[present], row_starts), shape=(len(codes), width))
    matrix.sum_duplicates()
    return matrix
