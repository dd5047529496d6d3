"""The manual's commands for Vim and Emacs, in those editors."""

import subprocess
import sys

import pytest

from tests.displays import require
from tests.lsp.recipes import environment, recipe

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the commands are shell scripts")
FENCED = "Elso sor itt van.\n```\nszep nap van\n```\nKoszonom szepen.\nUtolso sor itt van.\n"
LOG = "GET /index 200\nERROR no such file or directory\nthe request has failed again\n"


def in_vim(folder, name, first, last):
    (folder / "recipe.vim").write_text(recipe("vim"))
    command = f"call writefile([execute('{first},{last}Hunaccent')], 'said')"
    return ["vim", "-Nes", "-i", "NONE", "-u", "recipe.vim", "-c", command, "-c", "wq", "--", name]


def in_emacs(folder, name, first, last):
    (folder / "recipe.el").write_text(recipe("elisp", "defun"))
    program = f"""(progn
      (hunaccent (line-beginning-position {first}) (line-end-position {last}))
      (save-buffer)
      (with-current-buffer "*Messages*" (write-region nil nil "said")))"""
    return ["emacs", "-Q", "--batch", "-l", "recipe.el", name, "--eval", program]


@pytest.mark.parametrize("editor", [in_vim, in_emacs])
@pytest.mark.parametrize(
    ("name", "text", "lines", "expected", "message"),
    [
        ("it's a $b.md", FENCED, (3, 5), FENCED.replace("Koszonom szepen", "Köszönöm szépen"), ""),
        ("a.md", "Szep nap.\r\n```\r\nkep\r\n", (1, 3), "Szép nap.\r\n```\r\nkep\r\n", "never clo"),
        ("a.log", LOG, (1, 3), LOG, "unknown kind"),
        ("a.xls", FENCED, (1, 6), FENCED, "a.xls"),
    ],
    ids=["a range", "a notice", "an unknown kind", "an error"],
)
def test_only_accents_change(tmp_path, editor, name, text, lines, expected, message):
    (tmp_path / name).write_bytes(text.encode())
    command = editor(tmp_path, name, *lines)
    require(command[0])
    subprocess.run(
        command, cwd=tmp_path, env=environment(tmp_path), stdin=subprocess.DEVNULL, timeout=120
    )
    assert (tmp_path / name).read_bytes().decode() == expected
    assert message in (tmp_path / "said").read_text("utf-8")
