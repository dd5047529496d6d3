"""The system clipboard in all its formats, with time limits and checked writes.

`read` and `write` block for a few seconds at worst, and may be called from any thread.
"""

import os
import re
import sys
from contextlib import closing, suppress
from shutil import which

from hunaccent_tui.desktop.clipboard.base import Clipboard, Contents
from hunaccent_tui.desktop.errors import ClipboardError, NoClipboardError

__all__ = ["Clipboard", "ClipboardError", "Contents", "find_clipboard", "read", "write"]


def read() -> str:
    """The clipboard's text, or "" if it has none."""
    with closing(_for_plain_text()) as clipboard:
        return clipboard.read()


def write(text: str) -> None:
    """Copy text with the system's line ends; raise ClipboardError unless it reads back so."""
    with closing(_for_plain_text()) as clipboard:
        if clipboard.needs_crlf:
            text = re.sub(r"\r\n?|\n", "\r\n", text)
        clipboard.write(text)


def find_clipboard() -> Clipboard:
    """This session's clipboard, for one thread. Close it afterwards; what was written stays."""
    if sys.platform == "win32":
        from hunaccent_tui.desktop.clipboard.windows import WindowsClipboard

        return WindowsClipboard()
    if sys.platform == "darwin":
        from hunaccent_tui.desktop.clipboard.macos import MacClipboard

        return MacClipboard()
    if os.environ.get("WAYLAND_DISPLAY"):
        from hunaccent_tui.desktop.clipboard.wayland import WaylandClipboard

        # GNOME has no data control, but shares its clipboard with X11 programs, focused or not.
        with suppress(OSError):
            return WaylandClipboard()
    under_wsl = which("clip.exe") and which("powershell.exe")
    if os.environ.get("DISPLAY"):
        from hunaccent_tui.desktop.clipboard.x11 import X11Clipboard

        try:
            return X11Clipboard()
        except ClipboardError:
            if not under_wsl:
                raise
    if under_wsl:
        from hunaccent_tui.desktop.clipboard.plain import PlainClipboard

        return PlainClipboard(under_wsl=True)
    raise NoClipboardError


def _for_plain_text() -> Clipboard:
    """The chords cannot make do with pyperclip's, which hides pictures and a password's marks."""
    try:
        return find_clipboard()
    except NoClipboardError:
        from hunaccent_tui.desktop.clipboard.plain import PlainClipboard

        return PlainClipboard()
