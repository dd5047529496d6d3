"""The spellings that the page offers for a word."""

from collections.abc import Iterable

from core.toolkit import Spelling

_MOST = 6
_FEWEST = 2  # Made-up forms fill the row up to this many, as a rare word may be among them.


def offered(spellings: Iterable[Spelling], *always: str) -> list[str]:
    """The real words, and those that must `always` be within reach."""
    likely = [it.text for rank, it in enumerate(spellings) if it.real or rank < _FEWEST]
    return list(dict.fromkeys([*likely[:_MOST], *always]))
