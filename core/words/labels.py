"""Favours names and a program's words in a line that is no sentence: a label, a heading, a cell.

The ranker learnt from sentences, where "mentes" and "papa" are common. Alone and with a capital,
they are more likely "Mentés" and "Pápa".
"""

from pathlib import Path

import numpy as np

from core.basics.arrays import Array
from core.parts.store import load_part
from core.text.hashing import mix
from core.text.tokens import Tokens, ends_sentence
from core.words.candidates import Rivals
from core.words.ranker import spelling_names
from core.words.reading import Reading

PART = "labels"
_MOST_TOKENS = 2  # A longer line is as often a message, and is harmed.


class LabelOdds:
    def __init__(self, names: Array, lifts: Array) -> None:
        self.names = names  # uint32 [spelling], sorted: from `label_names`
        self.lifts = lifts  # float32 [spelling]: by how much its log odds rise in a label

    @staticmethod
    def load(model: Path) -> "LabelOdds | None":
        return LabelOdds(**load_part(model / PART).arrays) if (model / PART).exists() else None

    def apply(self, scores: Array, reading: Reading, rivals: Rivals) -> None:
        """Raise the scores, which go by row of `rivals`, of the spellings that suit a label."""
        tokens = reading.tokens
        rows = _in_labels(tokens, rivals.tokens).take(rivals.owners).nonzero()[0]
        if len(rows) and len(self.names):
            whose = rivals.tokens[rivals.owners[rows]]
            patterns = reading.candidates.patterns[rivals.spellings[rows]]
            keys = reading.candidates.keys[reading.candidates.words[whose]]
            names = label_names(keys, patterns, tokens.capitals[whose])
            places = self.names.searchsorted(names).clip(max=len(self.names) - 1)
            scores[rows] += self.lifts[places] * (self.names[places] == names)


def label_names(keys: Array, patterns: Array, capitals: Array) -> Array:
    """A spelling has one name with a capital, and another without."""
    return spelling_names(mix(keys + capitals), patterns)


def _in_labels(tokens: Tokens, some: Array) -> Array:
    """Which of some tokens stand in a short line that has a capital, and no full stop or the like.

    >>> from core.words.engine import example_reading
    >>> tokens = example_reading("Elozo gomb\\nJo ez.\\nna jo").tokens
    >>> _in_labels(tokens, np.arange(6)).tolist()
    [True, True, False, False, False, False]
    """
    segments = tokens.segments.take(some)
    firsts, ends = (tokens.segments.searchsorted(segments, side) for side in ("left", "right"))
    found = (ends - firsts <= _MOST_TOKENS) & ~ends_sentence(tokens.after.take(ends - 1))
    members = np.minimum(firsts[found, None] + np.arange(_MOST_TOKENS), ends[found, None] - 1)
    found[found] = tokens.capitals[members].any(axis=1)
    return found
