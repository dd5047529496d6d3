import pickle
from itertools import islice, repeat

import joblib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import stream
from core.answers.results import Decisions
from core.personal import PersonalWords
from core.restorer import Restorer
from core.stream import restore_stream, stretches

PARTS = [
    *["meg nem tudom ", "Annat ", "kerek egy kavet, ", "tükorfurogep", "e\u0301n ", "a", ".", " "],
    *["https://pelda.hu/kerdes", "`kod` ", "```", "<p ", 'x="', ">", "<!--", "-->", "elsõ "],
    *["\n", "\r\n", "\r", "uj_ugyfel", "5-tol "],
    *["es ist noch nicht sicher ", "Er hat es. ", "ar = 5;", "jelszo: ", "~~~", '"', "\\n"],
]
texts = st.lists(
    st.tuples(st.sampled_from(PARTS), st.sampled_from([1, 1, 2, 90, 1000])), max_size=8
)


@pytest.fixture(scope="module", params=["trees", "full"])
def restorer(request):
    return Restorer(request.param, personal_words=PersonalWords(["Anna", "kerék"]))


def cut(text, size):
    return (text[at : at + size] for at in range(0, len(text), size))


def restored(restorer, pieces, **options):
    return "".join(part.text for part in restore_stream(restorer, pieces, **options))


@settings(max_examples=40)
@given(parts=texts, size=st.integers(1, 6000))
def test_any_cutting_gives_the_whole_texts_result(restorer, monkeypatch, parts, size):
    monkeypatch.setattr(stream, "LONGEST_WAIT", 12_000)
    text = "Szia " + "".join(part * times for part, times in parts)
    whole = restorer.analyse(text)
    joined = Decisions.joined(list(restore_stream(restorer, cut(text, size))))
    assert (joined.typed, joined.text) == (text, whole.text)
    assert np.array_equal(joined.positions, whole.positions)
    assert np.allclose(joined.probabilities, whole.probabilities, atol=1e-4)


def test_a_complete_line_is_answered_before_more_is_read(restorer):
    pieces = iter(["Koszo", "nom.\nJo ", "reggelt!"])
    assert next(restore_stream(restorer, pieces)).text == "Köszönöm.\n"
    assert list(pieces) == ["reggelt!"]


@pytest.mark.parametrize("unit", ["koszonom szepen ", "a", ".", "<!--", "`", "a.hu "])
def test_an_endless_line_is_held_in_bounded_memory(restorer, unit):
    planned = list(islice(stretches(restorer, repeat(unit * 500)), 8))
    assert max(len(stretch.text) for stretch in planned) < 1.5 * stream.LONGEST_WAIT


def test_an_endless_line_is_cut_between_words(restorer):
    parts = list(restore_stream(restorer, cut("koszonom " * 20_000, 1000)))
    assert len(parts) > 1
    assert {word.text for part in parts for word in part.words()} == {"köszönöm"}


def test_nothing_gives_nothing(restorer):
    assert list(restore_stream(restorer, ["", ""])) == []


def test_jobs_keep_the_order_and_open_blocks():
    restorer = Restorer("trees", personal_words=False)
    text = "".join(f"{number} koszonom\n```\nkerdes\n```\n" for number in range(100))
    assert restored(restorer, cut(text, 50), jobs=2) == restorer.restore(text)


def test_jobs_read_only_a_little_ahead():
    pieces = iter(["Koszonom.\n"] * 100)
    with joblib.parallel_config(backend="threading"):
        assert next(restore_stream(Restorer("trees"), pieces, jobs=2)).text == "Köszönöm.\n"
    assert len(list(pieces)) == 98


def test_a_stretch_can_be_sent_to_another_machine(restorer):
    *_, stretch = stretches(restorer, ["Annat latom"])
    assert stream.decide(*pickle.loads(pickle.dumps((restorer, stretch)))).text == "Annát látom"


def test_legacy_letters_are_repaired_on_request_and_count_as_changes(restorer):
    text = "az elsõ gyûrû"
    assert restored(restorer, [text]) == text
    (part,) = restore_stream(restorer, [text], fix_legacy=True)
    assert (part.typed, part.text) == (text, "az első gyűrű")
