"""TOML. Python's parser checks the file, but gives no offsets."""

import re
import tomllib

from core.formats.data.keys import holds_no_prose
from core.formats.data.settings import DataFile
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED, PLAIN
from core.results import Notice

_TOKEN = re.compile(
    r"""(?P<long> "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{3,5} | '{3} .*? '{3,5} )
      | (?P<short> " (?: [^"\\]++ | \\. )*+ " | ' [^']*+ ' )
      | (?P<comment> \# [^\n]*+ )
      | (?P<bare> [\w-]++ )
      | [\[\]{}=,\n]""",
    re.VERBOSE | re.DOTALL,
)


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    try:
        tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else source.count("\n")
        notice = Notice(line, "this is not valid TOML: the file is left alone")
        return Prose(source, source, [(0, len(source))], notices=[notice])

    settings = DataFile(source, options)
    open_: list[tuple[str, str]] = []  # The bracket and the key of each array or inline table.
    in_key, in_header, in_exact_table, key = True, False, False, ""
    for token in _TOKEN.finditer(source):
        kind, text, (start, end) = token.lastgroup, token[0], token.span()
        if kind == "comment":
            settings.comments.append((start, end))
        elif kind and in_key:
            key = text.strip("\"'")
            settings.keys.add(key)
            in_exact_table |= in_header and holds_no_prose(key)
        elif kind in ("long", "short"):
            if not in_exact_table and not (open_ and holds_no_prose(open_[-1][1])):
                quotes = 3 if kind == "long" else 1
                quoting = ESCAPED if text[0] == '"' else PLAIN
                settings.add_value(key, start + quotes, end - quotes, quoting)
        elif text == "=":
            in_key = False
        elif text == "\n" and not open_:
            in_key, in_header = True, False
        elif text == "[" and in_key:
            in_header, in_exact_table = True, False
        elif text in "[{":
            open_.append((text, key))
            in_key = text == "{"
        elif text in "]}" and open_:
            in_key, key = False, open_.pop()[1]
        elif text == ",":
            in_key = open_[-1][0] == "{"
    return settings.build()
