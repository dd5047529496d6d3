"""Word lists as weighted lines, on the scale of counts in the weighted corpus."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.files import read_text

# A list with counts weighs as much as a corpus of this many words.
_CORPUS_SIZES = {
    "webcorpus": 5e6,
    "opensubtitles2018-50k": 4e6,
    "wordfreq": 2e6,
    "leipzig-news2020-bigrams": 3e6,
}
_REPEATS_OTHERS = ("leipzig-news2020-trigrams", "tt9")
_UNCOUNTED = 0.3
_NAME = 0.5
_RANKS_WITH_COUNTS = 50_000


class WordList(NamedTuple):
    lines: list[str]
    weights: Array  # float64 [line]
    cased: bool

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def read_lists(data: Path) -> Iterator[WordList]:
    """The lists in `words/` (text, tab, number) and `names/` (a name a line)."""
    for path in sorted(data.glob("words/*")):
        if not path.name.startswith(_REPEATS_OTHERS):
            lines, numbers = read_numbered(path)
            cased = any(not line.islower() for line in lines[::10] if line.isalpha())
            yield WordList(lines, _weights(path.name, lines, numbers), cased)
    for path in sorted(data.glob("names/*")):
        lines = read_text(path, decompress=True)[0].splitlines()
        yield WordList(lines, np.full(len(lines), _NAME), True)


def read_pair_lists(data: Path) -> list[WordList]:
    return [WordList(*read_numbered(path), False) for path in sorted(data.glob("words/*bigrams*"))]


def read_numbered(path: Path) -> tuple[list[str], Array]:
    rows = [line.rsplit("\t", 1) for line in read_text(path, decompress=True)[0].splitlines()]
    return [row[0] for row in rows], np.array([float(row[1]) for row in rows])


def english_words(count: int = 80_000) -> WordList:
    """The commonest English words, weighted by their share of running text."""
    import wordfreq

    shares = wordfreq.get_frequency_dict("en")
    words = [word for word in wordfreq.top_n_list("en", count) if word.isascii()]
    return WordList(words, np.array([shares[word] for word in words]), False)


def _weights(name: str, lines: list[str], numbers: Array) -> Array:
    if "-rank" in name:
        # Zipf's law, continued from where the counted list of the same corpus ends.
        return np.where(
            numbers > _RANKS_WITH_COUNTS, 4 * (_RANKS_WITH_COUNTS / numbers.clip(1)) ** 1.3, 0
        )
    size = next((size for prefix, size in _CORPUS_SIZES.items() if name.startswith(prefix)), None)
    if size is None:
        return np.minimum(numbers, 1) * _UNCOUNTED
    return numbers * size / numbers.sum() / len(lines[0].split())
