"""Owns the X11 clipboard, as the ICCCM describes."""

from collections.abc import Callable
from typing import Any

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.protocol.event import SelectionNotify

from hunaccent_tui.desktop.clipboard.base import Contents
from hunaccent_tui.desktop.clipboard.keeper import PASTED, READ_BY_ANOTHER, keep

_CHUNK = 200_000  # A request holds 256 kB at most.


class X11Owner:
    def __init__(self, report: Callable[[bytes], None]) -> None:
        self.contents: Contents = {}
        self._report = report
        self._display = Display()
        # A program may close its window before it has the answer.
        self._display.set_error_handler(lambda *_: None)
        self._atom = self._display.get_atom
        self._window = self._display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        self._formats: dict[int, str] = {}

    def fileno(self) -> int:
        return self._display.fileno()

    def own(self, contents: Contents) -> None:
        self._formats = {self._atom(format): format for format in contents}
        self.contents = contents
        self._window.set_selection_owner(self._atom("CLIPBOARD"), X.CurrentTime)
        if not contents:
            # The selection ends with its owner's window.
            self._window.destroy()
            self._window = self._display.screen().root.create_window(
                0, 0, 1, 1, 0, X.CopyFromParent
            )
        self._display.sync()

    def serve(self) -> None:
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.SelectionRequest:
                self._answer(event)
            # The news of a loss may be older than our latest claim.
            elif event.type == X.SelectionClear and (
                self._display.get_selection_owner(event.atom) != self._window
            ):
                self.contents, self._formats = {}, {}

    def _answer(self, request: Any) -> None:
        window, inbox = request.requestor, request.property or request.target
        format = self._formats.get(request.target)
        if request.target == self._atom("TARGETS"):
            window.change_property(inbox, Xatom.ATOM, 32, [request.target, *self._formats])
        elif format is None:
            inbox = X.NONE
        else:
            data = self.contents[format]
            window.change_property(inbox, request.target, 8, data[:_CHUNK])
            for at in range(_CHUNK, len(data), _CHUNK):
                chunk = data[at : at + _CHUNK]
                window.change_property(inbox, request.target, 8, chunk, X.PropModeAppend)
        window.send_event(
            SelectionNotify(
                time=request.time,
                requestor=window,
                selection=request.selection,
                target=request.target,
                property=inbox,
            )
        )
        self._display.flush()
        if format is not None:
            self._report(PASTED if self._has_focus(window) else READ_BY_ANOTHER)

    def _has_focus(self, window: Any) -> bool:
        """The numbers of one program's windows share their high bits."""
        focus = getattr(self._display.get_input_focus().focus, "id", 0)
        return not (focus ^ window.id) & ~self._display.display.info.resource_id_mask


if __name__ == "__main__":
    keep(X11Owner)
