"""Reads the X11 clipboard without starting a program, which would take most of a fix's time."""

import select
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from Xlib import X
from Xlib.display import Display

from hunaccent_tui.desktop.clipboard.limits import (
    MAX_BYTES,
    NO_ANSWER,
    TIME_LIMIT_SECONDS,
    TOO_LARGE,
)
from hunaccent_tui.desktop.errors import ClipboardError


class X11Reader:
    """A connection that asks the clipboard's owner for its content, as the ICCCM describes."""

    def __init__(self) -> None:
        self._display = Display()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._display.close()

    def list_formats(self) -> list[str]:
        pieces = [piece for piece in self._convert("TARGETS") if piece.format == 32]
        return [self._display.get_atom_name(atom) for p in pieces for atom in p.value if atom]

    def paste(self) -> str:
        content = bytearray()
        # Breaking off a transfer would leave some owners stuck, and their content lost.
        for piece in self._convert("UTF8_STRING"):
            if len(content) <= MAX_BYTES:
                content += piece.value
        if len(content) > MAX_BYTES:
            raise ClipboardError(TOO_LARGE)
        return content.decode()

    def _convert(self, target: str) -> Iterator[Any]:
        atom = self._display.get_atom
        # Give up just before the caller does, so that the connection is free for its next call.
        deadline = time.monotonic() + 0.9 * TIME_LIMIT_SECONDS
        inbox = atom("HUNACCENT_CLIPBOARD")
        with self._window() as window:
            window.convert_selection(atom("CLIPBOARD"), atom(target), inbox, X.CurrentTime)
            if self._next_reply(window, X.SelectionNotify, deadline).property == X.NONE:
                return
            piece = _take(window, inbox)
            if piece.property_type != atom("INCR"):
                yield piece
                return
            while True:
                self._next_reply(window, X.PropertyNotify, deadline)
                if not (piece := _take(window, inbox)).value:
                    return
                yield piece

    @contextmanager
    def _window(self) -> Iterator[Any]:
        window = self._display.screen().root.create_window(
            0, 0, 1, 1, 0, X.CopyFromParent, event_mask=X.PropertyChangeMask
        )
        yield window
        # After a time-out the window stays: an owner that wakes up to find it gone may crash.
        window.destroy()

    def _next_reply(self, window: Any, kind: int, deadline: float) -> Any:
        self._display.flush()
        while (remaining := deadline - time.monotonic()) > 0:
            if not self._display.pending_events():
                select.select([self._display], [], [], remaining)
                continue
            event = self._display.next_event()
            if event.type == kind == X.SelectionNotify and event.requestor == window:
                return event
            if (
                event.type == kind == X.PropertyNotify
                and event.window == window
                and event.state == X.PropertyNewValue
            ):
                return event
        raise ClipboardError(NO_ANSWER)


def _take(window: Any, inbox: int) -> Any:
    """Read and delete a property; deleting it asks the owner for the next piece."""
    return window.get_property(inbox, X.AnyPropertyType, 0, MAX_BYTES // 4 + 1, delete=True)
