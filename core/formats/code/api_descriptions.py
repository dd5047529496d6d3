"""An OpenAPI description in a comment or docstring, as swagger-jsdoc and Flasgger read it."""

import re
from collections.abc import Iterator, Sequence

from core.formats.lines import SourceLine

_TAG = re.compile(r"@(?:swagger|openapi)\b")
_FIRST_KEY = re.compile(
    r"(?:tags|summary|description|parameters|responses|requestBody|operationId|produces|consumes"
    r"|security|definitions|get|post|put|patch|delete):"
)
_ENTRY = re.compile(r"(?:- ++)?(?P<key>[\w-]++):(?: ++(?P<block>[|>][-+]?$)?|$)")
_PROSE_KEYS = ("summary", "description", "title")
_KEYS_OF_DATA = ("example", "examples", "enum", "default", "value")


def start_of_api_description(lines: Sequence[SourceLine]) -> int:
    """The number of its first line, or that of all the lines if there is none."""
    previous = ""
    for number, line in enumerate(lines):
        text = line.text.strip()
        if _TAG.match(text) or (previous == "---" and _FIRST_KEY.match(text)):
            return number
        previous = text
    return len(lines)


def descriptions(lines: Sequence[SourceLine]) -> Iterator[list[SourceLine]]:
    """The lines of each value that is for people."""
    at = 0
    while at < len(lines):
        line = lines[at].stripped()
        entry, first = _ENTRY.match(line.text), at
        at += 1
        if entry is None or entry["key"] not in _PROSE_KEYS + _KEYS_OF_DATA:
            continue
        value = line.after(entry.end())
        if entry["key"] in _PROSE_KEYS and not value.text and not entry["block"]:
            continue  # A property that happens to be called "title".
        column = lines[first].indent + entry.start("key")
        while at < len(lines) and (not lines[at].text.strip() or lines[at].indent > column):
            at += 1
        if entry["key"] in _PROSE_KEYS and not value.text.startswith(("{", "[", "*", "&")):
            yield [value, *(deeper.stripped() for deeper in lines[first + 1 : at])]
