"""Decision trees as flat arrays, walked for many samples at once.

A sample is a position in one flat array of byte-sized symbols. A test reads the symbol at a fixed
offset from that position and looks it up in a row of yes/no answers. So running text serves as it
is, with no feature matrix, and so does a flattened matrix, where offsets are columns.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields

import numpy as np

from core.basics.arrays import Array
from core.basics.lazy import computed_once

SYMBOLS = 256
LEAF_TEST = 0

_BATCH = 1 << 17
_STEPS_UNCHECKED, _SWEEP_BELOW = 3, 0.7
# The fields of a node's record, from the lowest bits up.
_CHILD_BITS, _ANSWERS_BITS = 28, 26
_OFFSET_SHIFT = _CHILD_BITS + _ANSWERS_BITS
_CHILD_MASK, _ANSWERS_MASK = (1 << _CHILD_BITS) - 1, (1 << _ANSWERS_BITS) - 1


@dataclass(frozen=True, eq=False, repr=False)
class Forest:
    """Any number of trees that share one table of tests.

    A tree of one test, "is the next letter a z?", parts the o of "koz" from that of "kod":

    >>> answers = np.zeros((2, SYMBOLS), np.uint8)
    >>> answers[1, ord("z")] = 1
    >>> forest = Forest(*map(np.array, ([0], [1, 1, 2], [1, 0, 0], [0, 1])), answers)
    >>> symbols = np.frombuffer(b"koz kod", np.uint8)
    >>> forest.leaves(symbols, np.array([1, 5]), np.array([0, 0])).tolist()
    [2, 1]
    """

    roots: Array  # int32 [tree]: its first node
    children: Array  # int32 [node]: its "no" child, before the "yes" child; a leaf is its own
    tests: Array  # uint16 [node]: its test; leaves have LEAF_TEST, which always answers no
    offsets: Array  # int [test]: where it reads, relative to the sample
    answers: Array  # uint8 [test, symbol]: 1 for yes

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "Forest":
        return cls(**{field.name: arrays[field.name] for field in fields(cls)})

    def to_arrays(self) -> dict[str, Array]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def leaves(self, symbols: Array, positions: Array, trees: Array) -> Array:
        """The leaf that the sample at each position reaches in its tree."""
        leaves = self.roots[trees].astype(np.intp)
        for start in range(0, len(leaves), _BATCH):
            batch = slice(start, start + _BATCH)
            self._descend(symbols, positions[batch], leaves[batch])
        return leaves

    def path(self, symbols: Array, position: int, tree: int) -> list[int]:
        """The nodes that one sample visits, from the root to its leaf."""
        nodes = [int(self.roots[tree])]
        while self.tests[nodes[-1]] != LEAF_TEST:
            record = self._records[nodes[-1:]]
            nodes.append(int(self._step(symbols, np.array([position]), record)[0]))
        return nodes

    def _descend(self, symbols: Array, positions: Array, reached: Array) -> None:
        walking = np.arange(len(reached))
        nodes = reached
        while len(walking):
            for _ in range(_STEPS_UNCHECKED):
                before = nodes
                # No index is out of range, and "wrap" is the quickest mode.
                nodes = self._step(symbols, positions, self._records.take(nodes, mode="wrap"))
            # Samples wait at their leaves until there are enough of them to be worth sweeping out.
            has_moved = nodes != before
            if np.count_nonzero(has_moved) < _SWEEP_BELOW * len(nodes):
                reached[walking] = nodes
                kept = has_moved.nonzero()[0]
                walking, positions, nodes = (
                    walking.take(kept),
                    positions.take(kept),
                    nodes.take(kept),
                )

    def _step(self, symbols: Array, positions: Array, records: Array) -> Array:
        """Each sample's next node. This uses up `records`."""
        places = records >> _OFFSET_SHIFT
        places += positions
        read = symbols.take(places, mode="wrap")
        np.right_shift(records, _CHILD_BITS, out=places)
        places &= _ANSWERS_MASK
        places += read
        records &= _CHILD_MASK
        records += self.answers.take(places, mode="wrap")
        return records

    @computed_once
    def _records(self) -> Array:
        """int64 [node]: its offset, its test's place in the flat `answers`, and its "no" child.

        They are one number because one read from memory is quicker than three.
        """
        answer_places = np.arange(len(self.offsets), dtype=np.int64) * SYMBOLS
        of_tests = self.offsets.astype(np.int64) << _OFFSET_SHIFT | answer_places << _CHILD_BITS
        records = of_tests.take(self.tests)
        records |= self.children
        return records
