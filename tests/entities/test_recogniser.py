import pickle
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.basics.errors import ModelError
from core.entities import KINDS, Entity, Recogniser, recogniser
from core.parts.store import SHIPPED_MODELS, save_part
from core.text.alphabet import WORD

MODEL = Recogniser.load()
NEWS = "Szűcs Győző tegnap Budapesten találkozott Peter Jacksonnal a Magyar Nemzeti Bank előtt."
WORDS = [
    *NEWS.split(),
    "EU-ban",
    "O'Brien",
    "Kis-Kovács-féle",
    "1990-ben",
    "XIV.",
    "„",
    "”",
    "A1B2",
]
SIGNS = ["", " ", " ", " ", " ", ", ", "-", "\n", "\r\n", "\t", "\u0301", "\u00ad", "😀", " " * 90]
prose = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(SIGNS)), max_size=30).map(
    lambda pairs: "".join(word + sign for word, sign in pairs)
)


def names(text):
    return [(entity.text, entity.kind) for entity in core.entities(text)]


def word_starts(text):
    return np.array([match.start() for match in WORD.finditer(text)], int)


def test_finds_people_places_and_organisations():
    assert core.entities(NEWS)[0] == Entity(0, 11, "Szűcs Győző", "PER")
    assert names(NEWS)[1:] == [
        ("Budapesten", "LOC"),
        ("Peter Jacksonnal", "PER"),
        ("Magyar Nemzeti Bank", "ORG"),
    ]


def test_a_title_is_miscellaneous():
    assert names("Tegnap megnéztük a Star Wars című filmet.") == [("Star Wars", "MISC")]


def test_a_hyphenated_ending_belongs_to_its_name():
    assert names("Évekig az MTA-nál dolgozott.") == [("MTA-nál", "ORG")]


@pytest.mark.parametrize(
    "text", ["", "\n", " ", "...", "Holnap esni fog. Vigyél ernyőt!", "\u0301"]
)
def test_text_without_names(text):
    assert core.entities(text) == []


def test_a_name_never_crosses_a_line_end():
    assert names("Nagy Péter\r\nKiss Anna") == [("Nagy Péter", "PER"), ("Kiss Anna", "PER")]


def test_decomposed_accents_stay_inside_the_span():
    decomposed = unicodedata.normalize("NFD", NEWS)
    assert names(decomposed) == [(unicodedata.normalize("NFD", t), k) for t, k in names(NEWS)]


@given(prose)
def test_accents_make_no_difference(text):
    text = text.replace("\u0301", "")
    assert names(core.strip(text)) == [(core.strip(name), kind) for name, kind in names(text)]
    starts = word_starts(text)
    assert np.array_equal(MODEL.kinds_at(text, starts), MODEL.kinds_at(core.strip(text), starts))


@given(prose | st.text(st.characters(), max_size=40))
def test_spans_are_ordered_and_hold_their_text(text):
    end = 0
    for entity in core.entities(text):
        assert end <= entity.start < entity.end <= len(text)
        assert entity.text == text[entity.start : entity.end] == entity.text.strip()
        end = entity.end


def test_kinds_at_gives_probabilities():
    kinds = MODEL.kinds_at(NEWS, word_starts(NEWS))
    expected = "PER PER O LOC O PER PER O ORG ORG ORG O"
    assert [KINDS[kind] for kind in kinds.argmax(axis=1)] == expected.split()
    assert kinds.sum(axis=1) == pytest.approx(1)


def test_an_offset_in_no_word_is_in_no_name():
    assert MODEL.kinds_at(NEWS, np.array([5, len(NEWS)])).tolist() == [[1, 0, 0, 0, 0]] * 2
    assert MODEL.kinds_at("", np.array([0])).tolist() == [[1, 0, 0, 0, 0]]
    assert MODEL.kinds_at(NEWS, np.array([], int)).shape == (0, 5)


@given(prose)
def test_a_word_needs_only_six_words_each_side_in_its_line(text):
    together = iter(MODEL.kinds_at(text, word_starts(text)))
    for line in text.splitlines():
        words = list(WORD.finditer(line))
        for index, word in enumerate(words):
            low = words[index - 6].start() if index >= 6 else 0
            high = words[index + 6].end() if index + 6 < len(words) else len(line)
            alone = MODEL.kinds_at(line[low:high], np.array([word.start() - low]))
            assert alone[0].tobytes() == next(together).tobytes()


def test_large_batches_in_any_order_give_the_same_bits():
    text = f"{NEWS}\n" * 200
    expected = np.tile(MODEL.kinds_at(NEWS, word_starts(NEWS)), (200, 1))
    assert np.array_equal(MODEL.kinds_at(text, word_starts(text)[::-1]), expected[::-1])


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_long_text_is_cut_between_sentences(monkeypatch, between):
    text = (NEWS + between) * 30
    whole = core.entities(text)
    monkeypatch.setattr(recogniser, "_STRETCH", 500)
    assert len(whole) == 120
    assert core.entities(text) == whole


def test_survives_pickling():
    assert pickle.loads(pickle.dumps(MODEL)).find(NEWS) == MODEL.find(NEWS)


def test_needs_no_training_library():
    program = (
        "import sys, core; assert core.entities('Budapesten élek.');"
        "assert not {'sklearn', 'scipy', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_missing_damaged_or_foreign_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="no model in"):
        Recogniser.load(tmp_path)
    shutil.copytree(SHIPPED_MODELS / "entities", tmp_path / "entities")
    (tmp_path / "entities" / "keys.npy").write_bytes(b"x")
    with pytest.raises(ModelError, match="damaged"):
        Recogniser.load(tmp_path)
    save_part(tmp_path / "entities", {}, {})
    with pytest.raises(ModelError, match="lacks"):
        Recogniser.load(tmp_path)


def test_a_model_of_format_1_still_means_the_same():
    old = Recogniser.load(Path(__file__).parent / "version-1")
    assert old.find("tegnap Dolemu Kabo úr szólt.") == [Entity(7, 18, "Dolemu Kabo", "PER")]
    kinds = old.kinds_at("Anna a Kft.-ben", np.array([0, 7]))
    assert kinds.max(axis=1) == pytest.approx([0.9688, 0.76415], abs=1e-6)
