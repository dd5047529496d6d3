"""What the scanner's rules share: its state, their result and the limit on what they read."""

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from core.text.spans import Span

# A rule reads this far from its position at most. Anything longer is carried by the state.
SIGHT = 1000


class Doubt(IntEnum):
    """Whether the open block may have been opened by a stray mark."""

    NONE = 0
    DOUBTFUL = 1
    AFTER_BLANK_LINE = 2


class CodeLine(IntEnum):
    NONE = 0
    INSIDE = 1
    AFTER = 2  # The last line with anything on it was code.


class LastForeign(NamedTuple):
    """A sentence in another language that has only just ended."""

    distance: int
    language: int


class State(NamedTuple):
    """What is open at some point of a text."""

    closer: str = ""  # The pattern that ends the open block, comment or quoted value.
    in_tag: bool = False
    code_element: str = ""  # The open tag's name, if what follows the tag is code.
    unclosed: str = ""  # What to tell the user if the text ends in this state.
    doubt: Doubt = Doubt.NONE
    after_lapse: bool = False  # A doubtful block has lapsed, and its end may still come.
    at_beginning: bool = False
    after_rule: bool = False  # The first line was ---, so front matter may follow.
    rule: str = ""  # The name of the one that opened it.
    code_line: CodeLine = CodeLine.NONE
    last_foreign: LastForeign | None = None


START = State(at_beginning=True)
PLAIN = State()
UNTIL_SPACE = State(r"""(?=[\s<>"`])""")  # Inside an address that is longer than a rule's sight.


class ScanStep(NamedTuple):
    """What a rule found, and where and how the scan goes on."""

    spans: list[Span]
    end: int
    state: State = PLAIN


def protect(start: int, end: int, state: State = PLAIN) -> ScanStep:
    return ScanStep([(start, end)], end, state)


@cache
def compiled(pattern: str) -> re.Pattern[bytes]:
    """Compile on first use: most texts need few of the patterns, and start-up time counts."""
    return re.compile(pattern.encode(), re.MULTILINE | re.VERBOSE)


def match_at(pattern: str, skeleton: bytes, at: int) -> re.Match[bytes] | None:
    return compiled(pattern).match(skeleton, at, at + SIGHT)


def line_before(skeleton: bytes, at: int) -> bytes:
    """The last few characters before `at` on its line."""
    return skeleton[max(at - 40, 0) : at].rpartition(b"\n")[2]
