"""Words without a sentence."""

import shutil

import pytest

import core
from core.parts.store import SHIPPED_MODELS
from core.training.corpus import CorpusFile
from core.training.labels import train_labels


@pytest.mark.parametrize("expected", ["Mentés", "Eger", "Pápa", "Előző gomb", "Eger, \\today"])
def test_a_label_is_read_as_one(expected):
    assert core.restore(core.strip(expected)) == expected


def test_it_is_learnt_from_the_labels_that_a_manual_quotes(tmp_path):
    for part in ("trees", "lexicon", "speller", "ranker"):
        shutil.copytree(SHIPPED_MODELS / part, tmp_path / part)
    untaught = core.Restorer("full", tmp_path, False)
    manual = CorpusFile("ms-manual", "Kattintson a Kór gombra.\n" * 500, 0.1)
    train_labels([manual, CorpusFile("novel", "A kör és a kor. " * 20_000)], tmp_path)
    taught = core.Restorer("full", tmp_path, False)

    assert (untaught.restore("Kor"), taught.restore("Kor")) == ("Kör", "Kór")
    for no_label in ("Kor.", "kor", "Kor es meg valami"):
        assert taught.alternatives(no_label, 1) == untaught.alternatives(no_label, 1)
