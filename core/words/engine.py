"""The default engine: it picks each word's spelling from its candidates, in context.

Scores read only bare letters. Typed accents rule out the spellings that lack them, and favour
leaving the words around them as typed. That favour only grows when a text is restored, and each
chosen spelling is then the typed one, so restoring twice equals restoring once.
"""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.model_store import Array
from core.results import Alternative, Decisions
from core.text.alphabet import LONGEST_WORD
from core.text.letters import CONTINUES, Letters, Span
from core.text.tokens import PROTECTED, Tokens, token_reach
from core.trees.engine import TreeEngine
from core.words.candidates import Candidates
from core.words.lexicon import GUESSED, SUPPORT, VALID, Lexicon
from core.words.patterns import MOST_VOWELS, keeps, ranges, typed_patterns, write_patterns
from core.words.ranker import RADIUS, Layout, Ranker
from core.words.speller import Speller, Spellings, Words

# Log odds for the typed spelling, by how many neighbours have accents, when none plainly lacks one.
_TRUST_IN_TYPED = np.array([0.0, 3.0, 5.0, 6.0, 7.0], np.float32)
_TRUST_IN_MIXED_TEXT = np.float32(0.7)
_MARGIN_TO_COMPLETE = 2.0  # Log odds needed to add accents to a spelling that is no candidate.


class Reading(NamedTuple):
    """A text with all that is known of it before any word is ranked."""

    tokens: Tokens
    candidates: Candidates
    cases: Array
    layout: Layout
    typed: Array  # per token: its pattern
    stranded: Array  # per token: its typed accents fit no candidate
    trust: Array  # per token: log odds in favour of leaving it as typed


class Ranking(NamedTuple):
    """The candidates of some tokens, laid end to end."""

    firsts: Array  # per token
    owners: Array
    spellings: Array
    probabilities: Array


class WordEngine:
    def __init__(
        self, lexicon: Lexicon, speller: Speller, ranker: Ranker, trees: TreeEngine
    ) -> None:
        self.lexicon = lexicon
        self.speller = speller
        self.ranker = ranker
        self.trees = trees
        self.alphabet = trees.alphabet
        self.restore_prefix = lru_cache(4096)(self._restore_prefix)

    @classmethod
    def load(cls, model: Path, trees: TreeEngine) -> "WordEngine":
        return cls(Lexicon.load(model), Speller.load(model), Ranker.load(model), trees)

    def decide(self, text: str, protected: list[Span], within: Span) -> Decisions:
        reading = self._read(text, protected)
        wanted = self._wanted(reading, within) if reading else np.zeros(0, np.intp)
        if reading is None or not len(wanted):
            return Decisions(text, text, wanted, np.zeros(0, np.float32))
        tokens, candidates = reading.tokens, reading.candidates
        words = candidates.words.take(wanted)
        chosen = candidates.firsts.take(words)
        confidences = np.exp(candidates.priors.take(chosen))
        stranded, typed = reading.stranded.take(wanted), reading.typed.take(wanted)
        rivalled = ((candidates.counts.take(words) > 1) & ~stranded).nonzero()[0]
        if len(rivalled):
            ranking = self._rank(reading, wanted.take(rivalled))
            best = np.maximum.reduceat(ranking.probabilities, ranking.firsts)
            winners = (ranking.probabilities == best.take(ranking.owners)).nonzero()[0]
            winners = winners.take(ranking.owners.take(winners).searchsorted(np.arange(len(best))))
            chosen[rivalled], confidences[rivalled] = ranking.spellings.take(winners), best
        patterns = candidates.patterns.take(chosen)
        if stranded.any():
            patterns[stranded], confidences[stranded] = self._complete(reading, wanted[stranded])
        restored = write_patterns(tokens.letters, tokens.ends.take(wanted), patterns ^ typed)
        positions = tokens.letters.offsets(tokens.starts.take(wanted))
        return Decisions(text, restored, positions, confidences)

    def reach(self, text: str, start: int, end: int) -> Span:
        return token_reach(text, start, end, RADIUS)

    def alternatives(
        self, text: str, protected: list[Span], word: Span, limit: int
    ) -> list[Alternative]:
        """The candidates; then what is left of the probability, shared out by the letter models."""
        reading = self._read(text, protected)
        from_trees = self.trees.alternatives(text, protected, word, limit)
        token = self._wanted(reading, word) if reading else np.zeros(0, np.intp)
        if reading is None or len(token) != 1:
            return from_trees
        if reading.stranded[token]:
            patterns, probabilities = self._complete(reading, token)
        else:
            ranking = self._rank(reading, token)
            order = (-ranking.probabilities).argsort(kind="stable")
            order = order[ranking.probabilities[order] > 0]
            patterns = reading.candidates.patterns[ranking.spellings[order]]
            probabilities = ranking.probabilities[order]
        ranked = dict(
            zip(_spelt(reading, token, patterns, word), probabilities.tolist(), strict=True)
        )

        patterns, scores = self._spellings(reading.tokens, token).best(reading.typed[token], limit)
        possible = np.isfinite(scores[0])
        guesses = zip(
            _spelt(reading, token, patterns[0, possible], word),
            np.exp(scores[0, possible]).tolist(),
            strict=True,
        )
        others: dict[str, float] = {}
        for spelling, probability in (*guesses, *from_trees):
            if spelling not in ranked:
                others[spelling] = others.get(spelling, 0) + probability
        share = max(1 - sum(ranked.values()), 0) / (sum(others.values()) or 1)
        floor = min(ranked.values())
        for spelling in sorted(others, key=lambda spelling: -others[spelling]):
            ranked[spelling] = min(others[spelling] * share, floor)
        return [Alternative(*entry) for entry in ranked.items()][:limit]

    def explain(self, text: str, protected: list[Span], word: Span) -> list[str]:
        """Each candidate's probability before and after the context; then the trees' view."""
        reading = self._read(text, protected)
        lines = []
        for token in self._wanted(reading, word)[:, None] if reading else ():
            assert reading is not None
            if reading.stranded[token]:
                lines.append("no known spelling has the typed accents: the spelling model decided")
                continue
            candidates, ranking = reading.candidates, self._rank(reading, token)
            for spelling, probability in zip(ranking.spellings, ranking.probabilities, strict=True):
                if probability > 0:
                    (name,) = _spelt(reading, token, candidates.patterns[[spelling]], word)
                    lines.append(
                        f"{name}: {np.exp(candidates.priors[spelling]):.1%} alone, "
                        f"{probability:.1%} here ({_origin(int(candidates.traits[spelling]))})"
                    )
            if reading.trust[token] > 0:
                lines.append("the accents typed nearby favour the word as typed")
        if vowels := self.trees.explain(text, protected, word):
            lines += ["the trees alone:", *(f"  {line}" for line in vowels)]
        return lines

    def knows(self, word: str) -> bool:
        tokens, rows = self._rows(word)
        if not len(rows):
            return False
        typed = typed_patterns(tokens.letters, tokens.starts, tokens.ends)
        traits = self.lexicon.traits[rows[self.lexicon.accents(rows) == typed]]
        return bool((traits & VALID).any())

    def commonest_form(self, word: str) -> str:
        tokens, rows = self._rows(self.alphabet.strip(word))
        if not len(rows):
            return word
        return write_patterns(tokens.letters, tokens.ends, self.lexicon.accents(rows[:1]))

    def _restore_prefix(self, word: str) -> str:
        """A common prefix is in the lexicon; a rare one is read as a whole word if it is one."""
        if len(word) >= LONGEST_WORD:
            return word
        for tried in (word + CONTINUES, word):
            tokens, rows = self._rows(tried)
            if len(rows):
                typed = typed_patterns(tokens.letters, tokens.starts, tokens.ends)
                fitting = (patterns := self.lexicon.accents(rows))[keeps(patterns, typed)]
                if len(fitting):
                    return write_patterns(tokens.letters, tokens.ends, fitting[:1] ^ typed)[
                        : len(word)
                    ]
        tokens = Tokens(Letters(word + CONTINUES, self.alphabet))
        if len(tokens) != 1 or not 0 < len(tokens.letters.vowels) <= MOST_VOWELS:
            return word
        typed = typed_patterns(tokens.letters, tokens.starts, tokens.ends)
        best = self._spellings(tokens, np.zeros(1, np.intp)).best(typed)[0][:, 0]
        return write_patterns(tokens.letters, tokens.ends, best ^ typed)[:-1]

    def _rows(self, word: str) -> tuple[Tokens, Array]:
        tokens = Tokens(Letters(word, self.alphabet))
        first = self.lexicon.find(tokens.keys, np.array(len(tokens.letters.vowels)))
        if len(first) != 1 or first[0] < 0:
            return tokens, first[:0]
        return tokens, first + np.arange(self.lexicon.counts(first)[0])

    def _read(self, text: str, protected: list[Span]) -> Reading | None:
        letters = Letters(text, self.alphabet)
        if not len(letters.vowels) or not len(tokens := Tokens(letters)):
            return None
        candidates = Candidates(tokens, self.lexicon, self.speller)
        cases = tokens.cases(protected)
        layout = Layout(tokens, candidates, cases)
        typed = typed_patterns(letters, tokens.starts, tokens.ends)
        stranded, trust = np.zeros(len(tokens), np.bool_), np.zeros(len(tokens), np.float32)
        if typed.any():
            counts = candidates.counts.take(candidates.words)
            spellings, owners = ranges(candidates.firsts.take(candidates.words), counts)
            patterns, given = candidates.patterns.take(spellings), typed.take(owners)
            stranded = np.bincount(owners, keeps(patterns, given)) == 0
            prose = cases != PROTECTED
            lacking = (np.bincount(owners, patterns == given) == 0) & ~stranded & prose
            trust = _TRUST_IN_TYPED.take(layout.neighbours_with((typed != 0) & prose), mode="clip")
            mixed = layout.neighbours_with(lacking) > 0
            trust[mixed] = np.minimum(trust[mixed], _TRUST_IN_MIXED_TEXT)
        return Reading(tokens, candidates, cases, layout, typed, stranded, trust)

    def _wanted(self, reading: Reading, within: Span) -> Array:
        """The tokens to decide: the words of prose that overlap a stretch."""
        tokens, candidates = reading.tokens, reading.candidates
        start, end = tokens.letters.positions(within)
        some = slice(tokens.ends.searchsorted(start, "right"), tokens.starts.searchsorted(end))
        wanted = candidates.open.take(candidates.words[some]) & (reading.cases[some] != PROTECTED)
        return wanted.nonzero()[0] + some.start

    def _rank(self, reading: Reading, tokens: Array) -> Ranking:
        candidates = reading.candidates
        words = candidates.words.take(tokens)
        counts = candidates.counts.take(words)
        spellings, owners = ranges(candidates.firsts.take(words), counts)
        firsts = counts.cumsum() - counts
        scores = self.ranker.scores(candidates, reading.layout, tokens, owners, spellings)
        if reading.typed.any():
            patterns, typed = candidates.patterns.take(spellings), reading.typed[tokens][owners]
            scores += (patterns == typed) * reading.trust[tokens][owners]
            scores[~keeps(patterns, typed)] = -np.inf
        scores -= np.maximum.reduceat(scores, firsts).take(owners)
        odds = np.exp(np.maximum(scores, -60)) * np.isfinite(scores)
        # The priors leave a share for spellings that are no candidates; so do the probabilities.
        covered = np.minimum(np.bincount(owners, np.exp(candidates.priors.take(spellings))), 1)
        scale = (covered / np.bincount(owners, odds)).astype(np.float32)
        return Ranking(firsts, owners, spellings, odds * scale.take(owners))

    def _complete(self, reading: Reading, tokens: Array) -> tuple[Array, Array]:
        """Patterns and probabilities for words whose typed accents fit no candidate."""
        spellings, typed = self._spellings(reading.tokens, tokens), reading.typed.take(tokens)
        patterns, scores = spellings.best(typed)
        lead = (
            scores[:, 0] - spellings.score(typed) - reading.trust.take(tokens) - _MARGIN_TO_COMPLETE
        )
        return np.where(lead > 0, patterns[:, 0], typed), 1 / (1 + np.exp(-np.abs(lead)))

    def _spellings(self, tokens: Tokens, some: Array) -> Spellings:
        letters = tokens.letters
        words = Words(letters.symbols, tokens.starts[some], tokens.lengths[some], letters.coding)
        return self.speller.read(words, self.lexicon)


def _spelt(reading: Reading, token: Array, patterns: Array, word: Span) -> list[str]:
    letters, end = reading.tokens.letters, reading.tokens.ends[token]
    added = patterns[:, None] ^ reading.typed[token]
    return [write_patterns(letters, end, one)[word[0] : word[1]] for one in added]


def _origin(traits: int) -> str:
    if traits & SUPPORT == GUESSED:
        return "not in the lexicon, from the spelling model"
    return "in the lexicon" + ("" if traits & VALID else ", as a name, foreign word or slip")
