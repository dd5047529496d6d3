"""The text box: TextArea's cursor, selection and mouse, over a live document."""

import asyncio
import re
from bisect import bisect_left
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import DocumentNavigator, Edit, EditResult, Selection

from core.toolkit import (
    CurrentWord,
    HunaccentError,
    LinePart,
    LiveDocument,
    Location,
    clipped,
    word_end,
    word_start,
)
from hunaccent_tui.editor.messages import _
from hunaccent_tui.editor.open_file import MOST_CHARACTERS, MOST_MILLIONS
from hunaccent_tui.editor.painting import Highlight, paint_row
from hunaccent_tui.editor.wrapping import ShownLines, WrappedLines

# The characters restored before each paint: a large paste takes many frames, with keys between.
FRAME_BUDGET = 12_000
# After so long without a key, a half-typed word is shown as a copy would give it. The careful
# engine needs the rest of half a second.
PAUSE_SECONDS = 0.4
HIGHLIGHT_SECONDS = 1.0
_WRITING_SECONDS = 0.001


class Page(TextArea):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"page--doubtful", "page--changed", "page--match"}

    wrapped_document: WrappedLines

    def __init__(self, live: LiveDocument, newline: str, changed: Callable[[], None]) -> None:
        """`changed` is called once a change of text, cursor or accents has been painted."""
        self.live, self.newline, self._changed = live, newline, changed
        self._unreported = True
        self.catching_up = False
        self.matches: list[LinePart] = []
        self.word_count = 0
        self._line_counts: list[int | None] = [None] * len(live.lines)
        self._pause: asyncio.TimerHandle | None = None
        self._fading: asyncio.TimerHandle | None = None
        self._highlighted = 0
        super().__init__(highlight_cursor_line=False)
        self.disable_messages(TextArea.SelectionChanged)

    def _set_document(self, text: str, language: str | None) -> None:
        self.document = ShownLines(self.live)
        self.wrapped_document = WrappedLines(self.document)
        self.navigator = DocumentNavigator(self.wrapped_document)
        self.live.on_edit = self._edited

    @property
    def current_word(self) -> CurrentWord | None:
        return CurrentWord.at(self.live, self.cursor_location)

    @property
    def in_view(self) -> tuple[Location, Location]:
        wrapped, top = self.wrapped_document, self.scroll_offset.y
        first, last = (
            wrapped.row_at(min(y, wrapped.height - 1)) for y in (top, top + self.size.height)
        )
        return (first[0], first[1]), (last[0], last[2])

    def make_room(self, characters: int) -> None:
        """Refuse to grow past what could be opened again."""
        if characters > 0 and self.live.length + characters > MOST_CHARACTERS:
            refusal = _("Not added: the page holds up to {count} million characters.")
            raise HunaccentError(refusal.format(count=MOST_MILLIONS))

    def count_words(self) -> None:
        """As word processors do: whatever stands between spaces."""
        counts = [
            len(line.typed.split()) if count is None else count
            for line, count in zip(self.live.lines, self._line_counts, strict=True)
        ]
        self.word_count, self._line_counts[:] = sum(counts), counts

    def _edited(self, first: int, old_last: int, new_last: int) -> None:
        self.wrapped_document.rewrap(first, old_last, new_last)
        self._line_counts[first : old_last + 1] = [None] * (new_last + 1 - first)
        self._pause = _restarted(self._pause, PAUSE_SECONDS, self._paused)

    def _paused(self) -> None:
        self.live.rest()
        self.count_words()
        self.repaint()

    def _fade(self) -> None:
        self.live.forget_changes()
        self._highlighted = 0
        self.refresh()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._unreported = True  # What has come into view may need proofreading.

    def write(self, text: str) -> None:
        """Put typed or pasted text in the selection's place."""
        text = re.sub(r"\r\n?|\n", self.newline, text.replace("\0", ""))
        self.make_room(len(text) - len(self.selected_text))
        self.replace(text, *self.selection)

    def edit(self, edit: Edit) -> EditResult:
        result = self.document.replace_range(edit.top, edit.bottom, edit.text)
        self.follow(result.end_location)
        return result

    def undo(self) -> None:
        self.follow(self.live.undo())

    def redo(self) -> None:
        self.follow(self.live.redo())

    def follow(self, cursor: Location | None = None) -> None:
        """Show a change of the live document, and put the cursor in its place."""
        self._refresh_size()
        self.selection = Selection.cursor(cursor) if cursor else self.selection
        self.record_cursor_width()

    def watch_selection(self, selection: Selection) -> None:
        if selection != (self.live.typing_at, self.live.typing_at):
            self.live.finish_word()
        self._restart_blink()
        self._unreported = True

    def repaint(self) -> None:
        """Show a change that moves neither text nor cursor."""
        self._unreported = True
        self.refresh()

    def find_matching_bracket(self, bracket: str, search_from: Location) -> None:
        """Prose needs none, and an unclosed bracket would have the whole document searched."""

    def scroll_cursor_visible(self, center: bool = False, animate: bool = False) -> Offset:
        self._cursor_offset = self.wrapped_document.location_to_offset(self.cursor_location)
        y, top = self._cursor_offset[1], self.scroll_offset.y
        height = self.scrollable_content_region.height
        if height and not top <= y < top + height:
            wanted = y - height // 2 if center else min(y, max(top, y - height + 1))
            self.scroll_to(y=wanted, animate=False, force=True, immediate=True)
        return Offset(0, self.scroll_offset.y - top)

    def jump_to(self, location: Location) -> None:
        """Move the cursor, with some context around it if the page has to scroll."""
        self.set_reactive(TextArea.selection, Selection.cursor(location))
        self.scroll_cursor_visible(center=True)
        self.follow()

    def action_document_start(self, select: bool = False) -> None:
        self.move_cursor((0, 0), select)

    def action_document_end(self, select: bool = False) -> None:
        self.move_cursor(self.live.end, select)

    def on_resize(self) -> None:
        self._rewrap_and_refresh_virtual_size()
        self.scroll_cursor_visible()

    def on_click(self, event: events.Click) -> None:
        row, column = self.get_target_document_location(event)
        if event.chain == 2:
            line = self.live.lines[row].typed
            self.selection = Selection(
                (row, word_start(line, column)), (row, word_end(line, column))
            )
        elif event.chain == 3:
            self.select_line(row)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Restoring at the last moment lets all the keys since the last paint share one query.
        self.catching_up = self.live.catch_up(FRAME_BUDGET)
        if self.catching_up:
            self.call_later(self.repaint)
        highlighted = sum(len(line.changed) for line in self.live.changed_lines)
        if highlighted > self._highlighted:
            self._fading = _restarted(self._fading, HIGHLIGHT_SECONDS, self._fade)
        self._highlighted = highlighted
        if self._unreported:
            self._unreported = False
            self.call_later(self._report)
        return super().render_lines(crop)

    async def _report(self) -> None:
        # Another thread writes the paint out, and would have to wait for the work that follows.
        await asyncio.sleep(_WRITING_SECONDS)
        self._changed()

    def render_line(self, y: int) -> Strip:
        theme, width = self._theme, self.scrollable_content_region.width
        base = theme.base_style or self.rich_style
        y += self.scroll_offset.y
        if y >= self.wrapped_document.height:
            return Strip.blank(width, base)
        row, start, end, last = self.wrapped_document.row_at(y)
        doubtful = self.get_component_rich_style("page--doubtful")
        spans = [(*span, doubtful) for span in self.live.doubtful(row, start, end)]
        if changed := clipped(self.live.lines[row].changed, start, end):
            style = self.get_component_rich_style("page--changed")
            spans += [(start + low, start + high, style) for low, high in changed]
        if self.matches:
            first, after = (bisect_left(self.matches, (row, column)) for column in (start, end))
            style = self.get_component_rich_style("page--match")
            nearby = self.matches[max(first - 1, 0) : after]
            spans += [(low, high, style) for at, low, high in nearby if at == row]
        top, bottom = sorted(self.selection)
        cursor = self.selection.end
        if top != bottom and top[0] <= row <= bottom[0] and theme.selection_style:
            low = top[1] if top[0] == row else 0
            high = bottom[1] if bottom[0] == row else end + last
            spans.append((low, min(high, end + last), theme.selection_style))
        has_cursor = cursor[0] == row and start <= cursor[1] < end + last
        if has_cursor and self._draw_cursor and theme.cursor_style:
            spans.append((cursor[1], cursor[1] + 1, theme.cursor_style))
        highlights = tuple(Highlight(s - start, e - start, style) for s, e, style in spans if s < e)
        return paint_row(self.live.lines[row].shown[start:end], highlights, base, width)


def _restarted(
    timer: asyncio.TimerHandle | None, seconds: float, callback: Callable[[], None]
) -> asyncio.TimerHandle:
    """The loop's own timers cost a key far less than Textual's, each of which is a task."""
    if timer:
        timer.cancel()
    return asyncio.get_running_loop().call_later(seconds, callback)
