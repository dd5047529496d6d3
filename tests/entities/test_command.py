import json
import subprocess
import sys

import pytest

from core.cli import main
from core.entities import Entity
from core.entities.conll import tag_lines

TEXT = "Jó reggelt!\r\nTegnap Szűcs Győző Debrecenben járt.\r\n"
CONLL = "-DOCSTART-\n\nSzűcs\nGyőző\nDebrecenben\njárt\n.\n\n\n-DOCSTART- -X- O\nJó\nnapot\n"
TAGGED = (
    "-DOCSTART-\tO\n\nSzűcs\tB-PER\nGyőző\tI-PER\nDebrecenben\tB-LOC\njárt\tO\n.\tO\n\n\n"
    "-DOCSTART-\tO\nJó\tO\nnapot\tO\n"
)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Writes each keyword's text to a file of that name, and runs the command."""

    def run(*arguments, encoding="utf-8", **files):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text.encode(encoding))
        return (main(["entities", *arguments, *files]), *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_lists_names_with_their_places(run, encoding):
    listed = "a:2:8\tPER\tSzűcs Győző\na:2:20\tLOC\tDebrecenben\n"
    assert run(a=TEXT, encoding=encoding) == (0, listed, "")


def test_json(run):
    first, second = map(json.loads, run("--json", a=TEXT)[1].splitlines())
    place = {"file": "a", "line": 2, "column": 8, "start": 20, "end": 31}
    assert first == {**place, "text": "Szűcs Győző", "kind": "PER"}
    assert TEXT[second["start"] : second["end"]] == "Debrecenben"


def test_highlights_on_a_terminal_and_keeps_escapes_from_it(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "Tegnap \x1b[1;32m[Szűcs Győző PER]\x1b[0m " in run(a=TEXT)[1]
    monkeypatch.setenv("NO_COLOR", "1")
    shown = "Jó reggelt!\nTegnap [Szűcs Győző PER] [Debrecenben LOC] járt.\n\ufffd[0m\n"
    assert run(a=TEXT + "\x1b[0m")[1] == shown


@pytest.mark.parametrize("text", [CONLL, CONLL.replace("\n", " \r\n"), CONLL.rstrip(), TAGGED])
def test_conll_answers_line_for_line(run, text):
    assert run("--conll", a=text) == (0, TAGGED, "")


def test_conll_through_a_pipe():
    command = [sys.executable, "-m", "core", "entities", "--conll"]
    assert subprocess.check_output(command, input=CONLL, encoding="utf-8") == TAGGED


def test_a_token_with_two_names_takes_the_first():
    found = [Entity(0, 4, "Győr", "LOC"), Entity(5, 14, "Audi Zrt.", "ORG")]
    assert tag_lines("Győr/Audi\nZrt.", lambda text: found) == ["Győr/Audi\tB-LOC", "Zrt.\tB-ORG"]


def test_a_bad_file_does_not_stop_the_others(run):
    status, output, errors = run("missing", binary="\0\1\2\0\0\3", a=TEXT)
    assert (status, output.count("\n")) == (2, 2)
    assert [line.split(":")[1] for line in errors.splitlines()] == [" missing", " binary"]


def test_compare_scores_and_lists_disagreements(run):
    status, output, _ = run("--compare", a=TAGGED, b=TAGGED.replace("B-LOC", "B-ORG"))
    assert status == 0
    assert "| PER | 100.00 | 100.00 | 100.00 | 1 |" in output
    assert output.endswith(
        "Agreement: 50.00%\nDisagreements: 1\nline 5\tDebrecenben\tB-LOC\tB-ORG\n"
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "needs two files"),
        ({"b": ""}, "b: no tokens"),
        ({"b": CONLL}, "b, line 3: the last column is not a tag"),
        ({"b": TAGGED.replace("járt", "élt")}, "a, line 6 has 'járt', but b, line 6 has 'élt'"),
        (
            {"b": TAGGED.replace("napot\tO\n", "")},
            "a, line 12: the sentence or text has ended in b",
        ),
    ],
)
def test_compare_refuses_what_does_not_match(run, files, message):
    status, output, errors = run("--compare", a=TAGGED, **files)
    assert (status, output) == (2, "")
    assert message in errors


def test_a_missing_runtime_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("core.engines.loading.find_spec", lambda name: None)
    (tmp_path / "text").write_text("Nagy Anna")
    assert main(["entities", "--engine", "careful", str(tmp_path / "text")]) == 2
    assert "needs onnxruntime" in capsys.readouterr().err
