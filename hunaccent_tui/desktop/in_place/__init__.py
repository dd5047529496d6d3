"""Restoring text inside the focused program: letter by letter, or by its own copy and paste."""

import os
import sys

from hunaccent_tui.desktop.in_place.keyboard import Keyboard


def find_keyboard() -> Keyboard:
    """This session's synthetic keyboard; LeftAloneError says why there is none."""
    if sys.platform == "win32":
        from hunaccent_tui.desktop.in_place.windows import WindowsKeyboard

        return WindowsKeyboard()
    if sys.platform == "darwin":
        from hunaccent_tui.desktop.in_place.macos import MacKeyboard

        return MacKeyboard()
    # Keys sent through XWayland would miss most windows.
    if os.environ.get("WAYLAND_DISPLAY"):
        from hunaccent_tui.desktop.in_place.sway import SwayKeyboard

        return SwayKeyboard()
    from hunaccent_tui.desktop.in_place.x11 import X11Keyboard

    return X11Keyboard()
