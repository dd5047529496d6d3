"""The focused program's selection, reached through a borrowed clipboard."""

import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from hunaccent_tui.desktop.clipboard import Clipboard, Contents
from hunaccent_tui.desktop.clipboard.formats import role_of
from hunaccent_tui.desktop.copies import MARKS, Copy, holds_password, take_copy
from hunaccent_tui.desktop.errors import (
    ClipboardError,
    LeftAloneError,
    SelectFirstError,
    UnevenSelectionError,
)
from hunaccent_tui.desktop.in_place import pasting
from hunaccent_tui.desktop.in_place.keyboard import Focus, Keyboard, Stroke
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.waiting import wait_until

# Most programs answer a copy without a selection by doing nothing, which only time can tell.
COPY_SECONDS = 1.5
# A copy older than this is made again before the paste: the user may have clicked or typed.
FRESH_SECONDS = 0.05
_OFFICE_SECONDS = 0.3
_OPPOSITES = {Stroke.SELECT_LEFT: Stroke.SELECT_RIGHT, Stroke.SELECT_RIGHT: Stroke.SELECT_LEFT}


class Selection:
    """A context manager. At its end the user's clipboard is back."""

    starts_a_paragraph = False  # If that is known.

    def __init__(self, keyboard: Keyboard, clipboard: Clipboard, focus: Focus) -> None:
        self._keyboard, self._clipboard, self._focus = keyboard, clipboard, focus
        self._changes_at_first = clipboard.changes()
        roles = clipboard.roles()
        # Its manager could no longer clear it, if we were to put it back.
        if holds_password(clipboard, roles):
            raise LeftAloneError(_("the clipboard holds a password"))
        self._saved = clipboard.save(roles)
        if roles and not self._saved:
            raise LeftAloneError(_("what the clipboard holds could not be put back"))
        self._copied_at = 0.0
        self._our_texts: set[str] = set()
        self._pasted = False

    def __enter__(self) -> Self:
        if self._clipboard.changes() != self._changes_at_first:
            raise LeftAloneError(_("something newer was copied meanwhile"))
        return self

    def __exit__(self, *_failure: object) -> None:
        with suppress(ClipboardError):
            if self._pasted and not self._holds_only_ours():
                return  # The user has copied something since.
        if self._clipboard.changes() != self._changes_at_first:
            self._clipboard.put(self._saved)

    def copy(self) -> Copy:
        copy = self._copy()
        # A triple click takes the paragraph's end too, and a paste over that joins two paragraphs.
        if copy.is_formatted and (shorter := copy.text.rstrip("\r\n")) != copy.text:
            if self._text_after(Stroke.SELECT_LEFT, copy.text) != shorter:
                raise UnevenSelectionError
            self._press(Stroke.SELECT_LEFT)
            copy = self._copy()
        return copy

    def replace(self, old: Copy, text: str, others: Contents) -> None:
        others = pasting.formats_to_paste(old, others)
        # Writer gives the last paragraph the first one's style, unless both are selected whole.
        if others and pasting.is_writers(old):
            starts_whole = self.starts_a_paragraph or pasting.has_first_style(old)
            longer = self._text_after(Stroke.SELECT_RIGHT, old.text)
            if not starts_whole or longer.rstrip("\r\n") != old.text:
                raise UnevenSelectionError
        # With nothing selected, code editors copy the caret's line, and a paste would double it.
        is_plain_line = not old.is_formatted and len(old.text.splitlines()) == 1
        if is_plain_line and not self._is_really_selected(old.text):
            raise SelectFirstError
        if time.monotonic() - self._copied_at > FRESH_SECONDS and self._copy_text() != old.text:
            raise LeftAloneError(_("the selection changed meanwhile"))
        self._our_texts.add(text)

        def paste() -> None:
            # Until LibreOffice has looked at the new owner, it pastes its own copy.
            if pasting.is_writers(old):
                time.sleep(_OFFICE_SECONDS)
            self._press(Stroke.PASTE)

        contents = self._clipboard.with_text(text, others)
        self._pasted = self._clipboard.lend(contents, paste)
        if not self._pasted:
            raise LeftAloneError(_("the program took no paste: the text may be read-only"))

    def select_again(self, text: str) -> None:
        """Select the word that has just been pasted, unless the user has moved on."""
        with suppress(LeftAloneError, ClipboardError):
            if self._holds_only_ours():
                self._press(Stroke.SELECT_LEFT, len(unicodedata.normalize("NFC", text)))
                if self._copy_text() != text:
                    self._press(Stroke.RIGHT)

    def _is_really_selected(self, text: str) -> bool:
        """Moved by a letter, a real selection keeps most of its text; an empty one does not."""
        seen = []
        for stroke in _OPPOSITES:  # It cannot move left at the very start.
            seen.append(moved := self._text_after(stroke, text))
            if moved != text and (text in moved or (moved in text and len(moved) > len(text) / 2)):
                return True
        # Two letters that fill the field keep the one that a bare caret at that end would not get.
        return len(set(text)) == len(text) == 2 and seen in ([text[0], text], [text, text[1]])

    def _text_after(self, stroke: Stroke, text: str) -> str:
        """What is selected with the selection's end moved by a letter. It is moved back."""
        self._press(stroke)
        if (moved := self._copy_text()) != text:
            self._press(_OPPOSITES[stroke])
        self._copied_at = 0.0
        return moved

    def _copy(self) -> Copy:
        with self._copying() as has_arrived:
            if not has_arrived:
                raise SelectFirstError
            copy = take_copy(self._clipboard, of_selection=True)
        self._our_texts.add(copy.text)
        return copy

    def _copy_text(self) -> str:
        with self._copying() as has_arrived:
            # Asking for the best format outright spares the program a question.
            board = self._clipboard
            text = (board.read(board.text_formats) or board.read()) if has_arrived else ""
        self._our_texts |= {text} - {""}
        return text

    @contextmanager
    def _copying(self) -> Iterator[bool]:
        changes, self._copied_at = self._clipboard.changes(), time.monotonic()
        self._press(Stroke.COPY)
        yield self._clipboard.wait_for_change(changes, COPY_SECONDS)

    def _press(self, stroke: Stroke, times: int = 1) -> None:
        if not self._keyboard.still_has(self._focus):
            raise LeftAloneError(_("the focus moved meanwhile"))
        # Windows shows our own modifiers as held until it has delivered them.
        if not wait_until(lambda: not self._keyboard.is_held(), FRESH_SECONDS):
            raise LeftAloneError(_("a key was pressed meanwhile"))
        self._keyboard.press(stroke, times)

    def _holds_only_ours(self) -> bool:
        formats = self._clipboard.formats()
        # On Windows, of a loan only its marks remain.
        return self._clipboard.read(formats) in self._our_texts or all(
            role_of(format) in MARKS for format in formats
        )
