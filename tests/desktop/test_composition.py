"""The input method's logic, with a list of signals in place of IBus."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.files.settings import config_path
from core.personal import learnt
from core.restorer import Restorer
from core.text.alphabet import HUNGARIAN
from hunaccent_tui.desktop.ibus import keys, wire
from hunaccent_tui.desktop.ibus.composition import Composition
from hunaccent_tui.desktop.ibus.engine import InputEngine
from hunaccent_tui.desktop.ibus.purpose import FieldPurpose
from hunaccent_tui.desktop.ibus.service import Service
from tests import displays
from tests.desktop.support import BARE, FIXED

KEYS = {"\b": keys.BACKSPACE, "\t": keys.TAB, "\x1b": keys.ESCAPE, "\n": 0xFF0D, "ő": 0x1F5}
GTK, NO_SURROUNDINGS, PRIVATE = 0b101001, 0b1001, 1 << 11


@pytest.fixture(scope="module")
def reader():
    try:
        return keys.KeyReader()
    except OSError:
        displays.unavailable("needs libxkbcommon")


class Program:
    """A text field, which does with a key what is usual unless the engine takes it."""

    def __init__(self, reader, restorer, client="gtk4-im:notes", capabilities=GTK, hints=0):
        self.text = self.open = ""
        self.engine = InputEngine(self.hear, reader, lambda: restorer)
        self.engine.field = FieldPurpose(client, capabilities, 0, hints)

    def hear(self, name, _signature, *arguments):
        if name == "CommitText":
            self.text += wire.content_of(arguments[0])
        elif name == "UpdatePreeditText":
            self.open = wire.content_of(arguments[0])

    def type(self, text):
        for key in text:
            before = self.text + self.open
            if not self.engine.press(KEYS.get(key, ord(key)), 0, 0):
                assert (self.text, self.open) == (before, ""), "not committed as it was shown"
                self.text = self.text[:-1] if key == "\b" else self.text + key.strip("\t\x1b")
            self.engine.catch_up()
        return self.text + self.open


@given(st.lists(st.sampled_from([*BARE.split(), "x" * 70, *"  \b\b\t\x1b\n.ő"]), max_size=25))
def test_no_key_is_lost_or_doubled(reader, restorer, pieces):
    expected = ""
    for key in "".join(pieces):
        expected = expected[:-1] if key == "\b" else expected + key.strip("\t\x1b")
    typed = Program(reader, restorer).type("".join(pieces))
    assert HUNGARIAN.strip(typed) == HUNGARIAN.strip(expected)


def test_a_long_paragraph_is_right_and_not_kept(reader, restorer):
    program = Program(reader, restorer)
    assert program.type(f"{BARE} " * 25) == f"{FIXED} " * 25
    assert program.engine.composition.document.length < 700


def test_keys_do_not_wait_for_the_model(reader, restorer):
    loaded = []
    program = Program(reader, None)
    program.engine._get_restorer = lambda: next(iter(loaded), None)
    assert program.type("koszonom\t szepen ") == "koszonom szepen "
    loaded.append(restorer)
    program.engine.catch_up()
    assert program.open == "szépen "


@pytest.mark.parametrize(
    ("client", "capabilities"),
    [("xim", GTK), (None, NO_SURROUNDINGS), ("QIBusInputContext", GTK), ("gtk3-im:code", GTK)],
)
def test_it_is_off_where_the_purpose_is_not_told(reader, restorer, client, capabilities):
    program = Program(reader, restorer, client, capabilities)
    program.type("koszonom ")
    assert (program.text, program.open) == ("koszonom ", "")


def test_in_chromium_what_may_be_an_address_stays(reader, restorer):
    program = Program(reader, restorer, "gtk3-im:chromium", NO_SURROUNDINGS)
    assert program.type("koszonom") == "koszonom"
    assert program.type(" ") == "köszönöm "


@pytest.mark.parametrize(("hints", "words"), [(0, {"szepen"}), (PRIVATE, set())])
def test_a_pick_is_learnt_unless_the_field_is_private(reader, hints, words):
    Program(reader, Restorer(), hints=hints).type("koszonom\t\t szepen\x1b\n")
    assert set(learnt.read_counts()) == words


def test_legacy_letters_are_mended_by_the_setting(reader, restorer):
    config_path("settings.toml").parent.mkdir(parents=True)
    config_path("settings.toml").write_text("fix_legacy = true")
    assert Program(reader, restorer).type("szep idõ lesz ") == "szép idő lesz "


def test_a_failure_commits_what_is_shown_and_passes_the_key_on(
    reader, restorer, monkeypatch, notifications
):
    program, service = Program(reader, restorer), Service(bus=None)
    program.type("koszonom ")
    monkeypatch.setattr(Composition, "type", lambda _self, text: int(text))
    assert not service._guarded(program.engine, lambda: program.engine.press(ord("x"), 0, 0))
    assert (program.text, program.open) == ("köszönöm ", "")
    assert displays.wait_until(notifications) == ["failed with an unexpected ValueError"]
