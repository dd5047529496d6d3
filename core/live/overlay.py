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
from core.text.alphabet import WORD
from core.text.spans import Span, merged

if TYPE_CHECKING:
    from core.live.names import Names
    from core.restorer import Restorer

_MARKED_RUN = re.compile(f"{KEPT}+|{LITERAL}+|{CHOSEN}+")
_BLOCK = 256  # Long lines are compared so many characters at a time, and only then word by word.


class Typing(NamedTuple):
    """The word being typed. Once `holding`, the rest of its line stays as it is shown."""

    row: int
    start: int
    caret: int
    holding: bool
    in_front: bool  # begun at the start of another word, and so probably a word of its own
    placed: bool  # The format has told whether it is prose.
    resting: bool = False  # The writer has paused, so it is shown as a whole word for now.

    def span_in(self, line: Line) -> Span:
        return self.start, self.caret if self.in_front else word_end(line.typed, self.caret)

    def prefix_in(self, line: Line, restorer: "Restorer") -> str | None:
        """The word restored as a prefix, if it is one and the engine knows prefixes."""
        start, end = self.span_in(line)
        # After a hyphen it is likelier a suffix, which only its context can spell: 5-től.
        after_hyphen = line.typed[start - 1 : start] == "-"
        if not self.placed:
            return line.shown[start:end]
        if end != self.caret or after_hyphen or line.protected_within(start, end):
            return None
        return restorer.restore_prefix(line.typed[start:end])


def show(line: Line, restorer: "Restorer", names: "Names", typing: Typing | None) -> None:
    """Update `line.shown` and its confidence, and note the words that change by themselves."""
    old, half_typed = line.shown, typing if typing and not typing.resting else None
    if not (half_typed and half_typed.holding):
        line.shown, line.shown_confidence = _overlaid(line, restorer, names, 0, len(line.typed))
        _note_changes(line, old)
        if not half_typed and not (line.stale and FREE in line.marks):
            line.fresh = None
    if half_typed:
        start, end = half_typed.span_in(line)
        prefix = half_typed.prefix_in(line, restorer)
        if prefix and half_typed.placed:
            prefix = _steadied(prefix, line.typed[start:end], old[start:end], restorer)
        word, _ = _overlaid(line, restorer, names, start, end, prefix)
        line.shown = line.shown[:start] + word + line.shown[end:]
        # An unfinished word is never doubtful: its mark would blink with every letter.
        before, after = line.shown_confidence[:start], line.shown_confidence[end:]
        line.shown_confidence = before + certain(end - start) + after


def complete_prefix(line: Line, restorer: "Restorer", typing: Typing) -> None:
    """Show the accents that a finished word was only waiting for: they are no news to point out."""
    start, end = typing.span_in(line)
    plain = typing.holding and not typing.resting and not line.marks[start:end].strip(FREE)
    if plain and line.fresh == (start, end) and (prefix := typing.prefix_in(line, restorer)):
        line.shown, line.fresh = line.shown[:start] + prefix + line.shown[end:], None


def _steadied(guess: str, typed: str, shown: str, restorer: "Restorer") -> str:
    """A letter changes only once two guesses in a row agree, or "haza" would flash up as "ház"."""
    earlier = ((typed[:-1] and restorer.restore_prefix(typed[:-1])) or "") + typed[-1]
    letters = zip(guess, earlier, shown, strict=True)
    return "".join(new if new == previous else old for new, previous, old in letters)


def _note_changes(line: Line, old: str) -> None:
    low, high = line.fresh or (0, 0)
    new, changed = line.shown, []
    for start, end in ((0, low), (high, len(new))):
        for block in range(start, end, _BLOCK):
            stop = min(block + _BLOCK, end)
            if old[block:stop] != new[block:stop]:
                words = WORD.finditer(new, word_start(new, block), word_end(new, stop))
                changed += [
                    word.span() for word in words if not old.startswith(word[0], word.start())
                ]
    if changed := [(start, end) for start, end in changed if end <= low or high <= start]:
        line.changed = merged([*line.changed, *changed])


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

    stretches, done = [], 0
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
        stretches += [decided[done:start], fixed]
        confidence[start:end] = certain(end - start)
        done = end
    return "".join(stretches) + decided[done:], confidence
