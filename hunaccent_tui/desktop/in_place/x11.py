"""Synthetic keys through the XTEST extension."""

from contextlib import suppress
from typing import Any

from Xlib import XK, X, error
from Xlib.display import Display
from Xlib.ext import xtest

from hunaccent_tui.desktop.errors import LeftAloneError
from hunaccent_tui.desktop.in_place.atspi import Accessibility
from hunaccent_tui.desktop.in_place.keyboard import Focus, Keyboard, Stroke
from hunaccent_tui.desktop.messages import _

_KEYSYMS = {"ctrl": "Control_L", "shift": "Shift_L"}
_PAUSE_MILLISECONDS = 4
# All but Caps Lock and Num Lock.
_HELD = X.ShiftMask | X.ControlMask | X.Mod1Mask | X.Mod4Mask | X.Mod5Mask | X.Button1Mask


class X11Keyboard(Accessibility, Keyboard):
    name = "XTEST"

    def __init__(self) -> None:
        try:
            self._display = Display()
        except (error.DisplayError, OSError):
            raise LeftAloneError(_("cannot reach an X11 display: check DISPLAY")) from None
        if not self._display.has_extension("XTEST"):
            raise LeftAloneError(_("this X11 display allows no synthetic keys"))

    def focus(self) -> Focus | None:
        window = self._focused_window()
        if isinstance(window, int):
            return None
        # The focus may be on a nameless child of the program's window.
        named = window
        with suppress(error.XError):
            while named and not (names := named.get_wm_class()):
                named = named.query_tree().parent
            if named:
                pid = named.get_full_property(
                    self._display.get_atom("_NET_WM_PID"), X.AnyPropertyType
                )
                return Focus(window.id, names, pid.value[0] if pid else None)
        return None

    def still_has(self, focus: Focus) -> bool:
        return getattr(self._focused_window(), "id", None) == focus.window

    def is_held(self) -> bool:
        return bool(self._display.screen().root.query_pointer().mask & _HELD)

    def press(self, stroke: Stroke, times: int = 1) -> None:
        keysyms = (XK.string_to_keysym(_KEYSYMS.get(key, key.title())) for key in stroke.value)
        *modifiers, key = map(self._display.keysym_to_keycode, keysyms)
        events = [
            *((X.KeyPress, modifier) for modifier in modifiers),
            *[(X.KeyPress, key), (X.KeyRelease, key)] * times,
            *((X.KeyRelease, modifier) for modifier in modifiers),
        ]
        # Under IBus, GTK 4 mixes up keys that come in one burst.
        pause = 0 if stroke in (Stroke.COPY, Stroke.PASTE) else _PAUSE_MILLISECONDS
        for kind, code in events:
            xtest.fake_input(self._display, kind, code, time=pause)
        # The next call waits for the server, which has handled these keys by then.
        self._display.flush()

    def _focused_window(self) -> Any:
        window = self._display.get_input_focus().focus
        # Without a window manager, keys go where the mouse is.
        if window == X.PointerRoot:
            return self._display.screen().root.query_pointer().child
        return window
