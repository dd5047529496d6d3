"""Types a file into a chat page with "As I type" on, and compares it with restoring it whole.

    python benchmarks/extension.py DIR FILE [--browser NAME] [--editor NAME] [--lines FROM:TO]

DIR is what `python -m hunaccent_tui.browser` has built. The keys come from the display at a steady
pace, whether or not the browser keeps up, and Enter follows each line as any other key would.
Signs that an English keyboard lacks are left out.
"""

import argparse
import statistics
import sys
import time
from contextlib import closing
from pathlib import Path

from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext import xtest

from core import Restorer, strip
from core.files import read_text
from core.text.alphabet import WORD

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.browsers import NAMES
from tests.browser.extension.window import EDITORS, window_with_extension
from tests.displays import wait_until

KEY_SECONDS = 0.06


def type_steadily(display: Display, text: str) -> None:
    shift = display.keysym_to_keycode(XK.XK_Shift_L)
    for character in text:
        symbol = XK.XK_Return if character == "\n" else ord(character)
        code, level = next(display.keysym_to_keycodes(symbol))
        codes = [shift] * level + [code]
        for each in codes:
            xtest.fake_input(display, X.KeyPress, each)
        for each in reversed(codes):
            xtest.fake_input(display, X.KeyRelease, each)
        display.flush()
        time.sleep(KEY_SECONDS)


def wrong_words(right: list[str], lines: list[str]) -> list[bool]:
    """For each wrong word, whether it is the last of its line."""
    found = []
    for expected, line in zip(right, lines, strict=True):
        pairs = list(zip(WORD.findall(expected), WORD.findall(line), strict=True))
        found += [at == len(pairs) for at, (one, other) in enumerate(pairs, 1) if one != other]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("--browser", choices=NAMES, default=NAMES[0])
    parser.add_argument("--editor", choices=EDITORS, default=EDITORS[0])
    parser.add_argument("--lines", default=":")
    options = parser.parse_args()
    some = slice(*(int(bound) if bound else None for bound in options.lines.split(":")))
    right = [
        "".join(character for character in line if strip(character).isascii())
        for line in read_text(options.file)[0].splitlines()[some]
    ]
    bare = strip("\n".join(right))

    with (
        window_with_extension(options.browser, options.built.absolute()) as window,
        closing(Display(window.display.variables["DISPLAY"])) as display,
    ):
        window.switch(True)
        window.chat.show(options.editor)
        window.tab.run(
            "(times = [], addEventListener('keydown', "
            "(it) => it.key === 'Shift' || times.push(it.timeStamp), true))"
        )
        type_steadily(display, bare + "\n")
        wait_until(lambda: len(window.chat.sent) == len(right))
        sent = window.chat.sent
        gaps = window.tab.run("times.slice(1).map((time, at) => time - times[at])")

    words = len(WORD.findall(bare))
    print(f"{words} words, a key every {statistics.median(gaps):.0f} ms")
    pairs = zip(sent, bare.split("\n"), strict=True)
    altered = sum(strip(line).split() != typed.split() for line, typed in pairs)
    print(f"lines that differ in more than accents: {altered}")
    whole = Restorer("full", personal_words=False).restore(bare).split("\n")
    for name, lines in (("whole", whole), ("typed", sent)):
        wrong = wrong_words(right, lines)
        print(
            f"{name}: {1 - len(wrong) / words:.2%}, {len(wrong)} wrong, {sum(wrong)} of them last"
        )


if __name__ == "__main__":
    main()
