"""What unlabelled text tells of each word: how it is capitalised, and which words it is like."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from core.basics.arrays import Array
from core.entities.atoms import MIXED, SMALL, Atoms, has_capital
from core.text.hashing import short_keys
from core.training.entities.corpus import read_data
from core.training.entities.folding import fold_table

_CHARACTERS_A_FILE = 9_000_000  # Keeps a shelf of novels from drowning the other sources.
# The labelled corpus's own text would make its names look better known than new ones are, and a
# transcript's capitals mean nothing.
_LEFT_OUT = ("nerkor-*", "*-asr.*")
_CHUNK = 1 << 20
_CONTEXT_WORDS = 4000
_DIMENSIONS = 64
_CLUSTERS = 255
_FEWEST_TO_CLUSTER = 3

# The columns of `WordCounts.uses`. The last three count capitalised uses inside a sentence.
ALL, CAPITALISED, MID_SENTENCE, WITH_ARTICLE, WITH_CAPITAL_BEFORE, WITH_CAPITAL_AFTER = range(6)


class WordCounts(NamedTuple):
    keys: Array  # uint32 [word], sorted
    uses: Array  # float64 [word, kind of use]: counts in running text
    listed: Array  # float64 [word, all or capitalised]: uses in the web corpus's frequency list
    pairs: sparse.csr_matrix  # how often one word stands before another


def word_keys(atoms: Atoms) -> Array:
    return short_keys(atoms.hashes(atoms.starts, atoms.ends))


def count_words(data: Path) -> WordCounts:
    """Counts over the texts in `train/` and the lists in `words/`."""
    articles = word_keys(Atoms("a az", fold_table()))
    found = [_uses(Atoms(text, fold_table()), articles) for text in _running_text(data)]
    text_keys, flags, follows = (np.concatenate(column) for column in zip(*found, strict=True))
    listed, listed_counts = _frequency_lists(data, "webcorpus*")
    bigrams, bigram_counts = _frequency_lists(data, "*bigrams*")
    every = [text_keys, word_keys(listed), word_keys(bigrams)]
    keys, numbers = np.unique(np.concatenate(every), return_inverse=True)
    in_text, in_list, in_bigrams = np.split(numbers, np.cumsum([len(part) for part in every[:2]]))

    def total(words: Array, weights: Array) -> Array:
        return np.bincount(words, weights, len(keys))

    def pairs(words: Array, adjacent: Array, weights: Array) -> sparse.csr_matrix:
        places = (words[:-1][adjacent], words[1:][adjacent])
        return sparse.csr_matrix((weights, places), shape=(len(keys),) * 2, dtype=np.float32)

    same_line = np.diff(bigrams.lines) == 0
    capitalised = listed_counts * has_capital(listed.shapes)
    return WordCounts(
        keys,
        np.column_stack([total(in_text, flag) for flag in flags.T]),
        np.column_stack([total(in_list, listed_counts), total(in_list, capitalised)]),
        pairs(in_text, follows[1:], np.ones(follows[1:].sum()))
        + pairs(in_bigrams, same_line, bigram_counts[1:][same_line]),
    )


def cluster_words(counts: WordCounts, words: Array, seed: int) -> Array:
    """A cluster from 1 up for each of `words`, by its neighbours; 0 where too little is known."""
    uses = frequencies(counts)
    # A rare neighbour counts too, as one of a few classes by how often it is capitalised.
    share = counts.uses[:, MID_SENTENCE] / (counts.uses[:, ALL] + 0.5)
    contexts = np.digitize(share, [0.1, 0.3, 0.6])
    common = np.argsort(-uses, kind="stable")[:_CONTEXT_WORDS]
    contexts[common] = 4 + np.arange(len(common))
    merge = sparse.csr_matrix((np.ones(len(uses), np.float32), (np.arange(len(uses)), contexts)))
    known = uses[words] >= _FEWEST_TO_CLUSTER
    sides = [side[words[known]] @ merge for side in (counts.pairs, counts.pairs.T.tocsr())]
    table = sparse.hstack(sides).tocoo()
    rows, columns = np.bincount(table.row, table.data), np.bincount(table.col, table.data) ** 0.75
    association = np.log1p(table.data * columns.sum() / (rows[table.row] * columns[table.col]))
    table.data = association.astype(np.float32)
    left, strengths, _ = randomized_svd(normalize(table), _DIMENSIONS, n_iter=3, random_state=seed)
    vectors = normalize(left * strengths**0.5)
    means = MiniBatchKMeans(min(_CLUSTERS, len(vectors)), batch_size=4096, random_state=seed)
    clusters = np.zeros(len(words), np.uint8)
    clusters[known] = 1 + means.fit_predict(vectors)
    return clusters


def frequencies(counts: WordCounts) -> Array:
    """Uses in running text, or in the news bigrams where those are more."""
    as_pair = (counts.pairs.sum(axis=0).A1 + counts.pairs.sum(axis=1).A1) / 2
    return np.maximum(counts.uses[:, ALL], as_pair)


def _running_text(data: Path) -> Iterator[str]:
    yield ""
    for path in sorted((data / "train").glob("*.txt*")):
        if not any(path.match(pattern) for pattern in _LEFT_OUT):
            text = read_data(path)[:_CHARACTERS_A_FILE]
            yield from (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))


def _uses(atoms: Atoms, articles: Array) -> tuple[Array, Array, Array]:
    keys, shapes = word_keys(atoms), atoms.shapes
    follows = np.diff(atoms.lines, prepend=-1) == 0
    capital, before = has_capital(shapes), np.roll(shapes, 1)
    inside = capital & follows & ((before >= SMALL) & (before <= MIXED) | (before == ord(",")))
    flags = [
        np.ones(len(keys), bool),
        capital,
        inside,
        inside & np.isin(np.roll(keys, 1), articles),
        inside & np.roll(capital, 1) & ~np.isin(np.roll(keys, 1), articles),
        inside & np.roll(capital & follows, -1),
    ]
    return keys, np.column_stack(flags), follows


def _frequency_lists(data: Path, pattern: str) -> tuple[Atoms, Array]:
    """The atoms of the lists' entries, each with its entry's count."""
    texts = [read_data(path) for path in sorted((data / "words").glob(pattern))]
    rows = [line.rpartition("\t") for text in texts for line in text.splitlines() if "\t" in line]
    atoms = Atoms("\n".join(row[0] for row in rows), fold_table())
    return atoms, np.array([float(row[2]) for row in rows])[atoms.lines]
