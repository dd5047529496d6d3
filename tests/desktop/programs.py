"""Real programs on a private display, and the services that a desktop gives them."""

import json
import os
import select
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests import displays
from tests.displays import require, running, wait_until

SYSTEM_PYTHON = "/usr/bin/python3"
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
CHROMIUM_FLAGS = """--disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --password-store=basic""".split()
CHROMIUM_FLAGS += ["--no-sandbox"] * (os.geteuid() == 0)
_AT_SPI = Path("/usr/libexec")


class Window:
    """Calls the commands of gtk_window.py or windows_window.py as methods."""

    def __init__(self, process):
        self.process = process

    def __getattr__(self, command):
        def call(*arguments):
            print(json.dumps([command, *arguments]), file=self.process.stdin, flush=True)
            assert select.select([self.process.stdout], [], [], 180)[0], "it does not answer"
            return json.loads(self.process.stdout.readline())

        return call


@contextmanager
def gtk_window(display, **variables):
    probe = "import gi; gi.require_version('Gtk', '3.0')"
    require(SYSTEM_PYTHON)
    if subprocess.run([SYSTEM_PYTHON, "-c", probe], **QUIET).returncode:
        displays.unavailable("needs python3-gi and gir1.2-gtk-3.0")
    command = [SYSTEM_PYTHON, "-I", Path(__file__).with_name("gtk_window.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with running(command, env=display.env | variables, text=True, **pipes) as process:
        window = Window(process)
        window.is_active()
        if "DISPLAY" in display.variables:
            give_focus(display, "--pid", str(process.pid))
            wait_until(window.is_active)
        yield window


def give_focus(display, *search, seconds=15):
    """Do a window manager's job."""
    require("xdotool")
    found = wait_until(lambda: display.run("xdotool", "search", "--onlyvisible", *search), seconds)
    display.run("xdotool", "windowfocus", "--sync", found.split()[-1])


@contextmanager
def accessibility(display):
    """The accessibility bus, on a session bus of its own."""
    launcher, registry = _AT_SPI / "at-spi-bus-launcher", _AT_SPI / "at-spi2-registryd"
    require(str(launcher), "gdbus")
    with ExitStack() as stack:
        stack.enter_context(displays.session_bus(display))
        stack.enter_context(running([launcher, "--launch-immediately"], env=display.env, **QUIET))
        display.run("gdbus", "wait", "--session", "org.a11y.Bus")
        stack.enter_context(running([registry], env=display.env, **QUIET))
        yield


@contextmanager
def ibus(display, engine="hunaccent", panel="disable"):
    """The IBus daemon with an installed engine. Gives the variables that point programs at it."""
    require("ibus", "ibus-daemon")
    command = ["ibus-daemon", "--xim", f"--panel={panel}", "--config=disable", "-E", "disable"]
    with running(command, env=display.env, group_too=True, **QUIET):
        wait_until(lambda: engine.encode() in display.run("ibus", "list-engine"))
        # Its status is that of setxkbmap.
        wait_until(
            lambda: (
                display.run("ibus", "engine", engine) is not None
                and display.run("ibus", "engine").strip() == engine.encode()
            )
        )
        yield {"GTK_IM_MODULE": "ibus", "XMODIFIERS": "@im=ibus"}
