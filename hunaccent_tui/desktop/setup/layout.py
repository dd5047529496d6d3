"""Offers `fix_legacy` to users whose keyboard has stand-ins for some Hungarian letters."""

import ctypes
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress

from core.toolkit import read_text, settings_path, write_atomically
from hunaccent_tui.desktop.errors import HotkeyError
from hunaccent_tui.desktop.session import Desktop, current_desktop

_SETTING = "fix_legacy = true"
_ALREADY_CHOSEN = re.compile(r"^\s*[\"']?fix_legacy\b", re.MULTILINE)
_GERMAN = 'Your German keyboard has no ő or ű. Hunaccent can mend ö and ü: "idöt" becomes "időt".'
_ITALIAN = 'Your Italian keyboard has no á or í. Hunaccent can mend à and è: "kèr" becomes "kér".'
# By XKB's codes, and by the first word of the names that sway and macOS give.
_OFFERS = {
    **dict.fromkeys(("de", "at", "ch", "german", "austrian", "swiss"), _GERMAN),
    **dict.fromkeys(("it", "italian"), _ITALIAN),
}
_WINDOWS_LANGUAGES = {0x07: "de", 0x10: "it"}
# A command, and where its output has a layout, or several with commas between.
_QUESTIONS = {
    Desktop.GNOME: ("gsettings get org.gnome.desktop.input-sources sources", r"'xkb', '(\w+)"),
    Desktop.SWAY: ("swaymsg --raw --type get_inputs", r'"xkb_active_layout_name": "(\w+)'),
    Desktop.MACOS: (
        "defaults read com.apple.HIToolbox AppleEnabledInputSources",
        r'Layout Name" = "?(\w+)',
    ),
}
_ASK_X11 = ("setxkbmap -query", r"layout:\s*(\S+)")  # Other Wayland desktops tell XWayland.
_TIME_LIMIT_SECONDS = 5


def offer_to_mend_letters() -> Iterator[str]:
    """Lines for `install` to print as they come. In a terminal, it also asks a question."""
    if not (offer := next((_OFFERS[name] for name in _layouts() if name in _OFFERS), None)):
        return
    path = settings_path()
    settings, encoding = read_text(path) if path.exists() else ("", "utf-8")
    if _ALREADY_CHOSEN.search(settings):
        return
    yield offer
    if not _agrees("Switch that on? [y/N] "):
        yield f"To switch that on, put the line `{_SETTING}` at the top of {path}."
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    line_end = "\r\n" if "\r\n" in settings else "\n"
    # At the top, since further down it might fall into a table.
    write_atomically(path, f"{_SETTING}{line_end}{settings}".encode(encoding))
    yield f"Wrote `{_SETTING}` into {path}."


def _agrees(question: str) -> bool:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return False
    try:
        return input(question).strip().lower() in ("y", "yes", "i", "igen")
    except EOFError:
        return False


def _layouts() -> list[str]:
    if sys.platform == "win32":
        handles = (ctypes.c_size_t * 64)()
        count = ctypes.WinDLL("user32").GetKeyboardLayoutList(len(handles), handles)
        # The high word is the layout's own language, and its low ten bits leave out the country.
        return [_WINDOWS_LANGUAGES.get(it >> 16 & 0x3FF, "") for it in handles[:count]]
    with suppress(HotkeyError, OSError, subprocess.TimeoutExpired):
        command, place = _QUESTIONS.get(current_desktop(), _ASK_X11)
        done = subprocess.run(command.split(), capture_output=True, timeout=_TIME_LIMIT_SECONDS)
        return ",".join(re.findall(place, done.stdout.decode(errors="replace"))).lower().split(",")
    return []
