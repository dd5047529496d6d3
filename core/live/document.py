"""The live document: edits, the user's choices, undo, and the word being typed."""

import math
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from core.errors import HunaccentError
from core.live.history import Change, History, Step
from core.live.line import (
    FREE,
    KEPT,
    LITERAL,
    UNSCANNED,
    Fragment,
    Line,
    Location,
    Span,
    end_marks,
    is_letter,
    splice_lines,
    word_end,
    word_start,
)
from core.live.names import FindEntities, Names, find_entities
from core.live.overlay import Typing, show
from core.text.alphabet import LONGEST_WORD, WORD

if TYPE_CHECKING:
    from core.live.decider import Decider
    from core.restorer import Restorer


class LiveDocument:
    """Typed text that shows its accents as it is edited.

    `text` is what was there before, and stays as it is until it is edited or `release`d. An edit
    only notes what it has made stale; `catch_up` asks the restorer, so a burst of keys costs one
    query and a large paste can be worked off in slices. A restorer may be attached later.
    """

    def __init__(self, restorer: "Restorer | None" = None, text: str = "") -> None:
        self.lines = [Line(*piece) for piece in Fragment.of(text, KEPT).lines()]
        self.history = History()
        self.names = Names()
        self.find_entities: FindEntities = find_entities
        self.restoring = True  # for what is typed next
        self.length = len(text)
        self.revision = 0  # grows with every edit, choice, undo and redo
        # Told of every edit: its first row, its last row before, and its last row after.
        self.on_edit: Callable[[int, int, int], None] = lambda *rows: None
        self.typing: Typing | None = None
        self._restorer: Restorer | None = None
        self._decider: Decider | None = None
        if restorer:
            self.attach(restorer)

    def attach(self, restorer: "Restorer") -> None:
        """Start to use a restorer; call it again when its personal words have changed."""
        from core.live.decider import Decider

        for line in self.lines:
            line.mark_stale(0, len(line.typed))
        self._restorer, self._decider = restorer, Decider(restorer, self.lines)
        self.typing = self.typing and self.typing._replace(holding=False)

    @property
    def attached(self) -> bool:
        return self._restorer is not None

    @property
    def behind(self) -> bool:
        """Whether the restorer has edits to catch up with."""
        return self._decider is not None and self._decider.busy

    @property
    def restorer(self) -> "Restorer":
        if self._restorer is None:
            raise HunaccentError("the document has no restorer yet")
        return self._restorer

    @property
    def end(self) -> Location:
        return len(self.lines) - 1, len(self.lines[-1].typed)

    @property
    def typing_at(self) -> Location | None:
        """The caret, while a word is half typed."""
        return self.typing and (self.typing.row, self.typing.caret)

    @property
    def text(self) -> str:
        """What is shown, once the restorer has caught up."""
        self.catch_up()
        return self.shown((0, 0), self.end)

    def shown(self, start: Location, end: Location) -> str:
        return "".join(line.shown[part] + tail for line, part, tail in self._parts(start, end))

    def typed(self, start: Location, end: Location) -> Fragment:
        parts = list(self._parts(start, end))
        return Fragment(
            "".join(line.typed[part] + tail for line, part, tail in parts),
            "".join(line.marks[part] + end_marks(tail) for line, part, tail in parts),
        )

    def catch_up(self, budget: int = sys.maxsize) -> bool:
        """Restore what was edited, or about `budget` characters of it. True if more is left."""
        if self._decider is None:
            return False
        for row in self._decider.work(budget, self._can_wait):
            self._show(row)
        return self._decider.busy

    def finish_word(self) -> None:
        """Take the half-typed word as complete, and let the words around it follow."""
        if self.typing:
            row, self.typing = self.typing.row, None
            self.lines[row].state_before = UNSCANNED
            if self._decider:
                self._decider.note_edit(row, row, row)

    def settle(self) -> str:
        """The finished text: without choices, what restoring the whole typed text gives."""
        self.finish_word()
        return self.text

    def replace(self, start: Location, end: Location, text: str) -> Location:
        """Type, paste or delete. Returns where the new text ends."""
        old = self.typed(start, end)
        if not old.text and not text:
            return start
        change = Change(start, old, Fragment.of(text, FREE if self.restoring else LITERAL))
        caret = change.new.end_from(start)
        # Deleting only the space after a word leaves that word whole.
        by_letter = start[0] == end[0] and len(text) <= 1 and is_letter(text or old.text[0])
        typing = self._typing_after(start, caret) if by_letter else None
        if typing is None:
            self.finish_word()
        changes = [*self._releases(start, end, change), change]
        for each in changes:
            self._apply(each)
        self.typing = typing

        run = "typing" if len(text) == 1 else "deleting" if not text and len(old.text) == 1 else ""
        if text and (old.text or (typing and typing.start == start[1])):
            self.history.end_run()
        names = self.names.spellings
        self.history.record(Step(changes, (end, caret), (names, names)), run)
        return caret

    def choose(self, start: Location, spelling: str, names: tuple[str, ...] | None = None) -> None:
        """Fix the spelling of the letters from `start` on, and with it the document's names."""
        end = (start[0], start[1] + len(spelling))
        old = self.typed(start, end)
        self._commit(Change(start, old, Fragment(old.text, spelling)), None, names)

    def release(self, start: Location, end: Location) -> None:
        """Let the restorer at the words that were in the file or typed with restoring off."""
        first, last = self.lines[start[0]].typed, self.lines[end[0]].typed
        if is_letter(first[start[1] : start[1] + 1]):
            start = (start[0], word_start(first, start[1]))
        if is_letter(last[end[1] - 1 : end[1]]):
            end = (end[0], word_end(last, end[1]))
        old = self.typed(start, end)
        marks = old.marks.replace(KEPT, FREE).replace(LITERAL, FREE)
        self._commit(Change(start, old, Fragment(old.text, marks)))

    def load(self, content: Fragment, names: tuple[str, ...], cursor: Location) -> None:
        """Replace everything with a stored document, as one step that can be undone."""
        self._commit(Change((0, 0), self.typed((0, 0), self.end), content), ((0, 0), cursor), names)

    def undo(self) -> Location | None:
        """Take back the latest step. Returns where the cursor belongs, if it should move."""
        return self._replay(self.history.undo())

    def redo(self) -> Location | None:
        return self._replay(self.history.redo())

    def doubtful(self, row: int, start: int = 0, end: int | None = None) -> Iterator[Span]:
        """The doubtful words that overlap a stretch of a row."""
        line = self.lines[row]
        if self._decider is None or FREE not in line.marks:
            return
        confidence, threshold = line.shown_confidence, self._decider.doubtful_below
        end = len(line.typed) if end is None else end
        margin = 2 * LONGEST_WORD  # every letter may be decomposed
        for word in WORD.finditer(line.typed, max(0, start - margin), end + margin):
            low, high = word.span()
            if start < high and low < end and math.prod(confidence[low:high]) < threshold:
                yield low, high

    def next_doubtful(self, cursor: Location, backwards: bool = False) -> Location | None:
        """The end of the next doubtful word; the search wraps around."""
        self.finish_word()
        self.catch_up()
        row, column = cursor
        count = len(self.lines)
        for distance in range(count + 1):
            at = (row - distance if backwards else row + distance) % count
            ends = [
                end
                for start, end in self.doubtful(at)
                if distance or (end < column if backwards else start > column)
            ]
            if ends:
                return at, ends[-1 if backwards else 0]
        return None

    def _parts(self, start: Location, end: Location) -> Iterator[tuple[Line, slice, str]]:
        """Each line of a stretch, with the columns and the line end that it covers."""
        for row in range(start[0], end[0] + 1):
            line, low = self.lines[row], start[1] if row == start[0] else 0
            if row == end[0]:
                yield line, slice(low, end[1]), ""
            else:
                yield line, slice(low, None), line.end

    def _typing_after(self, start: Location, caret: Location) -> Typing | None:
        """The word that an edit of letters leaves unfinished."""
        line = self.lines[start[0]]
        begin = word_start(line.typed, start[1])
        if begin == caret[1]:
            return None
        if self.typing and self.typing[:2] == (start[0], begin):
            return self.typing._replace(caret=caret[1])
        self.finish_word()
        # The line can only hold still once it shows what was typed before this word.
        waiting = line.state_before is UNSCANNED or (line.stale and FREE in line.marks)
        return Typing(start[0], begin, caret[1], holding=not waiting, in_front=begin == start[1])

    def _can_wait(self, row: int) -> bool:
        """A line that holds still around a prefix shows nothing of what is decided for it."""
        typing = self.typing
        if typing is None or typing.row != row or not typing.holding:
            return False
        return typing.prefix_in(self.lines[row], self.restorer) is not None

    def _releases(self, start: Location, end: Location, change: Change) -> Iterator[Change]:
        """Free the rest of a chosen or kept word whose own letters an edit changes."""
        if not self.restoring:
            return
        first, last = self.lines[start[0]], self.lines[end[0]]
        # A letter put inside a word changes the word as deleting its neighbour would.
        if start == end and not is_letter(change.new.text[:1]):
            return
        for line, touched, rest in (
            (first, start[1], (start[0], word_start(first.typed, start[1]), start[1])),
            (last, end[1] - 1, (end[0], end[1], word_end(last.typed, end[1]))),
        ):
            here = slice(touched, touched + 1)
            if is_letter(line.typed[here]) and line.marks[here] not in (FREE, LITERAL):
                row, low, high = rest
                old = self.typed((row, low), (row, high))
                marks = "".join(mark if mark == LITERAL else FREE for mark in old.marks)
                if marks != old.marks:
                    yield Change((row, low), old, Fragment(old.text, marks))

    def _commit(
        self,
        change: Change,
        cursors: tuple[Location, Location] | None = None,
        names: tuple[str, ...] | None = None,
    ) -> None:
        before = self.names.spellings
        after = before if names is None else names
        if change.old != change.new or before != after:
            step = Step([change], cursors, (before, after))
            self.history.record(step)
            self._replay(step)

    def _replay(self, step: Step | None) -> Location | None:
        self.finish_word()
        if step is None:
            return None
        for change in step.changes:
            self._apply(change)
        if step.names[1] != self.names.spellings:
            before, self.names = self.names, Names(step.names[1])
            for row, line in enumerate(self.lines):
                if before.may_cover(line.typed) or self.names.may_cover(line.typed):
                    self._show(row)
        return step.cursors and step.cursors[1]

    def _apply(self, change: Change) -> None:
        start, old, new = change
        self.revision += 1
        old_end, new_end = old.end_from(start), new.end_from(start)
        if old.text == new.text:
            self._set_marks(start, new)
        else:
            self._invalidate(start, old_end)
            splice_lines(self.lines, start, old_end, new)
            self._invalidate(start, new_end)
            self.length += len(new.text) - len(old.text)
        if self._decider:
            self._decider.note_edit(start[0], old_end[0], new_end[0])
        self.on_edit(start[0], old_end[0], new_end[0])

    def _set_marks(self, start: Location, new: Fragment) -> None:
        column = start[1]
        for row, (_, marks, _) in enumerate(new.lines(), start[0]):
            line = self.lines[row]
            line.marks = line.marks[:column] + marks + line.marks[column + len(marks) :]
            line.state_before = UNSCANNED
            column = 0

    def _invalidate(self, start: Location, end: Location) -> None:
        if self._decider is None:
            return
        first, last = self.lines[start[0]], self.lines[end[0]]
        if first is last:
            self._decider.invalidate(first, start[1], end[1])
        else:
            self._decider.invalidate(first, start[1], len(first.typed))
            self._decider.invalidate(last, 0, end[1])

    def _show(self, row: int) -> None:
        if self._restorer is None:
            return
        typing = self.typing if self.typing and self.typing.row == row else None
        show(self.lines[row], self._restorer, self.names, typing)
        if typing and not self.lines[row].stale:
            self.typing = typing._replace(holding=True)
