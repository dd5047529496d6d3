"""The full engine: a lexicon, a spelling model and a context ranker, on top of the trees."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from core.answers.rankings import Rankings
from core.answers.results import Decisions
from core.basics.arrays import Array, ranges
from core.parts.store import SHIPPED_MODELS
from core.text.alphabet import LONGEST_WORD
from core.text.letters import CONTINUES, Letters, Span
from core.text.tokens import Tokens, token_reach
from core.trees.engine import TreeEngine
from core.words.alternatives import explain_candidates, rank_alternatives
from core.words.labels import LabelOdds
from core.words.lexicon import VALID, Lexicon
from core.words.patterns import MOST_VOWELS, keeps, spell_out, typed_patterns, write_patterns
from core.words.picker import CandidatePicker
from core.words.ranker import RADIUS, CandidateRanker
from core.words.reading import Reading
from core.words.speller import Speller
from core.words.word_batch import Words


class WordEngine:
    name = "full"

    def __init__(self, trees: TreeEngine, picker: CandidatePicker) -> None:
        self.trees, self.picker = trees, picker
        self.alphabet, self.lexicon = trees.alphabet, picker.lexicon
        self._remembered_prefix = lru_cache(4096)(self._restore_prefix)

    @staticmethod
    def load(model: Path, trees: TreeEngine) -> "WordEngine":
        lexicon = Lexicon.load(model, trees.alphabet)
        parts = (lexicon, Speller.load(model), CandidateRanker.load(model), LabelOdds.load(model))
        return WordEngine(trees, CandidatePicker(trees.alphabet, *parts))

    @property
    def quick(self) -> "WordEngine":
        return self

    def decide(self, text: str, protected: list[Span], within: Span) -> Decisions:
        reading = self.picker.read(text, protected)
        if reading is None:
            return Decisions(text, text, np.zeros(0, np.intp), np.zeros(0, np.float32))
        tokens, wanted = reading.tokens, reading.wanted(within)
        patterns, confidences = self.picker.choose(reading, wanted)
        added = patterns ^ reading.typed.take(wanted)
        restored = write_patterns(tokens.letters, tokens.ends.take(wanted), added)
        positions = tokens.letters.offsets(tokens.starts.take(wanted))
        return Decisions(text, restored, positions, confidences)

    def reach(self, text: str, start: int, end: int) -> Span:
        return token_reach(text, start, end, RADIUS)

    def alternatives(self, text: str, protected: list[Span], words: Array, limit: int) -> Rankings:
        reading = self.picker.read(text, protected)
        if reading is None:
            return self.trees.alternatives(text, protected, words, limit)
        ranked = rank_alternatives(self.picker, reading, words, limit)
        if len(undecided := (ranked.counts == 0).nonzero()[0]):
            others = self.trees.alternatives(text, protected, words[undecided], limit)
            return ranked.replaced(undecided, others)
        return ranked

    def explain(
        self, text: str, protected: list[Span], word: Span, paths: bool = False
    ) -> list[str]:
        reading = self.picker.read(text, protected)
        lines = list(explain_candidates(self.picker, reading, word)) if reading else []
        if paths and (vowels := self.trees.explain(text, protected, word, paths)):
            lines += ["the trees alone:", *(f"  {line}" for line in vowels)]
        return lines

    def restore_prefix(self, word: str) -> str:
        return self._remembered_prefix(word)

    def known_spellings(self, words: Sequence[str]) -> list[list[str]]:
        words = [unicodedata.normalize("NFC", word) for word in words]
        tokens = Tokens(letters := Letters("\n".join(words), self.alphabet))
        ends = np.cumsum([len(word) + 1 for word in words])
        owners = ends.searchsorted(letters.offsets(tokens.starts), "right")
        firsts = self.lexicon.find(tokens.keys, tokens.vowel_counts())
        listed = ((firsts >= 0) & (np.bincount(owners).take(owners) == 1)).nonzero()[0]
        rows, which = ranges(firsts[listed], self.lexicon.counts(firsts[listed]))
        is_valid = self.lexicon.traits[rows] & VALID > 0
        owners, patterns = owners[listed[which[is_valid]]], self.lexicon.accents(rows[is_valid])
        found: list[list[str]] = [[] for _ in words]
        for owner, pattern in zip(owners.tolist(), patterns.tolist(), strict=True):
            found[owner].append(spell_out(words[owner], pattern, self.alphabet))
        return found

    def commonest_form(self, text: str) -> str:
        tokens = Tokens(letters := Letters(text, self.alphabet))
        rows = self.lexicon.find(tokens.keys, tokens.vowel_counts())
        bare = typed_patterns(letters, tokens.starts, tokens.ends) == 0
        return write_patterns(
            letters, tokens.ends, self.lexicon.accents(rows) * (bare & (rows >= 0))
        )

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
        best = self.picker.spell(tokens, np.zeros(1, np.intp)).best(typed)[0][:, 0]
        return write_patterns(tokens.letters, tokens.ends, best ^ typed)[:-1]

    def _rows(self, word: str) -> tuple[Tokens, Array]:
        tokens = Tokens(Letters(word, self.alphabet))
        first = self.lexicon.find(tokens.keys, tokens.vowel_counts())
        if len(first) != 1 or first[0] < 0:
            return tokens, first[:0]
        return tokens, first + np.arange(self.lexicon.counts(first)[0])


@cache
def example_picker() -> CandidatePicker:
    """The shipped model's, for trying things out and for the examples here."""
    return WordEngine.load(SHIPPED_MODELS, TreeEngine.load(SHIPPED_MODELS)).picker


def example_reading(text: str) -> Reading:
    reading = example_picker().read(text, [])
    assert reading
    return reading


def example_word(word: str) -> Words:
    letters = Letters(word, example_picker().alphabet)
    return Words(letters, np.array([0]), np.array([len(word)]), np.array([False]))
