"""Reserving a chord through each system's own registration, which delivers no other keys."""

import os
import sys
from collections.abc import Callable
from typing import Protocol

from hunaccent_tui.desktop.chord import Chord
from hunaccent_tui.desktop.errors import HotkeyError


class Hotkey(Protocol):
    """A chord, reserved until this process ends."""

    def run(self, on_press: Callable[[], object]) -> None:
        """Sleep between presses, until the desktop session ends."""


def reserve(chord: Chord) -> Hotkey:
    if sys.platform == "win32":
        from hunaccent_tui.desktop.hotkeys.windows import WindowsHotkey

        return WindowsHotkey(chord)
    if sys.platform == "darwin":
        from hunaccent_tui.desktop.hotkeys.macos import MacHotkey

        return MacHotkey(chord)
    if os.environ.get("WAYLAND_DISPLAY"):
        # A grab through XWayland would succeed, and then miss the presses in most windows.
        raise HotkeyError(
            "on Wayland the desktop owns the hotkeys, and no listener is needed: "
            "run `hunaccent-clip install`"
        )
    from hunaccent_tui.desktop.hotkeys.x11 import X11Hotkey

    return X11Hotkey(chord)
