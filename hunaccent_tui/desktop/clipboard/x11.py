"""The X11 clipboard, read by asking its owner as the ICCCM describes."""

import select
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from Xlib import X, error
from Xlib.display import Display
from Xlib.ext import xfixes

from hunaccent_tui.desktop.clipboard import base
from hunaccent_tui.desktop.clipboard.formats import NOT_CONTENT
from hunaccent_tui.desktop.clipboard.keeper import KeptClipboard
from hunaccent_tui.desktop.errors import ClipboardError, NoAnswerError, TooLargeError
from hunaccent_tui.desktop.messages import _


class X11Clipboard(KeptClipboard):
    name = "X11"
    keeper_module = "hunaccent_tui.desktop.clipboard.x11_keeper"

    def __init__(self) -> None:
        try:
            self._display = Display()
        except (error.DisplayError, OSError):
            raise ClipboardError(_("cannot reach an X11 display: check DISPLAY")) from None
        self._atom = self._display.get_atom
        self._names: dict[int, str] = {}
        self._window = self._new_window()
        self._changes: int | None = None

    def close(self) -> None:
        super().close()
        with suppress(error.ConnectionClosedError):
            self._display.close()

    def formats(self) -> list[str]:
        chunks = [chunk for chunk in self._convert("TARGETS") if chunk.format == 32]
        atoms = [atom for chunk in chunks for atom in chunk.value if atom]
        for atom in set(atoms).difference(self._names):
            self._names[atom] = self._display.get_atom_name(atom)
        names = dict.fromkeys(self._names[atom] for atom in atoms)
        return [name for name in names if name not in NOT_CONTENT]

    def changes(self) -> int:
        if self._changes is None:
            self._changes = 0
            self._display.xfixes_query_version()
            self._display.xfixes_select_selection_input(
                self._display.screen().root,
                self._atom("CLIPBOARD"),
                xfixes.XFixesSetSelectionOwnerNotifyMask,
            )
        self._display.sync()
        self._await(lambda event: False, 0)
        return self._changes

    def wait_for_change(self, since: int, seconds: float) -> bool:
        def changed(_event: Any = None) -> bool:
            return self._changes != since

        return changed() or self._await(changed, seconds) is not None

    def get(self, format: str) -> bytes | None:
        chunks, size = [], 0
        # Breaking off a transfer would leave some owners stuck, and their content lost.
        for chunk in self._convert(format):
            if chunk.format == 8 and (size := size + len(chunk.value)) <= base.MAX_BYTES:
                chunks.append(chunk.value)
        if size > base.MAX_BYTES:
            raise TooLargeError(base.MAX_BYTES)
        return b"".join(chunks) if chunks else None

    def _convert(self, target: str) -> Iterator[Any]:
        inbox = self._atom("HUNACCENT_CLIPBOARD")
        self._window.convert_selection(
            self._atom("CLIPBOARD"), self._atom(target), inbox, X.CurrentTime
        )
        if self._reply(X.SelectionNotify).property == X.NONE or not (chunk := self._take(inbox)):
            return
        if chunk.property_type != self._atom("INCR"):
            yield chunk
            return
        while True:
            self._reply(X.PropertyNotify)
            if not (chunk := self._take(inbox)).value:
                return
            yield chunk

    def _reply(self, kind: int) -> Any:
        def is_reply(event: Any) -> bool:
            if event.type == kind == X.PropertyNotify:
                return event.window == self._window and event.state == X.PropertyNewValue
            return event.type == kind and event.requestor == self._window

        if (event := self._await(is_reply, base.TIME_LIMIT_SECONDS)) is None:
            # A late answer must not pass for the next. The old window stays: an owner that wakes
            # up to find it gone may crash.
            self._window = self._new_window()
            raise NoAnswerError
        return event

    def _await(self, is_wanted: Callable[[Any], bool], seconds: float) -> Any:
        deadline = time.monotonic() + seconds
        self._display.flush()
        while True:
            while self._display.pending_events():
                event = self._display.next_event()
                if self._changes is not None and hasattr(event, "selection_timestamp"):  # XFixes
                    # Between two copies, LibreOffice gives the clipboard up.
                    self._changes += bool(getattr(event.owner, "id", event.owner))
                if is_wanted(event):
                    return event
            if (remaining := deadline - time.monotonic()) <= 0:
                return None
            select.select([self._display], [], [], remaining)

    def _take(self, inbox: int) -> Any:
        """Read and delete a property; deleting it asks the owner for the next chunk."""
        words = 1 << 28  # All of it, or it would not be deleted.
        return self._window.get_property(inbox, X.AnyPropertyType, 0, words, delete=True)

    def _new_window(self) -> Any:
        return self._display.screen().root.create_window(
            0, 0, 1, 1, 0, X.CopyFromParent, event_mask=X.PropertyChangeMask
        )
