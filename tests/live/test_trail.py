import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.live.trail import Trail
from core.text.alphabet import strip
from tests.live.fixed_restorer import FixedRestorer

BACKSPACE = "\b"
RESTORER = FixedRestorer()


def pressed(shown, key):
    return shown[:-1] if key == BACKSPACE else shown + key


def typing(keys, before=""):
    """A program that takes every answer at once."""
    trail, shown = Trail(RESTORER, before), before
    for key in keys:
        trail.follow(pressed(shown, key))
        shown = trail.spelt()
    trail.follow(shown)
    return trail


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("koszonom", "koszonom"),
        ("koszonom ", "köszönöm "),
        ("koszonom.", "köszönöm."),
        ("koszonom,kave", "köszönöm,kave"),
        ("koszonom\nkave!", "köszönöm\nkávé!"),
        ("😅 kave ", "😅 kávé "),
        ("meg ", "meg "),
        ("meg nem ", "még nem "),
        ("kave.h", "kave.h"),
        ("kave.es@pelda.hu ", "kave.es@pelda.hu "),
        ("kave_", "kave_"),
        ("`kave es` kave ", "`kave es` kávé "),
        ("/kave #kave :kave @kave kave ", "/kave #kave :kave @kave kávé "),
        ("kave \b", "kave"),
        ("kave \b es ", "kave és "),
        ("kave \b  \b\b ", "kave "),
        ("kave \bt ", "kávét "),
        ("kave \b\be ", "kávé "),
        ("kave e\b\b", "kávé"),
        ("kave, \b\b", "kávé"),
        ("kerek e\b\b\b\b\b\b\bsor ", "sor "),
    ],
)
def test_words_get_their_accents_as_they_end(keys, shown):
    assert typing(keys).spelt() == shown


def test_the_last_word_is_ready_for_enter():
    trail = typing("kave meg nem")
    assert (trail.spelt(), trail.finished()) == ("kávé meg nem", "kávé még nem")
    assert typing("kave \b").finished() == "kave"


def test_a_word_that_was_finished_too_early_is_decided_again():
    trail = typing("el")
    trail.take(trail.finished())
    trail.follow("élso ")
    assert trail.spelt() == "elso "


def test_what_stood_there_stays_but_for_the_word_that_is_continued():
    assert typing("ve es ", before="koszonom ka").spelt() == "koszonom kávé és "
    assert typing("es ", before="kave ").spelt() == "kave és "


def test_backspace_takes_back_only_a_change_that_was_shown():
    trail = typing("kave")
    trail.follow("kave ")
    assert trail.spelt() == "kávé "
    trail.follow("kave")
    assert trail.finished() == "kávé"


def test_a_letter_that_the_typist_replaces_with_its_accent_is_typed():
    trail = typing("to")
    trail.follow("tö")
    trail.follow("törok ")
    assert (trail.typed, trail.spelt()) == ("törok ", "török ")


def test_a_long_paragraph_is_spelt_throughout():
    assert typing("kave meg nem " * 100).spelt() == "kávé még nem " * 100


def test_a_named_format_finds_the_prose():
    trail = Trail(RESTORER, read=lambda text: RESTORER.read(text + "</p>", format="html"))
    trail.follow('<p id="kave">kave ')
    assert trail.spelt() == '<p id="kave">kávé '


KEYS = st.sampled_from(["kave", "meg", "nem", "es", " ", " ", ".", "\n", "😅", "-", BACKSPACE])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(KEYS, st.booleans()), max_size=30))
def test_only_accents_change_however_late_the_answers_are_taken(steps):
    trail, shown, plain = Trail(RESTORER), "", ""
    for keys, is_taken in steps:
        for key in keys:
            shown, plain = pressed(shown, key), pressed(plain, key)
            trail.follow(shown)
        assert strip(trail.spelt()) == strip(trail.finished()) == trail.typed == plain
        shown = trail.spelt() if is_taken else shown
