"""Mends what German and Italian keyboards give for Hungarian letters: idö, gyönyörü, kèrdès.

A word changes only if it is no word as typed, and a known word, or two, fits in its place.
"""

from collections.abc import Callable

from core.engines.known_words import KnownWords
from core.text.alphabet import HUNGARIAN

_LOWER_MEANINGS = {"ö": "öő", "ü": "üű", "à": "á", "è": "é", "ì": "í", "ò": "óöő", "ù": "úüű"}
MEANINGS = _LOWER_MEANINGS | {key.upper(): some.upper() for key, some in _LOWER_MEANINGS.items()}
_WITHOUT_GRAVES = str.maketrans("àèìòùÀÈÌÒÙ", "aeiouAEIOU")
_SHORTEST_PART = 3

KnownSpellings = Callable[[str], list[str]]


def mend_keyboard_letters(word: str, known: KnownSpellings) -> str:
    """
    >>> mend_keyboard_letters("idöjaras", lambda word: ["időjárás"])
    'időjaras'
    """
    if len(word) == 1:
        # The name of the letter is a word too, but nobody means that; "à" and "è" are foreign.
        return {"ö": "ő", "Ö": "Ő"}.get(word, word)
    if spellings := known(word.translate(_WITHOUT_GRAVES)):
        return _mended(word, spellings) or word
    for first, second in _cuts(word):
        if (head := _mended(first, known(first.translate(_WITHOUT_GRAVES)))) and (
            tail := _mended(second, known(second.translate(_WITHOUT_GRAVES)))
        ):
            return head + tail
    return word


def look_up_ahead(words: list[str], known: KnownWords) -> None:
    """Ask at once for all that mending these words may ask for."""
    known.look_up(plain := [word.translate(_WITHOUT_GRAVES) for word in words])
    unknown = [word for word in plain if not known.spellings(word)]
    known.look_up(part for word in unknown for parts in _cuts(word) for part in parts)


def _cuts(word: str) -> list[tuple[str, str]]:
    """The ways to cut a word in two, the most even first."""
    places = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    return [(word[:at], word[at:]) for at in sorted(places, key=lambda at: abs(2 * at - len(word)))]


def _mended(word: str, spellings: list[str]) -> str | None:
    """The word with its stand-ins as a fitting spelling has them. Itself, if that fits."""
    fitting = [
        "".join(meant if typed in MEANINGS else typed for typed, meant in pairs)
        for spelling in spellings
        if len(spelling) == len(word)
        for pairs in [list(zip(word, spelling, strict=True))]
        if all(_may_mean(typed, meant) for typed, meant in pairs)
    ]
    return word if word in fitting else next(iter(fitting), None)


def _may_mean(typed: str, meant: str) -> bool:
    return meant in MEANINGS.get(typed, typed) or HUNGARIAN.bare_of.get(meant) == typed
