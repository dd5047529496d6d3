"""Picks each word's spelling from its candidates, in context."""

from dataclasses import dataclass

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import Alphabet
from core.text.letters import Letters, Span
from core.text.tokens import Tokens
from core.words.candidates import Candidates, Rivals
from core.words.harmony import apply_harmony
from core.words.labels import LabelOdds
from core.words.lexicon import Lexicon
from core.words.patterns import keeps
from core.words.ranker import CandidateRanker
from core.words.reading import Reading
from core.words.speller import Speller, VowelChances
from core.words.word_batch import Words, in_batches

_MARGIN_TO_COMPLETE = 2.0  # Log odds needed to add accents to a spelling that is no candidate.
_RANKED_AT_ONCE = 40_000  # Bounds memory in a text whose every word has rivals.


@dataclass(eq=False, repr=False)
class CandidatePicker:
    """Reads a text, has the ranker score its rivals, and weighs that with the typed accents."""

    alphabet: Alphabet
    lexicon: Lexicon
    speller: Speller
    ranker: CandidateRanker
    labels: LabelOdds | None = None

    def read(self, text: str, protected: list[Span]) -> Reading | None:
        """None if there is nothing to decide."""
        letters = Letters(text, self.alphabet)
        if protected:
            letters.part_words_after(protected)
        if not len(letters.vowels) or not len(tokens := Tokens(letters)):
            return None
        return Reading(tokens, Candidates(tokens, self.lexicon, self.speller), protected)

    def choose(self, reading: Reading, tokens: Array) -> tuple[Array, Array]:
        """The tokens' best patterns and their probabilities.

        >>> from core.words.engine import example_picker, example_reading
        >>> reading = example_reading("meg nem jott")
        >>> patterns, chances = example_picker().choose(reading, np.arange(3))
        >>> patterns.tolist(), bool(chances.min() > 0.5)  # még nem jött
        ([1, 0, 2], True)
        """
        candidates = reading.candidates
        words = candidates.words.take(tokens)
        chosen = candidates.firsts.take(words)
        confidences = np.exp(candidates.priors.take(chosen))
        fits_no_candidate = reading.fits_no_candidate.take(tokens)
        rivalled = ((candidates.counts.take(words) > 1) & ~fits_no_candidate).nonzero()[0]
        for first in range(0, len(rivalled), _RANKED_AT_ONCE):
            some = rivalled[first : first + _RANKED_AT_ONCE]
            rivals, probabilities = self.rank(reading, tokens.take(some))
            best = rivals.best_rows(probabilities)
            chosen[some], confidences[some] = rivals.spellings[best], probabilities[best]
        patterns = candidates.patterns.take(chosen)
        for some in in_batches(fits_no_candidate.nonzero()[0], reading.tokens.lengths.take(tokens)):
            patterns[some], confidences[some] = self.complete(reading, tokens.take(some))
        return patterns, confidences

    def rank(self, reading: Reading, tokens: Array) -> tuple[Rivals, Array]:
        """The candidates of tokens whose typed accents fit one, and their probabilities.

        >>> from core.words.engine import example_picker, example_reading
        >>> _, chances = example_picker().rank(example_reading("még nem"), np.array([0]))
        >>> chances.round(1).tolist()  # The typed accent rules "meg" out.
        [0.0, 1.0]
        """
        candidates = reading.candidates
        rivals = Rivals(candidates, tokens)
        scores = self.scores(reading, rivals)
        if reading.typed.any():
            patterns, owners = candidates.patterns.take(rivals.spellings), tokens[rivals.owners]
            scores += (patterns == reading.typed[owners]) * reading.trust[owners]
            scores[~keeps(patterns, reading.typed[owners])] = -np.inf
        odds = rivals.odds(scores)
        # The priors leave a share for spellings that are no candidates; so do the probabilities.
        covered = np.minimum(
            rivals.totals(np.exp(candidates.priors.take(rivals.spellings))), 0.9999
        )
        return rivals, odds * (covered / rivals.totals(odds)).astype(np.float32).take(rivals.owners)

    def scores(self, reading: Reading, rivals: Rivals) -> Array:
        """Each spelling's log odds, from bare letters alone."""
        scores = self.ranker.scores(reading.candidates, reading.layout, rivals)
        apply_harmony(scores, reading, rivals)
        if self.labels:
            self.labels.apply(scores, reading, rivals)
        return scores

    def complete(self, reading: Reading, tokens: Array) -> tuple[Array, Array]:
        """Patterns and probabilities for words whose typed accents fit no candidate."""
        spellings, typed = self.spell(reading.tokens, tokens), reading.typed.take(tokens)
        patterns, scores = spellings.best(typed)
        lead = scores[:, 0] - spellings.score(typed) - reading.trust[tokens] - _MARGIN_TO_COMPLETE
        return np.where(lead > 0, patterns[:, 0], typed), 1 / (1 + np.exp(-np.abs(lead)))

    def spell(self, tokens: Tokens, some: Array) -> VowelChances:
        words = Words(
            tokens.letters, tokens.starts[some], tokens.lengths[some], tokens.named()[some]
        )
        return self.speller.read(words, self.lexicon)
