"""A text's skeleton: one byte per character, with no trace of accents.

The scanner reads nothing else, so a text has the same spans with and without its accents.
"""

import re
import unicodedata
from collections.abc import Iterator
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

import numpy as np

from core.model_store import Array
from core.text.alphabet import base_letter, is_attached
from core.text.hashing import next_eight_symbols
from core.text.letters import code_points
from core.text.protected.escapes import blank_escapes
from core.text.tables import ByteTable, CharacterTable

MARK, _DASH, SYMBOL, _APOSTROPHE = range(0x80, 0x84)
_BLOCK = 1 << 18  # Keeps the temporary arrays in the processor's cache.
_SHORT = 10_000  # Below this, starting NumPy takes longer than its work.
_CONTROL_SEQUENCE = rb"\x1b\[[\d;:?]{0,60}[A-Za-z]"

# Prose hardly ever has a character of the left set just before one of the right set.
_SUSPICIOUS_PAIRS = (
    ("".join(map(chr, range(256))), "<`~{[]&@#$%_\\\x1b"),
    ("./:=" + digits, ascii_letters),
    (ascii_letters + "%", digits + "(="),
    (ascii_lowercase, ascii_uppercase),
    ("- \n([", "-"),
    (" ", "=+>"),
    ("!*+^&-:", digits),
)


def _pair_bits(side: int) -> ByteTable:
    table = bytearray(256)
    for bit, pair in enumerate(_SUSPICIOUS_PAIRS):
        for byte in pair[side].encode("latin-1"):
            table[byte] |= 1 << bit
    return ByteTable(bytes(table))


_AS_LEFT, _AS_RIGHT = _pair_bits(0), _pair_bits(1)
_IS_OPENER = np.array([byte in b"<[({&" for byte in range(256)])
_NEXT_THREE = np.arange(3)
_LETTER_BYTES = ByteTable(bytes((byte | 0xA0) * bytes([byte]).isalpha() for byte in range(256)))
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


def word_keys(skeleton: bytes, starts: Array) -> Array:
    """The first eight letters of the word at each start, in lower case, as one number.

    The first letter is the lowest byte. A letter's byte has its top bit set, and the rest are 0:

    >>> hex(word_keys(b"Ab, c", np.array([0]))[0])
    '0xe2e1'
    """
    openings = next_eight_symbols(np.frombuffer(skeleton, np.uint8))[starts]
    keys = _LETTER_BYTES(openings.tobytes()).view("<u8")
    gaps = ~keys
    gaps &= _TOP_BITS
    gaps ^= gaps - np.uint64(1)  # Ones up to the first byte that is no letter.
    gaps &= keys
    return gaps


def suspicious_places(skeleton: bytes, start: int, stop: int) -> Iterator[int]:
    """The positions worth a closer look, in order. Everything protected holds at least one."""
    for low in range(start, stop, _BLOCK):
        high = min(low + _BLOCK, stop)
        block = skeleton[low - 1 : high] if low else b"\n" + skeleton[:high]
        found = (_AS_LEFT(block)[:-1] & _AS_RIGHT(block)[1:]).astype(bool).nonzero()[0]
        if len(found):
            # In a pile of opening brackets only the last two can open anything.
            ahead = np.frombuffer(skeleton[low : high + 2] + b"  ", np.uint8)
            three = ahead[found[:, None] + _NEXT_THREE]
            piled = _IS_OPENER[three].all(axis=1)
            is_dash = (three[:, 0] == ord("-")) & (three[:, 1] == ord(" "))
            yield from (found[~(piled | is_dash)] + low).tolist()


def places_of(wanted: bytes, skeleton: bytes, start: int, stop: int) -> Iterator[int]:
    """Where some bytes begin, from `start` up to `stop`. Unlike `find`, it lets other threads run.

    >>> list(places_of(b"sz", b"szia, Szasz", 0, 11))
    [0, 9]
    """
    for low in range(start, min(stop, len(skeleton) - len(wanted) + 1), _BLOCK):
        block = skeleton[low : min(low + _BLOCK, stop) + len(wanted) - 1]
        if len(block) < _SHORT and wanted not in block:
            continue
        codes, count = np.frombuffer(block, np.uint8), len(block) - len(wanted) + 1
        matches = codes[:count] == wanted[0]
        for step in range(1, len(wanted)):
            matches &= codes[step : step + count] == wanted[step]
        yield from (matches.nonzero()[0] + low).tolist()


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
