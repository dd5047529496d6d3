"""The careful engine's second reading, proofreading, formats, and holding still."""

import unicodedata

import pytest

from core import Restorer
from core.live import LiveDocument, search
from core.live.line import FREE
from core.personal import PersonalWords
from tests.live.fixed_restorer import FixedRestorer, SlowEngine
from tests.live.writer import Writer


def read_all(document, **options):
    while reading := document.next_reading(**options):
        reading.run()
        document.accept(reading)


def changed(document):
    return [line.shown[start:end] for line in document.lines for start, end in line.changed]


class TestCarefulEngine:
    def test_typing_is_quick_and_the_second_reading_then_holds(self):
        writer = Writer("egy sor ", restorer=FixedRestorer(SlowEngine()))
        assert (writer.text, writer.doubtful) == ("egy sor ", ["sor"])
        read_all(writer.document)
        assert (writer.text, writer.doubtful, changed(writer.document)) == ("egy sör ", [], ["sör"])
        assert {writer.type(key)[:8] for key in "es kavet "} == {"egy sör "}

    def test_a_reading_that_an_edit_overtakes_is_dropped(self):
        writer = Writer("sor ", restorer=FixedRestorer(SlowEngine()))
        reading = writer.document.next_reading()
        writer.go(0).type("tor ")
        reading.run()
        writer.document.accept(reading)
        assert writer.text == "tor sor "
        assert writer.document.settle() == "tor sör "

    def test_past_the_stated_size_the_quick_engine_has_the_last_word(self):
        document = LiveDocument(FixedRestorer(SlowEngine()), "x" * 20_000 + "\n")
        document.replace(document.end, document.end, "sor ")
        assert document.settle().endswith("\nsor ")


class TestProofreading:
    @pytest.mark.parametrize("opened", [True, False])
    def test_doubtful_words_and_wrong_accents_are_found_but_stay(self, opened):
        text = "kávét kérek\n\nés mégint `mégint` kávét"
        document = LiveDocument(FixedRestorer(), text * opened)
        document.replace((0, 0), (0, 0), text * (not opened))
        stops = [document.next_doubtful(at) for at in [(0, 0), (0, 11), (2, 9)]]
        assert stops == [(0, 11), (2, 9), (0, 11)]
        assert document.next_doubtful((0, 0), backwards=True) == (2, 9)
        assert document.settle() == text

    def test_a_missing_accent_is_found_and_a_choice_ends_the_doubt(self):
        writer = Writer(file="és kavet")
        assert writer.document.next_doubtful((0, 0)) == (0, 8)
        writer.word.choose("kavet")
        assert writer.document.next_doubtful((0, 0)) is None

    def test_accents_typed_by_hand_are_trusted(self):
        assert Writer("kerék ").document.next_doubtful((0, 0)) is None

    @pytest.mark.parametrize("form", ["NFC", "NFD"])
    def test_tab_gives_the_likeliest_first_and_so_takes_an_accent_off(self, form):
        writer = Writer(file=unicodedata.normalize(form, "és mégint")).go(4)
        assert [text for text, _, real in writer.word.spellings() if real] == ["megint"]
        seen = []
        for _ in range(4):
            writer.word.cycle()
            seen.append(writer.text.split()[1])
        assert seen == ["megint"] * 4

    def test_with_the_shipped_model_tab_goes_through_real_words_only(self):
        writer = Writer(file="Ez egy hosszú móndat volt.", restorer=Restorer()).go(16)
        assert {text for text, _, real in writer.word.spellings() if real} <= {"mondat", "mondát"}
        assert writer.document.next_doubtful((0, 0)) == (0, 20)
        seen = []
        for _ in range(8):
            writer.word.cycle()
            seen.append(writer.word.shown)
        assert seen == ["mondat", "mondát"] * 4

    def test_a_sure_word_has_other_forms_only_letter_by_letter(self):
        writer = Writer("ebed utan ", restorer=Restorer())
        assert not writer.word.cycle()
        assert (writer.text, writer.word.marks) == ("ebéd után ", FREE * 4)
        writer.word.cycle_letter(6)
        assert writer.text != "ebéd után "
        assert writer.word.cycle(-1)
        assert writer.text == "ebéd után "


class TestHoldingStill:
    def test_an_accent_waits_for_a_second_guess_to_agree(self):
        writer = Writer()
        assert [writer.type(key) for key in "haza "] == ["h", "ha", "haz", "haza", "haza "]

    def test_a_rest_shows_what_settling_gives_and_typing_goes_on(self):
        writer = Writer("meg nem el")
        writer.document.rest()
        assert writer.text == "még nem él"
        assert writer.type("eg ") == "még nem eleg "
        writer.document.undo()
        assert writer.text == "még nem "

    def test_only_words_that_change_by_surprise_are_pointed_out(self):
        writer = Writer("koszonom meg ")
        assert changed(writer.document) == []
        writer.type("nem el ")
        assert changed(writer.document) == ["még", "él"]
        writer.document.forget_changes()
        writer.document.replace((0, 0), (0, 0), "kavet es\nkavet es ")
        assert (writer.text[:8], changed(writer.document)) == ("kávét és", [])


def test_a_letter_of_another_language_can_be_cycled():
    restorer = Restorer("trees", personal_words=PersonalWords(["Mäkinen"]))
    writer = Writer("Makinen ", restorer=restorer)
    assert writer.text == "Mäkinen "
    writer.word.cycle_letter(2)
    assert writer.text in ("Makinen ", "Mákinen ")


def test_the_setting_mends_legacy_letters_in_what_is_typed_only():
    writer = Writer(" elõtt ", file="elõtt", restorer=Restorer(), fix_legacy=True)
    assert writer.text == "elõtt előtt "
    assert Writer("elõtt ", restorer=Restorer()).text == "elõtt "


def test_code_shows_no_accent_even_while_it_is_typed():
    writer = Writer(name="tool.py")
    assert all(writer.type(key).isascii() for key in "koszonom = kavet")
    assert writer.type("  # egy kosz") == "koszonom = kavet  # egy kösz"


@pytest.mark.parametrize("name", [None, "note.md"])
def test_an_unclosed_block_is_told_of(name):
    writer = Writer("es\n\n```python\nx = 1\nkavet", name=name)
    writer.document.settle()
    assert [notice.line for notice in writer.document.notices] == [3]
    writer.type("\n```\n")
    assert not writer.document.notices


def test_an_edit_at_the_top_waits_for_nothing_below_it():
    writer = Writer(file="\n" + "kavet\n" * 500)
    writer.document.replace((0, 0), (0, 0), "kerek ")
    writer.go(0).word.cycle()
    assert writer.document.next_doubtful((0, 0)) == (1, 5)
    writer.document.attach(writer.document.restorer)
    assert writer.document.settle().startswith("kerek \nkavet\n")
    assert writer.document.behind


def test_search_is_blind_to_accents_and_case_and_replaces_in_one_step():
    text = "Kérek, KEREK\nke\u0301reket (a.b)"
    document = LiveDocument(FixedRestorer(), text)
    assert search.find(document, "kerék") == [(0, 0, 5), (0, 7, 12), (1, 0, 6)]
    assert search.find(document, "(a.") == [(1, 9, 12)]
    search.replace_matches(document, search.find(document, "kerek")[:2], "kavet")
    assert document.text.startswith("Kávét, KÁVÉT\n")
    document.undo()
    assert document.text == text
    search.replace_matches(document, search.find(document, "kerek")[:1], "kerek")
    assert document.text.startswith("Kerek, ")


@pytest.mark.parametrize(
    ("wanted", "whole_words", "exact_accents", "starts"),
    [
        ("meg", False, False, [0, 4, 8, 19, 24, 28, 34]),
        ("meg", True, False, [0, 4, 19, 24]),
        ("meg", False, True, [0, 8, 24, 28, 34]),
        ("meg", True, True, [0, 24]),
        ("MÉG", True, True, [4, 19]),
        ("meg ", True, True, [0, 24]),
    ],
)
def test_search_can_ask_for_whole_words_and_exact_accents(
    wanted, whole_words, exact_accents, starts
):
    document = LiveDocument(FixedRestorer(), "meg még Megnéztem, me\u0301g Meg meg2 xmeg")
    found = search.find(document, wanted, whole_words, exact_accents)
    assert [match.start for match in found] == starts


def test_exact_accents_are_those_that_are_shown():
    writer = Writer("meg nem, meg ")
    assert search.find(writer.document, "még", exact_accents=True) == [(0, 0, 3)]


@pytest.mark.parametrize("name", [None, "a.md"])
def test_a_protected_word_knows_its_guard(name):
    writer = Writer("es\nirj a kavet@pelda.hu cimre ", name=name)
    assert [writer.go(at, row=1).word.guard for at in (1, 8)] == ["", "mail address"]
