"""Describes atoms by their spelling and their lexicon entries, each distinct atom once."""

from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.entities.atoms import Atoms, has_capital
from core.entities.lexicon import ENTRY_BYTES, FREQUENCY, NameLexicon

RADIUS = 5  # atoms read on each side
SHAPE, GLUE, LENGTH, ENDING, WORD_ENTRY = range(5)
STEM_ENTRY = WORD_ENTRY + ENTRY_BYTES
TRAITS = STEM_ENTRY + ENTRY_BYTES

_PREFIXES = np.array([2, 3, 4])
_SUFFIXES = np.array([1, 2, 3, 4])
_STEM_SUFFIXES = np.array([2, 3])
_COMMON_FREQUENCY = 4  # Rarer words would only crowd the hashed table.
_LONGEST_NAME_TAIL = 4
_MIXER = np.uint64(0xD6E8FEB86659FD93)


class Described(NamedTuple):
    """Windows of atoms. Row 0 of the other arrays describes the nothing beyond a line's ends."""

    windows: Array  # int64 [centre, place]: a row
    traits: Array  # uint8 [row, trait]
    spellings: Array  # uint32 [row, hash]: of the word, its stem, its beginnings and its ends


def candidates(atoms: Atoms, centres: Array) -> Array:
    """Which centres may lie in a name: those at, just before or soon after a capital."""
    around = atoms.windows(centres, _LONGEST_NAME_TAIL)[:, : _LONGEST_NAME_TAIL + 2]
    return (has_capital(atoms.shapes.take(around)) & (around >= 0)).max(axis=1)


def describe(atoms: Atoms, centres: Array, lexicon: NameLexicon) -> Described:
    """The windows around one or more centres.

    >>> from core.entities import Recogniser
    >>> model = Recogniser.load()
    >>> described = describe(Atoms("Ma Debrecenben", model.fold), np.array([1]), model.lexicon)
    >>> left, centre, right = described.traits[described.windows[0, RADIUS - 1 : RADIUS + 2]]
    >>> int(left[LENGTH]), int(centre[LENGTH]), int(centre[ENDING]), bool(right.any())
    (2, 11, 3, False)
    """
    around = atoms.windows(centres, RADIUS)
    needed = np.zeros(len(atoms) + 1, bool)
    needed[around] = True
    used = needed[:-1].nonzero()[0]
    words = atoms.hashes(atoms.starts[used], atoms.ends[used])
    looks = (atoms.shapes[used] + 256 * atoms.glue[used].astype(np.intp)).astype(np.uint64)
    distinct, row_of_used = np.unique(words + looks * _MIXER, return_inverse=True)
    example = np.empty(len(distinct), np.intp)
    example[row_of_used] = np.arange(len(used))
    rows = np.zeros(len(atoms) + 1, np.intp)
    rows[used] = row_of_used + 1
    traits, spellings = _describe_each(atoms, used[example], words[example], lexicon)
    return Described(rows[around], _with_nothing(traits), _with_nothing(spellings))


def _describe_each(
    atoms: Atoms, which: Array, words: Array, lexicon: NameLexicon
) -> tuple[Array, Array]:
    starts, ends = atoms.starts[which, None], atoms.ends[which, None]
    stems = lexicon.stems(atoms, which)
    traits = np.empty((len(which), TRAITS), np.uint8)
    traits[:, SHAPE] = atoms.shapes[which]
    traits[:, GLUE] = atoms.glue[which]
    traits[:, LENGTH] = np.minimum(ends - starts, 20)[:, 0]
    traits[:, ENDING] = stems.endings
    traits[:, WORD_ENTRY:STEM_ENTRY] = stems.word_entries
    traits[:, STEM_ENTRY:] = stems.entries

    frequencies = traits[:, [WORD_ENTRY + FREQUENCY.byte, STEM_ENTRY + FREQUENCY.byte]]
    common = FREQUENCY.of(frequencies) >= _COMMON_FREQUENCY
    stem_ends = ends - stems.endings[:, None]
    spellings = np.concatenate(
        [
            np.stack([words, stems.hashes], axis=1) * common,
            atoms.hashes(starts, np.minimum(starts + _PREFIXES, ends)),
            atoms.hashes(np.maximum(ends - _SUFFIXES, starts), ends),
            atoms.hashes(np.maximum(stem_ends - _STEM_SUFFIXES, starts), stem_ends),
        ],
        axis=1,
    )
    spellings += np.arange(spellings.shape[1], dtype=np.uint64)
    return traits, (spellings * _MIXER >> np.uint64(32)).astype(np.uint32)


def _with_nothing(rows: Array) -> Array:
    return np.concatenate([np.zeros_like(rows[:1]), rows])
