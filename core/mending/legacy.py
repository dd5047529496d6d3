"""Turns õ, ô and û, the stand-ins of old Western code pages, back into ő and ű.

These are real letters in French, Portuguese and Estonian, so a word changes only if it is
Hungarian: the lexicon knows it, or else it has no foreign spelling and either looks Hungarian or
has its stand-ins where the trees expect an ő or ű. Foreign keyboards' letters are mended too.
"""

import re
from collections.abc import Sequence

import numpy as np

from core.engines.known_words import KnownWords
from core.engines.protocol import Engine
from core.mending.keyboards import MEANINGS, look_up_ahead, mend_keyboard_letters
from core.text.alphabet import LONGEST_WORD
from core.text.spans import Span, clipped, overwritten
from core.text.word_spans import word_spans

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
_LOOKALIKE_WORDS = """
    sûr sûre dû mûr mûre fût tôt bientôt plutôt sitôt dépôt impôt entrepôt prévôt rôti côte côté
    rôle dôme pôle tôle hôte nôtre brûler cône vendôme tõnu tõni võru avô pivô robô retrô metrô
    estômago fôlego là sì tè dà dì però papà metà sarà farà più mère père frère très où für tür
"""
_LOOKALIKES = frozenset(_LOOKALIKE_WORDS.split())
_WORDS_AT_ONCE = 2_000


def fix_legacy(text: str, protected: Sequence[Span], engine: Engine) -> str:
    """The text, as long as it was, with the stand-ins repaired in Hungarian words."""
    if not _SUSPECT.search(text):
        return text
    spans = word_spans(text)
    places = np.array([found.start() for found in _SUSPECT.finditer(text)])
    spans = spans[places.searchsorted(spans[:, 0]) < places.searchsorted(spans[:, 1])]
    suspects = [
        (start, text[start:end])
        for start, end in spans.tolist()
        if end - start <= LONGEST_WORD and not clipped(protected, start, end)
    ]
    distinct = list(dict.fromkeys(word for _, word in suspects))
    repairs: dict[str, str] = {}
    for first in range(0, len(distinct), _WORDS_AT_ONCE):
        repairs |= _repairs(distinct[first : first + _WORDS_AT_ONCE], engine)
    return overwritten(text, ((start, repairs[word]) for start, word in suspects))


def _repairs(words: list[str], engine: Engine) -> dict[str, str]:
    known = KnownWords(engine.known_spellings)
    known.look_up(word.translate(_REPAIRS) for word in words if _STAND_IN.search(word))
    look_up_ahead([word for word in words if not _STAND_IN.search(word)], known)
    return {word: _repaired(word, engine, known) for word in words}


def _repaired(word: str, engine: Engine, known: KnownWords) -> str:
    if {word.lower(), word.lower().removesuffix("s")} & _LOOKALIKES:
        return word
    if _STAND_IN.search(word):
        repaired = word.translate(_REPAIRS)
        return repaired if known.knows(repaired) or _looks_hungarian(repaired, engine) else word
    return mend_keyboard_letters(word, known.spellings)


def _looks_hungarian(repaired: str, engine: Engine) -> bool:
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
