"""The input method's logic, with a list of signals in place of IBus."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.basics.errors import HunaccentError
from core.files.settings import config_path
from core.live.composition import Composition
from core.personal import learnt
from core.restorer import Restorer
from core.text.alphabet import HUNGARIAN, WORD
from hunaccent_tui.desktop.ibus import keys, program, wire
from hunaccent_tui.desktop.ibus.engine import InputEngine
from hunaccent_tui.desktop.ibus.field import Field, Off
from hunaccent_tui.desktop.ibus.keys import Key
from hunaccent_tui.desktop.ibus.service import Service
from tests import displays
from tests.desktop.support import BARE, FIXED

SHIFT, CTRL, SUPER = 1, 1 << 2, 1 << 6
SPELLINGS, EARLIER_WORD, SWITCH, CTRL_I, CTRL_L, F9 = "➊➋➌➍➎➏"
KEYS = {
    "\b": Key(keys.BACKSPACE),
    "\t": Key(keys.TAB),
    "\n": Key(keys.ENTER),
    "\x1b": Key(0xFF1B),
    SPELLINGS: Key(ord("k"), state=CTRL | SUPER),
    EARLIER_WORD: Key(ord("K"), state=CTRL | SUPER | SHIFT),
    SWITCH: Key(ord("i"), state=CTRL | SUPER),
    CTRL_I: Key(ord("i"), state=CTRL),
    CTRL_L: Key(ord("l"), state=CTRL),
    F9: Key(0xFFC6),
}
GTK, NO_SURROUNDINGS = 0b101001, 0b1001
SPELLCHECK, PRIVATE, MULTILINE = 1, 1 << 11, 1 << 14
URL, PASSWORD = 5, 8
CLIENTS = [
    ("gtk3-im:notes", GTK),
    ("gtk4-im:notes", GTK),
    ("gtk3-im:soffice", GTK),
    ("gtk3-im:chromium", NO_SURROUNDINGS),
]


class Clock:
    now = 100.0

    def monotonic(self):
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(program, "time", Clock())
    return program.time


@pytest.fixture(scope="module")
def reader():
    try:
        return keys.KeyReader()
    except OSError:
        displays.unavailable("needs libxkbcommon")


@pytest.fixture
def make(reader, restorer):
    return lambda *field, **more: TextField(reader, more.pop("restorer", restorer), *field, **more)


class TextField:
    """It writes down every key that reaches it, and only Backspace does anything else."""

    def __init__(self, reader, restorer, client="gtk3-im:notes", capabilities=GTK, **more):
        self.text = self.open = self.note = self.keys = ""
        self.selected = 0
        self.restorer, self.mask = restorer, more.pop("mask", None)
        field = Field(client, capabilities, **{"ibus_version": (1, 5, 34)} | more)
        self.engine = InputEngine(self.hear, reader, lambda: self.restorer, field)

    def hear(self, name, _signature, *arguments):
        if name == "CommitText":
            self.text += wire.content_of(arguments[0])
        elif name == "UpdatePreeditText":
            self.open = wire.content_of(arguments[0])
        elif name == "UpdateAuxiliaryText":
            self.note = wire.content_of(arguments[0])
        elif name == "DeleteSurroundingText":
            self.text = self.text[: arguments[0]]
        elif name == "ForwardKeyEvent":
            self.take("\b" if arguments[0] == keys.BACKSPACE else chr(arguments[0] & 0xFFFF))

    def take(self, key):
        assert not self.open, "a key overtook open text"
        self.keys += key
        self.text = self.text[:-1] if key == "\b" else self.text + key

    def type(self, text):
        for key in text:
            told = self.mask * len(self.text) if self.mask else self.text
            told += self.open * self.engine.field.is_libreoffice
            self.engine.note_surroundings(told, len(told), len(told) + self.selected)
            if not self.engine.press(KEYS.get(key) or keys.key_for(key)):
                self.take(key)
            program.time.now += 0.35 + 0.02 * len(self.text) * self.engine.field.is_libreoffice
            self.engine.catch_up()
        return self.text + self.open


def write_settings(text):
    config_path("settings.toml").parent.mkdir(parents=True, exist_ok=True)
    config_path("settings.toml").write_text(text)


STEPS = [*BARE.split(), "meg", "el", "x" * 70, *"   \b\b\t\x1b\n.,-ő5@#(", CTRL_I]


@given(st.sampled_from(CLIENTS), st.lists(st.sampled_from([*STEPS, SPELLINGS, EARLIER_WORD])))
def test_no_key_is_lost_doubled_or_moved(make, client, steps):
    expected = ""
    for key in "".join(steps).replace(SPELLINGS, "").replace(EARLIER_WORD, ""):
        expected = expected[:-1] if key == "\b" else expected + key
    typed = make(*client).type("".join(steps))
    assert HUNGARIAN.strip(typed) == HUNGARIAN.strip(expected)


def test_a_sure_word_is_committed_as_it_ends_and_its_space_is_a_key(make):
    field = make()
    field.type("- Koszonom szepen, ")
    assert (field.text, field.open, field.keys) == ("- Köszönöm szépen, ", "", "-  , ")


def test_a_doubtful_word_stays_open_until_what_follows_decides_it(make):
    field = make()
    field.type("Szia, meg ")
    assert field.text == "Szia, "
    assert field.type("nem tudom biztosan ") == field.text == "Szia, még nem tudom biztosan "


@settings(max_examples=20)
@given(st.lists(st.sampled_from("meg el kerek a van ott ora nem szel ot".split()), max_size=12))
def test_no_word_waits_for_more_than_three_others(make, words):
    field = make()
    for word in words:
        field.type(f"{word} ")
        assert len(WORD.findall(field.open)) <= 3


@pytest.mark.parametrize("key", ["\t", "\x1b", "\n", CTRL_I, *'@#/:"(*'])
def test_keys_for_the_program_end_the_wait(make, key):
    field = make()
    field.type(f"Szia, meg {key}")
    assert (field.open, field.keys[-1]) == ("", key)


@pytest.mark.parametrize("token", ["@gabor", "#teendok", "/segitseg", ":mosoly:", "(@eva"])
def test_mentions_and_the_like_arrive_key_by_key(make, token):
    field = make()
    assert field.type(f"Szia {token} koszonom ") == f"Szia {token} köszönöm "
    assert token in field.keys


@pytest.mark.parametrize(
    "address",
    ["gabor@pelda.hu", "gabor.kiss@pelda.hu", "kovacs-eva@pelda.hu", "kep_neve", "kepek/nyar.jpg"],
)
def test_a_word_that_turns_out_to_begin_an_address_stays(make, address):
    assert make().type(f"Itt van: {address} \n") == f"Itt van: {address} \n"


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("reply", ["köszi\n", "Köszönöm.\n", "jó!", "Éva\n", "értem\n", "köszi:)"])
def test_one_word_is_restored(make, client, reply):
    assert make(*client).type(HUNGARIAN.strip(reply)) == reply


@pytest.mark.parametrize("name", ["gabor", "eva", "kovacsg", "kovacs-peter", "otthon/kepek"])
def test_a_user_name_stays(make, name):
    assert make().type(f"{name}\t") == f"{name}\t"


def test_libreoffice_gets_every_space_as_a_key(make):
    field = make("gtk3-im:soffice")
    assert field.type("en meg nem tudom biztosan\n") == "én még nem tudom biztosan\n"
    assert field.keys.count(" ") == 4


def test_letters_that_pass_as_the_focus_flickers_still_count(make):
    field = make(*CLIENTS[-1])
    field.engine.let_through(Key(ord("K")))
    field.engine.focus("gtk3-im:chromium")
    assert field.type("oszonom ") == "öszönöm "
    assert field.engine.composition.committed == "Köszönöm "


def test_a_reset_that_crosses_a_words_first_letter_does_not_lose_it(make, clock):
    field = make("gtk3-im:firefox", NO_SURROUNDINGS)
    field.type("Nagyon ")
    field.engine.press(Key(ord("s")))
    field.engine.reset()
    assert field.type("zepen ") == "Nagyon szépen "


def test_what_follows_a_user_name_and_tab_at_once_is_neither_held_nor_taken(make):
    field = make()
    field.type("gabor")
    for key in (KEYS["\t"], Key(ord("T")), Key(ord("i"))):
        assert not field.engine.must_wait(key)
        assert not field.engine.press(key)
    assert (field.text, field.open) == ("gabor", "")


def test_in_old_gtk_4_a_password_is_kept_until_tab_has_moved_the_focus(make):
    field = make("gtk4-im:notes", ibus_version=(1, 5, 27))
    field.type("gabor")
    for key in (KEYS["\t"], Key(ord("T")), Key(ord("i"))):
        field.engine.press(key)
    field.engine.focus("fake")
    assert (field.text, field.open) == ("gabor", "")
    field.text = ""
    field.engine.focus("gtk4-im:notes")
    assert field.text == "Ti"


def test_text_waits_for_the_key_before_it_but_other_keys_do_not(make, clock):
    engine, letter = make().engine, Key(ord("a"))
    engine.press(KEYS["\t"])
    assert engine.must_wait(letter)
    assert not engine.must_wait(KEYS["\t"])
    clock.now += 1
    assert not engine.must_wait(letter)


@pytest.mark.parametrize("client", CLIENTS)
def test_the_last_committed_word_can_be_respelt(make, client):
    field = make(*client)
    assert field.type(f"Nagyon szepen, {SPELLINGS}") == "Nagyon szepen, "
    assert field.type(f"{SPELLINGS}koszonom\n") == "Nagyon szépen, köszönöm\n"


def test_every_open_word_can_be_respelt(make):
    field = make()
    first = field.type("Szepen meg el").split()
    assert field.open.split() == first[1:]
    for place in (2, 1, 0):
        before = field.type(EARLIER_WORD * (place < 2)).split()
        after = field.type(SPELLINGS).split()
        assert [old != new for old, new in zip(before, after, strict=True)].index(True) == place


@pytest.mark.parametrize(("capabilities", "selected"), [(NO_SURROUNDINGS, 0), (GTK, 3)])
def test_without_an_exact_way_a_committed_word_is_left_and_it_says_so(make, capabilities, selected):
    field = make("gnome-shell", capabilities, hints=SPELLCHECK)
    field.selected = selected
    assert field.type(f"Nagyon szepen {SPELLINGS}") == "Nagyon szépen "
    assert "does not let" in field.note


def test_after_a_click_nothing_is_taken_back(make, clock):
    field = make(*CLIENTS[-1])
    field.type("Nagyon szepen ")
    clock.now += 1
    field.engine.note_caret_move()
    assert field.type(SPELLINGS) == "Nagyon szépen "
    assert "No word" in field.note


def test_the_keys_can_be_set(make):
    write_settings('spellings_key = "F9"')
    field = make()
    field.engine.focus("gtk3-im:notes")
    assert field.type(f"Nagyon szepen{F9}{SPELLINGS}") == f"Nagyon szepen{SPELLINGS}"
    for mistake in ('spellings_key = "tab"', 'switch_key = "ctrl+super+k"'):
        write_settings(mistake)
        with pytest.raises(HunaccentError, match=r"settings\.toml"):
            field.engine.focus("gtk3-im:notes")


def test_a_long_paragraph_is_right_and_not_kept(make):
    field = make(*CLIENTS[-1])
    assert field.type(f"{BARE} " * 25) == f"{FIXED} " * 25
    assert field.engine.composition.document.length < 700


def test_keys_do_not_wait_for_the_model(make, restorer):
    field = make(restorer=None)
    assert field.type("koszonom\t szepen ") == "koszonom\t szepen "
    field.restorer = restorer
    field.engine.catch_up()
    assert field.open == "szépen "


@pytest.mark.parametrize(
    ("client", "told", "why_off"),
    [
        ("xim", {}, Off.NOT_TOLD),
        ("QIBusInputContext", {}, Off.NOT_TOLD),
        (None, {}, Off.UNNAMED),
        ("gtk3-im:code", {}, Off.HAS_TERMINALS),
        ("gtk3-im:firefox", {"purpose": URL}, Off.NOT_PROSE),
        ("gnome-shell", {}, Off.UNNAMED),
        ("gnome-shell", {"hints": PRIVATE | MULTILINE}, Off.UNNAMED),
        ("wayland", {}, Off.UNNAMED),
        ("wayland", {"ibus_version": (1, 5, 33)}, Off.OLD_WAYLAND),
    ],
)
def test_without_evidence_of_prose_it_is_off_until_switched_on(make, client, told, why_off):
    field = make(client, **told)
    assert field.engine.field.why_off is why_off
    assert field.type("koszonom ") == field.keys == "koszonom "
    assert field.type(f"{SWITCH}szepen ") == "koszonom szépen "
    field.engine.focus(client)
    assert field.engine.field.why_off is why_off


@pytest.mark.parametrize("client", ["gnome-shell", "wayland", "QIBusInputContext"])
def test_a_hint_of_prose_is_evidence(make, client):
    assert make(client, hints=SPELLCHECK).type("koszonom ") == "köszönöm "


def test_a_password_field_cannot_be_switched_on(make):
    field = make(purpose=PASSWORD)
    field.type(SWITCH)
    assert "password" in field.note
    assert field.type("koszonom ") == "koszonom "


def test_gtk_4_shows_by_its_bullets_that_a_field_is_secret(make):
    field = make("gtk4-im:notes", mask="●")
    assert field.type("orok eletu") == field.keys == "orok eletu"
    field = make("gtk4-im:notes", mask="●", ibus_version=(1, 5, 27))
    assert field.type("orok eletu") == "orok eletu"


@pytest.mark.parametrize(("client", "typed"), [("firefox", "szep kep "), ("soffice", "szép kép ")])
def test_the_address_bar_is_known_by_its_key(make, client, typed):
    field = make(f"gtk3-im:{client}", NO_SURROUNDINGS)
    field.type(CTRL_L)
    field.engine.focus(f"gtk3-im:{client}")
    assert field.type("szep kep \n") == f"{CTRL_L}{typed}\n"
    field.engine.focus(f"gtk3-im:{client}")
    assert not field.engine.field.why_off


@pytest.mark.parametrize(("hints", "words"), [(0, {"szepen"}), (PRIVATE, set())])
def test_only_a_pick_is_learnt_and_not_in_a_private_field(make, hints, words):
    field = make(restorer=Restorer(), hints=hints)
    field.type(f"Koszonom{SPELLINGS * 2} kerek\t holnap\x1b szepen{SPELLINGS}\n")
    assert set(learnt.read_counts()) == words


def test_legacy_letters_are_mended_by_the_setting(make):
    write_settings("fix_legacy = true")
    assert make().type("szep idõ lesz ") == "szép idő lesz "


def test_a_failure_commits_what_is_shown_and_passes_the_key_on(make, monkeypatch, notifications):
    field, service = make(), Service(bus=None)
    field.type("Koszonom")
    monkeypatch.setattr(Composition, "type", lambda _self, text: int(text))
    assert not service._guarded(field.engine, lambda: field.engine.press(Key(ord("x"))))
    assert (field.text, field.open) == ("Köszönöm", "")
    assert displays.wait_until(notifications) == ["failed with an unexpected ValueError"]
