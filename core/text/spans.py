"""Spans of a text. A list of them is sorted and disjoint."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Self

Span = tuple[int, int]  # As in a slice: the start, and the offset after the last character.


class NamedSpan(tuple[int, int]):
    """A span that also says which guard protects it. It equals the plain span.

    >>> span = NamedSpan(7, 19, "mail address")
    >>> span, span.rule
    ((7, 19), 'mail address')
    """

    rule: str

    def __new__(cls, start: int, end: int, rule: str) -> Self:
        span = super().__new__(cls, (start, end))
        span.rule = rule
        return span

    def __getnewargs__(self) -> tuple[int, int, str]:
        return self[0], self[1], self.rule


def rule_of(span: Span) -> str:
    """The name of the guard that protects a span; none if a format or a caller made it."""
    return span.rule if isinstance(span, NamedSpan) else ""


def moved(span: Span, start: int, end: int) -> Span:
    """Another span with this one's name, if it has one."""
    return NamedSpan(start, end, span.rule) if isinstance(span, NamedSpan) else (start, end)


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sort spans, join those that touch, and drop empty ones. The longer one gives the name.

    >>> merged([(5, 8), (0, 2), (2, 3), (4, 4)])
    [(0, 3), (5, 8)]
    """
    result: list[Span] = []
    for span in sorted(spans):
        start, end = span
        if result and start <= result[-1][1]:
            low, high = result[-1]
            longer = span if end - start > high - low else result[-1]
            result[-1] = moved(longer, low, max(end, high))
        elif start < end:
            result.append(span)
    return result


def clipped(spans: Sequence[Span], low: int, high: int) -> list[Span]:
    """The spans that overlap a stretch, as spans of that stretch.

    >>> clipped([(0, 3), (5, 8)], 2, 6)
    [(0, 1), (3, 4)]
    """
    first = bisect_right(spans, low, key=itemgetter(1))
    last = bisect_left(spans, high, key=itemgetter(0))
    return [
        moved(span, max(span[0], low) - low, min(span[1], high) - low) for span in spans[first:last]
    ]


def overwritten(text: str, changes: Iterable[tuple[int, str]]) -> str:
    """The text with other letters from some offsets on. The changes ascend.

    >>> overwritten("meg egy sor", [(0, "még"), (8, "sör")])
    'még egy sör'
    """
    parts, copied = [], 0
    for start, letters in changes:
        parts += [text[copied:start], letters]
        copied = start + len(letters)
    return "".join([*parts, text[copied:]])


def check_spans(spans: Iterable[Span], length: int, what: str, may_be_empty: bool = False) -> None:
    """Refuse a caller's spans unless they ascend, without overlaps, in a text of this length."""
    last_end = 0
    for start, end in spans:
        if not last_end <= start <= end <= length or (start == end and not may_be_empty):
            raise ValueError(
                f"{what}: the span {(start, end)} is empty, out of order, "
                f"or outside the text's {length} characters"
            )
        last_end = end
