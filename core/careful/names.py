"""Finds names with the encoder's second head, beside the small recogniser."""

from functools import partial
from pathlib import Path

import numpy as np

from core.basics.arrays import Array
from core.basics.workers import spread
from core.careful.encoder import TextEncoder
from core.careful.readers import Readers
from core.careful.vocabulary import Spelt
from core.entities.atoms import Atoms
from core.entities.recogniser import Recogniser
from core.parts.store import SHIPPED_MODELS
from core.trees.engine import TreeEngine
from core.words.engine import WordEngine

_READ_TOGETHER, _CONTEXT = 40, 12  # words, numbers and signs
_LONGEST_WORD = 40  # characters; the encoder reads no more of a longer one
_SMALL_RECOGNISERS_VOTE = 0.5  # The encoder's is 1.
_LARGER_READERS_VOTE, _ASK_LARGER_BELOW = 0.5, 0.9


class CarefulRecogniser(Recogniser):
    """The encoder reads the text with its accents restored, so bare text gives the same names."""

    def __init__(self, model: Path | str | None = None) -> None:
        model = Path(model or SHIPPED_MODELS)
        super().__init__(Recogniser.arrays_of(model))
        self._readers = Readers(model)
        self._full = WordEngine.load(model, TreeEngine.load(model))

    def scores(self, text: str, atoms: Atoms, centres: Array) -> Array:
        starts, ends = atoms.offsets()
        words = [text[a : min(b, a + _LONGEST_WORD)] for a, b in zip(starts, ends, strict=True)]
        gaps = [text[a:b] for a, b in zip([0, *ends], starts, strict=False)]

        def read(reader: TextEncoder, some: Array) -> Array:
            near = np.arange(max(some[0] - _CONTEXT, 0), min(some[-1] + _CONTEXT + 1, len(words)))
            near = near[atoms.lines[near] == atoms.lines[some[0]]]
            typed = [(" " if gaps[at].isspace() else gaps[at]) + words[at] for at in near]
            alphabet = self._full.alphabet
            bare = [alphabet.strip(word) for word in typed]
            bounds = np.cumsum([0, *map(len, bare)])
            restored = self._full.decide("".join(bare), [], (0, int(bounds[-1]))).text
            spans = [
                (int(bounds[at + 1]) - len(alphabet.strip(words[near[at]])), int(bounds[at + 1]))
                for at in some - near[0]
            ]
            asked = [Spelt(start, end, [restored[start:end]]) for start, end in spans]
            return reader.name_scores(restored, asked)

        def scores_by(reader: TextEncoder, asked: Array) -> Array:
            lines = atoms.lines[asked]
            runs = (asked - atoms.lines.searchsorted(lines)) // _READ_TOGETHER
            groups = np.split(asked, (np.diff(lines) | np.diff(runs)).nonzero()[0] + 1)
            return np.concatenate(list(spread(partial(read, reader), groups)))

        scores = _SMALL_RECOGNISERS_VOTE * super().scores(text, atoms, centres)
        scores += scores_by(self._readers.encoder(), centres)
        # Softened, as two votes that add up claim more than they know.
        behind = (scores - scores.max(axis=1, keepdims=True)) / (1 + _SMALL_RECOGNISERS_VOTE)
        doubtful = 1 / np.exp(behind).sum(axis=1) < _ASK_LARGER_BELOW
        if doubtful.any() and (larger := self._readers.larger()):
            scores[doubtful] += _LARGER_READERS_VOTE * scores_by(larger, centres[doubtful])
        return scores
