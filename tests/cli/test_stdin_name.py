import io
import sys

import pytest

from tests.cli.running import save

TEXTS = {
    "a.py": 'kerdes = "szep nap"  # Koszonom szepen.\n',
    "docs/a.md": "Koszonom szepen.\n\n    szep nap\n",
    "COMMIT_EDITMSG": "Koszonom szepen.\n# Koszonom szepen.\n",
    "a.log": "GET /kep 200\nGET /index 404\nERROR no such file: szep kep\n",
    "level.log": "Koszonom szepen a segitseget.\n",
    "Cargo.lock": "# Koszonom szepen.\n",
    "a.pdf": "Koszonom szepen.\n",
}


@pytest.fixture
def piped(run, monkeypatch):
    def piped(text, *options):
        with open(save("piped", text), "rb") as file:  # noqa: PTH123
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(file))
            return run("restore", *options)

    return piped


@pytest.mark.parametrize("name", TEXTS)
def test_standard_input_is_read_as_the_file_would_be(run, piped, tmp_path, name):
    from_pipe = piped(TEXTS[name], "--stdin-name", name)
    (tmp_path / "docs").mkdir()
    assert from_pipe == run("restore", save(name, TEXTS[name]))


@pytest.mark.parametrize("options", [["--stdin-name="], ["--stdin-name=a.py", "--format=text"]])
def test_an_empty_name_is_none_and_a_format_overrules_a_name(piped, options):
    assert piped("Koszonom szepen.", *options) == (0, "Köszönöm szépen.".encode(), "")


def test_the_name_needs_standard_input(run):
    result = run("restore", "--stdin-name", "a.py", save("a.txt", "szep"))
    assert (result.status, result.out) == (2, b"")
    assert "--stdin-name" in result.err
