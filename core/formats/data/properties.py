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
_WINDOWS_PATH = re.compile(r"[A-Za-z]\\?:\\")


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    settings = DataFile(source, options)
    for entry in _ENTRY.finditer(source):
        if entry["comment"]:
            settings.comments.append(entry.span("comment"))
        elif not _WINDOWS_PATH.match(entry["value"]):
            place = settings.under(settings.root, entry["key"])
            settings.add_value(place, *entry.span("value"), ESCAPED)
    return settings.build()
