"""JSON, also as JSON Lines, with comments, or as JSON5. Python's own parser gives no offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from core.formats.data.keys import holds_no_prose
from core.formats.data.settings import DataFile
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED

_TOKEN = re.compile(
    r"""[\s\x1e]*+ (?:
        (?P<string> " (?: [^"\\\n]++ | \\. )*+ " | ' (?: [^'\\\n]++ | \\. )*+ ' )
      | (?P<comment> //[^\n]*+ | /\* .*? \*/ )
      | (?P<bare> [\w$.+-]++ )
      | (?P<mark> . ) )""",
    re.VERBOSE | re.DOTALL,
)
_CONSTANT = re.compile(r"true|false|null|[-+]?(?:NaN|Infinity|[\d.].*)")


@dataclass
class Container:
    """An open object or array. An array has the key that it stands under."""

    closer: str
    key: str
    is_exact: bool  # Nothing in it is prose.
    parent: "Container | None"


class JsonString(NamedTuple):
    start: int  # Within the quotes.
    end: int
    key: str
    container: Container


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    settings = DataFile(source, options)
    for string in string_values(source, settings):
        if not string.container.is_exact:
            settings.add_value(string.key, string.start, string.end, ESCAPED)
    return settings.build()


def string_values(source: str, settings: DataFile) -> Iterator[JsonString]:
    """The strings that are no keys, up to the first error. The rest is told to `settings`."""
    inner = Container("", "", False, None)
    expected = "value"  # Or "key", ":" or ",".
    position = 0
    while token := _TOKEN.match(source, position):
        kind = token.lastgroup or ""
        text, (start, position) = token[kind], token.span(kind)
        if kind == "comment":
            settings.comments.append((start, position))
        elif text == expected and kind == "mark":
            expected = "key" if text == "," and inner.closer == "}" else "value"
        elif expected == "key" and kind != "mark":
            inner.key, expected = text.strip("\"'"), ":"
            settings.keys.add(inner.key)
        elif expected == "value" and text in ("{", "["):
            is_exact = inner.is_exact or holds_no_prose(inner.key)
            inner = Container("}" if text == "{" else "]", inner.key, is_exact, inner)
            expected = "key" if text == "{" else "value"
        elif expected == "value" and (kind == "string" or _CONSTANT.fullmatch(text)):
            if kind == "string":
                yield JsonString(start + 1, position - 1, inner.key, inner)
            expected = "," if inner.parent else "value"
        elif text == inner.closer and inner.parent and (text == "]" or expected in ("key", ",")):
            inner = inner.parent
            expected = "," if inner.parent else "value"
        else:
            settings.prose.skipped(start, "this is not valid JSON: the rest is left alone")
            return
