"""INI files, as configparser, Git, PHP, systemd and desktop entries write them."""

import re

from core.formats.data.keys import is_secret
from core.formats.data.settings import DataFile
from core.formats.excerpts import with_plain_line_ends
from core.formats.lines import lines_of
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED, PLAIN
from core.text.spans import Span

_SECTION = re.compile(r"\[([^\]]*+)\]")
# Where there is an equals sign, a colon before it may belong to the key.
_KEY = re.compile(r"([^=]*+)=\s*+|([^:]*+):\s*+")
_VALUE = re.compile(r"""(?:(?P<quote>["'])(?P<quoted>.*?)(?P=quote)|.*?)(?P<comment>\s[;#]\s.*)?""")


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    settings = DataFile(source, options)
    section = place = settings.root
    key_indent = None
    value: Span | None = None  # Held back, as the next line may continue it.

    def end_value() -> None:
        nonlocal value
        if value:
            settings.add_value(place, *value, PLAIN)
        value = None

    for whole in lines_of(source):
        line = whole.stripped()
        if not line.text:
            continue
        is_indented = key_indent is not None and whole.indent > key_indent
        if line.text[0] in ";#":
            end_value()
            settings.comments.append((line.start, line.end))
        elif heading := _SECTION.match(line.text):
            end_value()
            section = settings.under(settings.root, heading[1])
            key_indent = None
        elif is_indented and is_secret(place.key):
            continue  # Whatever it looks like, it may be the secret's next line.
        elif named := _KEY.match(line.text):
            end_value()
            place = settings.under(section, named[named.lastindex or 0].strip())
            key_indent = whole.indent
            found = _VALUE.fullmatch(source, line.start + named.end(), line.end)
            assert found
            if found["comment"]:
                settings.comments.append(found.span("comment"))
            if found["quote"]:
                quoting = ESCAPED if found["quote"] == '"' else PLAIN
                settings.add_value(place, *found.span("quoted"), quoting)
            else:
                value = found.start(), found.start("comment") if found["comment"] else line.end
            if found["comment"]:
                end_value()
        elif is_indented:
            value = value[0] if value else line.start, line.end
        else:
            end_value()  # A key with no value.
    end_value()
    return settings.build()
