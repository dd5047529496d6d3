"""Finds the heading that each entry of a table of contents repeats."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from core.text.spans import Span

# (start, end, original): a stretch of the text repeats the one that starts at `original`.
Mirror = tuple[int, int, int]

_LONGEST_HEADING = 1000
# From the first letter to the last: without the numbers of the chapter and the page.
_WORDING = re.compile(r"[^\W\d](?:.*[^\W\d])?[\u0300-\u036f]*", re.DOTALL)
_WORD_START = re.compile(r"(?<!\w)[^\W\d]")
_MOST_WORDS_IN_A_NUMBER = 3  # As in "II. fejezet" and "A.1. függelék".
_AS_SPACES = str.maketrans("\t\n\u00a0", "   ")


def entries_of_headings(
    text: str, entries: Iterable[Span], paragraphs: Iterable[Span]
) -> list[Mirror]:
    r"""Any paragraph may be a heading or a caption. Of those that read alike, the first counts.

    >>> entries_of_headings("II.\tCim\t3\nCim\n", [(0, 10)], [(10, 14)])
    [(4, 7, 10)]
    """
    spaced = text.translate(_AS_SPACES)
    headings: dict[str, int] = {}
    for start, end in paragraphs:
        if end - start <= _LONGEST_HEADING and (wording := _WORDING.search(spaced, start, end)):
            headings.setdefault(wording[0], wording.start())
    mirrors = []
    for start, end in entries:
        for wording in _possible_wordings(spaced, start, end, text.rfind("\t", start, end)):
            if wording[0] in headings:
                mirrors.append((*wording.span(), headings[wording[0]]))
                break
    return mirrors


def _possible_wordings(text: str, start: int, end: int, page: int) -> Iterator[re.Match[str]]:
    """The longest first. Letters may number the heading, and Roman numerals the page."""
    words = islice(_WORD_START.finditer(text, start, end), _MOST_WORDS_IN_A_NUMBER + 1)
    for word in words:
        for last in (end, page):
            if wording := _WORDING.search(text, word.start(), last):
                yield wording
