"""Cuts text into atoms: runs of letters, runs of digits and single signs.

The text is first folded to a byte a character, without accents, so nothing later can tell bare
from accented text. A hyphen or an apostrophe inside a word is no atom: it glues `EU` to `ban`.
"""

import numpy as np

from core.basics.arrays import Array
from core.text.hashing import RunningSums
from core.text.letters import code_points
from core.text.runs import BLANK, runs_of

LINE_END, MARK, SPACE, DIGIT = 10, 1, 32, ord("0")
OTHER_CAPITAL, OTHER_SMALL, OTHER_SIGN = 0xC0, 0xE0, 0x7F
APART, TOUCHING, HYPHEN, APOSTROPHE = range(4)
# A sign's shape is its own symbol. Shape 0 stands for the nothing beyond the ends of a line.
SMALL, NUMBER, YEAR, TITLE, INITIAL, ROMAN, CAPITALS, MIXED = range(1, 9)

_SIGN, _DIGIT, _LETTER = range(1, 4)


def _table(default: int, values: dict[bytes, int], dtype: type = np.uint8) -> Array:
    table: Array = np.full(256, default, dtype)
    for symbols, value in values.items():
        table[list(symbols)] = value
    return table


_CAPITALS = bytes([*range(65, 91), OTHER_CAPITAL])
_CLASS = _table(_SIGN, {b"\n ": BLANK, b"0": _DIGIT, _CAPITALS: _LETTER})
_CLASS[[symbol + 32 for symbol in _CAPITALS]] = _LETTER
_IS_CAPITAL = _table(0, {_CAPITALS: 1})
_LOWER = np.arange(256, dtype=np.uint64) + 32 * _IS_CAPITAL
_GLUE = _table(APART, {b"-": HYPHEN, b"'": APOSTROPHE})
# One running sum counts both: capitals in the low half, Roman digits in the high half.
_TALLY = _table(0, {_CAPITALS: 1, b"IVXL": 1 + (1 << 32)}, np.int64)


class Atoms:
    """The atoms of a text.

    >>> from core.entities import Recogniser
    >>> atoms = Atoms("Az EU-ban.", Recogniser.load().fold)
    >>> atoms.offsets()[0].tolist(), atoms.glue.tolist() == [APART, APART, HYPHEN, APART]
    ([0, 3, 6, 9], True)
    """

    starts: Array  # int64 [atom]: among the folded symbols
    ends: Array  # int64 [atom]
    lines: Array  # int64 [atom]
    glue: Array  # uint8 [atom]: what joins it to the word before it
    shapes: Array  # uint8 [atom]

    def __init__(self, text: str, fold: Array) -> None:
        symbols = fold.take(code_points(f"\n\n{text}\n"), mode="clip")
        kept = symbols != MARK
        self._origins = None if kept.all() else kept.nonzero()[0]
        if self._origins is not None:
            symbols = symbols[kept]

        classes = _CLASS.take(symbols)
        starts, ends, _ = runs_of(classes, singly=_SIGN)
        first = symbols.take(starts)
        in_word = classes >= _DIGIT
        after_word = in_word.take(starts - 1)
        joins = (_GLUE.take(first) != APART) & after_word & in_word.take(ends)
        real = (~joins).nonzero()[0]
        starts, ends, first = starts[real], ends[real], first[real]

        self.starts, self.ends = starts, ends
        self.lines = (symbols == LINE_END).nonzero()[0].searchsorted(starts) - 2
        glue = _GLUE.take(symbols.take(starts - 1)) * in_word.take(starts - 2)
        self.glue = np.where(after_word[real], TOUCHING, glue) * in_word.take(starts)
        self.shapes = _shapes(symbols, starts, ends, first)
        self._sums = RunningSums(_LOWER.take(symbols))

    def __len__(self) -> int:
        return len(self.starts)

    def hashes(self, starts: Array, ends: Array) -> Array:
        """The 64-bit hashes, whatever the case, of ranges like those in `starts` and `ends`."""
        return self._sums.hashes(starts, ends)

    def offsets(self) -> tuple[Array, Array]:
        """Where each atom starts and ends in the text."""
        if self._origins is None:
            return self.starts - 2, self.ends - 2
        return self._origins[self.starts] - 2, self._origins[self.ends] - 2

    def at(self, offsets: Array) -> tuple[Array, Array]:
        """Which of these offsets in the text fall in an atom, and those atoms."""
        starts, ends = self.offsets()
        found = ends.searchsorted(offsets, "right")
        held = (starts.searchsorted(offsets, "right") > found).nonzero()[0]
        return held, found[held]

    def windows(self, centres: Array, radius: int) -> Array:
        """For each centre, the atoms around it; -1 where its line has ended."""
        around = centres[:, None] + np.arange(-radius, radius + 1)
        same_line = self.lines.take(around, mode="clip") == self.lines[centres, None]
        return np.where(same_line & (around >= 0) & (around < len(self)), around, -1)


def _shapes(symbols: Array, starts: Array, ends: Array, first: Array) -> Array:
    """
    >>> from core.entities import Recogniser
    >>> shapes = Atoms("II Béla MÁV 2026", Recogniser.load().fold).shapes
    >>> shapes.tolist() == [ROMAN, TITLE, CAPITALS, YEAR]
    True
    """
    sums = _TALLY.take(symbols).cumsum()
    tally, lengths = sums.take(ends - 1) - sums.take(starts - 1), ends - starts
    capitals = tally & 0xFFFFFFFF
    shapes = np.where(_CLASS.take(first) == _SIGN, first, SMALL)
    shapes[capitals > 0] = MIXED
    shapes[(capitals == 1) & (_IS_CAPITAL.take(first) == 1)] = TITLE
    shapes[capitals == lengths] = CAPITALS
    shapes[(capitals == 1) & (lengths == 1)] = INITIAL
    shapes[tally >> 32 == lengths] = ROMAN
    shapes[first == DIGIT] = NUMBER
    shapes[(first == DIGIT) & (lengths == 4)] = YEAR
    return shapes


def has_capital(shapes: Array) -> Array:
    return (shapes >= TITLE) & (shapes <= MIXED)
