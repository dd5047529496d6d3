"""The kinds of name, and the labels that place an atom of text inside one."""

from typing import NamedTuple

KINDS = ("O", "PER", "LOC", "ORG", "MISC")
OUTSIDE = 0

# A label is OUTSIDE, or a kind and a place in the name: 1 + (kind - 1) * PLACES + place.
ALONE, FIRST, INSIDE, LAST = range(4)
PLACES = 4
LABEL_KINDS = (OUTSIDE, *(kind for kind in range(1, len(KINDS)) for _ in range(PLACES)))


class Entity(NamedTuple):
    """A name in a text: `text` is what stands from `start` up to `end`."""

    start: int
    end: int
    text: str
    kind: str


class Phrase(NamedTuple):
    """A name as a range of tokens or atoms, from `start` up to `end`."""

    start: int
    end: int
    kind: str


def label_of(kind: int, place: int) -> int:
    return 1 + (kind - 1) * PLACES + place
