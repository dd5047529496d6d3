"""Java's .properties files."""

import re

from core.formats.data.settings import DataFile
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED

_ENTRY = re.compile(
    r"""\s*+ (?: (?P<comment> [\#!] [^\n]*+ )
               | (?P<key> (?: [^\s=:\\]++ | \\\n[ \t\f]*+ | \\. )*+ )
                 (?: [ \t\f] | \\\n )*+ [=:]? [ \t\f]*+
                 (?P<value> (?: [^\n\\]++ | \\. )*+ ) )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPED_LETTER = re.compile(r"\\u(?:00[c-f]|01[0-7])[\da-f]", re.IGNORECASE)
_BEYOND_LATIN_1 = re.compile(r"[^\x00-\xff]")
_WINDOWS_PATH = re.compile(r"[A-Za-z]\\?:\\")


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    settings = DataFile(source, options)
    if not _BEYOND_LATIN_1.search(source) and (escape := _ESCAPED_LETTER.search(source)):
        # Such a file is made for a reader of ISO 8859-1, which would garble UTF-8 and lacks ő.
        settings.prose.skipped(
            escape.start(),
            "accents are written as \\u escapes here, so the file is left alone: "
            "convert it to UTF-8 first",
        )
        return settings.build()
    for entry in _ENTRY.finditer(source):
        if entry["comment"]:
            settings.comments.append(entry.span("comment"))
        elif not _WINDOWS_PATH.match(entry["value"]):
            settings.keys.add(entry["key"])
            settings.add_value(entry["key"], *entry.span("value"), ESCAPED)
    return settings.build()
