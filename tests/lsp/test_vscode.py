"""Real typing in VS Code, with the extension as its one command builds it."""

import subprocess

import pytest

from tests.browser.browsers import CONTROL, END, ENTER, HOME, SHIFT, UP
from tests.displays import wait_until
from tests.lsp.recipes import FAST, FAST_RESTORED, TYPING
from tests.lsp.vscode import vscode

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vscode") / "project"
    subprocess.run(["git", "init", "-q", folder], check=True)
    texts = {name: text for name, text, _, _ in TYPING}
    for name, text in (texts | {"gyors.md": "", "regi.md": "Koszonom.", "kod.js": ""}).items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def window(project):
    with vscode(project.parent, {"[javascript]": {"editor.formatOnType": True}}) as window:
        window.open("regi.md")
        window.tab.wait_for("document.querySelector('.squiggly-hint') !== null")
        yield window


def test_a_hint_is_fixed(window):
    window.open("regi.md")
    window.tab.press(CONTROL, ".")
    window.wait_for("Change to Köszönöm", ".action-widget")
    window.tab.type(ENTER)
    window.wait_for_line("Köszönöm.")


@pytest.mark.parametrize(("name", "text", "keys", "expected"), TYPING)
def test_accents_come_and_code_stays(window, project, name, text, keys, expected):
    window.open(name)
    window.tab.type(HOME + ENTER + UP + keys, pause=60)
    window.wait_for_line(expected)
    window.tab.press(CONTROL, "s")
    wait_until(lambda: (project / name).read_text("utf-8") == f"{expected}\n{text}")


def test_one_undo_takes_a_fix_back_and_no_fast_key_is_lost(window, project):
    window.open("gyors.md")
    window.tab.type("Koszonom ")
    window.wait_for_line("Köszönöm")
    window.tab.type("szepen ")
    window.wait_for_line("Köszönöm szépen")
    window.tab.press(CONTROL, "z")
    window.wait_for_line("Köszönöm szepen")
    window.tab.type(END + "a valaszt.")
    for pause in (0, 5, 20, 40):
        window.tab.type(ENTER * 2 + FAST, pause)
    expected = "Köszönöm szepen a választ." + f"\n\n{FAST_RESTORED}" * 4

    def saved():
        window.tab.press(CONTROL, "s")
        return (project / "gyors.md").read_text("utf-8")

    wait_until(lambda: saved() == expected, 60)


def test_the_languages_own_formatter_still_works_as_you_type(window):
    window.open("kod.js")
    window.tab.wait_for("document.querySelector('#status\\\\.languageStatus') !== null")
    window.tab.type("// Koszonom szepen." + ENTER, pause=60)
    window.wait_for_line("// Köszönöm szépen.")
    window.tab.type("let kep=1;", pause=60)
    window.wait_for_line("let kep = 1;")


def test_the_box_for_a_commit_message_gets_accents(window):
    window.tab.press(CONTROL, SHIFT, "g")
    window.tab.wait_for("document.querySelector('.scm-editor .view-lines') !== null")
    window.tab.click(".scm-editor .view-lines")
    window.tab.type("Javitottam a kerekitest. ", pause=60)
    window.wait_for_line("Javítottam a kerekítést.", ".scm-editor")
    window.tab.type(FAST, pause=10)
    expected = f"Javítottam a kerekítést. {FAST_RESTORED}"
    wait_until(lambda: " ".join(window.lines(".scm-editor")) == expected, 60)


def test_it_says_how_to_install_a_missing_server(tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "project" / "a.md").touch()
    with vscode(tmp_path, {"hunaccent.command": ["no-such-server"]}) as window:
        window.wait_for("uv tool install")
