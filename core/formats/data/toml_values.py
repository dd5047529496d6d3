"""TOML. The parser checks the file, but gives no offsets. Python's own knows no TOML 1.1."""

import re

import tomli

from core.basics.messages import later
from core.formats.builder import ProseBuilder
from core.formats.data.settings import DataFile, Place
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED, PLAIN

# A string that is never closed runs on, so that it is scanned only once.
_TOKEN = re.compile(
    r"""(?P<long> "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5} | '{3} .*? (?: '{3,5} | \Z ) )
      | (?P<short> " (?: [^"\\]++ | \\. )*+ "? | ' [^']*+ '? )
      | (?P<comment> \# [^\n]*+ )
      | (?P<bare> [\w-]++ )
      | [\[\]{}=,\n]""",
    re.VERBOSE | re.DOTALL,
)
_MOST_KEY_PARTS = 50  # The parser's time and memory grow with their square.


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    if fault := _long_key(source) or _syntax_error(source):
        prose = ProseBuilder(source)
        prose.skipped(fault[0], later("{reason}: the file is left alone", reason=fault[1]))
        return prose.build()
    settings = DataFile(source, options)
    _add_values(settings)
    return settings.build()


def _long_key(source: str) -> tuple[int, str] | None:
    parts = 0
    for token in _TOKEN.finditer(source):
        parts = parts + 1 if token.lastgroup else 0
        if parts > _MOST_KEY_PARTS:
            return token.start(), later("this key has over {limit} parts", limit=_MOST_KEY_PARTS)
    return None


def _syntax_error(source: str) -> tuple[int, str] | None:
    try:
        tomli.loads(source)
    except RecursionError:
        return 0, later("this TOML is nested too deeply")
    except ValueError as error:
        return min(getattr(error, "pos", 0), len(source) - 1), later("this is not valid TOML")
    return None


def _add_values(settings: DataFile) -> None:
    table = place = settings.root
    open_: list[tuple[str, Place]] = []  # The bracket of each array or inline table.
    in_key, in_header = True, False
    for token in _TOKEN.finditer(settings.prose.source):
        kind, text, (start, end) = token.lastgroup, token[0], token.span()
        if kind == "comment":
            settings.comments.append((start, end))
        elif kind and in_key:
            place = settings.under(place, text.strip("\"'"))
            table = place if in_header else table
        elif kind in ("long", "short"):
            quotes = 3 if kind == "long" else 1
            quoting = ESCAPED if text[0] == '"' else PLAIN
            settings.add_value(place, start + quotes, end - quotes, quoting)
        elif text == "=":
            in_key = False
        elif text == "\n" and not open_:
            in_key, in_header, place = True, False, table
        elif text == "[" and in_key:
            in_header, place = True, settings.root
        elif text in "[{":
            place = settings.item_at(place)
            open_.append((text, place))
            in_key = text == "{"
        elif text in "]}" and open_:
            open_.pop()
            in_key = False
        elif text == ",":
            in_key, place = open_[-1][0] == "{", open_[-1][1]
