"""The command line in Hungarian, and what it says to someone who names no command."""

import io
import pickle
from pathlib import Path

import pytest

import core
from core.basics.errors import HunaccentError
from core.cli import COMMANDS, main
from core.files.settings import settings_path
from core.programs import console
from core.programs.translation import language
from core.restorer import Restorer

DOS_TEXT = "kérem szépen".encode("cp852")


@pytest.fixture
def hungarian():
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text('language = "hu"')
    language.cache_clear()


def parser_output(capsys, *argv):
    with pytest.raises(SystemExit):
        main(argv)
    return " ".join("".join(capsys.readouterr()).split())


@pytest.mark.parametrize("command", ["", *COMMANDS, "words add", "words learn"])
def test_the_help_is_hungarian(hungarian, capsys, command):
    text = parser_output(capsys, *command.split(), "--help")
    assert text.startswith("használat: hunaccent") and "kapcsolók:" in text
    assert not {"the", "default:", "(default:", "FILE", "show"} & set(text.split())


def test_argparses_errors_are_hungarian(hungarian, capsys):
    assert "hiba: ezt is meg kell adni: SZÖVEG" in parser_output(capsys, "explain")
    assert "--engine: nincs ilyen: 'jo'" in parser_output(capsys, "restore", "--engine", "jo")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_errors_and_notices_are_hungarian_from_workers_too(hungarian, run, small_blocks, jobs):
    Path("a.csv").write_text("nev,varos\nAnna,Gyor\n")
    Path("b.txt").write_text("jo reggelt\n```\nkod\n")
    Path("binary").write_bytes(DOS_TEXT)  # A name is never translated, even if it is a message.
    result = run(
        "restore", "-i", "-j", jobs, "--columns", "kor", "a.csv", "b.txt", "binary", "{x}.txt"
    )
    assert result.err.splitlines() == [
        "hunaccent: a.csv: nincs 'kor' oszlop. Válassz ezek közül: nev, varos, "
        "vagy adj meg egy számot 1 és 2 között",
        "hunaccent: b.txt: 2. sor: egy kódblokk nincs lezárva, "
        "ezért az utána álló szöveg változatlan marad",
        "hunaccent: binary: nem olvasható szövegként: nem UTF-8, Windows-1250 szerint olvasva "
        "pedig ez jön ki: 'k‚rem'; add meg a kódolását az --encoding kapcsolóval "
        "(DOS esetén például cp852)",
        "hunaccent: {x}.txt: Nincs ilyen fájl vagy mappa",
    ]


def test_the_library_stays_english(hungarian):
    with pytest.raises(HunaccentError, match=r"^there is no engine 'jo'") as caught:
        Restorer("jo")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert str(copy) == str(caught.value)
    assert console.describe(copy).startswith("nincs 'jo' nevű motor")
    assert Restorer().analyse("jo\n```\n").notices[0].message.startswith("a code block is never")


class Terminal(io.BytesIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("device", "encoding", "expected"),
    [
        (Terminal, "iso8859-2", "előbb".encode("iso8859-2")),
        (Terminal, "latin-1", "elôbb".encode("latin-1")),
        (Terminal, "ascii", rb"el\xf4bb"),
        (io.BytesIO, "ascii", "előbb".encode()),
    ],
)
def test_a_message_suits_the_terminal(hungarian, run, monkeypatch, device, encoding, expected):
    Path("a.zip").write_bytes(b"PK")
    monkeypatch.setattr("sys.stderr", stream := io.TextIOWrapper(device(), encoding))
    assert run("restore", "a.zip").status == 2
    stream.flush()
    assert expected + b" csomagold ki" in stream.buffer.getvalue()


@pytest.mark.parametrize(
    ("argv", "advice"),
    [
        (["level.txt"], "hunaccent restore -i level.txt"),
        (["levelek"], "hunaccent restore -i levelek"),
        (["a.docx", "b.odt"], "hunaccent restore --diff a.docx b.odt"),
        (["jo", "reggelt."], "echo jo reggelt. | hunaccent restore"),
        (["-i", "level.txt"], "hunaccent restore -i level.txt"),
        (["level.txt", "-o", "uj.txt"], "hunaccent restore level.txt -o uj.txt"),
        (["level.txt", "restore"], "hunaccent restore level.txt"),
        (["--engine", "full", "restore", "a.md"], "hunaccent restore --engine full a.md"),
        (["restor", "level.txt"], "hunaccent restore level.txt"),
        (["help"], "hunaccent --help"),
    ],
)
def test_without_a_command_it_says_what_to_type(run, argv, advice):
    Path("levelek").mkdir()
    Path("level.txt").write_text("jo reggelt")
    result = run(*argv)
    assert result.status == 2 and f"  {advice}" in result.err.splitlines()
    assert Path("level.txt").read_text() == "jo reggelt"


def test_only_a_command_that_has_the_option_names_it(run):
    Path("dos.txt").write_bytes(DOS_TEXT)
    for command in ("restore", "evaluate", "entities", "words learn"):
        assert "--encoding" in run(*command.split(), "dos.txt").err
    assert run("train", "dos.txt", "-o", "model").err.endswith("; save it as UTF-8\n")
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    core.PersonalWords().path.write_bytes(DOS_TEXT)
    assert run("words", "list").err.endswith("; save it as UTF-8\n")
