"""How a number, letter, sign or unit is said, which decides the ending that hangs on it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from core.text.hungarian import FRONT, HARMONY, letter_harmony, number_harmony
from core.text.tokens import PROTECTED, UPPER


def _pairs(table: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in table.split())


_SIGNS = _pairs("%=százalék ‰=ezrelék °=fok €=euró £=font §=paragrafus ²=négyzet")
# Not the units of one letter, which may as well be a variable.
_UNITS = _pairs("""
    Ft=forint db=darab kg=kiló dkg=deka mg=gramm kW=watt kWh=óra Hz=herc kHz=herc MHz=herc GHz=herc
    km=méter cm=méter mm=méter ml=liter dl=deci
""")
_SAID_BOTH_WAYS = ("MB", "GB", "TB")  # gébé, or gigabájt
# By the names that TeX and Unicode give them.
_GREEK = _pairs("""
    alpha=alfa beta=béta gamma=gamma delta=delta epsilon=epszilon varepsilon=epszilon zeta=zéta
    eta=éta theta=théta kappa=kappa lambda=lambda lamda=lambda mu=mű nu=nű xi=kszí pi=pí rho=ró
    sigma=szigma tau=tau phi=fí varphi=fí chi=khí psi=pszí omega=ómega
""")
_ROMAN_ONES = "- I II III IV V VI VII VIII IX".split()

_CLOSERS = r"[)\]}|]*[`$]?"  # of a formula or of code
_HYPHEN = " ?[-‐‑–]"
_JOINT = rf"(?:[. ]*(?:\\[,; ])?\\?(?P<sign>[{''.join(_SIGNS)}]))?{_CLOSERS}{_HYPHEN}"
_FRONT_CODE = r"[^aouy]*[ei][^aeiouy]+"


class Sound(NamedTuple):
    harmony: int
    ends_in_n: bool | None = None  # None if that is not known


@lru_cache(4096)
def sound_of(before: str, stem: str, joint: str, case: int) -> Sound | None:
    r"""`before` is the character before the stem, and `joint` all between it and its ending.

    >>> sound_of(" ", "BKV", "-", UPPER) == Sound(FRONT, False), sound_of(" ", "NATO", "-", UPPER)
    (True, None)
    >>> sound_of("$", "5", r"\%$-", PROTECTED).harmony == HARMONY["a"]  # százalék
    True
    """
    if not (joined := re.fullmatch(_JOINT, joint)):
        is_ordinal = re.fullmatch(rf"\.{_HYPHEN}", joint) and stem != "II"  # "második"
        return _of_roman_numeral(stem) if is_ordinal else None
    if joined["sign"] or before == "°":
        return _of_word(_SIGNS[joined["sign"] or before])
    if stem.isascii() and stem.isdecimal():
        if "$" in joint and case != PROTECTED:
            return _of_word("dollár")
        # The minutes of 8:00 are not said, and the 2 of a date is "másodika".
        if stem[0] == "0" or stem == "2":
            return None
        return Sound(number_harmony(int(stem)), stem[-2:] in ("40", "50", "60", "70", "80", "90"))
    if stem in _SAID_BOTH_WAYS:
        return None
    if said := _UNITS.get(stem) or _GREEK.get(_greek_name(before, stem)):
        return _of_word(said)
    lower = stem.lower()
    is_spelt_out = not set("aeiouy") & set(lower) if case == UPPER else len(stem) == 1
    if numeral := _of_roman_numeral(stem):
        return numeral
    if is_spelt_out and stem.isascii() and (stem.isupper() or case == PROTECTED or lower == "n"):
        # En and ipszilon. The ranker knows best what follows a whole acronym: CNN-nél, VPN-nel.
        ends_in_n = lower[-1] in "ny" and (len(stem) == 1 or None)
        return Sound(letter_harmony(lower[-1]), ends_in_n)
    return Sound(FRONT) if case == PROTECTED and re.fullmatch(_FRONT_CODE, lower) else None


def _of_word(word: str) -> Sound:
    vowels = [HARMONY[letter] for letter in word if letter in HARMONY]
    return Sound(vowels[-1] if vowels else FRONT, word.endswith("n"))


def _of_roman_numeral(stem: str) -> Sound | None:
    """Up to 39. One letter alone is more often a letter."""
    ones = stem.lstrip("X") or "-"
    if len(stem) < 2 or ones not in _ROMAN_ONES:
        return None
    tens = len(stem) - len(stem.lstrip("X"))
    return Sound(number_harmony(10 * tens + _ROMAN_ONES.index(ones)), False)


def _greek_name(before: str, stem: str) -> str:
    if len(stem) == 1 and (name := unicodedata.name(stem, "")).startswith("GREEK"):
        return name.split()[-1].lower()
    return stem.lower() if before == "\\" else ""
