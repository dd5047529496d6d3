"""Turns õ, ô and û, the stand-ins of old Western code pages, back into ő and ű.

These are real letters in French, Portuguese and Estonian, so a word changes only if it is
Hungarian: the lexicon knows it, or else it has no foreign spelling and either looks Hungarian or
has its stand-ins where the trees expect an ő or ű. Foreign keyboards' letters are mended too.
"""

import re
from collections.abc import Sequence

from core.engine import Engine
from core.mending.keyboards import MEANINGS, mend_keyboard_letters
from core.text.alphabet import LONGEST_WORD, WORD
from core.text.spans import Span, clipped

_STAND_IN = re.compile("[õôûÕÔÛ]")
_SUSPECT = re.compile(f"[õôûÕÔÛ{''.join(MEANINGS)}]")
_REPAIRS = str.maketrans("õôûÕÔÛ", "őőűŐŐŰ")

_FOREIGN_SPELLING = re.compile(
    r"""[^a-záéíóöőúüű] | őe[sm]?$ | [aeo]ű | aő | q | ph | th(?![ae]t) | ch | (?<![glnt])y
    | aa | oo | uu | ou | ée | au""",
    re.VERBOSE,
)
_HUNGARIAN_SPELLING = re.compile(
    r"[öü]|sz|cs|zs|[gt]y|[őű].*[őű]|[btr]ől$|^(?:|[eé]l|[nmfh])[őű][kl]?$"
)
_LEAST_PROBABILITY = 0.1
# Everyday foreign words whose repair would pass for Hungarian.
_LOOKALIKES = """
    sûr sûre dû mûr mûre fût tôt bientôt plutôt sitôt dépôt impôt entrepôt prévôt rôti côte côté
    rôle dôme pôle tôle hôte nôtre brûler cône vendôme tõnu tõni võru avô pivô robô retrô metrô
    estômago fôlego là sì tè dà dì però papà metà sarà farà più mère père frère très où für tür
"""


def fix_legacy(text: str, protected: Sequence[Span], engine: Engine) -> str:
    """The text, as long as it was, with the stand-ins repaired in Hungarian words."""
    if not _SUSPECT.search(text):
        return text
    repairs: dict[str, str] = {}

    def repair(match: re.Match[str]) -> str:
        word = match[0]
        if word.isascii() or len(word) > LONGEST_WORD or not _SUSPECT.search(word):
            return word
        if clipped(protected, *match.span()):
            return word
        if word not in repairs:
            repairs[word] = _repaired(word, engine)
        return repairs[word]

    return WORD.sub(repair, text)


def _repaired(word: str, engine: Engine) -> str:
    if {word.lower(), word.lower().removesuffix("s")} & set(_LOOKALIKES.split()):
        return word
    if _STAND_IN.search(word):
        return word.translate(_REPAIRS) if _is_hungarian(word, engine) else word
    return mend_keyboard_letters(word, engine.known_spellings)


def _is_hungarian(word: str, engine: Engine) -> bool:
    repaired = word.translate(_REPAIRS)
    if repaired in engine.known_spellings(repaired):
        return True
    repaired = repaired.lower()
    if _FOREIGN_SPELLING.search(repaired):
        return False
    return bool(_HUNGARIAN_SPELLING.search(repaired)) or all(
        _chance_by_trees(repaired, letter.start(), engine) >= _LEAST_PROBABILITY
        for letter in re.finditer("[őű]", repaired)
    )


def _chance_by_trees(word: str, place: int, engine: Engine) -> float:
    """How likely the trees find the accent that one letter of the word has."""
    bare = word[:place] + engine.alphabet.strip(word[place]) + word[place + 1 :]
    return dict(engine.trees.letter_forms(bare, place)).get(word[place], 0.0)
