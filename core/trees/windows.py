"""The windows that the trees read: the symbols around a vowel, cut off at line ends."""

import numpy as np

from core.basics.arrays import Array
from core.text.letters import HYPHEN, LINE_END, OTHER_LETTER, SPACE, Letters

# The paper's normalisation, but that the hyphen, which joins suffixes on, keeps its own class.
NORMALISED = np.arange(256, dtype=np.uint8)
NORMALISED[: ord("a")] = ord("_")
NORMALISED[ord("0") : ord("9") + 1] = ord("0")
NORMALISED[[LINE_END, SPACE]] = SPACE
NORMALISED[HYPHEN] = HYPHEN


def padded(letters: Letters, window: int) -> tuple[Array, Array]:
    """The symbols with a window of blanks around each line, and where the vowels are in them.

    >>> from core.text.alphabet import HUNGARIAN
    >>> symbols, vowels = padded(Letters("Jó\\nes", HUNGARIAN), 2)
    >>> symbols.tobytes().replace(b"\\n", b"_"), vowels.tolist()
    (b'__jo__es__', [3, 6])
    """
    blanks = bytes([LINE_END]) * window
    lines = letters.symbols.tobytes().replace(bytes([LINE_END]), blanks)
    symbols = np.frombuffer(blanks + lines + blanks, np.uint8)
    return symbols, letters.coding.vowels(symbols)


def window_offsets(window: int) -> Array:
    return np.array([offset for offset in range(-window, window + 1) if offset])


def symbol_name(symbol: int) -> str:
    """A normalised symbol as `explain` prints it."""
    return "␣" if symbol == SPACE else "*" if symbol >= OTHER_LETTER else chr(symbol)
