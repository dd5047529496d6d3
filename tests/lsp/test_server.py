"""The language server as an editor meets it, in a process of its own."""

import json
import sys

import pytest

from core.files.settings import config_path
from tests.lsp.client import SERVER, Client

CODE = '''\
def osszeg(tetelek):
    """A tetelek ara."""
    szep = "szep nap"  # regi megjegyzes
    ‸
    return szep
'''
ENGLISH = "# This adds up the prices of all the items, takes the discount off and returns it.\n"


@pytest.fixture(scope="module")
def editor():
    """For the tests that teach the server nothing."""
    with Client() as client:
        yield client
        assert client.told("window/showMessage") == []


def test_it_formats_as_you_type_but_never_a_whole_document(editor):
    offered = editor.greeting["result"]["capabilities"]
    assert offered["textDocumentSync"]["change"] == 2
    assert [name for name in offered if "Formatting" in name] == [
        "documentOnTypeFormattingProvider"
    ]


@pytest.mark.parametrize(
    ("name", "language", "text", "keys", "expected"),
    [
        ("a.py", "", CODE, "# Kerlek nezd at. ", "# Kérlek nézd át. "),
        ("a.py", "", CODE, 'kerdes = "szep nap van" if uj else regi\n', None),
        ("a.py", "", CODE, "print(kerdes)  # szep nap\n", "print(kerdes)  # szép nap\n"),
        ("a.py", "", "def f():\n    ‸\n", '"""Uj szamlat keszit."""', '"""Új számlát készít."""'),
        ("a.c", "", "int a;\n‸", "/* Elso lepes */\nint lepes;", "/* Első lépés */\nint lepes;"),
        ("a.md", "", "", "Szep nap, `kep mas` es kesz.", "Szép nap, `kep mas` és kész."),
        ("a.md", "", "```\n‸\n```\n", "szep nap van itt.\n", None),
        ("a.md", "", "", "Nezd meg a pelda.hu oldalt.", "Nézd meg a pelda.hu oldalt."),
        ("COMMIT_EDITMSG", "", "‸\n# regi\n", "fix(kep): uj mezo\n", "fix(kep): új mező\n"),
        ("a.yml", "", "a: 1\n‸", "kep: kesz # nem vegleges\n", "kep: kesz # nem végleges\n"),
        ("untitled:1", "plaintext", "", "Koszonom szepen!", "Köszönöm szépen!"),
        ("untitled:2", "python", "", "kerdes = 1 # kerdes, ", "kerdes = 1 # kérdés, "),
        ("vscode-scm:input", "scminput", "", "Javitott valtozat.", "Javított változat."),
        ("file://", "python", "", "szep = nap # szep nap.", "szep = nap # szép nap."),
        ("telepit", "sh", "", "echo szep nap van\n", None),
        ("config", "sshconfig", "", "Host szep nap\n", None),
        ("a.md", "", "", "Ez itt a `szep kep`", None),
        ("futtat", "", "", "#!/bin/sh\necho szep nap van\n", None),
        ("a.py", "", "# Adds the prices up.\n‸", "# Set var to one, or else add a note.\n", None),
        ("a.py", "", ENGLISH * 20 + "‸", "# Koszonom szepen.", "# Köszönöm szépen."),
        ("a.log", "plaintext", "GET /index 200\n‸", "szep nap van. ", None),
        ("Cargo.lock", "toml", "", "# szep nap van. ", None),
        ("a.pdf", "", "", "szep nap van. ", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_typed_prose_gets_its_accents_and_nothing_else_does(
    editor, name, language, text, keys, expected
):
    buffer = editor.open(name, text, language)
    before, _, after = text.partition("‸")
    assert buffer.type(keys) == before + (expected or keys) + after


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_it_follows_the_editors_positions_and_line_ends(encoding):
    with Client(encoding=encoding) as client:
        assert client.greeting["result"]["capabilities"]["positionEncoding"] == encoding
        buffer = client.open("a.py", 'a = "\f\u2028"\r\nb = "😀ő\ud800"  # regi fuggveny 😀 ‸\r\n')
        typed = buffer.type("szep lett\r\n# 😀 kesz. ")
        assert typed.endswith("# regi fuggveny 😀 szép lett\r\n# 😀 kész. \r\n")
        assert set(buffer.hints()) == {"regi", "fuggveny"}


def test_a_column_past_the_lines_end_is_its_end(editor):
    buffer = editor.open("a.md", "Nagyon\n")
    beyond = {"line": 0, "character": 99}
    buffer.send({"range": {"start": beyond, "end": beyond}, "text": " szep "})
    buffer.text, buffer.caret = "Nagyon szep \n", 12
    assert buffer.type("lett.") == "Nagyon szép lett.\n"


def test_an_editor_may_send_the_whole_text(editor):
    buffer = editor.open("a.md", "Regi sor.\r\n\r\nUtolso sor.")
    buffer.text, buffer.caret = "Regi sor.\r\nSzep nap \r\nUtolso sor.", 20
    buffer.send({"text": buffer.text})
    buffer.apply(editor.answer(buffer.ask_on_type(" "))["result"])
    assert buffer.text == "Regi sor.\r\nSzép nap \r\nUtolso sor."


def test_an_old_word_stays_though_a_space_is_typed_after_it(editor):
    assert editor.open("a.md", "Nagyon szep").type(" kep. ") == "Nagyon szep kép. "


def test_a_word_that_is_put_back_stays(editor):
    buffer = editor.open("a.md")
    assert buffer.type("Nagyon szep ") == "Nagyon szép "
    buffer.undo_fix()
    assert buffer.type("es kerlek ") == "Nagyon szep és kérlek "
    buffer.backspace(6)
    assert buffer.type("erlek nezd at. ") == "Nagyon szep és kerlek nézd át. "
    assert not {"szep", "kerlek"} & set(buffer.hints())


def test_a_fix_and_its_undo_may_come_as_one_change(editor):
    buffer = editor.open("a.md")
    buffer.insert("Koszonom szepen ")
    assert len(editor.answer(buffer.ask_on_type(" "))["result"]) == 2
    buffer.replace(1, 16, "öszönöm szepen a")
    assert buffer.type(" valaszt.") == "Köszönöm szepen a választ."


def test_a_doubtful_word_follows_the_words_after_it(editor):
    buffer = editor.open("a.md", "Ez egy magyar nyelvű leírás.\n\n")
    assert buffer.type("Meg van ").count("\n") == 2
    assert buffer.type("oldva. Meg nem ").endswith("Meg van oldva. Még nem ")


def test_an_accent_that_turns_out_to_be_in_an_address_is_taken_back_unasked(editor):
    buffer = editor.open("a.md")
    assert buffer.type("Nezd meg: pelda.hu") == "Nézd meg: példa.hu"

    def ours():
        changes = (it["edit"]["documentChanges"][0] for it in editor.told("workspace/applyEdit"))
        return [change for change in changes if change["textDocument"]["uri"] == buffer.uri]

    buffer.do({"edit": {"documentChanges": editor.wait_for(ours)}})
    assert buffer.text == "Nézd meg: pelda.hu"


def test_edits_that_were_dropped_come_again(editor):
    buffer = editor.open("a.md")
    for word in ["Koszonom ", "szepen "]:
        buffer.insert(word)
        assert editor.answer(buffer.ask_on_type(" "))["result"]
    assert buffer.type("a segitseget.") == "Köszönöm szépen a segítséget."


def test_it_gives_no_edits_for_a_version_that_it_knows_to_be_old(editor):
    # YAML is read whole, so the next change arrives long before the answer is ready.
    buffer = editor.open("a.yml", "".join(f"key{number}: [1, 2]\n" for number in range(1500)))
    buffer.insert("# Koszonom szepen ")
    asked = buffer.ask_on_type(" ")
    buffer.replace(0, 0, "\n")
    assert editor.answer(asked)["result"] is None
    editor.notify("textDocument/didClose", textDocument={"uri": buffer.uri})


def test_hints_are_for_bare_and_doubtful_words(editor):
    buffer = editor.open("a.py", CODE + "# Kerek.\n")
    hints = buffer.hints()
    assert hints["megjegyzes"] == "Should be megjegyzés"
    assert hints["Kerek"].startswith(("Perhaps", "Kerek is doubtful"))
    assert not {"szep", "osszeg"} & set(hints)
    assert editor.told("textDocument/publishDiagnostics")[-1]["diagnostics"][0]["severity"] == 4
    editor.notify("textDocument/didClose", textDocument={"uri": buffer.uri})
    cleared = {"uri": buffer.uri, "diagnostics": []}
    editor.wait_for(lambda: cleared in editor.told("textDocument/publishDiagnostics"))


def test_skipped_prose_is_pointed_out(editor):
    hints = editor.open("a.md", "Ez egy hosszú leírás.\n\n```\nszep nap\n").hints()
    assert "never closed" in hints[""]


def test_a_selection_or_the_file_is_restored(editor):
    buffer = editor.open("a.py", CODE)
    buffer.do(buffer.actions("regi megjegyzes", selected=True)["Restore the selection's accents"])
    assert '"""A tetelek ara."""' in buffer.text and "# régi megjegyzés" in buffer.text
    assert buffer.actions("return", triggerKind=2) == {}
    assert buffer.actions("return", only=["source"]) == {}
    buffer.do(buffer.actions("return")["Restore the file's accents"])
    assert buffer.text == CODE.replace("‸", "").replace("tetelek ara", "tételek ára").replace(
        "regi megjegyzes", "régi megjegyzés"
    )
    assert buffer.actions("return") == {}


def test_hover_explains_prose_only(editor):
    buffer = editor.open("a.py", CODE)
    assert buffer.hover("regi").startswith("regi → régi")
    assert buffer.hover("szep") is None


def test_a_pick_is_learnt_and_a_personal_word_is_kept():
    with Client() as client:
        buffer = client.open("a.md", "Az auto kesz, es a kor kozepet mar megneztem.\n\n")
        actions = buffer.actions("mar")
        assert actions["Change to már"]["isPreferred"]
        buffer.do(actions["Keep mar"])
        assert "mar" not in buffer.hints(until=lambda hints: "mar" not in hints)
        buffer.do(buffer.actions("kor")["Change to kór"])
        assert " a kór " in buffer.text
        buffer.do(buffer.actions("auto")["Add auto to the personal words"])
        assert "megneztem" in buffer.hints(until=lambda hints: "auto" not in hints)
        assert buffer.type("Szep az auto. ").endswith("Szép az auto. ")
    assert "auto" in config_path("words.txt").read_text("utf-8").split()
    assert {"mar", "kór"} <= set(json.loads(config_path("learnt.json").read_bytes())["counts"])


def test_a_mistake_in_the_settings_is_named():
    config_path("").mkdir(parents=True, exist_ok=True)
    config_path("settings.toml").write_text("lerning = false\n")
    with Client() as client:
        assert "no setting 'lerning'" in client.greeting["error"]["message"]


def test_it_speaks_hungarian(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "hu")
    with Client() as client:
        assert client.open("a.md", "Koszonom szepen.").hints()["szepen"] == "Helyesen: szépen"
        client.request("shutdown")
        client.notify("exit")
        assert client.process.wait(60) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")
def test_only_hungarian_loads_the_encoder():
    def has_encoder():
        with open(f"/proc/{client.process.pid}/maps") as libraries:  # noqa: PTH123
            return "onnxruntime" in libraries.read()

    with Client(SERVER) as client:
        english = client.open("a.py", '"""Tools."""\n\n# ok\nx = 1  # a var\n‸')
        english.type("# Set it to one. ")
        assert english.hints() == {}
        assert english.hover("ok") is None
        english.actions("ok")
        assert not has_encoder()
        hungarian = client.open("a.md", "Koszonom a segitseget.\n\nKerek.")
        hungarian.hints()
        hungarian.hover("Kerek")
        assert has_encoder()
