"""The text between JSX's tags, which lexers take for code."""

import re
from collections.abc import Sequence

from core.formats.builder import ProseBuilder
from core.formats.strings import take_string
from core.text.spans import Span, clipped

LANGUAGES = ("javascript", "jsx", "tsx")

_EXPRESSION = r"\{ (?: [^<{}]++ | \{[^<{}]*+\} )*+ \}"
_TAG = rf"</? (?: [A-Za-z][\w.]*+ (?: {_EXPRESSION} | [^<>{{}};] )*+ )? >"
# After a type's brackets come signs that no sentence opens with, and no tag follows.
_TEXT = rf"(?! \s*[(),.:?&|\[] ) (?: [^<>{{}};=]++ | {_EXPRESSION} )++"
_BETWEEN_TAGS = re.compile(
    rf"{_TAG} (?P<text> {_TEXT} ) (?= </ | (?<![\w$]) <[A-Za-z] | <br )", re.VERBOSE
)
_CODE_TAG = re.compile(r"<(?:code|pre|kbd|script|style)\b")


def take_jsx_text(prose: ProseBuilder, taken: Sequence[Span]) -> None:
    """`taken` are the sorted spans of the comments and strings."""
    for found in _BETWEEN_TAGS.finditer(prose.source):
        if not clipped(taken, *found.span("text")) and not _CODE_TAG.match(found[0]):
            take_string(prose, *found.span("text"))
            prose.part()
