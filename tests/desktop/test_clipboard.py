import importlib
import os
import signal
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pyperclip
import pytest

from hunaccent_tui.desktop import clipboard
from hunaccent_tui.desktop.clipboard import ClipboardError, base, find_clipboard
from tests.desktop.support import BARE, FIXED, PNG, clip
from tests.displays import running, wait_until
from tests.editor.terminal import EDITOR, terminal


@pytest.fixture(autouse=True)
def fresh_pyperclip():
    """It remembers which clipboard it found first."""
    importlib.reload(pyperclip)


@pytest.mark.parametrize(
    "text",
    [FIXED, " a\r\nb\n\n", "\ufeffo\u030b 🙂 Ж", "#!/bin/sh\n", "ő" * 1_500_000],
    ids=["sentence", "line ends", "other scripts", "script", "large"],
)
def test_text_goes_both_ways_unchanged(display, text):
    clipboard.write(text)
    assert display.paste() == text
    display.copy(text + "!", "text/plain" if "SWAYSOCK" in display.variables else None)
    assert clipboard.read() == text + "!"


def test_writing_replaces_an_image(display):
    display.copy(PNG, "image/png")
    clipboard.write(FIXED)
    assert display.paste() == FIXED


def test_wayland_without_data_control_uses_xwayland(x11, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-without-data-control")
    clipboard.write(FIXED)
    assert x11.paste() == FIXED


def test_the_text_outlives_the_terminal_that_copied_it(display):
    script = (
        "import os, signal; from hunaccent_tui.desktop import clipboard;"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL);"  # Under nohup it would be ignored.
        "clipboard.write('marad'); os.killpg(0, signal.SIGHUP)"
    )
    writer = subprocess.run([sys.executable, "-c", script], start_new_session=True, timeout=30)
    assert writer.returncode == -signal.SIGHUP
    assert display.paste() == "marad"


def test_no_display_is_an_error():
    with pytest.raises(ClipboardError, match="no clipboard here"):
        clipboard.write(FIXED)


def test_a_dead_display_is_not_taken_for_an_empty_clipboard(x11, monkeypatch):
    monkeypatch.setenv("DISPLAY", "not a display")
    with pytest.raises(ClipboardError, match="cannot reach an X11 display"):
        clipboard.read()


def test_several_formats_are_saved_and_put_back(display):
    contents = {"image/png": PNG * 100_000, "text/html": b"<b>a</b>", "UTF8_STRING": b"a"}
    with closing(find_clipboard()) as board:
        board.put(contents)
        assert board.save(board.formats()) == contents
        assert {kind: display.paste_bytes(kind) for kind in contents} == contents
        board.put({})
        assert board.formats() == []


def test_too_much_text_is_refused_and_stays_readable(display, monkeypatch):
    monkeypatch.setattr(base, "MAX_BYTES", 1000)
    display.copy("a" * 3_000_000)
    for operation in (clipboard.read, lambda: clipboard.write("b" * 1001)):
        with pytest.raises(ClipboardError, match="too large"):
            operation()
    assert display.paste() == "a" * 3_000_000


def test_reading_recovers_from_a_frozen_owner(x11, monkeypatch):
    command = ["xclip", "-quiet", "-selection", "clipboard"]
    with running(command, stdin=subprocess.PIPE) as owner, closing(find_clipboard()) as board:
        owner.stdin.write(b"befagyott")
        owner.stdin.close()
        wait_until(lambda: x11.paste() == "befagyott")
        os.kill(owner.pid, signal.SIGSTOP)
        try:
            with monkeypatch.context() as patch, pytest.raises(ClipboardError, match="in time"):
                patch.setattr(base, "TIME_LIMIT_SECONDS", 0.2)
                board.formats()
        finally:
            os.kill(owner.pid, signal.SIGCONT)
        assert board.read() == "befagyott"


def keepers():
    """The keepers that this test has started."""
    mark = f"XDG_RUNTIME_DIR={os.environ['XDG_RUNTIME_DIR']}\0".encode()
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_keeper = b"_keeper\0" in (process / "cmdline").read_bytes()
            if is_keeper and mark in (process / "environ").read_bytes():
                found.append(int(process.name))
    return found


def test_a_keeper_ends_at_the_next_copy_and_a_killed_one_is_replaced(display):
    with closing(find_clipboard()) as board:
        board.write("egy")
        [keeper] = keepers()
        os.kill(keeper, signal.SIGKILL)
        wait_until(lambda: not keepers())
        board.write(FIXED)
    assert display.paste() == FIXED
    display.copy("another program's")
    wait_until(lambda: not keepers())


def test_under_wsl_text_goes_through_the_programs_of_windows(stand_in, tmp_path):
    stand_in("clip.exe", f"iconv -f utf-16le -t utf-8 > {tmp_path}/held")
    stand_in("powershell.exe", f"base64 {tmp_path}/held")
    clipboard.write(FIXED)
    assert (clipboard.read(), (tmp_path / "held").read_text()) == (FIXED, FIXED)


@pytest.fixture
def through_pyperclip(stand_in, tmp_path, monkeypatch):
    """A Wayland desktop without data control or XWayland, where only wl-clipboard can copy."""
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-without-data-control")
    stand_in("wl-copy", f"cat > {tmp_path}/held")
    stand_in("wl-paste", f"cat {tmp_path}/held")
    return tmp_path / "held"


def test_the_editor_copies_and_pastes_through_pyperclip(through_pyperclip):
    with terminal(EDITOR, dict(os.environ)) as editor:
        editor.wait_for("Copy")
        through_pyperclip.write_text(FIXED)
        editor.press("C-v")
        editor.wait_for(FIXED)
        editor.type("!")
        editor.press("C-c")
        editor.wait_for("Copied everything")
    assert through_pyperclip.read_text() == f"{FIXED}!"


def test_the_chord_does_not_make_do_with_plain_text(through_pyperclip):
    through_pyperclip.write_text(BARE)
    assert "no clipboard here" in clip().stderr
    assert through_pyperclip.read_text() == BARE


def test_a_copy_that_pyperclip_loses_is_an_error(through_pyperclip, stand_in):
    stand_in("wl-copy", "cat > /dev/null")
    with pytest.raises(ClipboardError, match="did not keep"):
        clipboard.write(FIXED)
