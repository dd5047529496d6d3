"""Which words the encoder is asked about, and with what context.

All of it follows from bare letters: the context is spelt as the full engine would spell it if no
accent had been typed. So restoring again asks the same questions, and gets the same answers.
"""

from collections.abc import Callable

import numpy as np

from core.basics.arrays import Array
from core.careful.vocabulary import Spelt
from core.text.alphabet import Alphabet
from core.text.letters import from_code_points
from core.text.tokens import PROTECTED
from core.words.candidates import Rivals
from core.words.patterns import spell_out
from core.words.reading import Reading

ASK_BELOW, LEAST_SHARE, MOST_SPELLINGS = 0.98, 0.004, 4
CONTEXT_TOKENS = 14
CHARACTERS_BEFORE, CHARACTERS_AFTER = 80, 60
_CLOSING_MARKS = ".,!?:;"


def doubtful_rows(rivals: Rivals, scores: Array, below: float = ASK_BELOW) -> dict[int, Array]:
    """For each doubtful token of `rivals`, the rows of its likeliest spellings, the best first."""
    odds = rivals.odds(scores)
    shares = odds / rivals.totals(odds).take(rivals.owners)
    found = {}
    for owner in rivals.unsure(scores, below).nonzero()[0].tolist():
        first = rivals.firsts[owner]
        rows = first + (-shares[first : first + rivals.counts[owner]]).argsort(kind="stable")
        rows = rows[shares[rows] >= LEAST_SHARE][:MOST_SPELLINGS]
        if len(rows) > 1:
            found[owner] = rows
    return found


class FirstReading:
    """A reading as the full engine spells its bare letters."""

    def __init__(
        self,
        reading: Reading,
        scores: Callable[[Reading, Rivals], Array],
        alphabet: Alphabet,
        asked: Array,
    ) -> None:
        self._reading, self._alphabet = reading, alphabet
        self._text = from_code_points(reading.tokens.letters.codes)
        candidates = reading.candidates
        near = asked[:, None] + np.arange(-CONTEXT_TOKENS, CONTEXT_TOKENS + 1)
        rivals = Rivals(candidates, np.unique(near.clip(0, len(reading.tokens) - 1)))
        best = rivals.best_rows(scores(reading, rivals))
        patterns = candidates.patterns.take(rivals.spellings.take(best))
        self._patterns = dict(zip(rivals.tokens.tolist(), patterns.tolist(), strict=True))

    def question(self, token: int, patterns: Array) -> tuple[str, Spelt]:
        """The words around a token, and its place among them with these spellings."""
        tokens = self._reading.tokens
        starts, ends, segments = tokens.starts, tokens.ends, tokens.segments
        near = np.arange(max(token - CONTEXT_TOKENS, 0), min(token + CONTEXT_TOKENS + 1, len(ends)))
        near = near[
            (segments[near] == segments[token])
            & (starts[near] >= starts[token] - CHARACTERS_BEFORE)
            & (ends[near] <= ends[token] + CHARACTERS_AFTER)
        ]
        first, last = int(starts[near[0]]), int(ends[near[-1]])
        last += self._text.startswith(tuple(_CLOSING_MARKS), last)
        letters = list(self._text[first:last])
        for other in near[self._reading.cases[near] != PROTECTED].tolist():
            spelt = self._spelt(other, self._patterns[other])
            letters[starts[other] - first : ends[other] - first] = spelt
        spellings = tuple(self._spelt(token, pattern) for pattern in patterns.tolist())
        word = Spelt(int(starts[token]) - first, int(ends[token]) - first, spellings)
        return "".join(letters), word

    def _spelt(self, token: int, pattern: int) -> str:
        tokens = self._reading.tokens
        return spell_out(
            self._text[tokens.starts[token] : tokens.ends[token]], pattern, self._alphabet
        )
