"""Sets a restored text beside its reference, word by word and vowel by vowel."""

import re
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import Alphabet

# Punctuation and numbers do not count.
MEASURED_WORD = re.compile(r"[^\W\d_]+")


class Share(NamedTuple):
    part: int = 0
    whole: int = 0

    @property
    def percent(self) -> float | None:
        return 100 * self.part / self.whole if self.whole else None


def total(shares: list[Share]) -> Share:
    return Share(sum(share.part for share in shares), sum(share.whole for share in shares))


class Reference:
    """A correctly accented text, in composed characters."""

    def __init__(self, text: str, alphabet: Alphabet) -> None:
        self.text = text
        self.alphabet = alphabet
        # Letter for letter: a stray combining mark must not shift what follows.
        self.bare = text.translate(str.maketrans(alphabet.bare_of))
        self.spans = [word.span() for word in MEASURED_WORD.finditer(text)]
        self.starts = np.array([start for start, _ in self.spans], np.intp)
        self._codes = _codes(text)

    def differing_words(self, other: str) -> Array:
        """Per word: whether a text of the same length spells it otherwise."""
        differs = np.zeros(len(self.spans), bool)
        places = (self._codes != _codes(other)).nonzero()[0]
        differs[self.starts.searchsorted(places, "right") - 1] = True
        return differs

    def words_changed(self, other: str) -> Share:
        return Share(int(self.differing_words(other).sum()), len(self.spans))

    def words_right(self, restored: str) -> Share:
        wrong, words = self.words_changed(restored)
        return Share(words - wrong, words)

    def vowels_right(self, restored: str) -> dict[str, Share]:
        """Per vowel group."""
        right = self._codes == _codes(restored)
        shares = {}
        for group in self.alphabet.groups:
            in_group = np.isin(self._codes, _codes(group + group.upper()))
            shares[group] = Share(int(right[in_group].sum()), int(in_group.sum()))
        return shares

    def half_stripped(self, seed: int = 0) -> tuple[str, Array]:
        """The text with a random half of its words stripped, and per word whether it is one."""
        stripped = np.random.default_rng(seed).random(len(self.spans)) < 0.5
        letters = list(self.text)
        for index in stripped.nonzero()[0].tolist():
            start, end = self.spans[index]
            letters[start:end] = self.bare[start:end]
        return "".join(letters), stripped


def _codes(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
