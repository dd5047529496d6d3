"""A text's skeleton: one byte per character, with no trace of accents.

The scanner reads nothing else, so a text has the same spans with and without its accents.
"""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import base_letter, is_attached
from core.text.hashing import next_eight_symbols
from core.text.letters import code_points
from core.text.protected.escapes import blank_escapes
from core.text.tables import CharacterTable

MARK, _DASH, SYMBOL, _APOSTROPHE = range(0x80, 0x84)
_BLOCK = 1 << 18  # Keeps the temporary arrays in the processor's cache.
_CONTROL_SEQUENCE = rb"\x1b\[[\d;:?]{0,60}[A-Za-z]"

_TOP_BITS = np.uint64(0x8080808080808080)


def skeleton_of(text: str) -> bytes:
    """Bare letters for accented ones, x for other letters, and a line feed for every line end."""
    return join_marks(marked_skeleton_of(text))


def marked_skeleton_of(text: str) -> bytes:
    """The skeleton, but with MARK for each combining accent."""
    if text.isascii():
        skeleton = text.encode()
    else:
        skeleton = b"".join(_fold(text[at : at + _BLOCK]) for at in range(0, len(text), _BLOCK))
    if b"\r" in skeleton:
        skeleton = skeleton.replace(b"\r\n", b" \n").replace(b"\r", b"\n")
    if b"\x1b" in skeleton:
        # A terminal's colour code ends in a letter, which is no part of the word after it.
        skeleton = re.sub(_CONTROL_SEQUENCE, lambda code: b"\x1b" * len(code[0]), skeleton)
    return blank_escapes(skeleton, b"\x1b\x1b") if b"\\" in skeleton else skeleton


def are_letters(codes: Array) -> Array:
    """Which bytes of a skeleton are letters. Those below "a" wrap round to large numbers."""
    return (codes | 32) - ord("a") < 26


def word_keys(skeleton: bytes, starts: Array) -> Array:
    """The first eight letters of the word at each start, in lower case, as one number.

    The first letter is the lowest byte. A letter's byte has its top bit set, and the rest are 0:

    >>> hex(word_keys(b"Ab, c", np.array([0]))[0])
    '0xe2e1'
    """
    openings = next_eight_symbols(np.frombuffer(skeleton, np.uint8))[starts]
    codes = openings.view(np.uint8)
    keys = ((codes | 0xA0) * are_letters(codes)).view("<u8")
    gaps = ~keys
    gaps &= _TOP_BITS
    gaps ^= gaps - np.uint64(1)  # Ones up to the first byte that is no letter.
    gaps &= keys
    return gaps


def keys_of(words: Sequence[bytes]) -> Array:
    """As `word_keys`, of words that stand alone."""
    padded = b"".join(word[:8].ljust(8) for word in words)
    return word_keys(padded, np.arange(0, len(padded), 8))


def _fold(text: str) -> bytes:
    codes = code_points(text)
    places = (codes > 127).nonzero()[0]
    folded = codes.astype(np.uint8)
    folded[places] = _STAND_INS(codes[places])
    return folded.tobytes()


def _stand_in(character: str) -> int:
    if character.isalpha():
        letter = base_letter(character)
        return ord(letter if letter.isascii() else "X" if character.isupper() else "x")
    if character.isspace() or character == "\ufeff":
        return ord(" ")
    if is_attached(character):
        return MARK
    if character in "‘’":
        return _APOSTROPHE
    return _DASH if unicodedata.category(character) == "Pd" else SYMBOL


_STAND_INS = CharacterTable(_stand_in)


def join_marks(skeleton: bytes) -> bytes:
    """Make each combining accent a letter in the case of the one that carries it."""
    if MARK not in skeleton:
        return skeleton
    codes = np.frombuffer(b" " + skeleton, np.uint8).copy()
    marks = (codes == MARK).nonzero()[0]
    carriers = codes[marks - 1]
    on_letter = ((carriers | 32) >= ord("a")) & ((carriers | 32) <= ord("z"))
    codes[marks] = np.where(on_letter, ord("X") | (carriers & 32), SYMBOL)
    return codes[1:].tobytes()
