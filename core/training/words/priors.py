"""Weighs the evidence into a lexicon: how likely each spelling is, given its bare letters."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import Alphabet
from core.text.letters import CONTINUES
from core.training.words.evidence import ENGLISH, FOLDS, LISTS, Evidence, count
from core.words.lexicon import CAPITALS_SHIFT, ENGLISH_SHIFT, VALID, Lexicon

_LEAST_COUNT = 0.25  # A word seen less than this is left to the spelling model.
_LEAST_SUFFIX_COUNT = 2
_SHORT_SUFFIX = 8  # A longer one is mostly the second word of a compound.
_GUESS_WEIGHT = 0.5  # The spelling model counts as this many occurrences.
_ENGLISH_SHARE = 0.003  # Of all that users type.
_LEAST_WORD, _LEAST_NON_WORD = 0.002, 0.01  # Less likely spellings are no candidates.
_PREFIXES = 50_000


@dataclass
class Spellings:
    """The evidence, with the spelling checker's and the spelling model's opinion of each row."""

    evidence: Evidence
    valid: Array  # bool [row]
    guessed: Array  # float [row]: probabilities
    vouched: frozenset[str]  # words and endings that are right, whatever the checker says

    def __post_init__(self) -> None:
        self.words = np.unique(self.evidence.keys, return_inverse=True)[1]
        self.suffixes = np.array([word[0] == "-" for word in self.evidence.spellings], np.bool_)
        vouched = np.array([word in self.vouched for word in self.evidence.spellings], np.bool_)
        self.valid = (self.valid | vouched) & ~self.suffixes
        self._vouched_words = self.by_word(vouched) > 0
        self._short = np.array([len(word) <= _SHORT_SUFFIX for word in self.evidence.spellings])

    def by_word(self, values: Array) -> Array:
        """For each row, the sum over the rows with its bare letters."""
        return np.bincount(self.words, values)[self.words]

    def as_written(self, rows: Array, thresholds: Array | float = 0.5) -> list[str]:
        """These rows' spellings; a word with a capital this often inside sentences gets one."""
        capitals, cased = (
            self.by_word(a.sum(axis=1)) for a in (self.evidence.capitals, self.evidence.cased)
        )
        named = ((capitals + 0.01) / (cased + 0.1))[rows] > thresholds
        words = zip(self.evidence.spellings[rows], named.tolist(), strict=True)
        return [
            word.capitalize() if name and word[0].title().lower() == word[0] else word
            for word, name in words
        ]

    def weigh(self, without_fold: int | None = None) -> "Weighed":
        evidence = self.evidence
        folds = [fold for fold in range(FOLDS) if fold != without_fold]
        in_text, in_lists = evidence.counts[:, folds].sum(axis=1), evidence.counts[:, LISTS]
        cased, capitals = (
            a[:, [*folds, LISTS]].sum(axis=1) for a in (evidence.cased, evidence.capitals)
        )
        capital_share = (capitals + 0.02) / (cased + 0.1)
        seen = in_text + in_lists
        # Beside a real word, a non-word is mostly a slip, above all in the lists; a name is not.
        suspect = ~self.valid & (self.by_word(self.valid * (seen + self.guessed)) > 0.05)
        counts = np.where(suspect, in_text * (0.1 + 0.9 * capital_share) + in_lists * 0.03, seen)
        english = evidence.counts[:, ENGLISH] * seen.sum()
        guesses = self.guessed * np.where(suspect, 0.1, 1)
        mass = counts + english * _ENGLISH_SHARE + _GUESS_WEIGHT * guesses
        elsewhere = _GUESS_WEIGHT * 0.1 * np.maximum(1 - self.by_word(self.guessed), 0.01)
        shares = mass / (self.by_word(mass) + elsewhere)

        english_odds = self.by_word(english) / (self.by_word(counts) + 1)
        kept = shares >= np.where(self.valid, _LEAST_WORD, _LEAST_NON_WORD)
        kept |= (english > 0) & (english_odds > 0.03)
        kept &= (self.by_word(seen) >= _LEAST_COUNT) | (english_odds > 0)
        common = self._short & (self.by_word(in_text) >= _LEAST_SUFFIX_COUNT)
        kept &= ~self.suffixes | common | self._vouched_words
        kept &= (seen + english > 0) | self.valid | (shares > 0.03)
        traits = np.digitize(seen, [1e-6, 0.5, 1.5, 5, 30, 300]) | self.valid * VALID
        traits |= np.digitize(capital_share, [0.1, 0.4, 0.85]) << CAPITALS_SHIFT
        traits |= np.digitize(english_odds, [0.03, 3, 60]) << ENGLISH_SHIFT
        return Weighed(evidence, counts, shares, traits, kept & (shares > 0))


@dataclass
class Weighed:
    evidence: Evidence
    counts: Array  # float [row]
    shares: Array  # float [row]: of all the spellings of its bare letters
    traits: Array  # int [row]: as the lexicon stores them
    kept: Array  # bool [row]: it goes into the lexicon

    def lexicon(self, prefixes: "Weighed") -> Lexicon:
        columns = [
            (
                *(
                    a[part.kept]
                    for a in (e.keys, e.vowels, e.patterns, part.shares, part.traits, part.counts)
                ),
            )
            for part in (self, prefixes)
            for e in [part.evidence]
        ]
        keys, vowels, patterns, shares, traits, counts = map(
            np.concatenate, zip(*columns, strict=True)
        )
        order = (-counts).argsort(kind="stable")
        return Lexicon.of(
            keys[order],
            vowels[order],
            patterns[order],
            np.log(shares[order].clip(max=1)),
            traits[order],
        )

    def prefixes(self, alphabet: Alphabet) -> "Weighed":
        """The commonest beginnings of words, with the accents that each most often ends up with."""
        spelt: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        for row in (-self.counts).argsort(kind="stable")[: 4 * _PREFIXES].tolist():
            spelling, weight = self.evidence.spellings[row], float(self.counts[row])
            bare = alphabet.strip(spelling)
            for end in range(1, len(spelling) + 1) if spelling[0] != "-" else ():
                # The word may be whole already, and then a wrong accent would stay in sight.
                spelt[bare[:end]][spelling[:end]] += weight * (3 if end == len(spelling) else 1)
        common = sorted(spelt.values(), key=lambda spellings: -sum(spellings.values()))[:_PREFIXES]
        text = "\n".join(
            max(spellings, key=spellings.__getitem__) + CONTINUES for spellings in common
        )
        evidence = count(text, 1.0, 0, alphabet)
        ones = np.ones(len(evidence))
        return Weighed(evidence, ones, ones, np.zeros(len(evidence), np.uint8), ones > 0)
