"""The live document: edits, the user's choices and undo."""

import unicodedata
from collections.abc import Callable, Iterator
from os import PathLike
from typing import TYPE_CHECKING

from core.live.accents_only import AccentsOnly, as_long_as
from core.live.history import Change, History, Step
from core.live.line import (
    FREE,
    KEPT,
    LITERAL,
    UNSCANNED,
    Fragment,
    Line,
    Location,
    is_letter,
    splice_lines,
    word_end,
    word_start,
)
from core.live.names import FindEntities, Names, find_entities
from core.live.overlay import Typing
from core.live.shown_text import ShownText

if TYPE_CHECKING:
    from core.restorer import Restorer


class LiveDocument(ShownText):
    """Typed text that shows its accents as it is edited.

    `text` is what was there before, and stays as it is until it is edited or `release`d. `format`
    and `name` say how to read the text, as for the restorer.
    """

    def __init__(
        self,
        restorer: "Restorer | None" = None,
        text: str = "",
        format: str | None = None,
        name: str | PathLike[str] | None = None,
        fix_legacy: bool = False,
    ) -> None:
        super().__init__(restorer, text, format, name, fix_legacy)
        self.history = History()
        self.find_entities: FindEntities = find_entities
        self.restoring = True  # for what is typed next
        self.revision = 0  # grows with every edit, choice, undo and redo
        # Told of every edit: its first row, its last row before, and its last row after.
        self.on_edit: Callable[[int, int, int], None] = lambda *rows: None

    def start_over(self, text: str, accents_only: AccentsOnly | None = None) -> None:
        """Hold another text, with no history. Set `format` and `name` first."""
        self.accents_only = accents_only
        last = len(self.lines) - 1
        self.lines[:] = [Line(*line) for line in Fragment.of(text, KEPT).lines()]
        self.history, self.names, self.typing, self.length = History(), Names(), None, len(text)
        self.revision += 1
        if self._restorer:
            self.attach(self._restorer)
        self.on_edit(0, last, len(self.lines) - 1)

    def replace(self, start: Location, end: Location, text: str) -> Location:
        """Type, paste or delete. Returns where the new text ends."""
        old = self.typed(start, end)
        if not old.text and not text:
            return start
        change = Change(start, old, Fragment.of(text, FREE if self.restoring else LITERAL))
        self._check([change])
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

    def choose(
        self,
        start: Location,
        spelling: str,
        names: tuple[str, ...] | None = None,
        end: Location | None = None,
    ) -> None:
        """Fix the spelling of the letters from `start` on, and with it the document's names.

        `end` is needed where decomposed accents make the word longer than its new spelling.
        """
        new_end = (start[0], start[1] + len(spelling))
        old = self.typed(start, end or new_end)
        if self.accents_only and len(old.text) != len(spelling):
            spelling = as_long_as(old.text, spelling)
        if len(old.text) == len(spelling):
            self.apply([Change(start, old, Fragment(old.text, spelling))], None, names)
        else:
            typed = unicodedata.normalize("NFC", old.text)
            new = Fragment(typed if len(typed) == len(spelling) else spelling, spelling)
            self.apply([Change(start, old, new)], (end or new_end, new_end), names)

    def release(self, start: Location, end: Location) -> None:
        """Let the restorer at the words that were in the file or typed with restoring off."""
        first, last = self.lines[start[0]].typed, self.lines[end[0]].typed
        if is_letter(first[start[1] : start[1] + 1]):
            start = (start[0], word_start(first, start[1]))
        if is_letter(last[end[1] - 1 : end[1]]):
            end = (end[0], word_end(last, end[1]))
        old = self.typed(start, end)
        marks = old.marks.replace(KEPT, FREE).replace(LITERAL, FREE)
        self.apply([Change(start, old, Fragment(old.text, marks))])

    def load(self, content: Fragment, names: tuple[str, ...], cursor: Location) -> None:
        """Replace everything with a stored document, as one step that can be undone."""
        self.apply([Change((0, 0), self.typed((0, 0), self.end), content)], ((0, 0), cursor), names)

    def apply(
        self,
        changes: list[Change],
        cursors: tuple[Location, Location] | None = None,
        names: tuple[str, ...] | None = None,
    ) -> None:
        """Make some changes, and perhaps set the names' spellings, as one step."""
        self._check(changes)
        before = self.names.spellings
        after = before if names is None else names
        if before != after or any(change.old != change.new for change in changes):
            step = Step(changes, cursors, (before, after))
            self.history.record(step)
            self._replay(step)

    def undo(self) -> Location | None:
        """Take back the latest step. Returns where the cursor belongs, if it should move."""
        return self._replay(self.history.undo())

    def redo(self) -> Location | None:
        return self._replay(self.history.redo())

    def _check(self, changes: list[Change]) -> None:
        if self.accents_only:
            for change in changes:
                self.accents_only.check(change)

    def _typing_after(self, start: Location, caret: Location) -> Typing | None:
        """The word that an edit of letters leaves unfinished."""
        line = self.lines[start[0]]
        begin = word_start(line.typed, start[1])
        if begin == caret[1]:
            return None
        if self.typing and self.typing[:2] == (start[0], begin):
            if not self.typing.resting:
                return self.typing._replace(caret=caret[1])
            in_front = self.typing.in_front
        else:
            self.finish_word()
            in_front = begin == start[1]
        # The line can only hold still once it shows what was typed before this word.
        waiting = line.state_before is UNSCANNED or (line.stale and FREE in line.marks)
        return Typing(start[0], begin, caret[1], not waiting, in_front, not self._format_reader)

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
        if self._quick_pass:
            self._quick_pass.note_edit(start[0], old_end[0], new_end[0])
        self.on_edit(start[0], old_end[0], new_end[0])

    def _set_marks(self, start: Location, new: Fragment) -> None:
        column = start[1]
        for row, (_, marks, _) in enumerate(new.lines(), start[0]):
            self.lines[row].set_marks(column, marks)
            column = 0

    def _invalidate(self, start: Location, end: Location) -> None:
        if self._quick_pass is None:
            return
        first, last = self.lines[start[0]], self.lines[end[0]]
        if first is last:
            self._quick_pass.reader.invalidate(first, start[1], end[1])
        else:
            self._quick_pass.reader.invalidate(first, start[1], len(first.typed))
            self._quick_pass.reader.invalidate(last, 0, end[1])
