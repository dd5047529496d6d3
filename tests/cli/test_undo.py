"""`hunaccent undo`."""

import gzip
import io
import os
import random
import shutil
import unicodedata
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cli.filter import in_place
from core.cli.undo import record
from core.cli.undo.reversal import Reversal, old_bytes
from tests.cli.running import ACCENTED, BARE, Result, read, save

DOCUMENTS = Path(__file__).parents[1] / "documents" / "fixtures"
NOTHING = Result(2, b"", "hunaccent: there is nothing to undo\n")


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("options", [[], ["-j", "2"], ["--fix-legacy"]])
def test_every_kind_of_file_comes_back_byte_for_byte(run, small_blocks, options):
    text = "123\r\n" * 20 + f"„{BARE}” 😀 Az elsõ nap.\n" * 3 + "456\n" * 20
    for encoding in ("utf-8", "utf-8-sig", "utf-16-be-sig"):
        save(f"{encoding}.txt", text, encoding)
    save("marked.txt", BARE, "utf-16")
    save("old.txt", f"© {BARE}", "cp1250")
    save("app.properties", f"udvozles = {BARE}\nport = 80\n")
    save("excel.csv", f"szam;szoveg\r\n1;{BARE}\r\n")
    for name in ("office.docx", "office.odt", "office.rtf"):
        shutil.copy(DOCUMENTS / name, name)
    before = contents()
    assert run("restore", "-i", *options, *before).status == 0
    assert all(data != before[name] for name, data in contents().items())
    result = run("undo")
    assert result == Result(0, "".join(f"{name}: taken back\n" for name in before).encode())
    assert contents() == before
    assert (run("undo"), record.records()) == (NOTHING, [])


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_stripping_is_taken_back(run, form):
    text = unicodedata.normalize(form, f"nem ñ\n{ACCENTED} Ő az.\n")
    run("strip", "-i", save("a", text))
    assert BARE in read("a")
    assert (run("undo").status, read("a")) == (0, text)


def test_only_the_last_run_that_changed_something_is_taken_back(run):
    run("restore", "-i", save("a", BARE))
    run("restore", "-i", save("b", BARE))
    run("restore", "-i", "a", "b", "missing")
    run("restore", save("c", BARE), "-o", "d")
    assert (run("undo").status, read("a"), read("b")) == (0, ACCENTED, BARE)
    assert run("undo") == NOTHING


def test_a_run_whose_only_file_fails_keeps_the_last_record(run, monkeypatch):
    run("restore", "-i", save("a", BARE))
    with monkeypatch.context() as patch:
        patch.setattr(in_place.Input, "changed_on_disk", lambda _: True)
        assert run("restore", "-i", save("b", BARE)).status == 2
    save("b", "newer")
    assert (run("undo").status, read("a"), read("b")) == (0, BARE, "newer")


def test_a_file_that_has_changed_since_is_skipped_by_name(run):
    run("restore", "-i", *(save(name, BARE) for name in "abc"))
    save("a", f"{ACCENTED} Új.")
    Path("b").unlink()
    result = run("undo")
    assert (result.status, result.out, read("a")) == (2, b"c: taken back\n", f"{ACCENTED} Új.")
    assert result.err.splitlines() == [
        "hunaccent: a: changed since, so it is left as it is",
        "hunaccent: b: No such file or directory",
    ]
    save("a", ACCENTED)
    save("c", ACCENTED)
    assert (run("undo").out, read("a"), read("c")) == (b"a: taken back\n", BARE, ACCENTED)


def test_files_can_be_chosen_from_any_folder(run, monkeypatch):
    Path("docs").mkdir()
    run("restore", "-i", save("a", BARE), save("docs/b", BARE))
    monkeypatch.chdir("docs")
    assert "other: the last run did not change it" in run("undo", "other").err
    assert (run("undo", ".").status, read("../a"), read("b")) == (0, ACCENTED, BARE)
    assert (run("undo").status, read("../a")) == (0, BARE)


@pytest.mark.parametrize("cut", [0, 5, 150])
def test_an_interrupted_run_is_taken_back_as_far_as_it_came(run, monkeypatch, cut):
    def interrupt_at_b(source):
        if source.name == "b":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(in_place.Input, "changed_on_disk", interrupt_at_b)
        assert run("restore", "-i", *(save(name, BARE) for name in "abc")).status == 130
    (path,) = record.records()
    os.truncate(path, path.stat().st_size - cut)  # As when it is killed while it writes.
    assert run("undo") == Result(0, b"a: taken back\n")
    assert {read(name) for name in "abc"} == {BARE}


def test_the_record_is_private_and_holds_neither_the_text_nor_the_pictures(run):
    shutil.copy(DOCUMENTS / "office.docx", "a.docx")
    with zipfile.ZipFile("a.docx", "a") as package:
        package.writestr("word/media/a.png", random.Random(1).randbytes(500_000))
    run("restore", "-i", save("a.txt", f"jelszo: Titok123\n{BARE}"), "a.docx")
    (path,) = record.records()
    with path.open("rb") as file:
        (_, text_steps), (_, document_steps) = record.entries(file)
    assert not any(word in gzip.decompress(text_steps) for word in (b"Titok", b"sz"))
    assert len(document_steps) < 20_000
    if os.name == "posix":
        assert [each.stat().st_mode & 0o777 for each in (path.parent, path)] == [0o700, 0o600]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "newer release"),
        (lambda data: b"[" * 100_000, "damaged"),
        (lambda data: data[:-20] + bytes(20), "damaged"),
        (lambda data: data.replace(b"utf-8", b"cp852"), "damaged"),
    ],
)
def test_a_record_that_cannot_be_followed_changes_nothing(run, damage, message):
    run("restore", "-i", save("a", BARE))
    (path,) = record.records()
    path.write_bytes(damage(path.read_bytes()))
    result = run("undo")
    assert (result.status, read("a")) == (2, ACCENTED)
    assert message in result.err


def test_without_a_place_for_the_record_the_run_goes_on_and_says_so(run, monkeypatch):
    monkeypatch.setattr(record, "_folder", lambda: Path(save("file", ""), "undo"))
    result = run("restore", "-i", save("a", BARE), save("b", BARE))
    assert (result.status, result.err.count("there is no undo"), read("b")) == (0, 1, ACCENTED)


def test_a_record_of_version_1_is_followed(run):
    stored = Path(__file__).with_name("version-1.undo").read_bytes()
    record._folder().mkdir(parents=True)
    (record._folder() / "1.undo").write_bytes(stored)
    save("a.csv", f"szam;szoveg\n1;{ACCENTED}\n", "utf-8-sig")
    save("a.properties", "udvozles = J\\u00f3 napot\n")
    assert run("undo").status == 0
    assert read("a.csv") == f"szam;szoveg\n1;{BARE}\n"
    assert read("a.properties") == "udvozles = Jo napot\n"


TEXT = st.text("aő\u0301 \n😀", max_size=12)


@given(st.lists(st.tuples(TEXT, TEXT)), st.sampled_from(["utf-8", "utf-16-be"]))
def test_any_change_is_reversed(stretches, codec):
    reversal = Reversal(steps := io.BytesIO(), codec)
    for old, new in stretches:
        reversal.change(old, new)
    reversal.close()
    old, new = ("".join(pair[side] for pair in stretches).encode(codec) for side in (0, 1))
    assert b"".join(old_bytes(io.BytesIO(new), io.BytesIO(steps.getvalue()), codec)) == old
