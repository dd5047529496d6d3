"""Times the in-place chord in a GTK window, beside a bare synthetic copy and paste.

    python benchmarks/in_place.py [--text FILE] [--rounds N]

Both are timed from the moment when the keys are up until the window's text has changed.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext import xtest

from core.files import read_text
from core.restorer import Restorer
from core.text.alphabet import HUNGARIAN
from hunaccent_tui.desktop.clipboard import Clipboard, find_clipboard
from hunaccent_tui.desktop.copies import Copy
from hunaccent_tui.desktop.corrector import Correction, Corrector
from hunaccent_tui.desktop.in_place import find_keyboard
from hunaccent_tui.desktop.in_place.keyboard import Keyboard, Stroke
from hunaccent_tui.desktop.in_place.replace import replace_selection

sys.path.insert(0, str(Path(__file__).parents[1]))
from benchmarks.hotkey import MESSAGE, texts
from tests import displays
from tests.desktop.programs import QUIET, accessibility, gtk_window

HELD_SECONDS = 0.05  # Hands let the modifiers go a little after the letter.
SCRIPT = """xdotool key --delay 0 ctrl+Insert
xclip -selection clipboard -o | xclip -selection clipboard
xdotool key --delay 0 shift+Insert"""


class TimedCorrector(Corrector):
    seconds = 0.0

    def correct(self, copy: Copy) -> Correction:
        start = time.monotonic()
        correction = super().correct(copy)
        self.seconds = time.monotonic() - start
        return correction


def press_chord(keys: Display, on_press: Callable[[], object]) -> float:
    """Do what the listener does, under held modifiers. Gives the moment when they are up."""
    modifiers = [keys.keysym_to_keycode(key) for key in (XK.XK_Control_L, XK.XK_Super_L)]

    def send(kind: int) -> float:
        time.sleep(HELD_SECONDS)
        for code in modifiers:
            xtest.fake_input(keys, kind, code)
        now = time.monotonic()
        keys.sync()
        return now

    send(X.KeyPress)
    with ThreadPoolExecutor(1) as hand:
        released = hand.submit(send, X.KeyRelease)
        on_press()
    return released.result()


def copy_and_paste(keyboard: Keyboard, clipboard: Clipboard) -> float:
    """No checks, no other formats, and the user's clipboard is lost."""
    changes = clipboard.changes()
    start = time.monotonic()
    keyboard.press(Stroke.COPY)
    clipboard.wait_for_change(changes, 5)
    clipboard.put({"UTF8_STRING": clipboard.get("UTF8_STRING") or b""})
    keyboard.press(Stroke.PASTE)
    return start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--text", type=Path, help="Hungarian text to draw the samples from")
    parser.add_argument("--rounds", type=int, default=20)
    args = parser.parse_args()
    samples = texts(HUNGARIAN.strip(read_text(args.text)[0] if args.text else MESSAGE).split(), 50)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        display = stack.enter_context(displays.xvfb())
        display.variables |= dict.fromkeys(("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), folder)
        stack.enter_context(accessibility(display))
        window = stack.enter_context(gtk_window(display))
        environment = display.env
        os.environ.clear()
        os.environ.update(environment)
        keys, clipboard = (stack.enter_context(closing(it)) for it in (Display(), find_clipboard()))
        keyboard = find_keyboard()

        def until_changed(start: float) -> float:
            displays.wait_until(lambda: window.state("changed_at") > start)
            return (window.state("changed_at") - start) * 1000

        def compare(corrector: TimedCorrector) -> tuple[float, ...]:
            window.fill("page", text := next(samples), 0)
            time.sleep(0.05)
            start = copy_and_paste(keyboard, clipboard)
            time.sleep(0.05)
            bare = until_changed(start)
            window.fill("page", text, 0)
            start = time.monotonic()
            subprocess.run(SCRIPT, shell=True, check=True, **QUIET)
            time.sleep(0.05)
            script = until_changed(start)
            window.fill("page", text, 0)
            replace = partial(replace_selection, keyboard, clipboard, corrector.refreshed)
            ours, engine = until_changed(press_chord(keys, replace)), corrector.seconds * 1000
            if (fixed := window.text("page")) == text or HUNGARIAN.strip(fixed) != text:
                raise SystemExit("the text was not replaced")
            return engine, ours - engine, script, bare

        print("| Way | Engine, ms | The rest, ms | To xdotool and xclip | To bare X11 calls |")
        print("|---|--:|--:|--:|--:|")
        corrector = TimedCorrector(Restorer.for_writing())
        for way in ("Editing", "Pasting"):
            rounds = [compare(corrector) for _ in range(args.rounds + 1)][1:]
            engine, rest, *bare = map(statistics.median, zip(*rounds, strict=True))
            ratios = " | ".join(f"{rest / time:.2f}× of {time:.1f} ms" for time in bare)
            print(f"| {way} | {engine:.1f} | {rest:.1f} | {ratios} |")
            # Without the bus the window tells nothing, as a browser does.
            os.environ.pop("DBUS_SESSION_BUS_ADDRESS", None)
            keyboard = find_keyboard()


if __name__ == "__main__":
    main()
