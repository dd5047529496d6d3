"""Each path that only long texts take gives what the plain one gives."""

import json
import random

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core import Restorer
from core.cli import main
from core.text.alphabet import WORD
from core.text.protected import triggers
from core.text.protected.rules import addresses
from core.text.sorted_keys import SortedKeys
from core.text.tables import ByteTable
from core.text.word_spans import word_spans
from core.words import picker

WORDS = "meg jo es a Kerek kerek kor koszonom 5-tol elmerulesunk ut ok Ok, vagy.\nnem".split(" ")
MARKED_UP = """# Elso resz

Ez **ko**szonom, `kod` es [ide](#elso-resz).
Meg mindig
jo <b>k</b>erem a tuk&ouml;r.
"""


def shuffled_text(count):
    return " ".join(random.Random(count).choices(WORDS, k=count))


@given(st.lists(st.integers(0, 2**32 - 1), max_size=40), st.integers(0, 99))
def test_the_index_finds_what_a_plain_search_finds(numbers, seed):
    keys = np.sort(np.array(numbers, np.uint32))
    others = np.random.default_rng(seed).integers(0, 2**32, 10_000, np.uint32)
    wanted = np.concatenate([keys, keys + 1, keys - 1, others])
    assert np.array_equal(SortedKeys(keys).places(wanted), keys.searchsorted(wanted))


@pytest.mark.parametrize("length", [0, 5, 40_000, 40_001])
def test_a_byte_table_translates(length):
    values, text = bytes(reversed(range(256))), random.Random(length).randbytes(length)
    assert ByteTable(values)(text).tobytes() == text.translate(values)


@given(st.text("aŐ ²5_-\n\u0301\u00ad\ud800😀"))
def test_word_spans_are_the_patterns_matches(text):
    assert word_spans(text).tolist() == [list(word.span()) for word in WORD.finditer(text)]


@given(st.text("kuac@_ \n", max_size=30), st.integers(0, 30), st.integers(1, 9))
@example("a kukac_@a", 0, 3)
def test_triggers_are_found_across_blocks(text, start, block):
    def places():
        return list(triggers.Triggers(addresses.RULES).places(text.encode(), start, len(text)))

    whole = places()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(triggers, "_BLOCK", block)
        patch.setattr(triggers, "_SHORT", 5)
        assert places() == whole


def test_the_trees_answer_a_long_text_as_they_do_its_lines():
    restorer, text = Restorer("trees", personal_words=False), shuffled_text(12_000)
    lines = [restorer.decider.decide(line, []) for line in text.splitlines(keepends=True)]
    whole = restorer.decider.decide(text, [])
    assert whole.text == "".join(line.text for line in lines)
    assert np.array_equal(whole.probabilities, np.hstack([x.probabilities for x in lines]))


def test_ranking_in_batches_changes_nothing(monkeypatch):
    restorer, text = Restorer(personal_words=False), shuffled_text(300)
    whole = restorer.analyse(text).words()
    monkeypatch.setattr(picker, "_RANKED_AT_ONCE", 7)
    assert restorer.analyse(text).words() == whole


@pytest.mark.parametrize("engine", ["full", "trees"])
@pytest.mark.parametrize(("name", "text"), [("a.txt", shuffled_text(60)), ("a.md", MARKED_UP)])
def test_the_report_lists_each_words_own_alternatives(tmp_path, capfd, engine, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert main(["restore", "--json", "--engine", engine, str(tmp_path / name)]) == 0
    restorer = Restorer(engine)
    words = [w for w in restorer.analyse(text, name=name).words() if w.changed or w.doubtful]
    lines = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
    assert [(line["start"], line["text"]) for line in lines] == [(w.start, w.text) for w in words]
    for line, word in zip(lines, words, strict=True):
        (alone,) = restorer.alternatives_of(text, [word[:2]], name=name)
        assert alone[0].text == word.text
        listed = {option["text"]: option["probability"] for option in line["alternatives"]}
        assert listed == pytest.approx(dict(alone), rel=1e-3)


@pytest.mark.parametrize("engine", ["full", "trees"])
def test_code_and_its_ending_each_have_alternatives(engine):
    text, restorer = "a <code>git</code>rol", Restorer(engine, personal_words=False)
    code, ending = restorer.alternatives_of(text, [(8, 11), (18, 21)], format="html")
    assert code[0].text == "git"
    assert ending[0].text == restorer.restore(text, format="html")[18:]
