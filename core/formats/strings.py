"""The text of a string or value: its escapes, placeholders and accelerators, and if it is prose."""

import html
import re
import sys
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from core.formats.builder import ProseBuilder
from core.text.alphabet import LETTER
from core.text.protected import reads_as_code
from core.text.protected.parts import (
    ENTITY,
    PRINTF_OPENING,
    SPELT_OUT_MAIL,
    TAG,
    TEMPLATE_VALUE,
)


class Quoting(NamedTuple):
    """How a string is written."""

    backslashes: bool = False  # A backslash opens an escape.
    quote: str = ""  # A quotation mark that stands for itself when it is doubled.


PLAIN = Quoting()
ESCAPED = Quoting(backslashes=True)

# Capitalised, yet names of values. Some could take accents: "None" would become "Nőne".
_CONSTANTS = frozenset("None Null Nil True False Yes No On Off Any Auto Var Int Ok".split())
_DATE = re.compile(
    r"(?=.*\d)(?:[\d\s.,;:/+-]|Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec"
    r"|Mon|Tue|Wed|Thu|Fri|Sat|Sun|[AP]M|UTC|(?-i:[A-Z]{2,3}T))++",
    re.IGNORECASE,
)

_ESCAPE = r"""
    (?P<joined_line> \\\n [ \t]*+ )
  | (?P<colour> \\ (?: e | 0?33 | (?:x|u00) 1[bB] | u\{1[bB]\} ) \[ [\d;?]*+ [A-Za-z]
              | \\u00[aA]7 [\da-fk-or] )
  | \\ (?: u\{ (?P<braced>[\da-fA-F]{1,6}) \}
         | (?P<code> U[\da-fA-F]{8} | u[\da-fA-F]{4} | x[\da-fA-F]{2} ) )
  | (?P<line_end> (?:\\r)?\\n | \\r )
  | (?P<path> \\\\\w++ )
  | (?P<blank> \\N\{[^{}\n]{1,90}\} | \\[0-7]{1,3} | \\\w )
  | \\ (?P<itself> . )
"""
_ICU_HEAD = r"\{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal)\s*+,(?:\s*+offset:\d++)?"
# %s, %(nev)s, %PRIu64, and strftime's %Y and %^a. After a digit the sign means per cent.
_PRINTF = rf"(?<!\d) {PRINTF_OPENING} \^? [A-Z_]*+ (?: (?<=[A-Z_]) | (?:ll?|hh?)? [a-z@] )"
_IN_BRACES = r"[%$\#]? \{ (?: [^{}]++ | \{ [^{}]*+ \} )*+ \}"
# $t(nev), $nev, @:nev and :nev
_AFTER_A_SIGN = r"""\$\w*+ \( [^()\n]*+ \) | \$\w++ | @: [\w.]++ | (?<![^\s("']) :[a-z]\w*+"""
_PLACEHOLDER = rf"""
    (?P<icu> {_ICU_HEAD} \s*+ [=\w]++ \s*+ \{{ )
  | (?P<branch> \}} \s*+ [=\w]++ \s*+ \{{ )
  | (?P<percent> %% )
  | (?P<game_colour> § [a-fk-or] )
  | (?P<variable> % [A-Za-z_]\w{{2,}}+ % | %< \w++ > [\d.]*+ [a-z]? | \[\[ [\w.]++ \]\] )
  | (?P<number> {PRINTF_OPENING} (?:ll?|hh?|[zjtL])? [diu] | %L?n\b )
  | (?P<placeholder> {_PRINTF} | {_IN_BRACES} | {_AFTER_A_SIGN} )
  | (?P<address> < {SPELT_OUT_MAIL} > )  # Its "dot" and "at" would make the name before it English.
  | (?P<entity> {ENTITY} )
  | (?P<paragraph> \n [ \t]*+ \n\s*+ )
  | (?P<wrap> \n [ \t]*+ )
"""
_THINGS = ("number", "variable", "placeholder", "address")
# What each kind is read as, where that does not depend on what it holds.
_READINGS = {
    **dict.fromkeys(("colour", "game_colour", "blank"), " "),
    **dict.fromkeys(("line_end", "wrap", "paragraph", "icu", "branch"), "\n"),
    **dict.fromkeys(_THINGS, "1"),
    "joined_line": "",
}
_ICU_MESSAGE = re.compile(_ICU_HEAD)
_LONE_WORD = re.compile(r"[\"'(]*+([^\s\"')]*?)([.!?:…]*+)[\"')]*+")
_NOT_IN_A_WORD = re.compile(r"[=;|@+*^<>\[\]{}]|\w[.:,]\w")
_MARKUP = re.compile(r"\\[nt]|</|%[sd]|\}")
_ESCAPED_TAG = r"&lt; /? [a-z] (?: [^&]++ | &quot; )*+ &gt;"
_LAYOUT = re.compile(rf"{TAG} | {_ESCAPED_TAG} | {ENTITY} | \\t", re.VERBOSE)
# These stand for a word, and must not make a sentence look like code.
_WORD_PLACEHOLDER = re.compile(
    rf"{TEMPLATE_VALUE} | [%$\#]?\{{\w[\w.:]*+\}} | {PRINTF_OPENING}[sd@] | %\d | \b[Aa]\(z\)",
    re.VERBOSE,
)
_SOFT_HYPHEN = "\xad"
_LINES_PER_QUOTED_CODE = 4
_LONGEST_LONE_WORD = 200


def take_string(
    prose: ProseBuilder,
    start: int,
    end: int,
    quoting: Quoting = PLAIN,
    accelerators: Iterable[str] = "&",
) -> None:
    """Take what stands between a string's quotes.

    `accelerators` are the marks that may stand before a menu item's underlined letter.
    """
    source = prose.source
    accelerator = _accelerator(source, start, end, accelerators)
    has_branches = False
    for found in _special(quoting).finditer(source, start, end):
        kind, (low, high) = found.lastgroup, found.span()
        _take_around(prose, start, low, accelerator)
        start = high
        has_branches |= kind == "icu"
        if kind == "paragraph" or (kind in ("icu", "branch") and has_branches):
            prose.part()
        elif kind in ("wrap", "line_end"):
            prose.wrap()
        elif kind in ("path", "branch"):
            prose.keep(low, high)
        elif kind in _THINGS:
            prose.keep(low, high, "1" if kind == "number" else "X")
        elif kind == "entity" and html.unescape(found[0]) == found[0]:
            prose.keep(low, high, "X")
        elif low != accelerator:  # In XML it is the entity "&amp;".
            reading = _reading(found)
            prose.space() if reading == " " else prose.stand_in(reading)
    _take_around(prose, start, end, accelerator)


def as_shown(value: str, quoting: Quoting = PLAIN) -> str:
    r"""A string as its user would see it, with "1" for each placeholder.

    >>> as_shown(r"%s: k\u00e9sz &amp; {nev}", ESCAPED)
    '1: kész & 1'
    """
    return _special(quoting).sub(_reading, value)


def _reading(found: re.Match[str]) -> str:
    kind = found.lastgroup or ""
    if kind in ("braced", "code"):
        code = int(found["braced"] or found["code"][1:], 16)
        character = chr(min(code, sys.maxunicode))
    elif kind == "entity":
        character = html.unescape(found[0])
    elif kind in ("quote", "percent"):
        return found[0][0]
    else:
        return _READINGS.get(kind, found[kind])
    if character == _SOFT_HYPHEN:
        return ""
    return character if character.isprintable() else " "


def take_value(prose: ProseBuilder, start: int, end: int, quoting: Quoting = PLAIN) -> None:
    """Take a value that a program reads, if it looks meant for people."""
    if reads_as_prose(prose.source[start:end]):
        take_string(prose, start, end, quoting)
        prose.part()


def reads_as_prose(value: str) -> bool:
    """Tell a text from a name, a constant or a bit of code.

    >>> [reads_as_prose(value) for value in ("Pecs", "jo napot", "eles", "ELES", "a = b(c)")]
    [True, True, False, False, False]
    """
    if not value.strip() or is_constant(value):
        return False
    # A space beside a lone word makes it part of a sentence.
    if " " not in value and len(value.split(maxsplit=1)) == 1 and not _MARKUP.search(value):
        return _is_lone_word_of_prose(value.strip())
    return not is_code(value)


def is_code(value: str) -> bool:
    """Whether a string holds a script, a pattern or statements."""
    if value.lstrip().startswith(("^", "#!")):
        return True
    if _ICU_MESSAGE.search(value):
        return False
    worded = _WORD_PLACEHOLDER.sub("szo", _LAYOUT.sub("", value))
    lines = [line for line in worded.replace("\\n", "\n").splitlines() if line.strip()]
    # A description may quote a line of code; the shared guards keep that one.
    return sum(map(reads_as_code, lines)) * _LINES_PER_QUOTED_CODE >= len(lines)


def is_constant(value: str) -> bool:
    """A word that programs give a meaning, or a date in English: "Mar" is not "Már"."""
    return value.capitalize() in _CONSTANTS or bool(_DATE.fullmatch(value))


def _is_lone_word_of_prose(value: str) -> bool:
    if len(value) > _LONGEST_LONE_WORD or _NOT_IN_A_WORD.search(value):
        return False
    lone = _LONE_WORD.fullmatch(value)
    if lone is None:
        return False
    word, punctuation = lone[1].lstrip("&_~"), lone[2]
    if punctuation.strip(":"):
        return True
    return word[:1].isupper() and not word.isupper() and not is_constant(word)


@cache
def _special(quoting: Quoting) -> re.Pattern[str]:
    kinds = [_ESCAPE] * quoting.backslashes + [_PLACEHOLDER]
    if quoting.quote:
        kinds.append(f"(?P<quote> {quoting.quote * 2} )")
    return re.compile(rf"(?=[\\{{}}%$\#@:&§<\[\n\"']) (?: {'|'.join(kinds)} )", re.VERBOSE)


def _accelerator(source: str, start: int, end: int, marks: Iterable[str]) -> int:
    """Where the one mark before a letter stands, or -1. Several marks are something else."""
    for mark in marks:
        if source.count(mark, start, end) == 1:
            at = source.index(mark, start, end)
            if re.compile(rf"{LETTER}++(?![\w;=])").match(source, at + len(mark), end):
                return at
    return -1


def _take_around(prose: ProseBuilder, start: int, end: int, accelerator: int) -> None:
    if start <= accelerator < end:
        prose.take(start, accelerator)
        start = accelerator + 1
    prose.take(start, end)
