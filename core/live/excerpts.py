"""What the restorer reads in order to decide some stretches of a document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core.answers.results import Decisions, Notice
from core.formats import Prose
from core.live.line import Line, LinePart, certain
from core.text.protected import START
from core.text.spans import Span, moved

if TYPE_CHECKING:
    from array import array

    from core.restorer import Restorer


class Answer(NamedTuple):
    """A part as it is restored, with a probability for every character."""

    text: str
    confidence: "array[float]"


@dataclass(frozen=True)
class Excerpt:
    """Parts with their context. It shares nothing with the document, so any thread may use it."""

    prose: Prose
    within: Span  # the stretch of `prose.text` to decide
    places: Sequence[Span]  # of each part in `prose.source`

    @property
    def key(self) -> tuple[object, ...]:
        """Excerpts with the same key get the same answers."""
        prose = self.prose
        return prose.source, prose.text, tuple(prose.protected), self.within, tuple(self.places)

    def answers(self, restorer: "Restorer") -> list[Answer]:
        decisions = restorer.decider.decide(self.prose.text, self.prose.protected, self.within)
        decisions = self.prose.decisions_in_source(decisions)
        confidence = character_confidence(decisions)
        return [Answer(decisions.text[s:e], confidence[s:e]) for s, e in self.places]

    def with_text(self, text: str) -> "Excerpt":
        """With other accents in its prose."""
        return replace(
            self, prose=replace(self.prose, text=text, source=self.prose.to_source(text))
        )


class LineReader:
    """Finds the prose of unnamed text, line by line."""

    outdated = False  # Only a format that reads the whole text at once can fall behind.

    def __init__(self, restorer: "Restorer", lines: list[Line], fix_legacy: bool) -> None:
        self._restorer, self._lines, self.fix_legacy = restorer, lines, fix_legacy

    @property
    def notices(self) -> Sequence[Notice]:
        """Where prose may have been skipped, and why."""
        row = len(self._lines) - 1
        message = getattr(self._lines[row].state_after, "unclosed", "")
        while message and getattr(self._lines[row].state_before, "unclosed", "") == message:
            row -= 1
        return [Notice(row + 1, message)] if message else []

    def invalidate(self, line: Line, start: int, end: int) -> None:
        """Mark the decisions that read this stretch, as the line stands now."""
        line.mark_stale(*self._restorer.reach(line.typed, start, end))

    def scan(self, row: int) -> bool:
        """Bring a line's protected spans up to date. False if they were."""
        line = self._lines[row]
        state = self._lines[row - 1].state_after if row else START
        if line.state_before == state:
            return False
        scan = self._restorer.scan(line.typed + line.end, state)
        if changed := line.protect(scan.spans):
            self.invalidate(line, *changed)
        line.state_before, line.state_after = state, scan.state
        return True

    def excerpt(self, parts: Sequence[LinePart]) -> Excerpt:
        """A call costs far more than a short line does, so many parts may share one."""
        excerpt = self._gather(parts)
        if not self.fix_legacy:
            return excerpt
        prose = excerpt.prose
        return excerpt.with_text(self._restorer.decider.fix_legacy(prose.text, prose.protected))

    def _gather(self, parts: Sequence[LinePart]) -> Excerpt:
        texts, protected, places, at = [], [], [], 0
        for row, start, end in parts:
            line = self._lines[row]
            whole = end - start == len(line.typed)
            low, high = (start, end) if whole else self._restorer.reach(line.typed, start, end)
            texts.append(line.typed[low:high])
            protected += [
                moved(span, at + span[0], at + span[1]) for span in line.protected_within(low, high)
            ]
            places.append((at + start - low, at + end - low))
            at += high - low + 1
        text = "\n".join(texts)
        return Excerpt(Prose(text, text, protected), (places[0][0], places[-1][1]), places)


def character_confidence(decisions: Decisions) -> "array[float]":
    confidence = certain(len(decisions.text))
    np.multiply.at(
        np.frombuffer(confidence, np.float32),
        decisions.positions,
        decisions.probabilities.astype(np.float32),
    )
    return confidence
