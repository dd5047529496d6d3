import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from hunaccent_tui.desktop import clipboard
from hunaccent_tui.desktop.clipboard import ClipboardError, checked, limits, x11_reader
from hunaccent_tui.desktop.clipboard.formats import Content, classify
from tests.desktop.support import FIXED, PNG
from tests.displays import require, running, wait_until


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


def test_xsel_serves_where_xclip_is_missing(x11, tmp_path, monkeypatch):
    require("xsel")
    (tmp_path / "xsel").symlink_to(shutil.which("xsel"))
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        found = clipboard.find_clipboard()
        found.write(FIXED)
        assert (found.name, classify(found.formats())) == ("xsel", Content.PLAIN_TEXT)
    assert x11.paste() == FIXED


def test_wayland_without_data_control_uses_xwayland(x11, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-without-data-control")
    clipboard.write(FIXED)
    assert x11.paste() == FIXED


def test_the_text_outlives_the_terminal_that_copied_it(display):
    script = (
        "import os, signal; from hunaccent_tui.desktop import clipboard;"
        "clipboard.write('marad'); os.killpg(0, signal.SIGHUP)"
    )
    writer = subprocess.run([sys.executable, "-c", script], start_new_session=True, timeout=30)
    assert writer.returncode == -signal.SIGHUP
    assert display.paste() == "marad"


def test_a_missing_helper_is_named(display, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    package = "wl-clipboard" if "SWAYSOCK" in display.variables else "xclip"
    with pytest.raises(ClipboardError, match=f"install {package}"):
        clipboard.read()


def test_no_display_is_an_error():
    with pytest.raises(ClipboardError, match="no clipboard here"):
        clipboard.write(FIXED)


def test_a_dead_display_is_not_taken_for_an_empty_clipboard(x11, monkeypatch):
    monkeypatch.setenv("DISPLAY", "not a display")
    with pytest.raises(ClipboardError, match="cannot reach the display"):
        clipboard.read()


@pytest.mark.parametrize(
    ("script", "complaint"), [("exit 3", "status 3"), ("cat > /dev/null", "did not keep")]
)
def test_a_write_that_does_not_land_is_an_error(x11, stand_in, monkeypatch, script, complaint):
    monkeypatch.setattr(checked, "READ_BACK_SECONDS", 0.05)
    stand_in("xclip", script)
    with pytest.raises(ClipboardError, match=complaint):
        clipboard.write(FIXED)


@pytest.mark.parametrize("operation", [clipboard.read, lambda: clipboard.write("x" * 200_000)])
def test_a_hung_helper_is_killed(x11, stand_in, tmp_path, monkeypatch, operation):
    monkeypatch.setattr(limits, "TIME_LIMIT_SECONDS", 0.5)
    stand_in("xclip", f"echo $$ > {tmp_path}/pid; exec sleep 60")
    with pytest.raises(ClipboardError, match="did not answer"):
        operation()
    helper = Path("/proc", (tmp_path / "pid").read_text().strip())
    wait_until(lambda: not helper.exists())


def test_too_much_text_is_refused_and_stays_readable(x11, monkeypatch):
    for module in (limits, checked):
        monkeypatch.setattr(module, "MAX_BYTES", 1000)
    x11.copy("a" * 3_000_000)
    for operation in (clipboard.read, lambda: clipboard.write("b" * 1001)):
        with pytest.raises(ClipboardError, match="too large"):
            operation()
    assert x11.paste() == "a" * 3_000_000


@pytest.mark.parametrize("repeats", [1, 100_000])
def test_the_in_process_reader_takes_whole_and_piecewise_transfers(x11, repeats):
    x11.copy(FIXED * repeats)
    with x11_reader.X11Reader() as reader:
        assert reader.paste() == FIXED * repeats
        assert "UTF8_STRING" in reader.list_formats()


def test_the_in_process_reader_recovers_from_a_frozen_owner(x11, monkeypatch):
    command = ["xclip", "-quiet", "-selection", "clipboard"]
    with running(command, stdin=subprocess.PIPE) as owner, x11_reader.X11Reader() as reader:
        owner.stdin.write(b"befagyott")
        owner.stdin.close()
        wait_until(lambda: x11.paste() == "befagyott")
        os.kill(owner.pid, signal.SIGSTOP)
        try:
            with monkeypatch.context() as patch, pytest.raises(ClipboardError, match="in time"):
                patch.setattr(x11_reader, "TIME_LIMIT_SECONDS", 0.2)
                reader.list_formats()
        finally:
            os.kill(owner.pid, signal.SIGCONT)
        assert reader.paste() == "befagyott"


@pytest.mark.parametrize(
    ("formats", "content"),
    [
        ([], Content.UNKNOWN),
        (["TARGETS", "UTF8_STRING"], Content.PLAIN_TEXT),
        (["text/html", "text/plain;charset=utf-8"], Content.FORMATTED_TEXT),
        (["image/png", "text/plain", "text/rtf"], Content.FORMATTED_TEXT),
        (["TARGETS", "image/png", "text/html"], Content.NOT_TEXT),
        (["x-special/gnome-copied-files", "UTF8_STRING"], Content.FILES),
        (["public.file-url", "public.utf8-plain-text"], Content.FILES),
        (["text/plain", "x-kde-passwordManagerHint"], Content.SECRET),
        (["public.utf8-plain-text", "org.nspasteboard.ConcealedType"], Content.SECRET),
    ],
)
def test_formats_tell_the_content(formats, content):
    assert classify(formats) is content
