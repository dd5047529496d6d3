"""The numeric features that scikit-learn's learners get, each read off one byte of a sample."""

from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.entities import atoms, features, lexicon, trees
from core.entities.features import RADIUS, STEM_ENTRY, TRAITS, WORD_ENTRY
from core.entities.labels import KINDS
from core.entities.lexicon import BitField
from core.entities.trees import TAGGED_RADIUS
from core.training.entities.corpus import CASE_CODES, PART_OF_SPEECH_CODES

_BYTES = np.arange(256)
_RATIOS = (lexicon.CAPITAL_SHARE, lexicon.MID_SENTENCE_SHARE, lexicon.FREQUENCY)
_HABITS = (lexicon.AFTER_ARTICLE, lexicon.AFTER_CAPITAL, lexicon.BEFORE_CAPITAL)
# Signs sort below words, so that one test asks for a capital.
_SHAPE_ORDER = np.where(_BYTES > atoms.MIXED, _BYTES, _BYTES + 247 * (_BYTES > 0))


class Column(NamedTuple):
    offset: int  # the byte of the sample
    values: Array  # int [value of that byte]


def tree_columns() -> list[Column]:
    """Most is read of the word itself and its two neighbours, and least of the farthest words."""
    columns = [Column(trees.SENTENCE_START, _BYTES), Column(trees.QUOTES, _BYTES)]
    for place in range(-TAGGED_RADIUS, TAGGED_RADIUS + 1):
        traits = (RADIUS + place) * TRAITS
        tags = trees.PART_OF_SPEECH + TAGGED_RADIUS + place
        cases = trees.CASE + TAGGED_RADIUS + place
        columns += [Column(tags, _BYTES), Column(cases, _BYTES)]
        columns += [Column(traits + features.SHAPE, _SHAPE_ORDER)]
        if abs(place) <= 2:
            columns += _fields(traits + STEM_ENTRY, lexicon.TRIGGER)
            columns += _seen_kinds(traits + STEM_ENTRY)
        if abs(place) <= 1:
            columns += [Column(traits + features.GLUE, _BYTES)]
            columns += [
                Column(tags, np.equal(_BYTES, PART_OF_SPEECH_CODES[tag]))
                for tag in ("DET", "PROPN")
            ]
            columns += _fields(traits + WORD_ENTRY, lexicon.CAPITAL_SHARE)
            columns += _fields(traits + STEM_ENTRY, lexicon.SEEN_STRENGTH, lexicon.SEEN_PLACE)
            columns += _fields(traits + STEM_ENTRY, lexicon.CLUSTER, *_HABITS)
            columns += _gazetteers(traits + STEM_ENTRY, 0b1, 0b110, 0b1111000)
        if place == 0:
            columns += [
                Column(traits + trait, _BYTES) for trait in (features.LENGTH, features.ENDING)
            ]
            columns += [Column(cases, np.isin(_BYTES, _codes("Ine Ill Ela Sup Sbl Del")))]
            columns += _fields(traits + STEM_ENTRY, *_RATIOS)
            columns += _fields(traits + WORD_ENTRY, *_RATIOS[1:], lexicon.SEEN_STRENGTH)
            columns += _seen_kinds(traits + WORD_ENTRY)
            columns += _gazetteers(traits + WORD_ENTRY, *(1 << bit for bit in range(8)))
    return columns


def feature_matrix(samples: Array, columns: list[Column]) -> Array:
    matrix = np.empty((len(samples), len(columns)), np.float32, order="F")
    for index, (offset, values) in enumerate(columns):
        matrix[:, index] = values[samples[:, offset]]
    return matrix


def _codes(cases: str) -> list[int]:
    return [CASE_CODES[case] for case in cases.split()]


def _fields(entry: int, *fields: BitField) -> list[Column]:
    return [Column(entry + field.byte, field.of(_BYTES)) for field in fields]


def _seen_kinds(entry: int) -> list[Column]:
    kinds = lexicon.SEEN_KIND.of(_BYTES)
    return [Column(entry + lexicon.SEEN_KIND.byte, kinds == 1 + kind) for kind in range(len(KINDS))]


def _gazetteers(entry: int, *masks: int) -> list[Column]:
    return [Column(entry + lexicon.GAZETTEERS.byte, _BYTES & mask > 0) for mask in masks]
