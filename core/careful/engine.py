"""The full engine decides, and the encoder reconsiders the words that it doubts.

Those that stay doubtful go on to the larger reader, if the user has it.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.careful.questions import CONTEXT_TOKENS, FirstReading, doubtful_rows
from core.careful.readers import Readers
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
    from core.careful.encoder import Question, TextEncoder

WORD_KINDS = 4  # known or guessed, each with a capital or without
_ASK_LARGER_BELOW = 0.9


class Opinions(NamedTuple):
    """What is known of one doubtful word's spellings."""

    owner: int  # its place in the rivals
    kind: int
    question: "Question"
    asked: Array  # int64 [spelling in the question]: its place among all of the word's
    # [spelling, voter]: the ranker; each reader so far, the last first; the prior; and being bare
    votes: Array

    def scores(self, last_reader: "TextEncoder") -> Array:
        return (self.votes * np.array(last_reader.settings["vote_weights"][self.kind])).sum(axis=1)

    def stay_doubtful(self, encoder: "TextEncoder") -> bool:
        scores = self.scores(encoder)
        return 1 / np.exp(scores - scores.max()).sum() < _ASK_LARGER_BELOW


def with_votes_of(reader: "TextEncoder", doubts: Sequence[Opinions]) -> list[Opinions]:
    found = []
    answers = reader.spelling_scores([doubt.question for doubt in doubts])
    for doubt, answer in zip(doubts, answers, strict=True):
        # A spelling too unlikely to ask about does no better than the worst that was asked.
        vote = np.full(len(doubt.votes), answer.min())
        vote[doubt.asked] = answer
        found.append(doubt._replace(votes=np.insert(doubt.votes, 1, vote, axis=1)))
    return found


class CarefulPicker(CandidatePicker):
    def __init__(self, full: CandidatePicker, model: Path) -> None:
        ranker = full.ranker.thorough()
        super().__init__(full.alphabet, full.lexicon, full.speller, ranker, full.labels)
        self.readers = Readers(model)

    def scores(self, reading: Reading, rivals: Rivals) -> Array:
        scores = super().scores(reading, rivals)
        doubtful = doubtful_rows(rivals, scores)
        if reading.typed.any():
            # Where the typed accents leave one spelling, no score can change the answer.
            patterns = reading.candidates.patterns.take(rivals.spellings)
            fitting = rivals.totals(keeps(patterns, reading.typed[rivals.tokens[rivals.owners]]))
            doubtful = {owner: rows for owner, rows in doubtful.items() if fitting[owner] > 1}
        if not doubtful:
            return scores

        def reconsider(reader: "TextEncoder", doubts: list[Opinions]) -> list[Opinions]:
            doubts = with_votes_of(reader, doubts)
            for doubt in doubts:
                scores[rivals.owners_rows(doubt.owner)] = doubt.scores(reader)
            return doubts

        encoder = self.readers.encoder()
        doubts = reconsider(encoder, self.first_opinions(reading, rivals, scores, doubtful))
        doubts = [doubt for doubt in doubts if doubt.stay_doubtful(encoder)]
        if doubts and (larger := self.readers.larger()):
            reconsider(larger, doubts)
        return scores

    def first_opinions(
        self, reading: Reading, rivals: Rivals, scores: Array, doubtful: dict[int, Array]
    ) -> list[Opinions]:
        """Before any reader is asked. `doubtful` is as `doubtful_rows` gives it."""
        candidates = reading.candidates
        patterns = candidates.patterns.take(rivals.spellings)
        first_reading = FirstReading(
            reading, super().scores, self.alphabet, rivals.tokens[list(doubtful)]
        )
        found = []
        for owner, asked in doubtful.items():
            token, rows = rivals.tokens[owner], rivals.owners_rows(owner)
            spellings = rivals.spellings[rows]
            guessed = candidates.traits[spellings[0]] & SUPPORT == GUESSED
            kind = 2 * int(guessed) + int(reading.cases[token] != LOWER)
            question = first_reading.question(token, patterns[asked])
            votes = (scores[rows], candidates.priors[spellings], patterns[rows] == 0)
            table = np.column_stack(votes).astype(float)
            found.append(Opinions(owner, kind, question, asked - rows.start, table))
        return found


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
