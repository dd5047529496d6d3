"""The offer that `install` makes to users of German and Italian keyboards."""

import ctypes
import os
import sys
from types import SimpleNamespace

import pytest

from core.files.settings import load_settings, settings_path
from hunaccent_tui.desktop.setup.layout import offer_to_mend_letters
from tests import displays
from tests.desktop.support import CLIP, clip
from tests.editor.terminal import terminal, then_exit_status


def offer():
    return " ".join(offer_to_mend_letters())


def write_settings(data):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_bytes(data)


@pytest.fixture
def german(stand_in, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    stand_in("setxkbmap", "echo 'layout:     de'")


def test_install_notices_the_layout_of_a_real_display(monkeypatch):
    displays.require("setxkbmap")
    with displays.xvfb() as display:
        display.activate(monkeypatch)
        for layout, expected in (("hu", False), ("us,de", True), ("ch", True), ("us", False)):
            display.run("setxkbmap", layout)
            said = clip("install", "--desktop", "kde").stdout
            assert ("időt" in said and "fix_legacy = true" in said) == expected
    assert not settings_path().exists()


@pytest.mark.parametrize(
    ("program", "answer", "keyboard"),
    [
        ("gsettings", "[('xkb', 'us'), ('xkb', 'at+nodeadkeys')]", "German"),
        ("swaymsg", '"xkb_active_layout_name": "German (no dead keys)",', "German"),
        ("defaults", '"KeyboardLayout Name" = "Italian - Pro";', "Italian"),
        ("defaults", '"KeyboardLayout Name" = Austrian;', "German"),
    ],
)
def test_each_desktop_is_asked_in_its_own_way(stand_in, monkeypatch, program, answer, keyboard):
    desktop = {"gsettings": "gnome", "swaymsg": "sway", "defaults": "macos"}[program]
    monkeypatch.setattr("hunaccent_tui.desktop.setup.layout.current_desktop", lambda: desktop)
    stand_in(program, f"cat <<'END'\n{answer}\nEND")
    assert f"Your {keyboard} keyboard" in offer()


@pytest.mark.parametrize(("handle", "expected"), [(0x0407_040E, True), (0x040E_0407, False)])
def test_on_windows_the_keys_count_and_not_the_language(monkeypatch, tmp_path, handle, expected):
    def list_layouts(_room, handles):
        handles[0] = handle
        return 1

    user32 = SimpleNamespace(GetKeyboardLayoutList=list_layouts)
    monkeypatch.setattr("hunaccent_tui.desktop.setup.layout.settings_path", lambda: tmp_path / "no")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "WinDLL", lambda _: user32, raising=False)
    assert ("German" in offer()) == expected


@pytest.mark.parametrize("choice", [b"true", b"false"])
def test_who_has_chosen_is_not_asked_again(german, choice):
    write_settings(b"fix_legacy = " + choice)
    assert offer() == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_yes_in_a_terminal_switches_it_on_and_keeps_the_other_settings(german, encoding):
    write_settings('# Saját\r\n[keys]\r\nsave = "f5"\r\n'.encode(encoding))
    with terminal(
        then_exit_status([*CLIP, "install", "--desktop", "kde"]), dict(os.environ)
    ) as shell:
        shell.wait_for("[y/N]")
        shell.press("y", "Enter")
        shell.wait_for("exit status 0")
    assert (load_settings().fix_legacy, load_settings().keys) == (True, {"save": "f5"})
