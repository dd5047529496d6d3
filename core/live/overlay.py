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


def show(line: Line, restorer: "Restorer", names: "Names", typing: Typing | None) -> None:
    """Update `line.shown` and its confidence."""
    if typing is None:
        line.shown, line.shown_confidence = _overlaid(line, restorer, names, 0, len(line.typed))
        return
    start = typing.start
    end = typing.caret if typing.in_front else word_end(line.typed, typing.caret)
    if not typing.holding:
        show(line, restorer, names, None)
    word, _ = _overlaid(line, restorer, names, start, end, as_prefix=end == typing.caret)
    line.shown = line.shown[:start] + word + line.shown[end:]
    # An unfinished word is never doubtful: its mark would blink with every letter.
    before, after = line.shown_confidence[:start], line.shown_confidence[end:]
    line.shown_confidence = before + certain(end - start) + after


def _overlaid(
    line: Line, restorer: "Restorer", names: "Names", low: int, high: int, as_prefix: bool = False
) -> tuple[str, "array[float]"]:
    typed, marks, decided = line.typed[low:high], line.marks[low:high], line.decided[low:high]
    confidence = line.confidence[low:high]
    protected = line.protected_within(low, high)
    if as_prefix and not protected and FREE in marks:
        decided = restorer.restore_prefix(typed) or decided
    decided, named = names.apply(typed, decided, protected)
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
