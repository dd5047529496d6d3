"""Real typing in Neovim, Helix and Emacs, set up as the manual says. conda-forge has all three."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.displays import wait_until
from tests.editor.terminal import terminal
from tests.lsp.recipes import FAST, FAST_RESTORED, TYPING, environment, recipe

pytestmark = pytest.mark.slow


@contextmanager
def editing(folder, command, name, text):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    (folder / name).write_text(text)
    with terminal([*command, name], environment(folder), (110, 24), folder) as screen:
        yield screen


@contextmanager
def neovim(folder, name, text):
    ready = "vim.cmd [[autocmd LspAttach * set statusline=attached]]"
    (folder / "init.lua").write_text(recipe("lua") + ready)
    with editing(folder, ["nvim", "-u", "init.lua", "-i", "NONE", "-n"], name, text) as screen:
        screen.wait_for("attached")
        yield screen


def type_keys(screen, text):
    for key in text:
        screen.type(key)


def assert_saved(path, expected):
    wait_until(lambda: path.exists() and path.read_text("utf-8") == expected)


@pytest.mark.parametrize(("name", "text", "keys", "expected"), TYPING)
def test_neovim_gets_accents_and_keeps_code(tmp_path, name, text, keys, expected):
    with neovim(tmp_path, name, text) as screen:
        type_keys(screen, "O" + keys)
        screen.wait_for(expected)
        screen.press("Escape", ":w", "Enter")
        assert_saved(tmp_path / name, f"{expected}\n{text}")


def test_neovim_undoes_one_fix_and_loses_no_fast_key(tmp_path):
    with neovim(tmp_path, "a.md", "") as screen:
        type_keys(screen, "iKoszonom ")
        screen.wait_for("Köszönöm")
        type_keys(screen, "szepen ")
        screen.wait_for("Köszönöm szépen")
        screen.press("C-o", "u")
        screen.wait_for("Köszönöm szepen")
        screen.press("End")
        type_keys(screen, "a valaszt.\r\r")
        screen.type(FAST)
        screen.wait_for(FAST_RESTORED)
        screen.press("Escape", ":w", "Enter")
        assert_saved(tmp_path / "a.md", f"Köszönöm szepen a választ.\n\n{FAST_RESTORED}\n")


def test_neovim_can_still_undo_and_redo_everything(tmp_path):
    with neovim(tmp_path, "a.md", "Regi sor.\n") as screen:
        type_keys(screen, "OKoszonom szepen\r")
        screen.wait_for("Köszönöm szépen")
        type_keys(screen, "a gyors valaszt\r")
        screen.wait_for("választ")
        type_keys(screen, "abc")
        screen.press("Escape", "99u", ":w undone", "Enter", "99", "C-r", ":w redone", "Enter")
        assert_saved(tmp_path / "undone", "Regi sor.\n")
        assert_saved(tmp_path / "redone", "Köszönöm szépen\na gyors választ\nabc\nRegi sor.\n")


def test_neovim_lets_the_server_take_an_accent_out_of_an_address(tmp_path):
    with neovim(tmp_path, "a.md", "") as screen:
        type_keys(screen, "iNezd meg: pelda.")
        screen.wait_for("Nézd meg: példa.")
        screen.press("hu", "Escape")
        screen.wait_for("Nézd meg: pelda.hu")


def test_neovim_fixes_a_hint(tmp_path):
    with neovim(tmp_path, "a.md", "Koszonom szepen.\n") as screen:
        screen.wait_for("H Koszonom")
        screen.press("K")
        screen.wait_for("Koszonom → Köszönöm")
        screen.press("gra")
        screen.wait_for("1: Change to Köszönöm")
        screen.press("1", "Enter")
        screen.wait_for("Köszönöm szepen.")


def test_helix_fixes_a_hint(tmp_path):
    settings = Path(os.environ["XDG_CONFIG_HOME"], "helix")
    settings.mkdir(parents=True)
    (settings / "languages.toml").write_text(recipe("toml"))
    with editing(tmp_path, ["hx"], "a.md", "Koszonom szepen.\n") as screen:
        screen.wait_for("Should be Köszönöm")
        screen.press("Space", "a")
        screen.wait_for("Change to Köszönöm")
        screen.press("Enter")
        screen.wait_for("Köszönöm szepen.")


def test_emacs_gets_accents_and_undoes_one_fix(tmp_path):
    (tmp_path / "init.el").write_text(recipe("elisp", "eglot"))
    with editing(tmp_path, ["emacs", "-nw", "-Q", "-l", "init.el"], "a.txt", "") as screen:
        screen.wait_for("Connected!")
        type_keys(screen, "Koszonom szepen ")
        screen.wait_for("Köszönöm szépen")
        screen.press("C-_")
        screen.wait_for("Köszönöm szepen")
        screen.press("C-e")
        type_keys(screen, "a valaszt.\r\r")
        screen.type(FAST)
        screen.wait_for(FAST_RESTORED)
        screen.press("C-x", "C-s")
        assert_saved(tmp_path / "a.txt", f"Köszönöm szepen a választ.\n\n{FAST_RESTORED}\n")
