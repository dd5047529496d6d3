"""The whole program, with the shipped model, in tmux."""

import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

import core
from hunaccent_tui.editor.drafts import drafts_folder
from tests.displays import require, wait_until, xvfb
from tests.editor.terminal import EDITOR, terminal, then_exit_status

FOOTER = "F1 Help"
PROSE = (
    "Holnap reggel meg nem tudok menni, de ha akarod, delutan atugrom hozzatok. "
    "Szucs Gyozo kuldte a www.pelda.hu/arak oldalt, az ar 3-rol 10-re nott! Please take a look.\n"
    "```\nkoszonom = 1\n```\nA fiuk megneztek a `kod` reszet, es utana ittak egy korso sort. "
)


def draft_holds(text):
    return any(text in path.read_text("utf-8") for path in drafts_folder().glob("*.json"))


def test_typing_a_choice_and_copy_reach_a_real_clipboard():
    with xvfb() as display, terminal(then_exit_status(EDITOR), display.env) as editor:
        editor.wait_for(FOOTER)
        editor.type("arvizturo tukorfurogep")
        editor.wait_for("árvíztűrő tükörfúrógép")
        editor.press("C-c")
        editor.wait_for("Copied everything to the clipboard.")
        assert display.paste() == "árvíztűrő tükörfúrógép"

        editor.press("C-t")
        second = wait_until(
            lambda: re.findall(r"árvíztűrő (?!tükörfúrógép)(\w+)", editor.screen())
        )[0]
        display.copy(", koszonom")
        editor.press("C-v", "C-g")
        editor.wait_for("brings it back")
        assert display.paste() == f"árvíztűrő {second}, köszönöm"
        editor.press("C-q")
        editor.wait_for("exit status 0")


def test_without_a_clipboard_the_copy_goes_to_the_terminal():
    with terminal(EDITOR, size=(60, 15)) as editor:
        editor.wait_for(FOOTER)
        editor.type("koszonom\x03")
        editor.wait_for("Only handed to the terminal")
        assert editor.tmux("show-buffer") == "köszönöm"


def test_2000_characters_at_full_speed_equal_the_filter(tmp_path):
    text = (PROSE * 10)[:2000]
    keys = text.replace("reggel", "reggex\x7fl").replace("akarod", "akard\x1b[Do\x1b[C")
    with terminal([*EDITOR, tmp_path / "note.txt"]) as editor:
        editor.wait_for(FOOTER)
        editor.type(keys + "\x13")
        editor.wait_for("Saved note.txt.")
    filtered = subprocess.check_output(
        [sys.executable, "-m", "core", "restore", "--engine", core.Restorer.for_writing().engine],
        input=text.encode(),
    )
    assert (tmp_path / "note.txt").read_bytes() == filtered


def test_keys_typed_before_the_first_screen_are_kept():
    with terminal(EDITOR) as editor:
        editor.type("koszonom\nkoszonom ")
        editor.wait_for(" köszönöm\n köszönöm\n")


def test_a_large_paste_arrives_whole_with_the_keys_after_it(tmp_path):
    text = PROSE * 400
    with terminal([*EDITOR, tmp_path / "note.txt"]) as editor:
        editor.wait_for(FOOTER)
        editor.paste(text)
        editor.type("vege\x13")
        editor.wait_for("Saved note.txt.")
    assert (tmp_path / "note.txt").read_text("utf-8") == core.restore(text + "vege")


@pytest.mark.parametrize("ending", ["closed terminal", "SIGKILL"])
def test_the_draft_survives_with_its_choices(ending):
    with terminal(EDITOR) as editor:
        editor.wait_for(FOOTER)
        editor.type("tukorfurogep\x0f koszonom!")
        editor.wait_for("tukorfurogep köszönöm!")
        pid = editor.pid
        if ending == "SIGKILL":
            wait_until(lambda: draft_holds("koszonom!"))
            os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not _alive(pid))
    with terminal(EDITOR) as editor:
        editor.wait_for("tukorfurogep köszönöm!")
        editor.wait_for("Recovered an unsaved draft.")


def _alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return bool(state.strip()) and not state.strip().startswith(b"Z")


def test_it_writes_a_git_commit_message(tmp_path, monkeypatch):
    require("git")
    monkeypatch.setenv("GIT_EDITOR", shlex.join(EDITOR))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    git = ["git", "-C", tmp_path, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run([*git, "init", "-q"], check=True)
    with terminal(then_exit_status([*git, "commit", "--allow-empty"])) as editor:
        editor.wait_for("COMMIT_EDITMSG")
        editor.type("Koszonom\x13\x11")
        editor.wait_for("exit status 0")
    assert subprocess.check_output([*git, "log", "--format=%B"]).decode().strip() == "Köszönöm"


def test_second_keys_get_through_and_text_is_not_asked_for_as_escape_sequences(tmp_path):
    log = tmp_path / "output"
    with terminal("read go; " + then_exit_status(EDITOR)) as editor:
        editor.tmux("pipe-pane", f"cat > {shlex.quote(str(log))}")
        editor.press("Enter")
        editor.wait_for(FOOTER)
        editor.press("M-x", "M-h")
        editor.wait_for("Escape closes")
        editor.press("M-h")
        wait_until(lambda: "Escape closes" not in editor.screen())
        editor.press("M-q")
        editor.wait_for("exit status 0")
    assert re.findall(rb"\x1b\[>(\d+)u", log.read_bytes()) == [b"1"]


def test_no_color_sends_no_colour_and_still_marks_the_choice(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with terminal(EDITOR) as editor:
        editor.wait_for(FOOTER)
        editor.type("koszonom ")
        editor.wait_for("%")
        codes = set(";".join(re.findall(r"\x1b\[([\d;]+)m", editor.screen("-e"))).split(";"))
    assert "7" in codes
    assert codes <= {"0", "1", "2", "3", "4", "7", "39", "49"}


def test_a_missing_model_gets_one_line(tmp_path):
    with terminal(then_exit_status([*EDITOR, "--model", tmp_path]), size=(200, 15)) as editor:
        editor.wait_for("exit status 2")
        message, _ = editor.screen().strip().splitlines()
    assert message.startswith("hunaccent-tui: ")
    assert tmp_path.name in message
