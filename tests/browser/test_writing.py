"""The page's Python, natively."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Restorer
from hunaccent_tui.browser.page import profile
from hunaccent_tui.browser.page.writing import apply

NATIVE = Restorer(personal_words=False)
TEXTS = st.lists(
    st.sampled_from(["kor", "meg", "szép", " ", "\n", "😀", "`", ".", "Ez"]), max_size=4
)


def units(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.fixture(autouse=True)
def nothing_learnt():
    profile.load("", {})


@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 3), TEXTS, st.booleans()), max_size=8))
def test_edits_counted_as_javascript_does_end_in_the_restored_text(edits):
    apply([["open", None, 0, 0, ""]])
    typed = ""
    for place, removed, words, looks in edits:
        start, new = round(place * len(typed)), "".join(words)
        edit = ["edit", units(typed[:start]), units(typed[: start + removed]), new]
        typed = typed[:start] + new + typed[start + removed :]
        view = apply([edit, *[["rest"], ["look", edit[1]]] * looks])
        assert view["draft"]["typed"] == typed
    assert apply([["settle"]])["draft"]["shown"] == NATIVE.restore(typed)


def test_of_several_picks_for_a_word_the_last_is_learnt():
    word = apply([["open", None, 0, 0, "Ez a kor."], ["look", 6]])["word"]
    first, second, third = word["spellings"][:3]
    assert apply([["pick", 5, "kor", second]])["learnt"] == {second: 1}
    assert apply([["pick", 5, "kor", third]])["learnt"] == {third: 1}
    assert apply([["pick", 5, "kor", first]])["learnt"] == {}


def test_a_pick_that_keys_have_overtaken_is_dropped():
    view = apply([["open", None, 0, 0, "A kor."], ["edit", 5, 5, "te"], ["pick", 2, "kor", "kór"]])
    assert (view["draft"]["chosen"], view["learnt"]) == ([], None)


def test_a_draft_opens_with_its_picks_and_the_keys_that_came_after_it():
    draft = {"shown": "😀 kór", "typed": "😀 kor", "chosen": [[2, "kór"]], "names": []}
    view = apply([["open", draft, 6, 6, " es lazas"], ["undo"], ["settle"]])
    assert view["draft"]["shown"] == "😀 kór és lázas"
