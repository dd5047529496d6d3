"""The settings at the top of a page. Only its title and description are for people."""

import re

from core.formats.builder import ProseBuilder
from core.formats.strings import ESCAPED, PLAIN, Quoting, take_string

_FRONT_MATTER = re.compile(
    r"""--- [ ]*+ \n (?= \s*+ (?:\#.*\n\s*+)*+ [\w"-]++: ) (?s:.*?) \n (?:---|\.\.\.) [ ]*+ $
      | \+\+\+ [ ]*+ \n (?s:.*?) \n \+\+\+ [ ]*+ $""",
    re.VERBOSE | re.MULTILINE,
)
_KEY = r"""^ ["']? (?i: title | subtitle | description ) ["']? [ ]*+"""
_DEEPER_LINES = r"(?: \n++ [ ]++ {} )*+"
_PLAIN_LINE = r"(?: [^\s:] | :(?=\S) | [ ](?!\#) )++"  # It ends at a comment, and is no key.
_IN_YAML = re.compile(
    rf"""{_KEY} : (?: [ ]*+\n )? [ ]++
    (?: " (?P<escaped> (?: [^"\\] | \\[\s\S] )*+ ) "
      | ' (?P<doubled> (?: [^'] | '' )*+ ) '
      | [|>] .*+ (?P<block> {_DEEPER_LINES.format(".*+")} )
      | (?P<plain> (?![-\[{{&*!#"']) {_PLAIN_LINE} {_DEEPER_LINES.format(_PLAIN_LINE)} )
        (?!:) )""",
    re.VERBOSE | re.MULTILINE,
)
_IN_TOML = re.compile(
    rf"""{_KEY} = [ ]*+
    (?: "{{3}} (?P<block> [^"]*+ ) "{{3}} | " (?P<escaped> (?: [^"\\\n] | \\. )*+ ) "
      | (?:'{{3}}|') (?P<plain> [^']*+ ) ' )""",
    re.VERBOSE | re.MULTILINE,
)
_TOML_TABLE = re.compile(r"^\[|\Z", re.MULTILINE)
_QUOTINGS = {"escaped": ESCAPED, "doubled": Quoting(quote="'"), "block": ESCAPED, "plain": PLAIN}


def end_of_front_matter(source: str) -> int:
    """0 if there is none."""
    found = _FRONT_MATTER.match(source)
    return found.end() if found else 0


def take_front_matter(prose: ProseBuilder, end: int) -> None:
    source, entry = prose.source, _IN_YAML
    if source.startswith("+++"):
        entry, table = _IN_TOML, _TOML_TABLE.search(source, 0, end)
        assert table
        end = table.start()
    for found in entry.finditer(source, 0, end):
        assert found.lastgroup
        take_string(prose, *found.span(found.lastgroup), _QUOTINGS[found.lastgroup], "")
        prose.part()
