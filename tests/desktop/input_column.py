"""The input method under the real IBus daemon, and what it has to do in every program."""

import random
import subprocess
import sys
from contextlib import contextmanager, suppress

from core.text.alphabet import HUNGARIAN
from tests import displays
from tests.desktop.programs import QUIET, ibus
from tests.displays import wait_until

IBUS = [sys.executable, "-m", "hunaccent_tui.desktop.ibus"]
SPELLINGS, EARLIER_WORD, SWITCH = "ctrl+super+k", "ctrl+shift+super+k", "ctrl+super+i"
PLAIN_LAYOUT = "xkb:us::eng"
WITH_STYLES = ("writer", "quill", "prosemirror", "lexical")
ITALICS = ["Ez nagyon ", ["ctrl+i"], "fontos", ["ctrl+i"], " es ", ["ctrl+b"], "erdekes kerdes"]
# Editors make a list of this, and Writer also capitals and a dash.
AUTOMATIC = ["- meg nem tudom -- holnap irok...", ["Return"], "koszonom"]

_WORDS = """koszonom szepen holnap talalkozunk meg van a kerek el ora utan nagyon fontos Szia
    Gabor ezt irtam, jo? rendben. 5-tol Titkos12! gabor.kiss@pelda.hu""".split()
_FOR_THE_PROGRAM = ["@gabor", "#teendok", "/segitseg", ":mosoly:", "-", '"szep"']
_KEYS = ["Return", "Return", "BackSpace", "Home", "End", "ctrl+Left", "ctrl+BackSpace"]
_LAST = "#vege"


@contextmanager
def input_method(display, home, learning=False):
    """Install it in a new home, and start IBus. Gives the variables that point programs at it."""
    displays.require("ibus")
    kinds = ("CONFIG", "DATA", "CACHE", "STATE")
    display.variables |= {f"XDG_{kind}_HOME": str(home / kind) for kind in kinds}
    display.variables |= {"GSETTINGS_BACKEND": "keyfile", "LC_ALL": "C.UTF-8"}
    settings = home / "CONFIG" / "hunaccent" / "settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text(f"learning = {str(learning).lower()}")
    subprocess.run([*IBUS, "install"], env=display.env, check=True, **QUIET)
    with ibus(display) as variables:
        yield variables | {"QT_IM_MODULE": "ibus"}


def becomes(read, expected, seconds=15):
    with suppress(AssertionError):
        wait_until(lambda: read() == expected, seconds)
    assert read() == expected, f"{read()!r} instead of {expected!r}"


def send(display, *steps):
    """Type each string at a very fast typist's speed, and press the keys of each list."""
    for step in steps:
        action = (
            ["type", "--delay", "100", "--", step]
            if isinstance(step, str)
            else ["key", "--delay", "100", *step]
        )
        display.run("xdotool", *action)


def begin(host, field=None):
    """Empty the fields, and go to one. End makes sure that nothing is left open."""
    send(host.display, ["End"])
    if host.name != "writer":
        host.focus("password")
    host.fill("<p></p>")
    if field:
        host.focus(field)
    # Once this has come through, IBus knows of the focus.
    send(host.display, "#")
    read = (lambda: host.fields()[field]) if field else host.text
    becomes(read, "#")
    send(host.display, ["BackSpace"]) if field else host.fill("<p></p>")
    send(host.display, ["End"])
    becomes(read, "")
    if host.name == "qt" and b"hunaccent" in host.display.run("ibus", "engine"):
        send(host.display, [SWITCH])


def warm_up(host):
    """Until the model has loaded, letters stay bare."""

    def is_restored():
        begin(host)
        send(host.display, "Koszonom ", ["End"])
        return wait_until(lambda: host.text().endswith(" ") and host.text()) == "Köszönöm "

    wait_until(is_restored, 120)


def random_steps(seed, has_styles):
    """They keep to the page, which a third Tab would leave.

    So would a style's shortcut outside the editor, which Esc leaves in Lexical.
    """
    choose = random.Random(seed)
    tabs = choose.sample(range(5, 15), choose.randrange(3))
    steps = []
    for place in range(15):
        has_left = any(tab < place for tab in tabs)
        keys = _KEYS + (["ctrl+b", "ctrl+i"] * 2 if has_styles and not has_left else ["Escape"])
        kind = choose.choices([_WORDS, _FOR_THE_PROGRAM, keys], [6, 1, 3])[0]
        step = choose.choice(kind)
        step = [step] if kind is keys else step + choose.choice(["", " ", " ", " "])
        steps.append(["Tab"] if place in tabs else step)
    return steps


def outcome(host, steps):
    """Every field, with its formatting, after these steps."""
    begin(host)
    send(host.display, *steps)
    with suppress(AssertionError):
        wait_until(lambda: _LAST in host.text() + str(host.fields()))
    return f"{host.formatted()} {host.fields()}"


def compare_on_and_off(host, scripts):
    """Apart from accents, every field has to end the same. Gives how they ended with accents."""
    scripts = [[*steps, f" {_LAST}"] for steps in scripts]
    restored = [outcome(host, steps) for steps in scripts]
    host.display.run("ibus", "engine", PLAIN_LAYOUT)
    try:
        plain = [outcome(host, steps) for steps in scripts]
    finally:
        host.display.run("ibus", "engine", "hunaccent")
    for steps, on, off in zip(scripts, restored, plain, strict=True):
        assert HUNGARIAN.strip(on) == off, f"{steps}\non:  {on}\noff: {off}"
    assert restored != plain
    return restored


def check_typing(host):
    begin(host)
    typed = "Koszonom szepen, meg nem ertem oda. Szia @gabor "
    send(host.display, typed)
    becomes(lambda: HUNGARIAN.strip(host.text()), typed)
    assert host.text().startswith("Köszönöm szépen, "), host.text()
    assert host.text().endswith("értem oda. Szia @gabor "), host.text()


def check_spellings(host):
    """Of a word that the program already has."""
    begin(host)
    send(host.display, "Nagyon szepen ")
    becomes(host.text, "Nagyon szépen ")
    send(host.display, [SPELLINGS], "#")
    becomes(host.text, "Nagyon szepen #")


def check_login(host):
    begin(host, "line")
    send(host.display, "gabor", ["Tab"], "Titkos12!")
    becomes(host.fields, {"line": "gabor", "password": "Titkos12!", "sent": []})
    begin(host, "password")
    send(host.display, "orok eletu")
    becomes(lambda: host.fields()["password"], "orok eletu")


def check_replies(host):
    begin(host, "line")
    send(host.display, "koszi\rKoszonom.\rgabor.kiss@pelda.hu\r")
    becomes(lambda: host.fields()["sent"], ["köszi", "Köszönöm.", "gabor.kiss@pelda.hu"])


def cell(host, editor, seeds=range(3)):
    """What the table of programs says of the editor that the host shows."""
    check_typing(host)
    has_styles = bool({host.name, editor} & {*WITH_STYLES})
    scripts = [random_steps(seed, has_styles) for seed in seeds]
    compare_on_and_off(host, [*scripts, AUTOMATIC, *[ITALICS] * has_styles])
    check_spellings(host)
    if host.name != "writer":
        check_login(host)
        check_replies(host)
    return "works once switched on" if host.name == "qt" else "works"
