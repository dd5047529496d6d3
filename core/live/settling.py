"""When a word that has just been typed is final, for interfaces that write into other programs.

A sure word settles as soon as it ends. Any other settles once it is sure, or has three more words
after it. An input method keeps the unsettled words open; an interface that can edit behind the
caret revises just those.
"""

import math
from collections.abc import Sequence

from core.text.alphabet import WORD
from core.text.spans import Span

SURE_FROM = 0.99
MOST_WORDS_AWAITED = 3


def unsure_words(text: str, confidence: Sequence[float], start: int = 0) -> list[Span]:
    """Those from `start` on. `confidence` has an item a character, as a line's has."""
    words = (word.span() for word in WORD.finditer(text, start))
    return [(low, high) for low, high in words if math.prod(confidence[low:high]) < SURE_FROM]


def unsettled_words(text: str, confidence: Sequence[float], start: int = 0) -> list[Span]:
    """The words that what is typed next may yet change. The text ends at the caret, after a word.

    >>> confidence = [1, 0.6, *[1] * 20]
    >>> unsettled_words("meg van egy ", confidence)
    [(0, 3)]
    >>> unsettled_words("meg van egy perc ", confidence)
    []
    """
    return [
        (low, high)
        for low, high in unsure_words(text, confidence, start)
        if len(WORD.findall(text, high)) < MOST_WORDS_AWAITED
    ]
