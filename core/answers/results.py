"""What the restorer answers with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.text.letters import code_points
from core.text.word_spans import word_spans

DOUBTFUL_BELOW = 0.9


class Alternative(NamedTuple):
    text: str
    probability: float


class Notice(NamedTuple):
    """Says that what may be prose was left as it is, and why."""

    line: int  # From 1.
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


class Word(NamedTuple):
    start: int
    end: int
    typed: str
    text: str
    confidence: float

    @property
    def changed(self) -> bool:
        return self.text != self.typed

    @property
    def doubtful(self) -> bool:
        return self.confidence < DOUBTFUL_BELOW


@dataclass(frozen=True, eq=False)
class Decisions:
    """A restored text, as long as the typed one, and how sure the restorer is of it.

    A word's confidence is the product of the probabilities positioned inside it.
    """

    typed: str
    text: str
    positions: Array  # int64 [decision]: ascending offsets
    probabilities: Array  # float32 [decision]
    notices: tuple[Notice, ...] = ()

    @classmethod
    def joined(cls, parts: Sequence["Decisions"]) -> "Decisions":
        starts = np.cumsum([0, *(len(part.text) for part in parts)])
        return cls(
            "".join(part.typed for part in parts),
            "".join(part.text for part in parts),
            np.concatenate([part.positions + starts[index] for index, part in enumerate(parts)]),
            np.concatenate([part.probabilities for part in parts]),
            tuple(notice for part in parts for notice in part.notices),
        )

    def cut(self, start: int, end: int) -> "Decisions":
        inside = slice(*self.positions.searchsorted([start, end]))
        return Decisions(
            self.typed[start:end],
            self.text[start:end],
            self.positions[inside] - start,
            self.probabilities[inside],
        )

    def words(self) -> list[Word]:
        return self._words(*self.word_confidences())

    def doubtful_words(self) -> list[Word]:
        spans, confidences = self.word_confidences()
        is_doubtful = confidences < DOUBTFUL_BELOW
        return self._words(spans[is_doubtful], confidences[is_doubtful])

    def word_confidences(self) -> tuple[Array, Array]:
        """Every word: int64 [word, start or end], and float64 [word]."""
        spans = word_spans(self.typed)
        confidences = np.ones(len(spans) + 1)
        owners = spans[:, 0].searchsorted(self.positions, "right")
        np.multiply.at(confidences, owners, self.probabilities.astype(float))
        return spans, confidences[1:]

    def changed(self, spans: Array) -> Array:
        """Which of the spans the restorer has changed."""
        changes = (code_points(self.typed) != code_points(self.text)).nonzero()[0]
        return changes.searchsorted(spans[:, 0]) < changes.searchsorted(spans[:, 1])

    def _words(self, spans: Array, confidences: Array) -> list[Word]:
        return [
            Word(start, end, self.typed[start:end], self.text[start:end], confidence)
            for (start, end), confidence in zip(spans.tolist(), confidences.tolist(), strict=True)
        ]
