"""The input method, installed by its command, under the real IBus daemon."""

import os
import re
import signal
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import platformdirs
import pytest

from tests import displays
from tests.desktop.input_column import (
    IBUS,
    SPELLINGS,
    SWITCH,
    becomes,
    input_method,
    send,
)
from tests.desktop.programs import QUIET, give_focus, gtk_window
from tests.desktop.support import BARE, FIXED, clip
from tests.displays import wait_until


class Session:
    def __init__(self, display, variables, window, home):
        self.display, self.variables, self.window, self.home = display, variables, window, home

    def type(self, *steps):
        send(self.display, *steps)

    def shows(self, field, committed, open_text=""):
        becomes(
            lambda: (self.window.text(field), self.window.state("open")), (committed, open_text)
        )

    def warm_up(self):
        """Until the model has loaded, letters appear bare."""
        self.window.fill("line", "")
        self.type("Koszonom")
        wait_until(lambda: self.window.state("open") == "Köszönöm", 60)

    def engine_pid(self):
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                is_engine = b"desktop.ibus\0run" in (process / "cmdline").read_bytes()
                if is_engine and bytes(self.home) in (process / "environ").read_bytes():
                    return int(process.name)
        return None


@pytest.fixture(scope="module")
def shared_session(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with displays.xvfb() as display, ExitStack() as stack:
        stack.enter_context(displays.session_bus(display))
        variables = stack.enter_context(input_method(display, home, learning=True))
        session = Session(
            display, variables, stack.enter_context(gtk_window(display, **variables)), home
        )
        session.warm_up()
        yield session


@pytest.fixture
def session(shared_session):
    shared_session.window.focus("fixed")  # Commits what an earlier test has left open.
    for field in ("line", "page"):
        shared_session.window.fill(field, "")
    return shared_session


def test_sure_words_are_committed_and_only_the_last_is_open(session):
    session.type(f"{BARE} Nagyon szepen")
    session.shows("page", f"{FIXED} Nagyon ", "szépen")


def test_keys_that_come_all_at_once_keep_their_order(session):
    session.display.run("xdotool", "type", "--delay", "0", f"{BARE} @gabor " * 3)
    session.shows("page", f"{FIXED} @gabor " * 3)


def test_enter_sends_the_whole_message(session):
    session.window.fill("line", "")
    session.type("Nagyon szepen koszonom\r")
    assert wait_until(lambda: session.window.state("sent")) == ["Nagyon szépen köszönöm"]


def test_also_in_a_program_that_waits_for_each_keys_answer(session):
    with gtk_window(session.display, IBUS_ENABLE_SYNC_MODE="1", **session.variables) as window:
        window.fill("line", "")
        session.type("Nagyon szepen koszonom\r")
        assert wait_until(lambda: window.state("sent")) == ["Nagyon szépen köszönöm"]
    give_focus(session.display, "--pid", str(session.window.process.pid))


@pytest.mark.parametrize("ending", ["Left", "Escape", "ctrl+a", "F5", "click", "focus"])
def test_what_is_shown_is_committed_once(session, ending):
    session.type("Koszonom szepen")
    session.shows("page", "Köszönöm ", "szépen")
    if ending == "click":
        session.display.run("xdotool", "mousemove", "300", "60", "click", "1")
    elif ending == "focus":
        session.window.focus("line")
    else:
        session.type([ending])
    session.shows("page", "Köszönöm szépen")
    session.window.fill("line", "")
    session.type("Holnap")
    session.shows("line", "", "Holnap")
    assert session.window.text("page") == "Köszönöm szépen"


def test_nothing_is_lost_when_the_program_sets_the_caret(session):
    session.window.fill("line", "")
    session.type("Koszonom szepen")
    session.shows("line", "Köszönöm ", "szépen")
    session.window.set_caret()
    session.type(" jo \r")
    assert wait_until(lambda: session.window.state("sent")) == ["Köszönöm szépen jó "]


def test_the_text_before_the_caret_is_context(session):
    session.window.fill("page", "https://example.org/")
    session.type("koszonom szepen ")
    session.shows("page", "https://example.org/koszonom szépen ")


def test_spellings_backspace_and_dead_keys(session):
    session.type("Nagyon szepen ", [SPELLINGS])
    session.shows("page", "Nagyon ", "szepen ")
    session.type([SPELLINGS], "x", ["BackSpace"], "koszonom", [SPELLINGS, "space"])
    session.type(["dead_doubleacute", "o", "Return"])
    session.shows("page", "Nagyon szépen koszonom ő\n")
    learnt = session.home / "CONFIG" / "hunaccent" / "learnt.json"
    wait_until(learnt.exists)
    everything = b"".join(path.read_bytes() for path in session.home.rglob("*") if path.is_file())
    assert "koszonom" in learnt.read_text()
    assert not re.search("sz(e|é|.u00e9)pen".encode(), everything)
    learnt.unlink()


@pytest.mark.parametrize("field", ["password", "pin", "url", "email", "terminal"])
def test_it_is_off_where_no_prose_is_typed(session, field):
    session.window.fill(field, "")
    session.type("koszonom ")
    session.shows(field, "koszonom ")


def test_it_is_off_over_xim(session, tmp_path):
    displays.require("xterm")
    typed = tmp_path / "typed"
    command = ["xterm", "-xrm", "*preeditType: OnTheSpot,OverTheSpot", "-e", f"cat > {typed}"]
    with displays.running(command, env=session.display.env | session.variables, **QUIET):
        wait_until(typed.exists)
        give_focus(session.display, "--class", "XTerm")
        session.type("koszonom szepen\r")
        assert wait_until(typed.read_text) == "koszonom szepen\n"
    give_focus(session.display, "--pid", str(session.window.process.pid))


def test_doctor_says_why_it_was_off_and_the_key_switches_it_on(session):
    session.window.fill("url", "")
    session.type("szep ", [SWITCH], "szep")
    session.shows("url", "szep ", "szép")
    doctor = subprocess.run([*IBUS, "doctor"], env=session.display.env, capture_output=True)
    assert doctor.returncode == 0
    assert (
        b"  gtk3-im:notes: on\n  gtk3-im:notes: off, because it is for an address" in doctor.stdout
    )
    assert b"szep" not in doctor.stdout


def test_doctor_without_ibus_says_so(x11):
    displays.require("ibus")
    doctor = clip("doctor", command=IBUS)
    assert doctor.returncode == 1
    assert "IBus is not running" in doctor.stderr


def test_a_crash_commits_what_was_shown_and_frees_the_keyboard(session):
    session.type("Koszonom")
    session.shows("page", "", "Köszönöm")
    os.kill(session.engine_pid(), signal.SIGKILL)
    try:
        session.shows("page", "Köszönöm")
        session.type(" szepen")
        session.shows("page", "Köszönöm szepen")
    finally:
        session.display.run("ibus", "engine", "hunaccent")


@pytest.mark.parametrize(
    ("desktop", "schema", "lists", "before", "added"),
    [
        (
            "XFCE",
            "org.freedesktop.ibus.general",
            ("preload-engines", "engines-order"),
            "['xkb:us::eng']",
            "'hunaccent'",
        ),
        (
            "GNOME",
            "org.gnome.desktop.input-sources",
            ("sources", "mru-sources"),
            "[('xkb', 'us')]",
            "('ibus', 'hunaccent')",
        ),
    ],
)
def test_install_adds_the_source_and_uninstall_takes_all_away(
    x11, monkeypatch, desktop, schema, lists, before, added
):
    displays.require("ibus", "gsettings")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    after = f"{before[:-1]}, {added}]"
    # The desktop itself writes the second list, once the source has been used.
    for key, value in zip(lists, (before, after), strict=True):
        subprocess.run(["gsettings", "set", schema, key, value], check=True)

    def state():
        cache = subprocess.check_output(["ibus", "read-cache"], text=True)
        read = (
            subprocess.check_output(["gsettings", "get", schema, key], text=True) for key in lists
        )
        folder = platformdirs.user_data_path("hunaccent")
        return {value.strip() for value in read}, "hunaccent" in cache, folder.exists()

    assert "IBus is not running" in clip("install", command=IBUS).stdout
    assert "Wrote" not in clip("install", command=IBUS).stdout
    assert state() == ({after}, True, True)
    assert clip("uninstall", command=IBUS).stdout.count("Removed") == 3
    assert state() == ({before}, False, False)
    assert "Nothing changed" in clip("uninstall", command=IBUS).stdout


def test_install_notices_a_german_layout(monkeypatch):
    displays.require("ibus", "setxkbmap")
    with displays.xvfb() as display:
        display.activate(monkeypatch)
        assert "fix_legacy" not in clip("install", command=IBUS).stdout
        display.run("setxkbmap", "de")
        assert "fix_legacy" in clip("install", command=IBUS).stdout
