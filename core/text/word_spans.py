"""Finds all the words of a text at once. They are the matches of `WORD`."""

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import WORD
from core.text.letters import code_points
from core.text.runs import runs_of
from core.text.tables import CharacterTable

_OTHER, _ATTACHED, _LETTER = range(1, 4)


def _kind(character: str) -> int:
    if WORD.match(character):
        return _LETTER
    return _ATTACHED if WORD.fullmatch("a" + character) else _OTHER


_KINDS = CharacterTable(_kind)


def word_spans(text: str) -> Array:
    """int64 [word, start or end].

    >>> word_spans("Jó, 5-től").tolist()
    [[0, 2], [6, 9]]
    """
    kinds = _KINDS(code_points(text))
    in_word = kinds == _LETTER
    if (is_attached := kinds == _ATTACHED).any():
        # A mark is part of a word if the last character that is no mark was a letter.
        in_word = in_word.take(np.maximum.accumulate(np.arange(len(kinds)) * ~is_attached))
    return np.column_stack(runs_of(in_word.view(np.uint8))[:2])
