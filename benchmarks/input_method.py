"""Types through IBus into a GTK window: the time of a key, and the accuracy of a file.

    python benchmarks/input_method.py [--text FILE] [--lines N] [--no-display]

A key is timed until GTK shows it, beside an engine that only echoes into the open text.
"""

import argparse
import itertools
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from Xlib import X
from Xlib.display import Display
from Xlib.ext import xtest

from core.files import read_text
from core.live.composition import Composition
from core.restorer import Restorer
from core.text.alphabet import HUNGARIAN, WORD
from hunaccent_tui.desktop.ibus import service
from hunaccent_tui.desktop.ibus.keys import Key

sys.path.insert(0, str(Path(__file__).parents[1]))
from benchmarks.hotkey import MESSAGE
from tests import displays
from tests.desktop.input_column import IBUS
from tests.desktop.programs import QUIET, gtk_window, ibus

KEYS_A_TURN, TURNS = 100, 3
KEY_SECONDS = 0.04  # Three times a good typist's speed.
BEFORE_ENTER_SECONDS = 0.3


class Echo(service.InputEngine):
    typed = ""

    def press(self, key: Key) -> bool:
        if key.is_idle or key.symbol > 0x7F:
            return False
        self.typed = self.typed[-30:] + chr(key.symbol)
        self.program.show(self.typed)
        return True

    def show(self) -> None:
        pass


def serve_echo() -> None:
    service.InputEngine, service.BUS_NAME = Echo, f"{service.BUS_NAME}Echo"
    service.serve()


def install(display: displays.Display, folder: str) -> None:
    command = [*IBUS, "install"]
    subprocess.run(command, env=display.env, check=True, **QUIET)
    ours = next(Path(folder).rglob("hunaccent.xml"))
    before, _, rest = ours.read_text().partition("<exec>")
    echo = (
        f"{before}<exec>{shlex.join([sys.executable, __file__, '--echo'])}{rest[rest.index('<') :]}"
    )
    echo = echo.replace("IBus.Hunaccent", "IBus.HunaccentEcho").replace(">hunaccent<", ">echo<")
    ours.with_name("echo.xml").write_text(echo)
    subprocess.run(command, env=display.env, check=True, **QUIET)


def time_keys(keyboard: Display, window: Any, letters: str) -> Iterator[tuple[float, float]]:
    """Milliseconds until each key is shown, and until the last change that it brings at once."""
    for letter in letters:
        code = keyboard.keysym_to_keycode(ord(letter))
        window.reset()
        xtest.fake_input(keyboard, X.KeyPress, code)
        start = time.monotonic()
        keyboard.flush()
        time.sleep(KEY_SECONDS / 2)
        first, last = (window.state(name) - start for name in ("first_shown_at", "changed_at"))
        xtest.fake_input(keyboard, X.KeyRelease, code)
        keyboard.flush()
        time.sleep(KEY_SECONDS / 2)
        yield (first * 1000, last * 1000) if first > 0 else (KEY_SECONDS * 500,) * 2


def switch(display: displays.Display, window: Any, engine: str) -> None:
    display.run("ibus", "engine", engine)
    window.fill("page", "")
    display.run("xdotool", "type", "Jo")
    displays.wait_until(lambda: window.state("open").endswith("Jo" if engine == "echo" else "Jó"))
    time.sleep(1)  # Until it has loaded everything.
    display.run("xdotool", "key", "Return")


def compare_keys(display: displays.Display, window: Any, text: str) -> None:
    letters = itertools.cycle(
        " ".join(WORD.findall(text.encode("ascii", "ignore").decode())).lower()
    )
    times: dict[str, list[tuple[float, float]]] = {"echo": [], "hunaccent": []}
    with closing(Display(display.variables["DISPLAY"])) as keyboard:
        for _ in range(TURNS):
            turn = "".join(itertools.islice(letters, KEYS_A_TURN))
            for engine, found in times.items():
                switch(display, window, engine)
                found += time_keys(keyboard, window, turn)
    echo, ours = ([*map(statistics.median, zip(*it, strict=True))] for it in times.values())
    print("| Until | Ours, ms | Echo, ms | Ratio |\n|---|--:|--:|--:|")
    for name, own in zip(("the key is shown", "its accents are too"), ours, strict=True):
        print(f"| {name} | {own:.2f} | {echo[0]:.2f} | {own / echo[0]:.2f}× |", flush=True)


def typed_through_ibus(display: displays.Display, window: Any, lines: list[str]) -> list[str]:
    window.fill("line", "")
    for count, line in enumerate(lines, 1):
        display.run("xdotool", "type", "--delay", "8", "--", HUNGARIAN.strip(line))
        time.sleep(BEFORE_ENTER_SECONDS)
        display.run("xdotool", "key", "Return")
        displays.wait_until(lambda count=count: len(window.state("sent")) == count)
    return window.state("sent")


def typed_without_a_display(line: str, restorer: Restorer) -> str:
    """As the engine does it, when every careful reading that a key waits for comes in time."""
    composition, sent = Composition("", lambda: restorer, may_learn=False), ""
    document = composition.document
    for key in [*HUNGARIAN.strip(line), ""]:
        if (
            composition.shown
            and not composition.holds(key)
            and composition.would_close_a_doubt(key)
        ):
            while reading := composition.next_reading():
                reading.run()
                document.accept(reading)
        sent += composition.type(key) if key else composition.finish()
    return sent


def compare_accuracy(lines: list[str], typed: list[str], best: Restorer) -> None:
    pairs = zip(lines, typed, strict=True)
    if damaged := [f"{a}\n{b}" for a, b in pairs if HUNGARIAN.strip(a) != HUNGARIAN.strip(b)]:
        raise SystemExit("\n".join(["characters were lost, doubled or moved:", *damaged]))
    right = "\n".join(lines)
    results = {"Typed key by key": "\n".join(typed)}
    results |= {
        f"Whole, {it.engine}": it.restore(HUNGARIAN.strip(right)) for it in (best, best.quick)
    }
    words = WORD.findall(right)
    print(f"\n| {len(words):,} words | Right |\n|---|--:|")
    for name, text in results.items():
        print(f"| {name} | {sum(map(str.__eq__, words, WORD.findall(text))) / len(words):.2%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--text", type=Path, help="Hungarian text with its accents")
    parser.add_argument("--lines", type=int, help="score this many of its lines (default: all)")
    parser.add_argument("--no-display", action="store_true", help="only score, and without IBus")
    args = parser.parse_args()
    text = read_text(args.text)[0] if args.text else MESSAGE
    # Characters that a US keyboard lacks, such as emoji, are left out.
    lines = [
        "".join(letter for letter in line if HUNGARIAN.strip(letter).isascii())
        for line in text.splitlines()[: args.lines]
    ]
    best = Restorer.for_writing(personal_words=False)
    if args.no_display:
        compare_accuracy(lines, [typed_without_a_display(line, best) for line in lines], best)
        return
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        display = stack.enter_context(displays.xvfb())
        display.variables |= {f"XDG_{kind}_HOME": folder for kind in ("CONFIG", "DATA", "CACHE")}
        display.variables |= {"GSETTINGS_BACKEND": "memory", "LC_ALL": "C.UTF-8"}
        stack.enter_context(displays.session_bus(display))
        install(display, folder)
        window = stack.enter_context(gtk_window(display, **stack.enter_context(ibus(display))))
        compare_keys(display, window, HUNGARIAN.strip(text))
        if args.text:
            compare_accuracy(lines, typed_through_ibus(display, window, lines), best)


if __name__ == "__main__":
    serve_echo() if sys.argv[1:] == ["--echo"] else main()
