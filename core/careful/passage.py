"""Lays text out for the encoder, so that one pass scores every spelling of a doubtful word.

The context stands once, with a mask where the spellings differ. Each spelling's own subwords are
appended, and see the context but not the other spellings. For "▁egy ▁korsó ▁sor|t" against
"▁sö|r|t", the slots are:

    slot      0    1     2       3       4  5     6     7    8  9
    subword   <s>  ▁egy  ▁korsó  <mask>  t  </s>  ▁sor  ▁sö  r  <mask>
    position  0    1     2       3       5  6     3     3    4  4

Slot 3 guesses ▁sor and ▁sö. Slot 9 sees ▁sö, and guesses the r after it.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array

UNKNOWN, START, END, MASK = range(4)
LONGEST_PASSAGE = 256  # positions

Fragment = Sequence[Sequence[int]]  # The subwords of each spelling; plain context has just one.


class Passage(NamedTuple):
    subwords: Array  # int64 [slot]
    positions: Array  # int64 [slot]
    visible: Array  # bool [slot, slot that it may read]
    spelt_slots: Array  # int64 [differing subword]: where it stands
    guess_slots: Array  # int64 [differing subword]: the mask that guesses it
    spellings: Array  # int64 [differing subword]: whose it is, counting through all the doubts
    fragment_slots: Array  # int64 [fragment]: its first subword


def lay_out(fragments: Sequence[Fragment]) -> Passage:
    """
    >>> egy, korsó, sor, sö, r, t = range(10, 16)  # The example above.
    >>> passage = lay_out([[[egy, korsó]], [[sor, t], [sö, r, t]]])
    >>> passage.positions.tolist(), passage.spelt_slots.tolist(), passage.guess_slots.tolist()
    ([0, 1, 2, 3, 5, 6, 3, 3, 4, 4], [6, 7, 8], [3, 3, 9])
    """
    subwords, positions, fragment_slots = [START], [0], []
    rivals: list[
        tuple[int, Sequence[int]]
    ] = []  # a mask's slot, and subwords that could stand there

    def append(more: Sequence[int], position: int) -> int:
        subwords.extend(more)
        positions.extend(range(position, position + len(more)))
        return position + len(more)

    position = 1
    for spellings in fragments:
        fragment_slots.append(len(subwords))
        if len(spellings) == 1:
            position = append(spellings[0], position)
            continue
        head, middles, tail = _split_shared(spellings)
        position = append(head, position)
        rivals += [(len(subwords), middle) for middle in middles]
        append([MASK], position)
        position = append(tail, position + max(map(len, middles)))
    append([END], position)

    size = len(subwords) + sum(2 * len(middle) - 1 for _, middle in rivals)
    visible = np.eye(size, dtype=np.bool_)
    visible[:, : len(subwords)] = True
    spelt_slots: list[int] = []
    guess_slots: list[int] = []
    owners: list[int] = []
    for number, (mask, middle) in enumerate(rivals):
        first, count = len(subwords), len(middle)
        append(middle, positions[mask])
        append([MASK] * (count - 1), positions[mask] + 1)
        so_far = np.tri(count, dtype=np.bool_)
        visible[first : len(subwords), first : first + count] = np.vstack([so_far, so_far[:-1]])
        visible[first : len(subwords), mask] = False
        spelt_slots += range(first, first + count)
        guess_slots += [mask, *range(first + count, len(subwords))]
        owners += [number] * count
    return Passage(
        np.array(subwords, np.int64),
        np.minimum(positions, LONGEST_PASSAGE - 1, dtype=np.int64),
        visible,
        *(np.array(some, np.int64) for some in (spelt_slots, guess_slots, owners, fragment_slots)),
    )


def _split_shared(spellings: Fragment) -> tuple[Sequence[int], Fragment, Sequence[int]]:
    """The subwords that all begin with, the rest of each (one at least), and those all end with."""
    head = _shared_start([subwords[:-1] for subwords in spellings])
    tail = _shared_start([subwords[head + 1 :][::-1] for subwords in spellings])
    middles = [subwords[head : len(subwords) - tail] for subwords in spellings]
    return spellings[0][:head], middles, spellings[0][len(spellings[0]) - tail :]


def _shared_start(spellings: Fragment) -> int:
    columns = zip(*spellings, strict=False)
    return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
