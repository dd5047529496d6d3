"""Asks the name recogniser about capitalised words that the ranker is unsure of.

Its answer shifts the odds between kinds of spelling: towards those known as names, and towards the
bare one that a foreign name keeps. The shifts are learnt with the ranker.
"""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from core.model_store import Array
from core.text.tokens import LOWER, Tokens
from core.words.candidates import Candidates, Rivals
from core.words.lexicon import CAPITALS_SHIFT, GUESSED, SUPPORT

if TYPE_CHECKING:
    from core.entities import Recogniser

ASK_BELOW = 0.75
SPELLING_KINDS = 10


def spelling_kinds(traits: Array, patterns: Array) -> Array:
    """How often a spelling has a capital, or that it is a guess; and whether it is bare."""
    return np.where(traits & SUPPORT == GUESSED, 4, traits >> CAPITALS_SHIFT & 3) * 2 + (
        patterns == 0
    )


class Names:
    def __init__(self, model: Path, shifts: Array) -> None:
        self._model = model
        self._shifts = shifts  # by kind of name and kind of spelling

    @cached_property
    def _recogniser(self) -> "Recogniser":
        # Most messages hold no doubtful name, and need not wait for this.
        from core.entities import Recogniser

        return Recogniser.load(self._model)

    def kinds(self, tokens: Tokens, some: Array) -> Array:
        letters = tokens.letters
        return self._recogniser.kinds_at(letters.text, letters.offsets(tokens.starts.take(some)))

    def advise(
        self, scores: Array, rivals: Rivals, candidates: Candidates, tokens: Tokens, cases: Array
    ) -> None:
        """Shift the scores of the capitalised words in doubt."""
        asked = rivals.unsure(scores, ASK_BELOW) & (cases.take(rivals.tokens) != LOWER)
        if asked.any():
            rows = asked.take(rivals.owners)
            answers = self.kinds(tokens, rivals.tokens[asked]).repeat(rivals.counts[asked], axis=0)
            spellings = rivals.spellings[rows]
            kinds = spelling_kinds(candidates.traits[spellings], candidates.patterns[spellings])
            scores[rows] += sum(answers.T * self._shifts.take(kinds, axis=1))
