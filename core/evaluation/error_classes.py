"""The paper's classes of error, as far as a lexicon and letter case can tell them."""

from collections.abc import Callable
from enum import StrEnum


class ErrorClass(StrEnum):
    NON_WORD = "non-word"
    NAME = "name"
    WRONG_WORD = "wrong real word"
    REFERENCE_SLIP = "slip in the reference"


def classify(
    expected: str, restored: str, before: str, knows: Callable[[str], bool | None]
) -> ErrorClass:
    """`before` is the text that leads up to the word.

    A slip is a guess: a rare or foreign word that the lexicon lacks looks the same.
    """
    expected_known, restored_known = (
        knows(word) or knows(word.lower()) for word in (expected, restored)
    )
    if expected.istitle() and not (_opens_sentence(before) and (expected_known or restored_known)):
        return ErrorClass.NAME
    if not restored_known:
        return ErrorClass.NON_WORD
    return ErrorClass.WRONG_WORD if expected_known else ErrorClass.REFERENCE_SLIP


def _opens_sentence(before: str) -> bool:
    return before.rstrip(" \t\"'„“”»«([-–—")[-1:] in ".!?…:\r\n"
