"""Choosing the clipboard back end for this session.

pyperclip's own choice is not taken on Linux, because two of its writers leak: Klipper's gets the
text on a command line, and wl-copy spools it to a file in /tmp.
"""

import os
import subprocess
import sys
from shutil import which

import pyperclip

from hunaccent_tui.desktop.clipboard import formats
from hunaccent_tui.desktop.clipboard.checked import Clipboard
from hunaccent_tui.desktop.clipboard.limits import Helper
from hunaccent_tui.desktop.errors import ClipboardError


def find_clipboard() -> Clipboard:
    """This session's clipboard; ClipboardError says what to install if there is none."""
    if sys.platform == "win32":
        return Clipboard("Windows", formats.on_windows, *pyperclip.init_windows_clipboard())
    if sys.platform == "darwin":
        return Clipboard("macOS", formats.on_macos, *pyperclip.determine_clipboard())
    # GNOME has no data control, but shares its clipboard with X11 programs, focused or not.
    if os.environ.get("WAYLAND_DISPLAY") and (wayland := _wayland_clipboard()):
        return wayland
    if os.environ.get("DISPLAY"):
        if which("xclip"):
            return Clipboard("xclip", formats.through_xclip, *pyperclip.init_xclip_clipboard())
        if which("xsel"):
            return Clipboard("xsel", formats.through_xlib, *pyperclip.init_xsel_clipboard())
    if which("clip.exe") and which("powershell.exe"):
        return Clipboard("WSL", list, *pyperclip.init_wsl_clipboard())
    if os.environ.get("DISPLAY"):
        raise ClipboardError("no clipboard helper: install xclip")
    raise ClipboardError("no clipboard here: no X11 display, and no Wayland one with data control")


def _wayland_clipboard() -> Clipboard | None:
    from hunaccent_tui.desktop.clipboard import wayland_owner

    if not wayland_owner.is_supported():
        return None
    if not which("wl-paste"):
        raise ClipboardError("no clipboard helper: install wl-clipboard")

    def copy(text: str) -> None:
        command = [sys.executable, "-I", "-S", wayland_owner.__file__]
        content = text.encode()
        Helper(command, stdin=subprocess.PIPE).communicate(content)

    _, paste = pyperclip.init_wl_clipboard()
    return Clipboard("Wayland", formats.through_wl_paste, copy, paste)
