"""How much a learnt spelling weighs against the engine's opinion.

Each count adds a fixed amount to the spelling's log odds. That amount is small where two everyday
words compete, since the context should still decide, and large for names and unknown words, where
the engine was only guessing.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from core.answers.results import Alternative
from core.personal.finder import WordFinder
from core.personal.learnt import is_ending
from core.text.alphabet import Alphabet

# Log odds a count.
_SHORT_WORD = 0.6  # meg and még, ok and ők
_OTHER_WORD = 1.0  # kerek and kerék
_NO_WORD = 3.0  # jargon or a slip, against a word of the lexicon
_NAME = 6.0
_RARE = 8.0  # enough for a spelling that the engine would never propose
_STEM = {True: 6.0, False: 4.0}  # once, for other forms of a name and of an unknown word
_MOST = 20.0
LEAST_PROBABILITY = 0.001  # A learnt spelling has this much even if the engine never proposes it.

_LONG_WORD = 6
_SHORTEST_STEM, _LONGEST_ENDING = 5, 4
_INSIDE_SENTENCE = re.compile(r"[\w,] ")

Odds = dict[str, float]  # by spelling: what its probability is multiplied by


class Preferences:
    def __init__(
        self, counts: Mapping[str, int], alphabet: Alphabet, knows: Callable[[str], bool]
    ) -> None:
        self.counts = counts
        self._strip, self._knows = alphabet.strip, knows
        self._spellings: dict[str, list[str]] = {}  # by their bare letters
        self._stems: dict[
            str, list[str]
        ] = {}  # by the bare beginnings that their other forms share
        for word in sorted(counts):
            key = self._strip(word.lower())
            self._spellings.setdefault(key, []).append(word)
            for length in range(max(_SHORTEST_STEM, len(key) - _LONGEST_ENDING), len(key) + 1):
                self._stems.setdefault(key[:length], []).append(word)
        self.finder = WordFinder([key.lstrip("-") for key in self._spellings], self._stems)
        self.odds = lru_cache(1 << 14)(self._odds)

    def _odds(self, typed: str, chosen: str, before: str) -> Odds:
        """The favoured spellings of a word that the engine spells `chosen`.

        `before` is the two characters in front of it. A word that has accents already can only be
        favoured as it stands, so that restoring again leaves a learnt spelling alone.
        """
        lower = unicodedata.normalize("NFC", typed.lower())
        key, capital = self._strip(lower), typed[0].isupper()
        hyphen = "-" * (is_ending(before) and not capital)
        # At the start of a sentence, a capital says nothing.
        as_name = capital and bool(
            _INSIDE_SENTENCE.match(before) or not self._knows(chosen.lower())
        )
        if learnt := self._spellings.get(hyphen + key):
            weights = {
                word.lstrip("-").lower(): self.counts[word]
                * self._weight(word, chosen.lower(), capital, as_name)
                for word in learnt
            }
        else:
            weights = self._by_stem(key, chosen.lower(), capital)
        if key != lower:
            return {typed: math.exp(_MOST)} if any(map(lower.startswith, weights)) else {}
        return {
            # A stem goes on with the engine's ending.
            _in_case_of(typed, start + chosen[len(start) :]): math.exp(min(weight, _MOST))
            for start, weight in weights.items()
            if len(start) <= len(typed)
        }

    def _weight(self, word: str, chosen: str, capital: bool, as_name: bool) -> float:
        spelling = word.lstrip("-").lower()
        picked_is_word, chosen_is_word = self._knows(spelling), self._knows(chosen)
        is_name = word[0].isupper() and capital and (as_name or not picked_is_word)
        # The shorter a word is, the commoner, and the more a strong preference would break.
        if len(spelling) == 3 and not picked_is_word and is_name:
            return _NAME
        if len(spelling) < 3 or (len(spelling) == 3 and picked_is_word == chosen_is_word):
            return _SHORT_WORD
        if not chosen_is_word:
            return _RARE
        if is_name:
            return _NAME
        if picked_is_word or word[0].isupper():
            return _OTHER_WORD
        # Nobody puts accents on a long word by mistake, as they may leave them off.
        deliberate = len(spelling) >= _LONG_WORD and self._strip(spelling) != spelling
        return _RARE if deliberate else _NO_WORD

    def _by_stem(self, key: str, chosen: str, capital: bool) -> dict[str, float]:
        """The stem of a learnt word of which this could be another form, and its weight."""
        for length in range(len(key), _SHORTEST_STEM - 1, -1):
            for word in self._stems.get(key[:length], ()):
                is_name = capital and word[0].isupper()
                if is_name or not self._knows(chosen):
                    return {word[:length].lower(): _STEM[is_name]}
        return {}


def weighed(alternatives: Sequence[Alternative], odds: Odds) -> list[Alternative]:
    """The engine's spellings and the learnt ones, ranked anew.

    >>> weighed([Alternative("ők", 0.6), Alternative("ok", 0.4)], {"ok": 6.0})[0]
    Alternative(text='ok', probability=0.8)
    """
    weights = dict(alternatives)
    unlisted = max(0.0, 1 - sum(weights.values()))
    for spelling, factor in odds.items():
        weights[spelling] = max(weights.get(spelling, 0.0), LEAST_PROBABILITY) * factor
    total = sum(weights.values()) + unlisted
    ranked = sorted(weights.items(), key=lambda pair: -pair[1])
    return [Alternative(spelling, round(weight / total, 9)) for spelling, weight in ranked]


def _in_case_of(typed: str, spelling: str) -> str:
    pairs = zip(typed, spelling, strict=True)
    return "".join(
        own if own.lower() == new else new.upper() if own.isupper() else new for own, new in pairs
    )
