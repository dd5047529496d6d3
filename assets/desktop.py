"""Takes the README's picture of the in-place chord and the input method, on a private display.

    python assets/desktop.py

Needs what the desktop tests need, and ImageMagick.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests import displays
from tests.desktop.programs import QUIET, accessibility, gtk_window, ibus
from tests.desktop.support import listening, press_in_place

TYPED = "Koszonom szepen, csutortokon talalkozunk."


def main() -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        display = stack.enter_context(displays.xvfb())
        homes = [f"XDG_{kind}_HOME" for kind in ("CONFIG", "DATA", "CACHE")]
        display.variables |= dict.fromkeys([*homes, "XDG_RUNTIME_DIR"], folder)
        display.variables |= {"GSETTINGS_BACKEND": "memory", "GDK_DPI_SCALE": "1.4"}
        stack.enter_context(accessibility(display))
        environment = display.env
        os.environ.clear()
        os.environ.update(environment)
        subprocess.run([sys.executable, "-m", "hunaccent_tui.desktop.ibus", "install"], **QUIET)
        variables = stack.enter_context(ibus(display, panel="default"))
        window = stack.enter_context(gtk_window(display, **variables))
        listener = stack.enter_context(listening())
        panels: list[str] = []

        def photograph(caption: str) -> None:
            time.sleep(1)
            path = f"{folder}/{len(panels)}.png"
            display.run("import", "-window", "root", "-crop", "496x110+2+2", "+repage", path)
            panels.extend(["-label", caption, path])

        window.fill("page", TYPED)
        photograph("One chord: type as you are used to,")
        press_in_place(display, listener)
        photograph("press Ctrl+Super+J, and it is restored in place.")
        window.fill("page", "")
        display.run("ibus", "engine", "hunaccent")
        time.sleep(3)
        display.run("xdotool", "type", "--delay", "100", "Elviszem a szerelohoz, mert")
        photograph("The input method: accents appear as you type,")
        display.run("xdotool", "type", "--delay", "100", " csorog.\rKilyukadt az elso kerek")
        time.sleep(1)
        display.run("xdotool", "key", "ctrl+super+k")
        photograph("and Ctrl+Super+K gives the other spellings.")
        layout = ["-tile", "2x2", "-geometry", "+10+8", "-background", "#e8e8e8", "-depth", "8"]
        font = ["-font", "DejaVu-Sans", "-pointsize", "17"]
        display.run(
            "montage", *font, *panels, *layout, "-strip", Path(__file__).with_suffix(".png")
        )


if __name__ == "__main__":
    main()
