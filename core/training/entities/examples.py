"""Turns the labelled corpus into windows to learn from."""

from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.entities.atoms import has_capital
from core.entities.features import Described, candidates, describe
from core.entities.labels import OUTSIDE
from core.entities.lexicon import NameLexicon
from core.entities.network import NameNetwork
from core.entities.trees import samples_of
from core.training.entities.corpus import Labelled
from core.training.entities.lexicon import with_seen_names

_FOLDS = 10
_BATCH = 4096
_EASY_SHARE = 0.15
_EASY_WEIGHT = 3


class NameExamples(NamedTuple):
    described: Described
    centres: Array  # int64 [window]: its atom in the corpus
    easy: Array  # bool [window]: is it a small word away from every name?

    @property
    def weights(self) -> Array:
        """Makes up, in part, for the easy examples that `draw` leaves out."""
        return np.where(self.easy, _EASY_WEIGHT, 1).astype(np.float32)

    def only(self, which: Array) -> Described:
        return self.described._replace(windows=self.described.windows[which])

    def draw(self, random: np.random.Generator) -> Array:
        """All the hard examples and a few of the easy ones, shuffled."""
        drawn = ~self.easy | (random.random(len(self.easy)) < _EASY_SHARE)
        return random.permutation(drawn.nonzero()[0])


def make_examples(corpus: Labelled, lexicon: NameLexicon) -> NameExamples:
    """A window for each candidate.

    A document is described with the names of other documents only. With its own, the lexicon would
    give every answer away, and the learners would trust it blindly.
    """
    atoms = corpus.atoms
    possible = candidates(atoms, np.arange(len(atoms)))
    windows, traits, spellings, centres = [], [], [], []
    rows = 0
    for fold in np.unique(corpus.documents[possible] % _FOLDS):
        inside = corpus.documents % _FOLDS == fold
        centres.append((inside & possible).nonzero()[0])
        described = describe(atoms, centres[-1], with_seen_names(lexicon, corpus, ~inside))
        windows.append(described.windows + rows)
        traits.append(described.traits)
        spellings.append(described.spellings)
        rows += len(described.traits)
    named = corpus.labels != OUTSIDE
    hard = has_capital(atoms.shapes) | named | np.roll(named, 1) | np.roll(named, -1)
    every = np.concatenate(centres)
    joined = Described(*(np.concatenate(parts) for parts in (windows, traits, spellings)))
    return NameExamples(joined, every, ~hard[every])


def tagged_samples(described: Described, network: NameNetwork) -> Array:
    """The trees' samples, with the part of speech and case that the network predicts."""
    batches = np.array_split(described.windows, 1 + len(described.windows) // _BATCH)
    samples = []
    for windows in batches:
        rows, renumbered = np.unique(windows, return_inverse=True)
        batch = Described(renumbered, described.traits[rows], described.spellings[rows])
        samples.append(samples_of(batch, network.read(batch)))
    return np.concatenate(samples)
