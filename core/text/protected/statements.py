"""Tells a statement from a sentence, for the rules that judge whole lines."""

from core.text.hungarian import FUNCTION_WORDS
from core.text.protected.lists import (
    CONTROL_WORDS,
    DECLARING_WORDS,
    OTHER_KEYWORDS,
    STATEMENT_WORDS,
)
from core.text.protected.parts import TEMPLATE_TAG, TEMPLATE_VALUE
from core.text.protected.steps import compiled

KEYWORDS = frozenset(
    (CONTROL_WORDS + DECLARING_WORDS + STATEMENT_WORDS + OTHER_KEYWORDS).encode().split()
)
_FUNCTION_WORDS = frozenset(FUNCTION_WORDS.encode().split())
_STRING = rf"""
    "(?:[^"\\]|\\.)*+(?:"|$) | (?<![A-Za-z]{{2}})'[^']*+'(?![A-Za-z]) | `[^`]*+`
  | {TEMPLATE_VALUE} | {TEMPLATE_TAG}
"""
_COMMENT = r"[ ](?:\#|//|--)[ ].* | /\*.*?(?:\*/|$)"


def without_strings(line: bytes) -> bytes:
    """Strings become "", and comments go: prose in them does not make the line prose.

    >>> without_strings(b"print('Jo napot')  # koszones")
    b'print("")'
    """
    pattern = compiled(f"(?P<string>{_STRING}) | {_COMMENT}")
    return pattern.sub(lambda found: b'""' if found["string"] else b"", line).rstrip()


def has_sentence(line: bytes, length: int) -> bool:
    """Whether plain words stand in a row: this many, or two with a Hungarian function word."""
    run, has_function_word = 0, False
    for chunk in line.lower().split():
        word = chunk.rstrip(b",.!?:")
        if word.isalpha() and word not in KEYWORDS:
            run += 1
            has_function_word |= word in _FUNCTION_WORDS
            if run >= length or (run >= 2 and has_function_word):
                return True
            if word == chunk:
                continue
        run, has_function_word = 0, False
    return False
