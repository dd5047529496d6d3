"""gettext's .po files: the translations, and nothing else."""

import re
from dataclasses import replace

from core.basics.messages import later
from core.formats.builder import ProseBuilder
from core.formats.data.phrases import introduce_label
from core.formats.data.translations import is_other_translation
from core.formats.excerpts import with_plain_line_ends, within
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED, take_string
from core.text.spans import merged

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_FIELD = re.compile(
    rf"""(?: \s++ | \#.*+ )*+
         (?: (?P<keyword> msgctxt | msgid_plural | msgid | msgstr | domain ) (?: \[\d++\] )?
             (?P<strings> (?: \s*+ {_STRING} )++ ) (?= [ \t]*+ [\n\#] | [ \t]++ msg )
           | (?P<broken> \S ) | \Z )""",
    re.VERBOSE,
)
_LANGUAGE = re.compile(r'"Language: *([A-Za-z]+)')
_CAPITALS = re.compile(r"\b[A-Z]{2,}+\b")
_ACCELERATORS = "_&~"  # GTK's, Qt's and LibreOffice's.


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    # A long text is cut into strings anywhere, even within a word, so they are joined first.
    joined = ProseBuilder(source)
    originals: list[str] = []
    original = ""
    is_hungarian = not is_other_translation(options.name)  # Until the header tells.
    for field in _FIELD.finditer(source):
        if field["broken"]:
            joined.skipped(
                field.start("broken"), "this is not valid in a .po file: the rest is left alone"
            )
            break
        if field["keyword"] == "msgid":
            original = re.sub(r'"\s*\n\s*"', "", field["strings"].strip())[1:-1]
        elif field["keyword"] == "msgstr" and original:
            if not is_hungarian:
                break
            for string in re.compile(_STRING).finditer(source, *field.span("strings")):
                joined.take(string.start() + 1, string.end() - 1)
            joined.stand_in("\n")
            originals.append(original)
        elif field["keyword"] == "msgstr":  # The header.
            language = _LANGUAGE.search(source, *field.span("strings"))
            if language and language[1].lower() not in ("hu", "hun", "hungarian", "magyar"):
                message = later(
                    "the language is {language}, not hu: the file is left alone",
                    language=language[1],
                )
                joined.skipped(language.start(), message)
                break
            is_hungarian |= bool(language)
    excerpt = joined.build()

    prose = ProseBuilder(excerpt.text)
    start = 0
    for original in originals:
        end = excerpt.text.index("\n", start)
        translation = excerpt.text[start:end]
        if len(translation) > 1:  # One letter is a key to press, or an abbreviation.
            introduce_label(prose, translation)
            take_string(prose, start, end, ESCAPED, _accelerators(original, translation))
        prose.part()
        start = end + 1
    found = within(excerpt, prose.build())
    # What is in capitals in both languages is an acronym: URI, RAM.
    acronyms = set(_CAPITALS.findall("\n".join(originals)))
    shared = [word.span() for word in _CAPITALS.finditer(found.text) if word[0] in acronyms]
    return replace(found, protected=merged([*found.protected, *shared]), notices=excerpt.notices)


def _accelerators(original: str, translation: str) -> str:
    """An underscore needs one in the original too, and no shared name such as max_size."""
    return "".join(
        mark
        for mark in _ACCELERATORS
        if mark in translation
        and (mark != "_" or original.count(mark) == 1)
        and not _shares_a_name(original, translation)
    )


def _shares_a_name(original: str, translation: str) -> bool:
    name = re.search(r"(?<!\w)[^\W_]++_\w++", original)
    return name is not None and name[0] in translation
