"""Undo and redo. Only typed text and marks are recorded, so automatic accents are never a step."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from core.live.line import Fragment, Location

MOST_STEPS = 10_000


class Change(NamedTuple):
    start: Location
    old: Fragment
    new: Fragment


@dataclass(eq=False)
class Step:
    changes: list[Change]
    # Each pair is before and after. No cursor: the step does not move it.
    cursors: tuple[Location, Location] | None
    names: tuple[tuple[str, ...], tuple[str, ...]]

    def inverted(self) -> "Step":
        changes = [Change(start, new, old) for start, old, new in reversed(self.changes)]
        return Step(changes, self.cursors and self.cursors[::-1], self.names[::-1])


class History:
    def __init__(self) -> None:
        self._done: deque[Step] = deque(maxlen=MOST_STEPS)
        self._undone: list[Step] = []
        self._open_run = ""

    @property
    def latest(self) -> Step | None:
        """Stands for the document's state, once `end_run` has stopped it from growing."""
        return self._done[-1] if self._done else None

    def record(self, step: Step, run: str = "") -> None:
        """Add a step. Adjacent steps of one kind of run, such as typing, are undone together."""
        latest = self.latest
        before, after = latest and latest.cursors, step.cursors
        if latest and before and after and run and run == self._open_run and before[1] in after:
            latest.changes += step.changes
            latest.cursors = (before[0], after[1])
        else:
            self._done.append(step)
        self._open_run = run
        self._undone.clear()

    def end_run(self) -> None:
        self._open_run = ""

    def undo(self) -> Step | None:
        """The step to apply in order to go back."""
        self.end_run()
        if not self._done:
            return None
        self._undone.append(self._done.pop())
        return self._undone[-1].inverted()

    def redo(self) -> Step | None:
        self.end_run()
        if not self._undone:
            return None
        self._done.append(self._undone.pop())
        return self._done[-1]
