"""What the desktop tests share."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from hunaccent_tui.desktop.clipboard import Clipboard
from tests import displays

BARE = "Koszonom szepen, holnap talalkozunk."
FIXED = "Köszönöm szépen, holnap találkozunk."
OTHER_BARE = "Ez egy nagyon jo konyv."
OTHER_FIXED = "Ez egy nagyon jó könyv."
PNG = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"

FIXTURES = Path(__file__).parent / "fixtures"
CLIP = [sys.executable, "-m", "hunaccent_tui.desktop"]


def clip(*arguments, command=CLIP):
    """Run the real command. Its pipes must close although a clipboard owner lives on."""
    return subprocess.run([*command, *arguments], capture_output=True, encoding="utf-8", timeout=60)


@contextmanager
def listening(*arguments, **options):
    displays.require("xdotool")
    with displays.running(
        [*CLIP, "listen", *arguments], stdout=subprocess.PIPE, text=True, **options
    ) as process:
        assert process.stdout.readline().startswith("Listening for ")
        yield process


class MemoryClipboard(Clipboard):
    name = "memory"

    def __init__(self, text, others=None):
        self.contents = self.with_text(text, others or {})
        self.writes = 0

    text = property(Clipboard.read)

    def formats(self):
        return list(self.contents)

    def get(self, format):
        return self.contents.get(format)

    def put(self, contents):
        self.contents = dict(contents)
        self.writes += 1

    def changes(self):
        return self.writes


def press_in_place(display, listener):
    """The in-place chord, with its modifiers let go last, as hands do it."""
    held = ("ctrl", "super")
    display.run("xdotool", "keydown", *held, "key", "j", "keyup", *held)
    return listener.stdout.readline()


def windows_html(text):
    """Bold text in Windows' HTML Format."""
    header = "Version:0.9\r\n" + "".join(
        f"{name}:{{:010}}\r\n" for name in ("StartHTML", "EndHTML", "StartFragment", "EndFragment")
    )
    start = len(header.format(0, 0, 0, 0))
    opening, closing = b"<html><body><!--StartFragment-->", b"<!--EndFragment--></body></html>"
    body = opening + f"<b>{text}</b>".encode() + closing
    offsets = (0, len(body), len(opening), len(body) - len(closing))
    return header.format(*(start + offset for offset in offsets)).encode() + body + b"\0"
