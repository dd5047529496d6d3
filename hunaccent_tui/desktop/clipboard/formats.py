"""What else the clipboard offers beside its text, which pyperclip does not tell.

Copied files and passwords read as text too, and writing text over them would lose the files, or
the mark that keeps a password out of clipboard histories.
"""

import ctypes
import subprocess
import sys
from collections.abc import Iterable
from enum import Enum, auto

from hunaccent_tui.desktop.clipboard.limits import Helper


class Content(Enum):
    """What a clipboard holds, going by its formats."""

    PLAIN_TEXT = auto()
    FORMATTED_TEXT = auto()
    FILES = auto()
    SECRET = auto()
    NOT_TEXT = auto()
    UNKNOWN = auto()


# Lower-case beginnings of format names, on X11 and Wayland, macOS and Windows. First match wins.
_SIGNS = {
    Content.SECRET: (
        "x-kde-passwordmanagerhint",
        "org.nspasteboard.concealedtype",
        "excludeclipboardcontentfrommonitorprocessing",
        "clipboard viewer ignore",
    ),
    Content.FILES: ("text/uri-list", "x-special/", "public.file-url", "cf_hdrop"),
    Content.PLAIN_TEXT: (
        "utf8_string",
        "string",
        "text/plain",
        "public.utf8-plain-text",
        "public.utf16",
        "cf_unicodetext",
    ),
}
_FORMATTED = ("text/html", "text/rtf", "public.html", "public.rtf", "html format", "rich text")

_WINDOWS_STANDARD = {"CF_BITMAP": 2, "CF_UNICODETEXT": 13, "CF_HDROP": 15}
_WINDOWS_REGISTERED = (
    "ExcludeClipboardContentFromMonitorProcessing",
    "Clipboard Viewer Ignore",
    "HTML Format",
    "Rich Text Format",
)


def classify(formats: Iterable[str]) -> Content:
    """Tell the kind of content from the names of its formats."""
    names = [name.lower() for name in formats]
    for content, signs in _SIGNS.items():
        if any(name.startswith(signs) for name in names):
            if content is Content.PLAIN_TEXT and any(name.startswith(_FORMATTED) for name in names):
                return Content.FORMATTED_TEXT
            return content
    return Content.NOT_TEXT if names else Content.UNKNOWN


def through_xclip() -> list[str]:
    return _lines_from(["xclip", "-selection", "clipboard", "-o", "-t", "TARGETS"])


def through_wl_paste() -> list[str]:
    return _lines_from(["wl-paste", "--list-types"])


def through_xlib() -> list[str]:
    from hunaccent_tui.desktop.clipboard.x11_reader import X11Reader

    with X11Reader() as reader:
        return reader.list_formats()


def on_macos() -> list[str]:
    from AppKit import NSPasteboard

    return [str(name) for name in NSPasteboard.generalPasteboard().types() or ()]


def on_windows() -> list[str]:
    if sys.platform != "win32":
        raise NotImplementedError
    user32 = ctypes.WinDLL("user32")
    numbers = _WINDOWS_STANDARD | {
        name: user32.RegisterClipboardFormatW(name) for name in _WINDOWS_REGISTERED
    }
    return [name for name, number in numbers.items() if user32.IsClipboardFormatAvailable(number)]


def _lines_from(command: list[str]) -> list[str]:
    output, _ = Helper(command, stdout=subprocess.PIPE).communicate()
    return output.decode(errors="replace").splitlines()
