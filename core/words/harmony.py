"""Vowel harmony for an ending on a hyphen, where the stem's sound follows from a rule.

The ranker has seen few of all the numbers and acronyms, but each is said in one way: "BKV" ends in
"vé", so it takes -ről, and "415" ends in "öt", so it takes -ös.
"""

import re
from functools import lru_cache

import numpy as np

from core.model_store import Array
from core.text.alphabet import Alphabet
from core.text.hungarian import BACK, FRONT, ROUNDED, letter_harmony, number_harmony
from core.text.letters import from_code_points
from core.text.tokens import PROTECTED, UPPER
from core.words.candidates import Rivals
from core.words.patterns import spell_out
from core.words.reading import Reading

_AGAINST_DISCORD = 4.0  # log odds
# A front stem takes -es and not -ös, so -os has no rival there: in "GB-os" it is a gigabájt.
_DISCORD = {BACK: set("öőüű"), FRONT: set("óuú"), ROUNDED: set("oóuú")}
_JOINT = r"[`$]? ?[-‐‑–]"
_FRONT_CODE = r"[^aouy]*[ei][^aeiouy]+"


def apply_harmony(scores: Array, reading: Reading, rivals: Rivals) -> None:
    """Lower the scores, which go by row of `rivals`, of the endings that do not fit their stem."""
    candidates, tokens = reading.candidates, reading.tokens
    is_ending = candidates.keys[candidates.words[rivals.tokens]] != tokens.keys[rivals.tokens]
    owners = (is_ending & (rivals.tokens > 0)).nonzero()[0]
    if not len(owners):
        return
    endings, stems = rivals.tokens[owners], rivals.tokens[owners] - 1
    bounds = [
        tokens.starts[stems],
        tokens.ends[stems],
        tokens.starts[endings],
        tokens.ends[endings],
    ]
    codes, alphabet = tokens.letters.codes, tokens.letters.coding.alphabet
    columns = (column.tolist() for column in (owners, reading.cases[stems], *bounds))
    for owner, case, start, stem_end, ending_start, end in zip(*columns, strict=True):
        whole = from_code_points(codes[start:end])
        stem, joint = whole[: stem_end - start], whole[stem_end - start : ending_start - start]
        harmony = _harmony(alphabet.strip(stem), case)
        if harmony is not None and re.fullmatch(_JOINT, joint):
            rows, ending = rivals.owners_rows(owner), whole[ending_start - start :]
            patterns = tuple(candidates.patterns[rivals.spellings[rows]].tolist())
            scores[rows] -= _penalties(ending, patterns, harmony, alphabet)


@lru_cache(1024)
def _penalties(ending: str, patterns: tuple[int, ...], harmony: int, alphabet: Alphabet) -> Array:
    spellings = (spell_out(ending, pattern, alphabet) for pattern in patterns)
    return _AGAINST_DISCORD * np.array([not _DISCORD[harmony].isdisjoint(s) for s in spellings])


def _harmony(stem: str, case: int) -> int | None:
    """
    >>> _harmony("BKV", UPPER) == FRONT, _harmony("2026", 0) == BACK, _harmony("NATO", UPPER)
    (True, True, None)
    """
    if stem.isascii() and stem.isdecimal():
        # The minutes of 8:00 are not said, and the 2 of a date is "másodika".
        return None if stem[0] == "0" or stem == "2" else number_harmony(int(stem))
    lower = stem.lower()
    is_spelt_out = not set("aeiouy") & set(lower) if case == UPPER else len(stem) == 1
    if is_spelt_out and (stem.isupper() or case == PROTECTED):
        return letter_harmony(lower[-1])
    return FRONT if case == PROTECTED and re.fullmatch(_FRONT_CODE, lower) else None
