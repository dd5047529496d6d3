"""An ASCII file stays readable to its usual reader."""

import shutil
import subprocess
from pathlib import Path

import pytest

from hunaccent_tui.editor.open_file import OpenFile
from tests.cli.running import ACCENTED, BARE, Result, read, save

MARK = "\ufeff"
ESCAPED = r"K\u00f6sz\u00f6n\u00f6m sz\u00e9pen."
# A name, a text with room for a sentence, and the mark and sentence that come out.
CASES = [
    ("a.csv", "szam;szoveg\r\n" + "1;2\r\n" * 9 + "3;{}\r\n", MARK, ACCENTED),
    ("a.CSV", "sep=,\r\nszam,szoveg\r\n1,{}\r\n", MARK, ACCENTED),
    ("a.csv", 'szam,szoveg\n"1;2",{}\n', "", ACCENTED),
    ("a.csv", "szám;szöveg\n1;{}\n", "", ACCENTED),
    ("a.csv", MARK + "szam;szoveg\n1;{}\n", "", ACCENTED),
    ("a.tsv", "szam\tszoveg\n1;2\t{}\n", "", ACCENTED),
    ("a.txt", "1;2\n3;4 {}\n", "", ACCENTED),
    ("a.html", "<!DOCTYPE html>\n<p>{}</p>\n", MARK, ACCENTED),
    ("a.htm", '<!-- <meta charset="utf-8"> -->\n<HTML><p>{}</p>\n', MARK, ACCENTED),
    ("a.html", "<html><meta charset=UTF-8><p>{}</p>\n", "", ACCENTED),
    ("a.html", '<?xml version="1.0"?>\n<html><p>{}</p></html>\n', "", ACCENTED),
    ("a.html", "<header><p>{}</p></header>\n", "", ACCENTED),
    ("a.html", "---\nlayout: null\n---\n<html><p>{}</p></html>\n", "", ACCENTED),
    ("application.properties", "udvozles = {}\n", "", ESCAPED),
    ("application-hu.properties", "# {}\r\nport=80\r\n", "", ESCAPED),
    ("application.properties", "nev = Győr\nudvozles = {}\n", "", ACCENTED),
    ("messages_hu.properties", "udvozles = {}\n", "", ACCENTED),
    ("messages_hu.properties", "nev = Gy\\u0151r\nudvozles = {}\n", "", ESCAPED),
]
each_case = pytest.mark.parametrize(("name", "template", "mark", "sentence"), CASES)


@each_case
def test_each_output_agrees(run, name, template, mark, sentence):
    typed, expected = template.format(BARE), mark + template.format(sentence)
    assert run("restore", save(name, typed)).out.decode() == expected
    assert run("restore", "--check", name).status == 1
    run("restore", name, "-o", "out")
    run("restore", "-i", name)
    assert read("out") == read(name) == expected
    assert run("restore", "--check", name).status == 0
    assert run("restore", name).out.decode() == expected
    assert (run("undo").status, read(name)) == (0, typed)
    if shutil.which("git"):
        patch = run("restore", "--diff", name).out
        subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], input=patch, check=True)
        assert read(name) == expected


@each_case
def test_the_editor_saves_alike_each_time(run, name, template, mark, sentence):
    typed = template.format(BARE)
    file = OpenFile.open(Path(save(name, typed)))
    file = file.saved(file.text)
    assert read(name) == typed
    for _ in range(2):
        file = file.saved(file.text.replace(BARE, ACCENTED))
        assert read(name) == mark + template.format(sentence)
        assert not file.changed_on_disk()


def test_the_editor_escapes_any_character_as_java_does(run):
    OpenFile.open(Path("a.properties")).saved("a=ő😀")
    assert read("a.properties") == r"a=\u0151\ud83d\ude00"


@pytest.mark.parametrize(("name", "template"), [CASES[0][:2], CASES[13][:2]])
def test_a_named_encoding_is_written_plainly(run, name, template):
    save(name, template.format(BARE))
    assert run("restore", "--encoding", "utf-8", name).out.decode() == template.format(ACCENTED)


def test_a_mark_is_never_written_in_the_middle(run):
    names = [save(name, f"szam;szoveg\n1;{BARE}\n") for name in ("a.csv", "b.csv")]
    table = f"szam;szoveg\n1;{ACCENTED}\n"
    assert run("restore", *names) == Result(0, (MARK + table * 2).encode())
    assert run("restore", save("c", "123\n"), "a.csv") == Result(0, f"123\n{table}".encode())


@pytest.mark.parametrize("start", ["", MARK])
def test_utf_8_sig_writes_one_mark_into_what_changes(run, small_blocks, start):
    marked = ("restore", "--encoding", "utf-8-sig")
    template = "123\n" * 30 + "{}\n"
    expected = MARK + template.format(ACCENTED)
    names = save("a", start + template.format(BARE)), save("done", ACCENTED)
    assert run(*marked, "a") == Result(0, expected.encode())
    patch = run(*marked, "--diff", *names).out.decode()
    assert (f"-123\n+{MARK}123\n" in patch, "done" in patch) == (not start, False)
    assert run(*marked, "-i", *names) == Result(0)
    assert (read("a"), read("done")) == (expected, ACCENTED)
    assert (run("undo").status, read("a")) == (0, start + template.format(BARE))
    file = OpenFile.open(Path("done"), "utf-8-sig").saved(ACCENTED)
    assert read("done") == ACCENTED
    file.saved(BARE)
    assert read("done") == MARK + BARE
