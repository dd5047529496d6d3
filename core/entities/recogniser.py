"""The shipped recogniser: a network and boosted trees score each atom, and their scores add up."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from core.basics.arrays import Array
from core.basics.errors import ModelError
from core.entities.atoms import APART, Atoms, has_capital
from core.entities.decoding import best_phrases
from core.entities.features import candidates, describe
from core.entities.labels import KINDS, OUTSIDE, PLACES, Entity
from core.entities.lexicon import NameLexicon
from core.entities.memory import follow_long_forms, recall_mentions
from core.entities.network import SCORE_STEPS, NameNetwork
from core.entities.trees import BoostedTrees, samples_of
from core.parts.store import SHIPPED_MODELS, load_part

PART = "entities"
SIGHT = 72  # `kinds_at` reads no more characters than this on either side of a word's start.
_STRETCH = 1 << 19  # `find` takes a longer text in stretches, to bound its memory.
_BATCH = 512
# Whole-number odds for each step that a score lies behind the best, so that sums are exact.
_ODDS = np.rint(np.exp(-np.arange(16 * SCORE_STEPS) / SCORE_STEPS) * (1 << 30)).astype(np.int64)
_FIRST_LABELS = np.array([OUTSIDE, *range(1, PLACES * (len(KINDS) - 1), PLACES)])


class Recogniser:
    """Finds the names of people, places, organisations and other things, accented or bare."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.fold = arrays["fold"]
        self.lexicon = NameLexicon(arrays["keys"], arrays["entries"], arrays["endings"])
        self.network = NameNetwork(arrays)
        self.trees = BoostedTrees(arrays)

    @staticmethod
    def load(model_folder: Path | str | None = None) -> "Recogniser":
        """The recogniser of a model folder; by default, the shipped one."""
        try:
            return Recogniser(Recogniser.arrays_of(model_folder))
        except KeyError as error:
            folder = Path(model_folder or SHIPPED_MODELS) / PART
            raise ModelError(
                "the model in {folder} lacks {name}: train it again", folder=folder, name=str(error)
            ) from error

    @staticmethod
    def arrays_of(model_folder: Path | str | None) -> Mapping[str, Array]:
        return load_part(Path(model_folder or SHIPPED_MODELS) / PART).arrays

    def kinds_at(self, text: str, starts: Array) -> Array:
        """For the word at each offset, the probabilities of `KINDS`.

        Only the five words, numbers or signs on either side in the same line count, and the
        result is the same to the bit however the text is cut beyond them or the words are batched.
        """
        offsets = np.asarray(starts).tolist()
        kinds = np.zeros((len(offsets), len(KINDS)))
        kinds[:, OUTSIDE] = 1
        for first in range(0, len(offsets), _BATCH):
            # Padding puts every word at the same place in an excerpt of the same length.
            excerpts = [
                text[max(start - SIGHT, 0) : start].rjust(SIGHT)
                + text[start : start + SIGHT].ljust(SIGHT)
                for start in offsets[first : first + _BATCH]
            ]
            atoms = Atoms("\n".join(excerpts), self.fold)
            held, centres = atoms.at(SIGHT + (2 * SIGHT + 1) * np.arange(len(excerpts)))
            possible = candidates(atoms, centres)
            if possible.any():
                kinds[first + held[possible]] = _kinds(self._scores(atoms, centres[possible]))
        return kinds

    def find(self, text: str) -> list[Entity]:
        """The names in a document, in order."""
        return follow_long_forms(
            [
                entity._replace(start=start + entity.start, end=start + entity.end)
                for start, end in _stretches(text)
                for entity in self._find_in_stretch(text[start:end])
            ]
        )

    def _find_in_stretch(self, text: str) -> list[Entity]:
        atoms = Atoms(text, self.fold)
        centres = candidates(atoms, np.arange(len(atoms))).nonzero()[0]
        if not len(centres):
            return []
        scores = self.scores(text, atoms, centres)
        capital = has_capital(atoms.shapes[centres])
        stems = self.lexicon.stems(atoms, centres[capital]).hashes
        scores[capital] += recall_mentions(
            stems, _kinds(np.rint(scores[capital] * SCORE_STEPS).astype(int))
        )
        starts, ends = (offsets.tolist() for offsets in atoms.offsets())
        return [
            Entity(starts[first], ends[end - 1], text[starts[first] : ends[end - 1]], kind)
            for first, end, kind in best_phrases(scores, centres, atoms.lines, atoms.glue != APART)
        ]

    def scores(self, text: str, atoms: Atoms, centres: Array) -> Array:
        """[centre, label]: log odds."""
        batches = np.split(centres, range(_BATCH, len(centres), _BATCH))
        return np.concatenate([self._scores(atoms, batch) for batch in batches]) / SCORE_STEPS

    def _scores(self, atoms: Atoms, centres: Array) -> Array:
        described = describe(atoms, centres, self.lexicon)
        reading = self.network.read(described)
        return reading.scores + self.trees.scores(samples_of(described, reading))


def _kinds(scores: Array) -> Array:
    odds = _ODDS.take(scores.max(axis=1, keepdims=True) - scores, mode="clip")
    return np.add.reduceat(odds, _FIRST_LABELS, axis=1) / odds.sum(axis=1, keepdims=True)


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    """Cuts at a line's end where there is one, else at a sentence's or a word's."""
    start = 0
    while len(text) - start > _STRETCH:
        limit = start + _STRETCH
        cuts = (
            text.rfind(end, limit - _STRETCH // 2, limit) + 1 for end in ("\n", "\r", ". ", " ")
        )
        cut = next(filter(None, cuts), limit)
        yield start, cut
        start = cut
    yield start, len(text)
