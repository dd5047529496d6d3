"""The inflected forms of a name.

Only the endings that names usually take are made. Possessives and the plain plural are left out:
with them, Anna would capture "Annak" and Mari "Maria".
"""

from collections.abc import Iterator

_BACK, _FRONT, _ROUNDED = range(3)
_HARMONY = dict.fromkeys("aáoóuú", _BACK) | dict.fromkeys("öőüű", _ROUNDED) | {"e": _FRONT}
_NEUTRAL = "éií"
_VOWELS = "".join(_HARMONY) + _NEUTRAL
_LENGTHENED = {"a": "á", "e": "é", "o": "ó", "ö": "ő"}
_DIGRAPHS = ("dzs", "cs", "dz", "gy", "ly", "ny", "sz", "ty", "zs")
_OLD_SPELLINGS = {"th": "t", "gh": "g", "cz": "c", "ts": "cs", "x": "sz"}

# Each ending in its back, front and rounded form.
_ANYWHERE = """
    ba/be/be ban/ben/ben ból/ből/ből ra/re/re ról/ről/ről tól/től/től nak/nek/nek nál/nél/nél
    hoz/hez/höz t/t/t ig/ig/ig ért/ért/ért
"""
_AFTER_VOWEL = "n/n/n val/vel/vel"
_AFTER_CONSONANT = "on/en/ön ot/et/öt"
_AFTER_DOUBLING = "al/el/el"


def inflections(name: str) -> Iterator[str]:
    """The forms of a lower-case name; of two that are typed alike, the likelier comes first."""
    for harmony in _harmonies(name):
        stems = [name, name + "né", *(_joined(name, ending) for ending in ("é", "ék", "éké"))]
        for stem in stems:
            yield stem
            yield stem + "ként"
            yield from _cases(stem, harmony)
        # "Annáékat", "Péteréket".
        yield _joined(name, "ékat" if harmony == _BACK else "éket")


def _harmonies(name: str) -> list[int]:
    vowels = [letter for letter in name if letter in _VOWELS]
    telling = [_HARMONY[vowel] for vowel in vowels if vowel in _HARMONY]
    if not telling:
        return [_FRONT, _BACK]
    if telling[-1] == _ROUNDED:
        return [_ROUNDED, _FRONT] if vowels[-1] not in _NEUTRAL else [_FRONT]
    # Ágnes and Dániel take both kinds of ending; so do most foreign names.
    if telling[-1] == _FRONT:
        return [_FRONT, _BACK] if _BACK in telling else [_FRONT]
    return [_BACK, _FRONT] if vowels[-1] in _NEUTRAL else [_BACK]


def _cases(stem: str, harmony: int) -> Iterator[str]:
    def endings(table: str) -> list[str]:
        return [forms.split("/")[harmony] for forms in table.split()]

    ends_in_vowel = stem[-1] in _VOWELS or (stem[-1] == "y" and not stem.endswith(_DIGRAPHS))
    for ending in endings(_ANYWHERE) + endings(_AFTER_VOWEL if ends_in_vowel else _AFTER_CONSONANT):
        yield _joined(stem, ending)
    if not ends_in_vowel:
        yield _doubled(stem) + endings(_AFTER_DOUBLING)[0]


def _joined(stem: str, ending: str) -> str:
    return stem[:-1] + _LENGTHENED.get(stem[-1], stem[-1]) + ending


def _doubled(stem: str) -> str:
    """The stem before -val, whose v turns into the last consonant: Szűccsel, Tóthtal."""
    for spelling, sound in _OLD_SPELLINGS.items():
        if stem.endswith(spelling):
            return stem + sound
    last = next((digraph for digraph in _DIGRAPHS if stem.endswith(digraph)), stem[-1])
    before = stem.removesuffix(last)
    return stem if before.endswith(last[0]) else before + last[0] + last


def shared_start(name: str) -> str:
    """What every form of a name starts with, accents aside: doubling splits a final digraph."""
    return next((name[: 1 - len(pair)] for pair in _DIGRAPHS if name.endswith(pair)), name)
