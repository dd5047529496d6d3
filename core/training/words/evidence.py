"""Counts what the corpus and the lists say of each spelling.

The corpus is dealt into folds. The ranker learns on each fold with a lexicon made of the others,
so it meets rare and unknown words as often as it will in new text.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import Alphabet
from core.text.hashing import mix
from core.text.letters import LINE_END, Letters
from core.text.tokens import LOWER, Tokens, inside_sentence
from core.training.corpus import CorpusFile
from core.training.words.lists import WordList
from core.words.lexicon import MOST_STORED_VOWELS
from core.words.patterns import typed_patterns

FOLDS = 8
LISTS, ENGLISH = FOLDS, FOLDS + 1  # Further columns of the counts.
_BLOCK = 20_000  # Characters that go to one fold together: about an article.


@dataclass
class Evidence:
    """A row per spelling."""

    spellings: Array  # str [row]: in lower case
    keys: Array  # uint64 [row]
    patterns: Array  # uint64 [row]
    vowels: Array  # int64 [row]: how many
    counts: Array  # float32 [row, column]: by fold, then in the lists, then as a share of English
    cased: Array  # float32 [row, column]: the counts where the case tells something
    capitals: Array  # float32 [row, column]: those of them with a capital

    def __len__(self) -> int:
        return len(self.keys)

    @classmethod
    def merged(cls, parts: Sequence["Evidence"]) -> "Evidence":
        """One row for each spelling, in order of first appearance."""
        joined = {
            name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])
        }
        first, which = distinct_spellings(joined["keys"], joined["patterns"])
        rows = {name: column[first] for name, column in joined.items()}
        for name in ("counts", "cased", "capitals"):
            sums = [np.bincount(which, column, len(first)) for column in joined[name].T]
            rows[name] = np.column_stack(sums).astype(np.float32)
        return cls(**rows)


def deal(source: CorpusFile) -> list[str]:
    """A source's text in each fold."""
    folds: list[list[str]] = [[] for _ in range(FOLDS)]
    block = min(_BLOCK, len(source.text) // FOLDS + 1)
    length = 0
    for line in source.text.splitlines():
        folds[length // block % FOLDS].append(line)
        length += len(line) + 1
    return ["\n".join(lines) for lines in folds]


def gather(
    sources: Sequence[CorpusFile],
    lists: Iterable[WordList],
    english: WordList | None,
    alphabet: Alphabet,
) -> Evidence:
    parts = [
        Evidence.merged(
            [count(text, source.weight, fold, alphabet) for fold, text in enumerate(deal(source))]
        )
        for source in sources
    ]
    parts += [count(some.text, some.weights, LISTS, alphabet, some.cased) for some in lists]
    if english:
        parts.append(count(english.text, english.weights, ENGLISH, alphabet, cased=False))
    return Evidence.merged(parts)


def count(
    text: str, weights: Array | float, column: int, alphabet: Alphabet, cased: bool = True
) -> Evidence:
    """The words of a text, with one weight for all or one for each line."""
    letters = Letters(text, alphabet)
    tokens = Tokens(letters)
    patterns = typed_patterns(letters, tokens.starts, tokens.ends)
    vowels = letters.vowels.searchsorted(tokens.ends) - letters.vowels.searchsorted(tokens.starts)
    weight = (
        weights[lines_of(tokens)]
        if isinstance(weights, np.ndarray)
        else np.full(len(tokens), weights)
    )
    telling = weight * (inside_sentence(tokens.before) if column < FOLDS else cased)
    capital = telling * (tokens.cases([]) != LOWER)

    # A suffix counts twice: as a word, and with its hyphen.
    suffixes, suffix_keys = tokens.suffixes()
    counted = np.concatenate([np.arange(len(tokens)), suffixes])
    keys = np.concatenate([tokens.keys, suffix_keys])
    starts = np.concatenate([tokens.starts, tokens.starts[suffixes] - 1])
    first, which = distinct_spellings(keys, patterns[counted])
    sums = np.zeros((3, len(first), FOLDS + 2), np.float32)
    for index, values in enumerate((weight, telling, capital)):
        sums[index, :, column] = np.bincount(which, values[counted], len(first))
    kept = (vowels[counted[first]] > 0) & (vowels[counted[first]] <= MOST_STORED_VOWELS)
    keys, starts, first = keys[first[kept]], starts[first[kept]], counted[first[kept]]
    composed = str(letters.codes.data, "utf-32-le", "surrogatepass")
    # "İ" would lower to two characters, and every suffix is to begin with the same hyphen.
    composed = re.sub("[‐‑–—―]", "-", composed.replace("İ", "ı"))
    spans = zip(starts.tolist(), tokens.ends[first].tolist(), strict=True)
    spellings = np.array([composed[start:end].lower() for start, end in spans], object)
    return Evidence(spellings, keys, patterns[first], vowels[first], *sums[:, kept])


def lines_of(tokens: Tokens) -> Array:
    return (tokens.letters.symbols == LINE_END).nonzero()[0].searchsorted(tokens.starts)


def distinct_spellings(keys: Array, patterns: Array) -> tuple[Array, Array]:
    """Each spelling's first occurrence, in order, and which of them each occurrence is."""
    _, first, which = np.unique(mix(keys + patterns), return_index=True, return_inverse=True)
    order = first.argsort()
    return first[order], order.argsort()[which]
