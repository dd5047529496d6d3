"""The text box: TextArea's cursor, selection and mouse, over a live document."""

import re
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.document._document import EditResult, Selection
from textual.document._document_navigator import DocumentNavigator
from textual.document._edit import Edit
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widgets import TextArea

from core.live import LiveDocument, Location
from core.live.line import word_end, word_start
from hunaccent_tui.editor.painting import Highlight, paint_row
from hunaccent_tui.editor.wrapping import ShownLines, WrappedLines

# The characters restored before each paint: a large paste takes many frames, with keys between.
FRAME_BUDGET = 12_000


class Page(TextArea):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"page--doubtful"}

    wrapped_document: WrappedLines

    def __init__(self, live: LiveDocument, newline: str, changed: Callable[[], None]) -> None:
        """`changed` is called once a change of text, cursor or accents has been painted."""
        self.live, self.newline, self._changed = live, newline, changed
        self._unreported = True
        self.catching_up = False
        super().__init__(highlight_cursor_line=False)
        self.disable_messages(TextArea.SelectionChanged)

    def _set_document(self, text: str, language: str | None) -> None:
        self.document = ShownLines(self.live)
        self.wrapped_document = WrappedLines(self.document)
        self.navigator = DocumentNavigator(self.wrapped_document)
        self.live.on_edit = self.wrapped_document.rewrap

    def write(self, text: str) -> None:
        """Put typed or pasted text in the selection's place."""
        text = re.sub(r"\r\n?|\n", self.newline, text.replace("\0", ""))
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
        if self._unreported:
            self._unreported = False
            self.call_later(self._changed)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        theme, width = self._theme, self.scrollable_content_region.width
        base = theme.base_style or self.rich_style
        y += self.scroll_offset.y
        if y >= self.wrapped_document.height:
            return Strip.blank(width, base)
        row, start, end, last = self.wrapped_document.row_at(y)
        doubtful = self.get_component_rich_style("page--doubtful")
        spans = [(*span, doubtful) for span in self.live.doubtful(row, start, end)]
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
