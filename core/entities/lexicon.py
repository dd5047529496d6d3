"""What is known of a word before its context is read, and how an inflected name finds its stem."""

from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.entities.atoms import Atoms
from core.text.hashing import short_keys

LONGEST_ENDING = 7
SHORTEST_STEM = 3
_CUTS = np.arange(LONGEST_ENDING + 1)


class BitField(NamedTuple):
    """Some bits of a lexicon entry."""

    byte: int
    shift: int
    bits: int

    def of(self, values: Array) -> Array:
        """This field, out of the values of its byte."""
        return (values >> self.shift) & ((1 << self.bits) - 1)


GAZETTEERS = BitField(0, 0, 8)  # a bit a list
CAPITAL_SHARE = BitField(1, 0, 3)  # capitalised uses among all
MID_SENTENCE_SHARE = BitField(1, 3, 3)  # uses inside a sentence among the capitalised
FREQUENCY = BitField(2, 0, 3)
TRIGGER = BitField(2, 3, 3)
AFTER_ARTICLE = BitField(3, 0, 2)
AFTER_CAPITAL = BitField(3, 2, 2)
BEFORE_CAPITAL = BitField(3, 4, 2)
CLUSTER = BitField(4, 0, 8)  # words with like neighbours share a cluster
SEEN_KIND = BitField(5, 0, 3)  # 1 + its commonest kind in the labelled corpus
SEEN_STRENGTH = BitField(5, 3, 2)
SEEN_PLACE = BitField(5, 5, 2)
ENTRY_BYTES = 6


class Stems(NamedTuple):
    """The likeliest analysis of each word as a stem and an ending."""

    hashes: Array  # uint64 [word]: the stem's
    entries: Array  # uint8 [word, byte]: the stem's
    endings: Array  # int64 [word]: the ending's length
    word_entries: Array  # uint8 [word, byte]: the whole word's


class NameLexicon(NamedTuple):
    """Entries under the sorted 32-bit keys of bare, lower-case words."""

    keys: Array  # uint32 [word]
    entries: Array  # uint8 [word, byte]
    endings: Array  # uint64 [ending]: sorted hashes

    def look_up(self, hashes: Array) -> Array:
        """Each word's entry; zeros for an unknown word."""
        keys = short_keys(hashes)
        places = self.keys.searchsorted(keys)
        known = self.keys.take(places, mode="clip") == keys
        return self.entries.take(places, axis=0, mode="clip") * known[:, None]

    def stems(self, atoms: Atoms, which: Array) -> Stems:
        """Takes off the ending that leaves the best-known stem, or else the longest ending.

        >>> from core.entities import Recogniser
        >>> model = Recogniser.load()
        >>> model.lexicon.stems(Atoms("Debrecenben", model.fold), np.array([0])).endings.tolist()
        [3]
        """
        starts, ends = atoms.starts[which, None], atoms.ends[which, None]
        cuts = np.maximum(ends - _CUTS, starts)
        tails = atoms.hashes(cuts, ends)
        possible = self.endings.take(self.endings.searchsorted(tails), mode="clip") == tails
        possible &= cuts - starts >= SHORTEST_STEM
        possible[:, 0] = True
        words, lengths = possible.nonzero()
        hashes = atoms.hashes(starts[words, 0], cuts[words, lengths])
        entries = self.look_up(hashes)
        merit = FREQUENCY.of(entries[:, FREQUENCY.byte]).astype(np.intp)
        merit += 3 * (entries[:, GAZETTEERS.byte] > 0) + 2 * (entries[:, SEEN_KIND.byte] > 0)
        whole = (lengths == 0).nonzero()[0]
        # Among known stems of equal merit the longest wins.
        rank = np.where(merit > 0, (merit + 1) * len(_CUTS) - lengths, lengths)
        best = np.maximum.reduceat(rank << 32 | np.arange(len(rank)), whole) & 0xFFFFFFFF
        return Stems(hashes[best], entries[best], lengths[best], entries[whole])
