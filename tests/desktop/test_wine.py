"""Both chords on Windows' own Python, under Wine. docs/hotkey.md says how to set that up."""

import os
import struct
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests import displays
from tests.desktop.programs import QUIET, Window, give_focus
from tests.desktop.support import BARE, FIXED, OTHER_BARE, OTHER_FIXED, press_in_place, windows_html

PYTHON = os.environ.get("HUNACCENT_WINDOWS_PYTHON")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not PYTHON, reason="HUNACCENT_WINDOWS_PYTHON names no python.exe"),
]
# A bitmap of one pixel.
PICTURE = (struct.pack("<IiiHH6I", 40, 1, 1, 1, 32, 0, 4, 0, 0, 0, 0) + b"\1\2\3\0").hex()


def wide(text):
    return f"{text}\0".encode("utf-16-le").hex()


def test_both_chords(x11, tmp_path):
    displays.require("wine", "wineserver")
    here = Path(__file__).parent
    env = x11.env | {
        "WINEPREFIX": str(tmp_path / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase,msvcp140,vcruntime140,vcruntime140_1=n,b",
        "PYTHONPATH": f"Z:{here.parents[1]}",
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with ExitStack() as stack:

        def python(*arguments):
            command = ["wine", PYTHON, "-B", *arguments]
            return stack.enter_context(displays.running(command, env=env, text=True, **pipes))

        def press_clipboard_chord():
            x11.run("xdotool", "key", "ctrl+super+h")
            return listener.stdout.readline()

        subprocess.run(["wine", "winecfg", "-v", "win10"], env=env, check=True, **QUIET)
        window = Window(python(here / "windows_window.py"))
        listener = python("-m", "hunaccent_tui.desktop", "listen")
        stack.callback(subprocess.run, ["wineserver", "--kill"], env=env)
        assert listener.stdout.readline().startswith("Listening"), listener.stdout.read()
        give_focus(x11, "--name", "^Notes$", seconds=60)

        window.copy({"CF_DIB": PICTURE})
        window.fill("page", f"{OTHER_BARE} {BARE}", len(OTHER_BARE) + 1)
        assert "3 words changed" in press_in_place(x11, listener)
        assert window.text("page") == f"{OTHER_BARE} {FIXED}"
        window.fill("page", f"{BARE}\r\n🙂 {OTHER_BARE}")
        assert "2 words changed" in press_in_place(x11, listener)
        assert window.text("page") == f"{BARE}\r\n🙂 {OTHER_FIXED}"
        # Wine's UI Automation tells nothing of any other kind of control.
        window.fill("other", BARE)
        assert "select the text first" in press_in_place(x11, listener)
        window.fill("other", BARE, 0)
        assert "3 words changed" in press_in_place(x11, listener)
        assert window.text("other") == FIXED
        window.fill("password", "koszonom")
        assert "password field" in press_in_place(x11, listener)
        assert (window.text("password"), window.copied("CF_DIB")) == ("koszonom", PICTURE)

        window.copy({"CF_UNICODETEXT": wide(BARE), "HTML Format": windows_html(BARE).hex()})
        assert "3 words changed" in press_clipboard_chord()
        assert window.copied("HTML Format") == windows_html(FIXED).hex()
        assert "taken back" in python("-m", "hunaccent_tui.desktop", "undo").stdout.readline()
        stack.callback(subprocess.run, ["wineserver", "--kill"], env=env)
        assert window.copied("HTML Format") == windows_html(BARE).hex()

        mark = {"CanIncludeInClipboardHistory": "00000000"}
        window.copy({"CF_UNICODETEXT": wide(BARE)} | mark)
        assert "3 words changed" in press_clipboard_chord()
        assert {name: window.copied(name) for name in mark} == mark
        window.copy({"CF_UNICODETEXT": wide("koszonom")} | mark)
        assert "password" in press_clipboard_chord()
        assert window.copied("CF_UNICODETEXT") == wide("koszonom")
