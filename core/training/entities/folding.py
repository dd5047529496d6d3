"""The table that folds characters to the recogniser's symbols.

It is stored in the model, so a newer Unicode database cannot change what the model reads.
"""

import re
import unicodedata
from functools import cache

import numpy as np

from core.basics.arrays import Array
from core.entities import atoms
from core.text.alphabet import ATTACHED

_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_LOOKALIKES = {"’": "'", "‐": "-", "‑": "-", "—": "–"}
_TYPOGRAPHY = "„“”«»‘–…•§°€"


@cache
def fold_table() -> Array:
    """A symbol for each character of the basic plane; the last stands for all beyond it."""
    return np.array([_symbol(chr(code)) for code in range(1 << 16)], np.uint8)


def _symbol(character: str) -> int:
    character = unicodedata.normalize("NFD", _LOOKALIKES.get(character, character))[0]
    if character in _LINE_ENDS:
        return atoms.LINE_END
    if re.match(f"[{ATTACHED}]", character):
        return atoms.MARK
    if character.isspace() or unicodedata.category(character) in ("Cc", "Cf"):
        return atoms.SPACE
    if character.isdecimal():
        return atoms.DIGIT
    if character.isascii() or character in _TYPOGRAPHY:
        return character.encode("cp1252")[0]
    if character.isalpha():
        return atoms.OTHER_CAPITAL if character.isupper() else atoms.OTHER_SMALL
    return atoms.OTHER_SIGN
