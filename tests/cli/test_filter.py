"""`restore` and `strip` on files, run in this process."""

import json
import os
import re
import shutil
import subprocess
import unicodedata
from pathlib import Path
from types import SimpleNamespace

import joblib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.answers.results import Decisions
from core.basics.errors import HunaccentError, ModelError
from core.cli import restore
from core.cli.filter import diff
from core.cli.filter.in_place import write_in_place
from core.cli.filter.inputs import Input
from core.cli.filter.parts import Part
from core.cli.strip import Strip
from core.cli.undo.record import Recorder
from core.documents import open_document
from core.files import walking
from core.files.settings import config_path
from core.text.alphabet import HUNGARIAN
from tests.cli.running import ACCENTED, BARE, Result, read, save

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16-le-sig", "utf-16-be-sig", "cp1250"]
BINARY = b"\x89PNG\r\n\x1a\n\0\0"


def test_version(run, capsysbinary):
    with pytest.raises(SystemExit, match="0"):
        run("--version")
    assert capsysbinary.readouterr().out.decode() == f"hunaccent {core.__version__}\n"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_files_come_back_in_their_encoding_with_their_line_ends(run, small_blocks, encoding):
    template = "12345\n" * 20 + "{0}\r\n{0}\n„{0}”\r{0}"
    expected = template.format(ACCENTED).encode(encoding)
    save("a", template.format(BARE), encoding)
    assert run("restore", "a") == Result(0, expected)
    assert run("restore", "a", "-o", "b") == run("restore", "-i", "a") == Result(0)
    assert Path("a").read_bytes() == Path("b").read_bytes() == expected
    assert run("strip", "a").out == template.format(BARE).encode(encoding)


@pytest.mark.parametrize("data", [b"", b"\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_files_without_text_come_back(run, data):
    assert run("restore", save("a", data)) == Result(0, data)


def test_a_late_accent_settles_the_encoding_of_the_whole_file(run):
    template = "{}\n" + "0123456789\n" * 300_000 + "ő\n"
    save("a", template.format(BARE), "cp1250")
    assert run("restore", "a") == Result(0, template.format(ACCENTED).encode("cp1250"))


def test_the_encoding_option_overrides(run):
    save("a", BARE)
    assert run("restore", "--encoding", "cp852", "a").out == ACCENTED.encode("cp852")
    failed = run("restore", "--encoding", "ascii", "-i", "a")
    assert (failed.status, read("a")) == (2, BARE)
    assert "a: ascii has no ö" in failed.err
    assert run("restore", "--encoding", "nope", "a").err == "hunaccent: unknown encoding: nope\n"


def test_joined_files_have_one_encoding_and_one_mark(run):
    for name, encoding in [("a", "utf-16"), ("b", "utf-16"), ("c", "cp1250")]:
        save(name, f"„{BARE}”\n", encoding)
    twice = f"„{ACCENTED}”\n" * 2
    assert run("restore", "a", "b") == Result(0, twice.encode("utf-16"))
    mixed = run("restore", "c", "a")
    assert mixed.out == twice.encode()
    assert "c: cp1250 was written as UTF-8" in mixed.err


DOCUMENTS = {
    "film.srt": "1\r\n00:00:01,000 --> 00:00:02,500\r\n{{\\an8}}<i>{0}</i>\r\n\r\n"
    '2\r\n00:00:03,000 --> 00:00:04,000\r\n<font color="koszonom">{0}</font>\r\n',
    "notes.md": "# {0}\n\n- {0} `koszonom szepen`  \n\n```\nkoszonom szepen\n```\n\n"
    "[{0}](koszonom/szepen.md)\n\n| {0} |\n|---|\n",
    "page.html": '<style>\n.koszonom {{ content: "szepen" }}\n</style>\n<script>\n'
    'let koszonom = "koszonom szepen";\n</script>\n<p class="koszonom szepen">{0}&nbsp;</p>\n',
    "table.csv": 'szam;szoveg;cim\r\n1;"{0}";2,5\r\n2;"{0}\n{0}";koszonom@szepen.hu\r\n',
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_documents_keep_their_structure(run, small_blocks, name):
    save(name, DOCUMENTS[name].format(BARE))
    assert run("restore", name).out.decode("utf-8-sig") == DOCUMENTS[name].format(ACCENTED)


def test_an_open_fence_does_not_reach_into_the_next_file(run):
    assert run("restore", save("a", "```\n"), save("b", BARE)).out.decode() == f"```\n{ACCENTED}"


def test_legacy_letters_are_fixed_only_when_asked(run):
    save("a", "Az elsõ idõ.\n")
    assert run("restore", "a").out.decode() == "Az elsõ idõ.\n"
    assert run("restore", "--fix-legacy", "a").out.decode() == "Az első idő.\n"
    assert run("restore", "--fix-legacy", "--check", "a").status == 1


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("output", [[], ["-o", "out"], ["--in-place"]])
def test_bad_files_are_named_and_do_not_stop_the_others(run, output, jobs):
    bad = [
        "missing",
        save("paper.pdf", "%PDF-1.4"),
        save("image", BINARY),
        save("late", b"meg\n" * 700_000 + b"\0"),
    ]
    result = run("restore", *output, "-j", jobs, save("a", BARE), *bad, save("b", BARE))
    assert result.status == 2
    assert [line.split(": ")[1] for line in result.err.splitlines()] == bad
    written = read("out") if "-o" in output else result.out.decode() or read("a") + read("b")
    assert written == ACCENTED * 2
    assert Path("image").read_bytes() == BINARY


def test_a_failed_input_never_empties_the_output_file(run):
    save("image", BINARY)
    assert run("restore", "image", "-o", save("old", "old")).status == 2
    assert run("restore", save("a", BARE), "image", "-o", "image").status == 2
    assert run("restore", "--diff", "a", "-o", "a").status == 2
    assert (read("old"), read("a"), Path("image").read_bytes()) == ("old", BARE, BINARY)


def test_the_output_may_be_the_input(run):
    assert run("restore", save("a", BARE), "-o", "a") == Result(0)
    assert read("a") == ACCENTED


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-i"], "needs the names of files"),
        (["-i", "a", "-o", "b"], "-o cannot go with --in-place"),
        (["--check", "a", "-o", "b"], "-o cannot go with --check"),
        (["--model", "nowhere", "a"], "no model in"),
        (["a", "-o", "no/folder"], "no/folder: No such file"),
    ],
)
def test_mistakes_get_one_line(run, options, message):
    save("a", BARE)
    result = run("restore", *options)
    assert (result.status, result.err.count("\n"), read("a")) == (2, 1, BARE)
    assert message in result.err


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")
def test_in_place_keeps_links_and_permissions_and_leaves_unchanged_files_alone(run):
    Path(save("a", BARE)).chmod(0o640)
    Path("link").symlink_to("a")
    before = Path(save("done", ACCENTED)).stat()
    assert run("restore", "-i", "-j", "2", "link", "a", "done") == Result(0)
    assert (read("a"), Path("a").stat().st_mode & 0o777) == (ACCENTED, 0o640)
    assert Path("link").is_symlink()
    after = Path("done").stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_in_place_does_not_overwrite_what_was_saved_meanwhile(run):
    def parts():
        yield Part(BARE, ACCENTED)
        save("a", "newer")

    with pytest.raises(HunaccentError, match="changed by another program"):
        write_in_place(Recorder(), Input(save("a", BARE)), parts())
    assert (read("a"), len(list(Path().iterdir()))) == ("newer", 1)


def test_check_names_what_would_change(run, small_blocks):
    text = "123\n" * 30 + BARE
    save("a", text)
    assert run("restore", "--check", save("done", ACCENTED)) == Result(0)
    message = "hunaccent: a: would change, first on line 31\n"
    assert run("restore", "--check", "a", "done") == Result(1, b"", message)
    assert run("restore", "--check", "a", "missing").status == 2
    assert run("restore", "--check", "--diff", "a").status == 1
    assert read("a") == text
    assert [run("restore", "--check", "-i", "a").status for _ in range(2)] == [1, 0]


def test_diff(run):
    expected = (
        f"--- a\n+++ a\n@@ -2,5 +2,5 @@\n 2\n 3\n 4\n-{BARE}\n+{ACCENTED}\n 6\n"
        "\\ No newline at end of file\n"
    )
    save("a", f"1\n2\n3\n4\n{BARE}\n6")
    assert run("restore", "--diff", "a", save("done", ACCENTED)) == Result(0, expected.encode())


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@given(
    gaps=st.lists(st.integers(0, 9), min_size=2, max_size=5),
    last=st.sampled_from(["", "1", "é"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_diffs_apply(run, gaps, last, line_end, encoding):
    text = "é\n".join("".join(f"{n}\f\n" for n in range(gap)) for gap in gaps) + last
    save("a b", text.replace("\n", line_end), encoding)
    expected = run("strip", "a b").out
    patch = run("strip", "--diff", "a b").out
    subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], input=patch, check=True)
    assert Path("a b").read_bytes() == expected


def test_diff_refuses_an_endless_line(run, monkeypatch):
    monkeypatch.setattr(diff, "LONGEST_LINE", 10)
    assert "a: --diff takes lines of up to 10" in run("restore", "--diff", save("a", BARE)).err


def test_json_locates_each_changed_word(run, small_blocks):
    text = f"😀 {BARE}\r\n`szepen`\n" * 4
    result = run("restore", "--json", save("a", text, "utf-16"))
    words = [json.loads(line) for line in result.out.splitlines()]
    assert [(word["line"], word["column"], word["text"]) for word in words] == [
        (line, column, form)
        for line in (1, 3, 5, 7)
        for column, form in [(3, "Köszönöm"), (12, "szépen")]
    ]
    for word in words:
        assert (word["file"], word["changed"]) == ("a", True)
        assert text[word["start"] : word["end"]] == word["typed"]
        assert word["alternatives"][0]["text"] == word["text"]
        assert 0.5 < word["confidence"] <= 1


def test_json_holds_the_doubtful_words_that_did_not_change(run, monkeypatch):
    monkeypatch.setattr("core.answers.results.DOUBTFUL_BELOW", 1.1)
    word = json.loads(run("restore", "--json", save("a", "nem")).out)
    assert (word["text"], word["changed"], word["doubtful"]) == ("nem", False, True)


@pytest.mark.parametrize("command", [["restore"], ["restore", "--json"], ["strip", "--diff"]])
def test_jobs_give_the_same_result_in_the_same_order(run, small_blocks, command):
    names = [save(f"f{n}", f"{n}. {BARE}\n```\n{BARE}\n```\n{ACCENTED}\n" * n) for n in range(5)]
    with joblib.parallel_config(backend="threading"):
        assert run(*command, "--jobs", "3", *names) == run(*command, *names)


@given(st.lists(st.text("aoé \n\u0301\u0308\u030b", max_size=12)))
def test_stripping_does_not_depend_on_the_blocks(blocks):
    strip = Strip(HUNGARIAN)
    stripped = "".join(strip.prepare(task).text for task in strip.plan(blocks))
    assert stripped == HUNGARIAN.strip("".join(blocks))


def test_strip_takes_decomposed_accents_and_leaves_foreign_ones(run):
    save("a", unicodedata.normalize("NFD", ACCENTED) + " ñ ä")
    assert run("strip", "a").out.decode() == f"{BARE} ñ ä"


FIXTURES = Path(__file__).parents[1] / "documents" / "fixtures"
RTF = r"{\rtf1 {\b Koszo}nom szepen.\par}"
RESTORED_RTF = r"{\rtf1 {\b K\u246\'6fsz\u246\'6f}n\u246\'6fm sz\u233\'65pen.\par}"


@pytest.mark.parametrize("name", ["office.docx", "office.odt", "office.rtf"])
def test_a_document_goes_to_each_output_alike(run, name):
    data = (FIXTURES / name).read_bytes()
    expected = core.restore_document(data)
    assert run("restore", save(name, data)).out == expected
    assert f"{name}: paragraph " in run("restore", name, "-o", "out").err
    assert run("restore", "--check", name).status == 1
    assert run("restore", "-i", "-j", "2", name).status == 0
    assert Path(name).read_bytes() == Path("out").read_bytes() == expected
    assert run("restore", "--check", name).status == 0
    stripped = open_document(run("strip", name).out).text
    assert stripped == core.strip(open_document(data).text)


def test_reports_on_a_document_speak_of_its_text(run):
    save("a.rtf", RTF)
    assert f"-{BARE}\n+{ACCENTED}\n" in run("restore", "--diff", "a.rtf").out.decode()
    word = json.loads(run("restore", "--json", "a.rtf").out.splitlines()[0])
    assert (word["line"], word["typed"], word["text"]) == (1, "Koszonom", "Köszönöm")
    assert "would change, first in paragraph 1" in run("restore", "--check", "a.rtf").err


def test_legacy_letters_are_fixed_in_a_document(run):
    save("a.rtf", r"{\rtf1 Az els\'f5 nap.}")
    assert run("restore", "--fix-legacy", "a.rtf").out == rb"{\rtf1 Az els\u337\'6f nap.}"


def test_a_document_is_known_by_its_content_and_never_joined(run):
    assert run("restore", save("a.doc", RTF)).out.decode() == RESTORED_RTF
    joined = run("restore", "a.doc", save("b", BARE))
    assert (joined.status, joined.out.decode()) == (2, ACCENTED)
    assert "a.doc: a document cannot be joined" in joined.err


def test_the_format_option_overrides_the_name(run):
    assert "a.docx: not an Office document" in run("restore", save("a.docx", BARE)).err
    assert "a.eml: a mail message" in run("restore", save("a.eml", BARE)).err
    for name in ("a.docx", "a.eml"):
        assert run("restore", "--format", "text", name) == Result(0, ACCENTED.encode())
    unknown = run("restore", "--format", "klingon", "a.docx", "a.eml")
    assert (unknown.status, unknown.err.count("there is no format 'klingon'")) == (2, 1)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_file_that_its_format_refuses_does_not_disturb_the_next(run, jobs):
    names = save("a.csv", "a,b\n"), save("b", BARE)
    result = run("restore", "-j", jobs, "--columns", "nincs", *names)
    assert (result.status, result.out.decode(), result.err.count("\n")) == (2, ACCENTED, 1)


def test_a_declared_charset_is_the_one_written(run):
    page = '<meta charset="{}">\n<p>{}</p>\n'
    save("a.html", page.format("iso-8859-2", BARE))
    assert run("restore", "a.html").out == page.format("iso-8859-2", ACCENTED).encode("latin2")
    western = page.format("iso-8859-1", "Jovo heten jovok.")
    assert "has no ő" in run("restore", "-i", save("b.html", western)).err
    assert read("b.html") == western


def test_a_folder_is_walked_as_git_sees_it(run):
    for folder in (".git/info", "docs/build", "docs/deep", "docs/.hidden"):
        Path(folder).mkdir(parents=True)
    save(".gitignore", "build/\n*.md\n[z-a]\n!\n")
    save(".git/info/exclude", "/docs/mine.txt")
    save("docs/deep/.gitignore", "!wanted.md\r\n/b.txt\r\n", "utf-8-sig")
    restored = ["a.txt", "b.txt", "deep/wanted.md"]
    left = ["a.md", "build/a.txt", "deep/b.txt", "mine.txt", ".hidden/a.txt", "a.eml", "../a.txt"]
    for name in restored + left:
        save(f"docs/{name}", BARE)
    save("docs/image", BINARY)
    save("docs/a.jar", b"PK\3\4")
    save("docs/a.rtf", RTF)
    save("docs/damaged.txt", ACCENTED.encode() + b"\xff")
    result = run("restore", "-i", "docs")
    assert (result.status, result.err.count("\n")) == (0, 2)
    assert "4 files passed over" in result.err
    assert "damaged.txt: cannot be read as text" in result.err
    assert [name for name in restored + left if read(f"docs/{name}") == ACCENTED] == restored
    assert read("docs/a.rtf") == RESTORED_RTF


def test_a_terminal_is_told_what_changed_and_where_the_doubts_are(run, small_blocks, monkeypatch):
    monkeypatch.setattr("core.cli.filter.command.wants_summary", lambda _: True)
    monkeypatch.setattr(restore, "wants_summary", lambda _: True)
    monkeypatch.setattr(
        Decisions, "doubtful_words", lambda some: [w for w in some.words() if w.typed == "szepen"]
    )
    names = save("a", "123\n" * 30 + f"{BARE}\a"), save("b.rtf", RTF), save("c", ACCENTED)
    assert re.sub(r"\d+%", "…", run("restore", "-i", *names).err).splitlines() == [
        "4 words changed in 2 of 3 files",
        "  a: 2 words",
        "  b.rtf: 2 words",
        "2 doubtful words:",
        "  a:31:10: Köszönöm [szépen]. (…, 2 times)",
        "To go through them all, press Ctrl+N in: hunaccent-tui FILE",
    ]
    assert "  b.rtf, paragraph 1: " in run("restore", "-i", save("b.rtf", RTF)).err
    monkeypatch.setattr(Decisions, "doubtful_words", Decisions.words)
    text = "".join(f"Ez {first}a{last}ban van.\n" for first in "bdfghk" for last in "lmnr") * 2
    many = run("restore", save("a", text), "-o", "b c").err.splitlines()
    assert many[1] == "144 doubtful words, of which the 20 least sure:"
    assert len({re.search(r"\[.*\]", line)[0] for line in many[2:-1]}) == len(many[2:-1]) == 20
    assert many[-1].endswith("hunaccent-tui 'b c'")


@pytest.mark.parametrize("words", [["jo reggelt"], ["jo", "reggelt"], ["Jo. " * 200]])
def test_text_in_place_of_a_file_is_told_how_to_pass_it(run, words):
    assert run("restore", *words).err.count("| hunaccent restore") == 1
    assert "|" not in run("restore", "my notes.txt").err


def test_wildcards_are_expanded_on_windows(run, monkeypatch):
    names = [save(name, BARE) for name in ("[1]a.txt", "[1]b.txt", "c.txt")]
    if os.name != "nt":
        assert walking.expand_wildcards(["*.txt"]) == ["*.txt"]
        monkeypatch.setattr(walking, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(walking, "_is_unseen", lambda _: False)
    assert walking.expand_wildcards(["[1]?.txt", "*.md", "-"]) == [*names[:2], "*.md", "-"]
    assert run("restore", "*.txt").out.decode() == ACCENTED * 3
    assert "*.md: No such file" in run("restore", "*.md").err
    for name in ("1.hu", "2.hu"):
        save(name, ACCENTED)
    for command in (["evaluate"], ["entities"], ["words", "learn"], ["train", "-o", "model"]):
        assert run(*command, "?.hu").status == 0


def test_the_name_picks_the_format_and_the_options_reach_it(run):
    code = '#!/usr/bin/env python\nkoszonom = "{}"  # {}\n'
    for name in ("a.py", "script"):
        save(name, code.format(BARE, BARE))
        assert run("restore", name).out.decode() == code.format(BARE, ACCENTED)
        assert run("restore", "--strings", name).out.decode() == code.format(ACCENTED, ACCENTED)
    table = "elso,masodik,harmadik\n{},{},{}\n"
    save("a.txt", table.format(BARE, BARE, BARE))
    chosen = run("restore", "--format", "csv", "--columns", "elso,3", "a.txt")
    assert chosen.out.decode() == table.format(ACCENTED, BARE, ACCENTED)
    assert run("restore", "--format", "csv", "--columns", "nincs", "a.txt").status == 2


def test_json_locates_the_words_of_a_named_format(run):
    text = f'{{\n "koszonom": "{BARE}"\n}}'
    word = json.loads(run("restore", "--json", save("a.json", text)).out.splitlines()[0])
    assert (word["line"], word["column"], word["text"]) == (2, 15, "Köszönöm")
    assert word["alternatives"][0]["text"] == "Köszönöm"


@given(st.lists(st.tuples(st.sampled_from("aéb- \n"), st.sampled_from([1, 0.94, 0.5]))))
def test_the_quick_search_finds_the_same_doubtful_words(letters):
    text = "".join(letter for letter, _ in letters)
    positions = np.array([at for at, letter in enumerate(text) if letter in "aé"], np.intp)
    probabilities = np.array([letters[at][1] for at in positions], np.float32)
    decisions = Decisions(text, text, positions, probabilities)
    assert decisions.doubtful_words() == [word for word in decisions.words() if word.doubtful]


def test_small_files_that_are_restored_together_come_out_as_each_alone(run):
    texts = {
        "a.md": "# Meg\n\n`meg` nem **ko**szonom",
        "b.txt": "nem tudom\n```\nmeg",
        "c.json": "{ koszonom",
        "d.txt": "",
        "e.py": "meg = 1  # meg nem kesz",
    }
    names = [save(name, text) for name, text in texts.items()]
    for options in ((), ("--json",)):
        alone = [run("restore", *options, name) for name in names]
        together = run("restore", *options, *names)
        assert together.out == alone[0].out[:0].join(each.out for each in alone)
        assert together.err == "".join(each.err for each in alone)


def test_an_engine_that_fails_fails_each_file(run, monkeypatch):
    def fail(*_):
        raise ModelError("damaged")

    monkeypatch.setattr("core.restorer.decider.Decider.decide", fail)
    result = run("restore", "-i", save("a", BARE), save("b", BARE))
    assert result.err.splitlines() == ["hunaccent: a: damaged", "hunaccent: b: damaged"]


@pytest.mark.parametrize("command", ["restore", "strip"])
def test_a_folder_run_takes_known_kinds_and_counts_the_rest(run, command):
    typed, done = (BARE, ACCENTED) if command == "restore" else (ACCENTED, BARE)
    taken, left = ["a.md", "README", "b.txt"], ["Cargo.lock", "a.sln", "a.xyzzy", "adat"]
    for name in taken + left:
        save(name, typed)
    save("script", f"#!/bin/sh\n# {typed}\n")
    told = "hunaccent: 4 files passed over: not text of a known kind\n"
    assert run(command, "-i", ".") == Result(0, b"", told)
    assert [name for name in taken + left if read(name) == done] == taken
    assert done in read("script")
    assert "3 files passed over" in run(command, "-i", ".", "adat").err


@pytest.mark.parametrize(("format", "taken"), [("md", "a.md"), ("text", "a.txt"), ("py", "a.py")])
def test_a_format_picks_its_own_files_from_a_folder(run, format, taken):
    names = [save(name, f"# {BARE}\n") for name in ("a.md", "a.txt", "a.py", "a.sh", "uv.lock")]
    assert "4 files passed over" in run("restore", "-i", "--format", format, ".").err
    assert [name for name in names if ACCENTED in read(name)] == [taken]


@pytest.mark.parametrize(
    ("error", "message"),
    [(MemoryError, "there is not enough memory"), (RecursionError, "nested too deeply")],
)
@pytest.mark.parametrize("step", ["plan", "prepare", "run"])
def test_a_file_that_is_too_much_does_not_stop_the_others(run, monkeypatch, step, error, message):
    work = getattr(restore.Restore, step)

    def fail_at_huge(self, *arguments):
        if "huge" in repr(arguments) or getattr(arguments[-1], "name", "") == "huge.md":
            raise error
        return work(self, *arguments)

    monkeypatch.setattr(restore.Restore, step, fail_at_huge)
    result = run("restore", "-i", save("a", BARE), save("huge.md", f"huge {BARE}"), save("b", BARE))
    assert result == Result(2, b"", f"hunaccent: huge.md: {message}\n")
    assert [read(name) for name in ("a", "huge.md", "b")] == [ACCENTED, f"huge {BARE}", ACCENTED]


@pytest.mark.parametrize(
    ("name", "start"), [("learnt.json", '{"counts": '), ("settings.toml", "keys = ")]
)
def test_a_deeply_nested_file_of_the_user_s_is_named(run, name, start):
    config_path(name).parent.mkdir(parents=True)
    save(config_path("learnt.json"), '{"version": 1, "counts": {"ők": 1}}')
    save(config_path(name), start + "[" * 200_000)
    result = run("restore", save("a", BARE))
    assert (result.status, result.err.count("\n"), name in result.err) == (2, 1, True)
