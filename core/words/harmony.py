"""Vowel harmony for an ending on a hyphen, where the stem's sound follows from a rule.

The ranker has seen few of all the numbers and acronyms, but each is said in one way: "BKV" ends in
"vé", so it takes -ről, and "415" ends in "öt", so it takes -ös.
"""

import re
from functools import lru_cache

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import Alphabet
from core.text.hungarian import (
    BACK,
    BARE_CASES,
    FRONT,
    OWNERS_AFTER_CONSONANT,
    ROUNDED,
    bare_endings,
    doubled_endings,
)
from core.text.letters import from_code_points
from core.words.candidates import Rivals
from core.words.patterns import spell_out
from core.words.reading import Reading
from core.words.speech import Sound, sound_of

_AGAINST_DISCORD = 9.0  # log odds
# A front stem takes -es and not -ös, so -os has no rival there: in "W-os" it is a watt.
_DISCORD = {BACK: set("öőüű"), FRONT: set("óuú"), ROUNDED: set("oóuú")}
# Not all that hangs on a hyphen follows its stem: "QR-kód" and "5-kor" do not.
_INNER = "|".join(bare_endings(OWNERS_AFTER_CONSONANT, "odik szor"))
_CASE = "|".join(BARE_CASES | doubled_endings("kmns"))
_ENDING = f"(?:{_INNER}){{0,2}}(?:{_CASE})?"
# The v of -val turns into the stem's last sound, so these follow only an n: negyvennel. The ranker
# favours -nál and -nél, which is right only before a comparative: 40-nél több.
_AFTER_N, _FOR_DOUBLED_N = ("nal", "nel"), 5.0
_COMPARATIVE = re.compile(r" (?:[^\W\d_]+ )?[^\W\d_]+bb", re.IGNORECASE)
_CHARACTERS_AHEAD = 30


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
        before = chr(codes[start - 1]) if start else ""
        if sound := sound_of(before, alphabet.strip(stem), joint, case):
            rows, ending = rivals.owners_rows(owner), whole[ending_start - start :]
            patterns = tuple(candidates.patterns[rivals.spellings[rows]].tolist())
            if sound.ends_in_n and _COMPARATIVE.match(
                from_code_points(codes[end:][:_CHARACTERS_AHEAD])
            ):
                sound = sound._replace(ends_in_n=None)
            scores[rows] -= _penalties(ending, patterns, sound, alphabet)


@lru_cache(1024)
def _penalties(ending: str, patterns: tuple[int, ...], sound: Sound, alphabet: Alphabet) -> Array:
    if not re.fullmatch(_ENDING, alphabet.strip(ending)):
        return np.zeros(len(patterns))
    return np.array([_penalty(spell_out(ending, pattern, alphabet), sound) for pattern in patterns])


def _penalty(ending: str, sound: Sound) -> float:
    if ending in _AFTER_N and sound.ends_in_n is not None:
        return -_FOR_DOUBLED_N if sound.ends_in_n else _AGAINST_DISCORD
    return 0 if _DISCORD[sound.harmony].isdisjoint(ending) else _AGAINST_DISCORD
