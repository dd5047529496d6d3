"""The full engine decides, and the encoder reconsiders the words that it doubts."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core.careful.questions import CONTEXT_TOKENS, FirstReading, doubtful_rows
from core.model_store import Array
from core.text.spans import Span
from core.text.tokens import LOWER, token_reach
from core.words.candidates import Rivals
from core.words.engine import WordEngine
from core.words.lexicon import GUESSED, SUPPORT
from core.words.patterns import keeps
from core.words.picker import CandidatePicker
from core.words.ranker import RADIUS
from core.words.reading import Reading

if TYPE_CHECKING:
    from core.careful.encoder import TextEncoder

WORD_KINDS = 4  # known or guessed, each with a capital or without


class Opinions(NamedTuple):
    """What is known of one doubtful word's spellings."""

    owner: int  # its place in the rivals
    kind: int
    votes: Array  # [spelling, voter]: the ranker, the encoder, the lexicon's prior, and being bare


class CarefulPicker(CandidatePicker):
    def __init__(self, full: CandidatePicker, model: Path) -> None:
        ranker = full.ranker.thorough()
        super().__init__(full.alphabet, full.lexicon, full.speller, ranker, full.labels)
        self._model = model
        self._loading: dict[int, Lock] = {}  # A lock for each process: a forked child gets its own.
        self._encoder: TextEncoder | None = None

    @property
    def encoder(self) -> "TextEncoder":
        """Many a message holds no doubtful word, and need not wait for this."""
        with self._loading.setdefault(os.getpid(), Lock()):
            if self._encoder is None:
                from core.careful.encoder import TextEncoder

                self._encoder = TextEncoder(self._model)
            return self._encoder

    def scores(self, reading: Reading, rivals: Rivals) -> Array:
        scores = super().scores(reading, rivals)
        doubts = doubtful_rows(rivals, scores)
        if reading.typed.any():
            # Where the typed accents leave one spelling, no score can change the answer.
            patterns = reading.candidates.patterns.take(rivals.spellings)
            fitting = rivals.totals(keeps(patterns, reading.typed[rivals.tokens[rivals.owners]]))
            doubts = {owner: rows for owner, rows in doubts.items() if fitting[owner] > 1}
        for owner, kind, votes in list(self.opinions(reading, rivals, scores, doubts)):
            weights = np.array(self.encoder.settings["vote_weights"][kind])
            scores[rivals.owners_rows(owner)] = (votes * weights).sum(axis=1)
        return scores

    def opinions(
        self, reading: Reading, rivals: Rivals, scores: Array, doubts: dict[int, Array]
    ) -> Iterator[Opinions]:
        if not doubts:
            return
        candidates = reading.candidates
        patterns = candidates.patterns.take(rivals.spellings)
        first_reading = FirstReading(
            reading, self.ranker, self.alphabet, rivals.tokens[list(doubts)]
        )
        questions = [
            first_reading.question(rivals.tokens[at], patterns[rows]) for at, rows in doubts.items()
        ]
        answers = self.encoder.spelling_scores(questions)
        for (owner, asked), answer in zip(doubts.items(), answers, strict=True):
            rows = rivals.owners_rows(owner)
            # A spelling too unlikely to ask about does no better than the worst that was asked.
            encoded = np.full(rivals.counts[owner], answer.min())
            encoded[asked - rows.start] = answer
            spellings = rivals.spellings[rows]
            guessed = candidates.traits[spellings[0]] & SUPPORT == GUESSED
            kind = 2 * int(guessed) + int(reading.cases[rivals.tokens[owner]] != LOWER)
            votes = (scores[rows], encoded, candidates.priors[spellings], patterns[rows] == 0)
            yield Opinions(owner, kind, np.column_stack(votes))


class CarefulEngine(WordEngine):
    name = "careful"
    picker: CarefulPicker

    def __init__(self, full: WordEngine, model: Path) -> None:
        super().__init__(full.trees, CarefulPicker(full.picker, model))
        self._full = full
        self._unasked = WordEngine(full.trees, replace(full.picker, ranker=self.picker.ranker))

    @property
    def quick(self) -> WordEngine:
        return self._full

    def reach(self, text: str, start: int, end: int) -> Span:
        return token_reach(text, start, end, CONTEXT_TOKENS + RADIUS)

    def explain(
        self, text: str, protected: list[Span], word: Span, paths: bool = False
    ) -> list[str]:
        lines = super().explain(text, protected, word, paths)
        first, second = (
            engine.alternatives(text, protected, np.array([word]), 1).lists()[0][0]
            for engine in (self._unasked, self)
        )
        if first != second:
            lines.insert(
                0, f"read a second time: at first {first.text} had {first.probability:.1%}"
            )
        return lines
