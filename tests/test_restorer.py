"""The promises that both engines keep."""

import pickle
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.restorer import decider
from tests.strategies import assert_only_accents_added, assert_pieces_change_nothing, prose, texts


@pytest.fixture(scope="module", params=["trees", "full"])
def restorer(request):
    return core.Restorer(request.param, personal_words=False)


def test_the_default_restores_the_pangram():
    assert core.restore("arvizturo tukorfurogep") == "árvíztűrő tükörfúrógép"


def test_case_and_spacing_survive(restorer):
    assert restorer.restore(" KOSZONOM\t szepen!\r\n\r\n") == " KÖSZÖNÖM\t szépen!\r\n\r\n"


@pytest.mark.parametrize("text", ["", "\n", "123", "\u0301", "\ud800", "b" * 100, "😴"])
def test_text_without_vowels_comes_back(restorer, text):
    assert restorer.restore(text) == text


@given(texts)
def test_only_accents_are_added(restorer, text):
    assert_only_accents_added(text, restorer.restore(text))


@given(texts)
def test_restoring_twice_equals_restoring_once(restorer, text):
    once = restorer.restore(text)
    assert restorer.restore(once) == once


@given(prose)
def test_decomposed_text_gets_the_same_accents(restorer, text):
    composed, decomposed = (
        restorer.decider.decide(unicodedata.normalize(form, text.replace("\u00ad", "")), []).text
        for form in ("NFC", "NFD")
    )
    if not any(map(unicodedata.combining, unicodedata.normalize("NFC", text))):
        assert unicodedata.normalize("NFC", decomposed) == composed


@given(texts, st.integers(1, 40))
def test_cutting_into_pieces_changes_nothing(restorer, text, size):
    assert_pieces_change_nothing(restorer, text, size)


@given(prose, prose)
def test_lines_are_independent(restorer, first, second):
    alone = [restorer.decider.decide(line, []).text for line in (first, second)]
    assert restorer.decider.decide(f"{first}\n{second}", []).text == "\n".join(alone)


@given(prose)
def test_alternatives_start_with_the_choice_and_descend(restorer, text):
    protected = restorer.scan(text).spans
    for word in restorer.analyse(text).words()[:4]:
        found = restorer.alternatives(text, word.start + 1, protected=protected)
        probabilities = [alternative.probability for alternative in found]
        assert found[0].text == word.text
        assert probabilities == sorted(probabilities, reverse=True)
        assert sum(probabilities) <= 1.001
        assert len({alternative.text for alternative in found}) == len(found)
        for alternative in found:
            assert_only_accents_added(word.typed, alternative.text)


def test_every_spelling_can_be_reached(restorer):
    assert len(restorer.alternatives("tukor", 0, limit=100)) == 4 * 4


def test_a_letter_has_a_probability_for_each_form(restorer):
    forms = restorer.letter_alternatives("Köszönöm", 1)
    assert forms[0].text == "ö"
    assert sorted(form.text for form in forms) == sorted("oóöő")
    assert all(form.probability > 0 for form in forms)
    assert sum(form.probability for form in forms) == pytest.approx(1)
    assert restorer.letter_alternatives("Köszönöm", 0) == []


def test_an_ambiguous_word_is_less_sure_than_a_plain_one(restorer):
    plain, ambiguous = restorer.analyse("koszonom\nkerek").words()
    assert ambiguous.confidence < plain.confidence <= 1
    assert not plain.doubtful


def test_a_pickle_is_small_and_restores_alike(restorer):
    data = pickle.dumps(restorer)
    assert len(data) < 1000
    assert pickle.loads(data).restore("jo reggelt") == "jó reggelt"


def test_bad_arguments_are_named():
    with pytest.raises(core.HunaccentError, match="no engine 'fast'"):
        core.Restorer("fast")
    with pytest.raises(TypeError, match="not bytes"):
        core.restore(b"jo")


def test_restoring_loads_no_heavy_library():
    program = (
        "import sys, core; core.restore('Nagy Peter meg el');"
        "print({'sklearn', 'torch', 'scipy', 'joblib', 'textual'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@given(prose)
def test_alternatives_of_many_words_equal_those_of_each(restorer, text):
    spans = [(word.start, word.end) for word in restorer.analyse(text).words()[:6]]
    each = [restorer.alternatives(text, start + 1) for start, _ in spans]
    assert restorer.alternatives_of(text, spans) == each


OPENERS = ["```", "---\na: b", "<!--", '<p x="', "x = 1", "  kesz", "#!/bin/sh\n# kesz", "\r"]
OPENERS += ["Thank you for all your help.", "Renee", "jelszo:", "~~~", "\\n"]


@given(st.lists(st.one_of(prose, st.sampled_from(OPENERS)), max_size=6), st.integers(100, 900))
def test_many_texts_are_each_read_on_their_own(restorer, texts, size):
    each = [restorer.restore(text) for text in texts]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decider, "PIECE", size)
        assert restorer.restore_many(iter(texts)) == each
        assert [restorer.restore(text) for text in texts] == each


@pytest.mark.parametrize(
    "spans", [[(3, 5), (0, 2)], [(0, 4), (3, 5)], [(3, 9)], [(-1, 2)], [(1, 1)]]
)
def test_wrong_spans_are_refused(restorer, spans):
    with pytest.raises(ValueError, match="words: the span"):
        restorer.alternatives_of("jo ut", spans)


def test_wrong_arguments_are_refused_at_once(restorer):
    with pytest.raises(TypeError, match=r"personal_words must be .* not list"):
        core.Restorer(personal_words=["kerék"])
    with pytest.raises(TypeError, match="for one, call restore"):
        restorer.restore_many("jo")
    with pytest.raises(TypeError, match="not int"):
        restorer.restore_many(["jo", 5])
    with pytest.raises(TypeError, match="columns must be a list"):
        restorer.restore("jo", format="csv", columns="varos")
    with pytest.raises(ValueError, match="protected: the span"):
        restorer.explain("jo", 0, [(0, 5)])
