"""Decision trees as flat arrays, walked for many samples at once.

A sample is a position in one flat array of byte-sized symbols. A test reads the symbol at a fixed
offset from that position and looks it up in a row of yes/no answers. So running text serves as it
is, with no feature matrix, and so does a flattened matrix, where offsets are columns.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields

import numpy as np

from core.model_store import Array

SYMBOLS = 256
LEAF_TEST = 0

_BATCH = 1 << 17  # Bounds the working arrays.
_STEPS_BETWEEN_SWEEPS = 4


@dataclass(frozen=True)
class Forest:
    """Any number of trees that share one table of tests."""

    roots: Array  # per tree: its first node
    children: Array  # per node: its "no" child, with the "yes" child next to it; a leaf is its own
    tests: Array  # per node: its test; leaves have LEAF_TEST, which always answers no
    offsets: Array  # per test: where it reads, relative to the sample
    answers: Array  # per test and symbol: 1 for yes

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
            nodes.append(int(self._step(symbols, np.array([position]), np.array(nodes[-1:]))[0]))
        return nodes

    def _descend(self, symbols: Array, positions: Array, reached: Array) -> None:
        walking = np.arange(len(reached))
        nodes = reached
        while len(walking):
            for _ in range(_STEPS_BETWEEN_SWEEPS):
                nodes = self._step(symbols, positions, nodes)
            reached[walking] = nodes
            inner = (self.tests.take(nodes) != LEAF_TEST).nonzero()[0]
            walking, positions, nodes = walking[inner], positions[inner], nodes[inner]

    def _step(self, symbols: Array, positions: Array, nodes: Array) -> Array:
        tests = self.tests.take(nodes).astype(np.intp)
        seen = symbols.take(self.offsets.take(tests) + positions)
        tests <<= 8  # times SYMBOLS
        tests += seen
        return np.add(self.children.take(nodes), self.answers.take(tests), dtype=np.intp)
