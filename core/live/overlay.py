"""What a line shows: the restorer's answer, with everything that the user fixed laid over it."""

import re
from array import array
from typing import TYPE_CHECKING, NamedTuple

from core.live.line import (
    CHOSEN,
    FREE,
    KEPT,
    LITERAL,
    Line,
    Span,
    certain,
    is_letter,
    word_end,
    word_start,
)

if TYPE_CHECKING:
    from core.live.names import Names
    from core.restorer import Restorer

_MARKED_RUN = re.compile(f"{KEPT}+|{LITERAL}+|{CHOSEN}+")


class Typing(NamedTuple):
    """The word being typed. Once `holding`, the rest of its line stays as it is shown."""

    row: int
    start: int
    caret: int
    holding: bool
    in_front: bool  # begun at the start of another word, and so probably a word of its own

    def span_in(self, line: Line) -> Span:
        return self.start, self.caret if self.in_front else word_end(line.typed, self.caret)

    def prefix_in(self, line: Line, restorer: "Restorer") -> str | None:
        """The word restored as a prefix, if it is one and the engine knows prefixes."""
        start, end = self.span_in(line)
        # After a hyphen it is likelier a suffix, which only its context can spell: 5-től.
        after_hyphen = line.typed[start - 1 : start] == "-"
        if end != self.caret or after_hyphen or line.protected_within(start, end):
            return None
        return restorer.restore_prefix(line.typed[start:end])


def show(line: Line, restorer: "Restorer", names: "Names", typing: Typing | None) -> None:
    """Update `line.shown` and its confidence."""
    if typing is None:
        line.shown, line.shown_confidence = _overlaid(line, restorer, names, 0, len(line.typed))
        return
    start, end = typing.span_in(line)
    if not typing.holding:
        show(line, restorer, names, None)
    word, _ = _overlaid(line, restorer, names, start, end, typing.prefix_in(line, restorer))
    line.shown = line.shown[:start] + word + line.shown[end:]
    # An unfinished word is never doubtful: its mark would blink with every letter.
    before, after = line.shown_confidence[:start], line.shown_confidence[end:]
    line.shown_confidence = before + certain(end - start) + after


def _overlaid(
    line: Line, restorer: "Restorer", names: "Names", low: int, high: int, prefix: str | None = None
) -> tuple[str, "array[float]"]:
    typed, marks = line.typed[low:high], line.marks[low:high]
    confidence = line.confidence[low:high]
    decided = prefix or line.decided[low:high]
    decided, named = names.apply(typed, decided, line.protected_within(low, high))
    for start, end in named:
        confidence[start:end] = certain(end - start)

    def free_letter(position: int) -> bool:
        return marks[position : position + 1] == FREE and is_letter(typed[position])

    pieces, done = [], 0
    for run in _MARKED_RUN.finditer(marks) if marks != FREE * len(marks) else ():
        (start, end), fixed = run.span(), run[0]
        if fixed[0] == KEPT:
            # A kept word counts as edited for as long as new letters touch it.
            if start and free_letter(start - 1):
                start = min(end, word_end(typed, start))
            if free_letter(end):
                end = max(start, word_start(typed, end))
        if fixed[0] in (KEPT, LITERAL):
            fixed = typed[start:end]
        elif free_letter(end) and decided[start:end] != fixed:
            # A suffix on a chosen word has to suit that word, not the restorer's own choice.
            stop = word_end(typed, end)
            suffix = restorer.restore(fixed + typed[end:stop])[end - start :]
            decided = decided[:end] + suffix + decided[stop:]
        pieces += [decided[done:start], fixed]
        confidence[start:end] = certain(end - start)
        done = end
    return "".join(pieces) + decided[done:], confidence
