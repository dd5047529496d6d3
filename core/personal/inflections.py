"""The inflected forms of a personal word.

A name gets only the endings that names usually take. Possessives and the plain plural are left
out: with them, Anna would capture "Annak" and Mari "Maria". A starred word asks for them all.
"""

from collections.abc import Iterator

from core.text import hungarian
from core.text.hungarian import BACK, DIGRAPHS, FRONT, HARMONY, ROUNDED, VOWELS, endings

INFLECTED = "*"  # After a personal word, it asks for every form.


def name_forms(name: str) -> Iterator[str]:
    """The forms of a lower-case name; of two that are typed alike, the likelier comes first."""
    for harmony in _harmonies(name):
        stems = [name, name + "né", *(_joined(name, ending) for ending in ("é", "ék", "éké"))]
        for stem in stems:
            yield stem
            yield stem + "ként"
            yield from _cases(stem, harmony)
        # "Annáékat", "Péteréket".
        yield _joined(name, "ékat" if harmony == BACK else "éket")


def word_forms(word: str) -> Iterator[str]:
    """The forms of a lower-case word as a noun and as a verb, the likelier first.

    Jargon is seldom said as it is spelt, so every harmony gets a turn, and so does a hyphen.

    >>> {"logokat", "loggal", "logolás", "logoltam", "log-ban"} <= set(word_forms("log"))
    True
    """
    for harmony in dict.fromkeys([*_harmonies(word), FRONT, BACK, ROUNDED]):
        if _ends_in_vowel(word):
            yield from _noun_forms(word, harmony)
        # After a silent e, a word goes on as after a consonant: feature-ök, mergeöl.
        heard = word if not _ends_in_vowel(word) else word + "z"
        forms = [*_noun_forms(heard, harmony), *_verb_forms(heard, harmony)]
        tails = [form[len(heard) :] for form in forms if form.startswith(heard)]
        yield from forms if heard == word else (word + tail for tail in tails)
        tails += endings(hungarian.CASES_AFTER_VOWEL, harmony)
        yield from (f"{word}-{tail}" for tail in tails if tail)


def _noun_forms(noun: str, harmony: int) -> Iterator[str]:
    vowel = _ends_in_vowel(noun)
    tables = hungarian.OWNERS_AFTER_VOWEL if vowel else hungarian.OWNERS_AFTER_CONSONANT
    for stem in (noun, *(_joined(noun, ending) for ending in endings(tables, harmony))):
        yield stem
        if stem != noun and not _ends_in_vowel(stem):
            yield stem + ("at" if harmony == BACK else "et")
        # Rounding stops at an unrounded vowel: "mergeöléshez".
        last = next((letter for letter in reversed(stem[len(noun) :]) if letter in VOWELS), "ö")
        yield from _cases(stem, FRONT if harmony == ROUNDED and last not in "öőüű" else harmony)
        yield stem + "ként"


def _verb_forms(word: str, harmony: int) -> Iterator[str]:
    for maker in endings(hungarian.VERB_MAKERS, harmony):
        verb = word + maker
        yield verb
        yield from (verb + ending for ending in endings(hungarian.VERB_ENDINGS, harmony))
        if maker.endswith("z"):
            yield from (
                verb + ending for ending in endings(hungarian.VERB_ENDINGS_AFTER_Z, harmony)
            )
        yield from _noun_forms(verb + ("ás" if harmony == BACK else "és"), min(harmony, FRONT))


def _harmonies(name: str) -> list[int]:
    vowels = [letter for letter in name if letter in VOWELS]
    telling = [HARMONY[vowel] for vowel in vowels if vowel in HARMONY]
    if not telling:
        return [FRONT, BACK]
    if telling[-1] == ROUNDED:
        return [ROUNDED, FRONT] if vowels[-1] not in hungarian.NEUTRAL_VOWELS else [FRONT]
    # Ágnes and Dániel take both kinds of ending; so do most foreign names.
    if telling[-1] == FRONT:
        return [FRONT, BACK] if BACK in telling else [FRONT]
    return [BACK, FRONT] if vowels[-1] in hungarian.NEUTRAL_VOWELS else [BACK]


def _cases(stem: str, harmony: int) -> Iterator[str]:
    vowel = _ends_in_vowel(stem)
    special = hungarian.CASES_AFTER_VOWEL if vowel else hungarian.CASES_AFTER_CONSONANT
    for ending in endings(f"{hungarian.CASES_ANYWHERE} {special}", harmony):
        yield _joined(stem, ending)
    if not vowel:
        yield _doubled(stem) + endings(hungarian.CASES_AFTER_DOUBLING, harmony)[0]


def _ends_in_vowel(stem: str) -> bool:
    return stem[-1] in VOWELS or (stem[-1] == "y" and not stem.endswith(DIGRAPHS))


def _joined(stem: str, ending: str) -> str:
    return stem[:-1] + hungarian.LENGTHENED.get(stem[-1], stem[-1]) + ending


def _doubled(stem: str) -> str:
    """The stem before -val, whose v turns into the last consonant: Szűccsel, Tóthtal."""
    for spelling, sound in hungarian.OLD_SPELLINGS.items():
        if stem.endswith(spelling):
            return stem + sound
    last = next((digraph for digraph in DIGRAPHS if stem.endswith(digraph)), stem[-1])
    before = stem.removesuffix(last)
    return stem if before.endswith(last[0]) else before + last[0] + last


def shared_start(name: str) -> str:
    """What every form of a word starts with, accents aside: doubling splits a final digraph."""
    return next((name[: 1 - len(pair)] for pair in DIGRAPHS if name.endswith(pair)), name)
