"""JSON, also as JSON Lines, with comments, or as JSON5. Python's own parser gives no offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from core.formats.data.settings import DataFile, Place
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED, as_shown

_TOKEN = re.compile(
    r"""[\s\x1e]*+ (?:
        (?P<string> " (?: [^"\\\n]++ | \\. )*+ " | ' (?: [^'\\\n]++ | \\. )*+ ' )
      | (?P<comment> //[^\n]*+ | /\* .*? (?: \*/ | \Z ) )
      | (?P<bare> [\w$.+-]++ )
      | (?P<mark> . ) )""",
    re.VERBOSE | re.DOTALL,
)
_CONSTANT = re.compile(r"true|false|null|[-+]?(?:NaN|Infinity|[\d.].*)")


@dataclass
class Container:
    """An open object or array."""

    closer: str
    place: Place
    current: Place  # Where its next value stands: under the last key, or in the array.
    parent: "Container | None"


class JsonString(NamedTuple):
    start: int  # Within the quotes.
    end: int
    place: Place
    container: Container


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    settings = DataFile(source, options)
    for string in string_values(source, settings):
        settings.add_value(string.place, string.start, string.end, ESCAPED)
    return settings.build()


def string_values(source: str, settings: DataFile) -> Iterator[JsonString]:
    """The strings that are no keys, up to the first error. The rest is told to `settings`."""
    inner = Container("", settings.root, settings.root, None)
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
            key = text.strip("\"'")
            key = as_shown(key, ESCAPED) if "\\" in key else key
            inner.current, expected = settings.under(inner.place, key), ":"
        elif expected == "value" and text in ("{", "["):
            place = settings.item_at(inner.current)
            inner = Container("}" if text == "{" else "]", place, place, inner)
            expected = "key" if text == "{" else "value"
        elif expected == "value" and (kind == "string" or _CONSTANT.fullmatch(text)):
            if kind == "string":
                yield JsonString(start + 1, position - 1, inner.current, inner)
            expected = "," if inner.parent else "value"
        elif text == inner.closer and inner.parent and (text == "]" or expected in ("key", ",")):
            inner = inner.parent
            expected = "," if inner.parent else "value"
        else:
            settings.prose.skipped(start, "this is not valid JSON: the rest is left alone")
            return
