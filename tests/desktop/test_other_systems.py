"""Logging in on macOS, and line ends on Windows, with the system's name faked."""

import os
import plistlib
import sys
from pathlib import Path

import pytest

from hunaccent_tui.desktop import clipboard, doctor, launch_agent, setup
from hunaccent_tui.desktop.chord import DEFAULT_CHORDS
from hunaccent_tui.desktop.clipboard.plain import PlainClipboard
from hunaccent_tui.desktop.errors import HotkeyError
from hunaccent_tui.desktop.session import Desktop, runtime_file
from hunaccent_tui.desktop.setup.autostart import autostart_entry


@pytest.fixture
def mac(monkeypatch, stand_in):
    """launchctl's stand-in notes its arguments, and answers in the listener's place."""
    monkeypatch.setattr(sys, "platform", "darwin")
    stand_in(
        "launchctl",
        """echo "$@" >> "$HOME/launchctl"
        [ "$1" = bootstrap ] && cd "$(dirname "$3")" || exit 3
        if grep -q Alt+K "$3"; then echo "hunaccent-clip: Alt+K is taken" > listener.log
        else echo "1 ctrl+super+h" > listener.txt; fi""",
    )


def test_launchd_starts_the_listener_so_that_the_terminal_gets_no_permission(mac):
    list(setup.install(Desktop.MACOS, DEFAULT_CHORDS))
    agent, domain = runtime_file("listener.plist"), f"gui/{os.getuid()}"
    assert "--chord=Ctrl+Super+H" in plistlib.loads(agent.read_bytes())["ProgramArguments"]
    list(setup.uninstall())
    bootout = f"bootout {domain}/hunaccent.hotkey"
    calls = (Path.home() / "launchctl").read_text().splitlines()
    assert calls == [bootout, f"bootstrap {domain} {agent}", bootout]
    assert not agent.parents[1].exists()


def test_a_listener_that_fails_under_launchd_is_heard(mac):
    with pytest.raises(HotkeyError, match=r"^Alt\+K is taken$"):
        list(setup.install(Desktop.MACOS, DEFAULT_CHORDS.with_changes("alt+k", None)))
    assert not launch_agent.path().exists()


@pytest.mark.parametrize("folder", ["Documents", "desktop", "Downloads", "Library/CloudStorage/x"])
def test_an_installation_that_would_die_at_login_is_refused(mac, monkeypatch, folder):
    (Path.home() / "code").symlink_to(Path.home() / folder)
    monkeypatch.setattr(sys, "prefix", str(Path.home() / "code/hunaccent/.venv"))
    with pytest.raises(HotkeyError, match="uv tool install"):
        list(setup.install(Desktop.MACOS, DEFAULT_CHORDS))
    assert not launch_agent.path().exists()
    with pytest.raises(HotkeyError, match="start at login"):
        doctor._hotkey()


@pytest.mark.parametrize("folder", [".local/share/uv/tools/hunaccent", "Documents-old/.venv"])
def test_an_installation_elsewhere_gets_its_agent(mac, monkeypatch, folder):
    monkeypatch.setattr(sys, "prefix", str(Path.home() / folder))
    list(setup.install(Desktop.MACOS, DEFAULT_CHORDS))
    assert launch_agent.path().exists()


def test_words_that_the_agent_could_not_read_are_refused(mac, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(Path.home() / "Documents/dotfiles"))
    with pytest.raises(HotkeyError, match="words and settings"):
        launch_agent.require_access()


def test_the_agent_and_the_shell_use_the_same_folders(mac, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    autostart_entry(["listen"]).write()
    agent = plistlib.loads(launch_agent.path().read_bytes())
    assert agent["EnvironmentVariables"] == {"XDG_CONFIG_HOME": str(tmp_path)}
    in_the_shell = runtime_file("listener.lock")
    for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name)
    assert runtime_file("listener.lock") == in_the_shell
    assert not autostart_entry(["listen"]).is_current()


@pytest.mark.parametrize(
    ("system", "where"), [("darwin", "Script Editor"), ("win32", "PowerShell")]
)
def test_doctor_does_not_take_a_sent_notification_for_a_shown_one(
    monkeypatch, capsys, system, where
):
    monkeypatch.setattr(doctor, "notify", lambda _: True)
    for check in ("_model", "_clipboard", "_hotkey", "_in_place"):
        monkeypatch.setattr(doctor, check, lambda: "fine")
    monkeypatch.setattr(sys, "platform", system)
    assert doctor.examine()
    [line] = (line for line in capsys.readouterr().out.splitlines() if "notifications:" in line)
    assert line.startswith("unknown")
    assert where in line


def test_text_is_copied_for_windows_with_its_line_ends(monkeypatch):
    class Remembering(PlainClipboard):
        def put(self, contents):
            self.get = contents.get

    board = Remembering(under_wsl=True)
    monkeypatch.setattr(clipboard, "find_clipboard", lambda: board)
    clipboard.write("egy\nkettő\r\nhárom\rnégy\n\n")
    assert board.read() == "egy\r\nkettő\r\nhárom\r\nnégy\r\n\r\n"
    board.write("as\ncopied")  # The hotkey gives back what it took.
    assert board.read() == "as\ncopied"
