"""What a guard is made of. `rules/__init__.py` has the table of them."""

import re
from collections.abc import Callable
from enum import Enum, auto
from string import ascii_letters, digits
from typing import NamedTuple

from core.text.protected.steps import ScanStep

LETTERS, DIGITS = ascii_letters, digits
SMALL, CAPITALS = LETTERS[:26], LETTERS[26:]
WORD_CHARACTERS = LETTERS + DIGITS + "_"
# A token is an unbroken run of these: an address, a path or a name, or several.
TOKEN_CHARACTERS = WORD_CHARACTERS + "./\\:@#~$%+=?-"


class Sign(NamedTuple):
    """A character of `at`, between one of `before` and one of `after`. An empty set is any.

    Prose is made of letters, spaces and commas, so those are no signs, apart from a capital after a
    small letter.
    """

    before: str
    at: str
    after: str
    only_indented: bool = False


class Letters(NamedTuple):
    """These letters, anywhere and in any case."""

    letters: bytes


class FirstWord(NamedTuple):
    """One of these words, in any case, at the start of a line or after a colon."""

    words: str


Trigger = Sign | Letters | FirstWord


class Scope(Enum):
    """What a rule's pattern is matched against."""

    MARK = auto()  # The text from its trigger on, or from the `lead` before that.
    TOKEN = auto()  # The token around its trigger.
    BEGINNING = auto()  # The start of the whole text.
    LINE = auto()  # A line that holds a trigger.
    STATEMENT = auto()  # Such a line without its strings and comments, unless it is a sentence.
    COMMENT = auto()  # The same, but only where a format expects code, so a slighter sign will do.


def _what_matched(found: re.Match[bytes]) -> ScanStep:
    kept = [found.span(name) for name in found.re.groupindex if name.startswith("kept")]
    return ScanStep(kept or [found.span()], found.end())


class Rule(NamedTuple):
    """One kind of thing that is no prose.

    The triggers only save time: the pattern is tried nowhere else. What stays is the match, or its
    groups whose names begin with "kept", unless a `judge` says otherwise. The examples run as
    tests; in those that stay, ⟦ and ⟧ mark what the rule protects, if that is not all.
    """

    name: str  # Plain words, as `explain` shows them.
    scope: Scope
    triggers: list[Trigger]
    pattern: str  # A verbose regular expression over the skeleton.
    stays: list[str]
    prose: list[str]
    judge: Callable[[re.Match[bytes]], ScanStep | None] = _what_matched
    lead: str = ""  # The characters that a match may have before its trigger.
