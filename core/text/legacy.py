"""Turns õ, ô and û, the stand-ins of old Western code pages, back into ő and ű.

These are real letters in French, Portuguese and Estonian, so a word changes only if it is
Hungarian. The lexicon settles that for the words it knows; spelling has to for the rest.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from operator import itemgetter

from core.text.alphabet import LONGEST_WORD, WORD
from core.text.protected import Span

_STAND_IN = re.compile("[õôûÕÔÛ]")
_REPAIRS = str.maketrans("õôûÕÔÛ", "őőűŐŐŰ")

_FOREIGN_SPELLING = re.compile(
    r"[^a-záéíóöőúüű] | ões?$ | [ao]ű | q | ph | th | ch | (?<![glnt])y | aa | oo | uu", re.VERBOSE
)
# Letter pairs and endings that are common in Hungarian, and rare beside õ, ô and û elsewhere.
_HUNGARIAN_SPELLING = re.compile(
    r"""[áíóöúü] | sz | cs | zs | [glnt]y | [őű].*[őű] | é.*[kgbvz] | [kgbvz].*é
    | ^ő(?:k|t|ket|r|s|rs|si)?$ | ^(?:elő|fő[^r]|mű[^r]|idő|erő) | [btr]ől$
    | ^(?:nő|fő|kő|fű|mű|tű|hű|bő|sőt|gőz|tűz|hős|tőle)$ | ..[őű]$
    | .[őű](?:[kt]|ket|ben?|re|nek|nél|vel|höz|ként|je|i|e[kn])$""",
    re.VERBOSE,
)
# Everyday French and Estonian words whose repair would be, or look like, a Hungarian word.
_LOOKALIKES = frozenset(
    """sûr sûre sûrs dû mûr mûre fût tôt bientôt plutôt dépôt impôt entrepôt rôti côte côté rôle
    dôme pôle tôle hôte tõnu tõnis võru põe avô metrô pivô robô""".split()  # noqa: SIM905
)


def fix_legacy(text: str, protected: Sequence[Span], knows: Callable[[str], bool | None]) -> str:
    """The text, as long as it was, with the stand-ins repaired in Hungarian words."""
    if not _STAND_IN.search(text):
        return text
    repairs: dict[str, str] = {}

    def repair(match: re.Match[str]) -> str:
        word = match[0]
        if word.isascii() or len(word) > LONGEST_WORD or not _STAND_IN.search(word):
            return word
        after = bisect_right(protected, match.start(), key=itemgetter(1))
        if after < len(protected) and protected[after][0] < match.end():
            return word
        if word not in repairs:
            repairs[word] = word.translate(_REPAIRS) if _is_hungarian(word, knows) else word
        return repairs[word]

    return WORD.sub(repair, text)


def _is_hungarian(word: str, knows: Callable[[str], bool | None]) -> bool:
    if word.lower() in _LOOKALIKES:
        return False
    repaired = word.translate(_REPAIRS)
    if knows(repaired):
        return True
    repaired = repaired.lower()
    return bool(_HUNGARIAN_SPELLING.search(repaired)) and not _FOREIGN_SPELLING.search(repaired)
