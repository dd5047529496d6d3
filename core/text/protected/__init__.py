"""The spans of a text that are not prose and must be left as they are.

The scanner goes left to right over the text's skeleton and stops only where a rule of the table
in `rules` has a trigger. The rule reads at most SIGHT characters each way, never past a line end.
Whatever is longer (a code block, a comment, a huge address) is carried by a small state, so a scan
can pause anywhere.
"""

from collections.abc import Sequence
from typing import NamedTuple

from core.text.protected.code_lines import find_code_lines, reads_as_code
from core.text.protected.rules.secrets import passwords_below_labels
from core.text.protected.scanner import PartialScan, follow_rules
from core.text.protected.skeleton import skeleton_of
from core.text.protected.steps import PLAIN, SIGHT, START, CodeLine, State
from core.text.protected.triggers import LINE_SIGHT
from core.text.spans import Span, merged

__all__ = [
    "MARGIN",
    "START",
    "PartialScan",
    "Scan",
    "Span",
    "State",
    "find_in_prose",
    "find_protected",
    "merged",
    "reads_as_code",
    "scan_part",
]

# How much of its line a paused scan needs on each side: the rules' sight, and a little to peek at.
MARGIN = SIGHT + LINE_SIGHT + 100


class Scan(NamedTuple):
    """Sorted, disjoint spans, none holding a line feed, and what is open after them."""

    spans: list[Span]
    state: State


def find_protected(text: str, state: State = START) -> Scan:
    """Scan whole lines. Going line by line and passing the state on gives the same result."""
    return Scan(*scan_part(skeleton_of(text), 0, len(text), state)[:2])


def scan_part(skeleton: bytes, start: int, stop: int, state: State) -> PartialScan:
    """Scan from `start` to `stop` or a little further.

    An end that is not a line's needs MARGIN characters of the skeleton beyond it. Spans may reach
    that far back from `start`.
    """
    found, after, resume, opened = follow_rules(skeleton, start, stop, state)
    code, code_line = find_code_lines(skeleton, start, resume, state.code_line)
    return PartialScan(merged(found + code), after._replace(code_line=code_line), resume, opened)


def find_in_prose(skeleton: bytes, kept: Sequence[Span], wraps: Sequence[int]) -> list[Span]:
    """The spans in prose that a format has found, with those that it has `kept` itself.

    No block carries over a line end here. `wraps` are the spaces that stand for line ends.
    """
    found = follow_rules(skeleton, 0, len(skeleton), PLAIN, blocks=False).spans
    # Lines are judged as they were typed, and a formula in one does not make it code.
    typed_lines = bytearray(skeleton)
    for start, end in kept:
        typed_lines[start:end] = b"x" * (end - start)
    for wrap in wraps:
        typed_lines[wrap] = ord("\n")
    found += find_code_lines(bytes(typed_lines), 0, len(skeleton), CodeLine.NONE)[0]
    return merged([*kept, *found, *passwords_below_labels(skeleton)])
