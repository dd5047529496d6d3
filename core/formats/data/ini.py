"""INI files, as configparser, Git, PHP, systemd and desktop entries write them."""

import re

from core.formats.data.settings import DataFile
from core.formats.excerpts import with_plain_line_ends
from core.formats.lines import lines_of
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED, PLAIN

_SECTION = re.compile(r"\[([^\]]*+)\]")
# Where there is an equals sign, a colon before it may belong to the key.
_KEY = re.compile(r"([^=]*+)=\s*+|([^:]*+):\s*+")
_VALUE = re.compile(r"""(?:(?P<quote>["'])(?P<quoted>.*?)(?P=quote)|.*?)(?P<comment>\s[;#]\s.*)?""")


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    settings = DataFile(source, options)
    key, key_indent = "", None
    value: tuple[int, int] | None = None  # Held back, as the next line may continue it.

    def end_value() -> None:
        nonlocal value
        if value:
            is_list = "\n" in (text := source[slice(*value)]) and " " not in re.sub(
                r"\n\s*", "", text
            )
            if not is_list:
                settings.add_value(key, *value, PLAIN)
        value = None

    for whole in lines_of(source):
        line = whole.stripped()
        if not line.text:
            continue
        named = _KEY.match(line.text)
        if line.text[0] in ";#":
            end_value()
            settings.comments.append((line.start, line.end))
        elif section := _SECTION.match(line.text):
            end_value()
            settings.keys.add(section[1])
            key_indent = None
        elif named:
            end_value()
            key, key_indent = named[named.lastindex or 0].strip(), whole.indent
            settings.keys.add(key)
            found = _VALUE.fullmatch(source, line.start + named.end(), line.end)
            assert found
            if found["comment"]:
                settings.comments.append(found.span("comment"))
            if found["quote"]:
                settings.add_value(
                    key, *found.span("quoted"), ESCAPED if found["quote"] == '"' else PLAIN
                )
            else:
                value = found.start(), found.start("comment") if found["comment"] else line.end
            if found["comment"]:
                end_value()
        elif key_indent is not None and whole.indent > key_indent:
            value = value[0] if value else line.start, line.end
        else:
            end_value()  # A key with no value.
    end_value()
    return settings.build()
