"""A text with all that is known of it before any word is ranked.

Scores read only bare letters. Typed accents rule out the spellings that lack them, and favour
leaving the words around them as typed. That favour only grows when a text is restored, and each
chosen spelling is then the typed one, so restoring twice equals restoring once.
"""

import numpy as np

from core.basics.arrays import Array
from core.text.letters import Span
from core.text.tokens import PROTECTED, Tokens
from core.words.candidates import Candidates, Rivals
from core.words.patterns import keeps, typed_patterns
from core.words.ranker import Layout

# Log odds for the typed spelling, by how many neighbours have accents, when none plainly lacks one.
_TRUST_IN_TYPED = np.array([0.0, 3.0, 5.0, 6.0, 7.0], np.float32)
_TRUST_IN_MIXED_TEXT = np.float32(0.7)


class Reading:
    """
    >>> from core.words.engine import example_reading
    >>> reading = example_reading("Kérek két kerek asztalt, kószónóm")
    >>> (reading.typed != 0).tolist()
    [True, True, False, False, True]
    >>> reading.fits_no_candidate.tolist(), reading.trust[2].item()
    ([False, False, False, False, True], 6.0)
    """

    cases: Array  # uint8 [token]: lower, capitalised, upper or protected
    typed: Array  # uint64 [token]: the pattern of its typed accents
    fits_no_candidate: Array  # bool [token]: no candidate keeps those accents
    trust: Array  # float32 [token]: log odds for leaving it as typed

    def __init__(self, tokens: Tokens, candidates: Candidates, protected: list[Span]) -> None:
        self.tokens = tokens
        self.candidates = candidates
        self.cases = tokens.cases(protected)
        self.layout = Layout(tokens, candidates, self.cases)
        self.typed = typed_patterns(tokens.letters, tokens.starts, tokens.ends)
        self.fits_no_candidate = np.zeros(len(tokens), np.bool_)
        self.trust = np.zeros(len(tokens), np.float32)
        if self.typed.any():
            self._weigh_typed_accents()

    def wanted(self, within: Span) -> Array:
        """The tokens to decide: the words of prose that overlap a stretch."""
        tokens, candidates = self.tokens, self.candidates
        start, end = tokens.letters.positions(within)
        some = slice(tokens.ends.searchsorted(start, "right"), tokens.starts.searchsorted(end))
        wanted = candidates.open.take(candidates.words[some]) & (self.cases[some] != PROTECTED)
        wanted &= ~tokens.spaced_letters()[some]
        return wanted.nonzero()[0] + some.start

    def _weigh_typed_accents(self) -> None:
        rivals = Rivals(self.candidates, np.arange(len(self.tokens)))
        patterns = self.candidates.patterns.take(rivals.spellings)
        typed = self.typed.take(rivals.owners)
        self.fits_no_candidate = rivals.totals(keeps(patterns, typed)) == 0
        prose = self.cases != PROTECTED
        accented = self.layout.neighbours_with((self.typed != 0) & prose)
        self.trust = _TRUST_IN_TYPED.take(accented, mode="clip")
        lacking = (rivals.totals(patterns == typed) == 0) & ~self.fits_no_candidate & prose
        mixed = self.layout.neighbours_with(lacking) > 0
        self.trust[mixed] = np.minimum(self.trust[mixed], _TRUST_IN_MIXED_TEXT)
