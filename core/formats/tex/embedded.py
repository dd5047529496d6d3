"""Finds the prose within what is otherwise none: in a formula, or among settings."""

import re
from collections.abc import Iterator

from core.formats.data.phrases import is_phrase
from core.formats.tex.cursor import GROUP
from core.text.alphabet import fold
from core.text.hungarian import FUNCTION_WORDS
from core.text.spans import Span

_TEXT_COMMAND = r"\\(?:text(?:rm|normal|it|bf|up|sl)?|[mh]box|(?:short)?intertext|tag\*?)"
TEXT_IN_MATHS = rf"{_TEXT_COMMAND}[ ]?(?P<text>{GROUP})"
_IN_A_FORMULA = re.compile(rf"(?P<index>[_^]\{{?)?{TEXT_IN_MATHS}(?P<applied>[(\[_^])?|\\.|%.*+")
_FUNCTION_WORDS = frozenset(FUNCTION_WORDS.split())
_LONGEST_OPERATOR = 4  # ker, diag, var
_SETTING = re.compile(
    rf"""(?:\s|%.*+)*+ (?P<key>[^=,{{}}]*+)
         (?: = \s*+ (?P<value> (?:[^,{{}}]++|{GROUP})*+ ) )? ,?""",
    re.VERBOSE,
)
_PROSE_KEYS = frozenset(
    """name plural text first firstplural description descriptionplural long longplural caption
    title heading note refname Refname pdftitle pdfauthor pdfsubject""".split()
)


def texts_in_maths(source: str, start: int, end: int) -> Iterator[Span]:
    r"""The arguments of \text and its kin that are words, and no operator's name.

    >>> formula = r"\text{ker} f \text{ es } \text{egyebkent} \text{szoras}(x)"
    >>> [formula[start:end] for start, end in texts_in_maths(formula, 0, len(formula))]
    [' es ', 'egyebkent']
    """
    for found in _IN_A_FORMULA.finditer(source, start, end):
        if found["text"] and _is_worded(found["text"], bool(found["index"] or found["applied"])):
            yield found.start("text") + 1, found.end("text") - 1


def _is_worded(text: str, is_symbol: bool) -> bool:
    words = re.findall(r"(?<![\w\\])\w++", re.sub(r"\$[^$]*+\$", " ", text))
    if is_phrase(" ".join(words)):
        return True
    return not is_symbol and any(
        len(word) > _LONGEST_OPERATOR or fold(word) in _FUNCTION_WORDS for word in words
    )


def texts_in_settings(source: str, start: int, end: int, but: str = "") -> Iterator[Span]:
    """The values that are printed, in a list such as "label=kod, caption={Elso program}"."""
    while (setting := _SETTING.match(source, start, end)) and setting.end() > start:
        key = setting["key"].strip()
        if setting["value"] and key in _PROSE_KEYS and key != but:
            yield setting.span("value")
        start = setting.end()
