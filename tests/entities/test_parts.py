import numpy as np
import pytest

from core.entities import Entity, Recogniser, atoms, labels
from core.entities.atoms import Atoms
from core.entities.decoding import best_phrases
from core.entities.labels import KINDS, LABEL_KINDS, Phrase
from core.entities.memory import follow_long_forms, recall_mentions
from core.text.hashing import short_keys

MODEL = Recogniser.load()


def hashes(text):
    found = Atoms(text, MODEL.fold)
    return found.hashes(found.starts, found.ends)


def test_atoms_shapes_and_glue():
    text = "Az EU-ban, XIV. 1990-es iPhone - O'Brien B2"
    found = Atoms(text, MODEL.fold)
    spans = zip(*found.offsets(), strict=True)
    assert list(zip([text[a:b] for a, b in spans], found.shapes, found.glue, strict=True)) == [
        ("Az", atoms.TITLE, atoms.APART),
        ("EU", atoms.CAPITALS, atoms.APART),
        ("ban", atoms.SMALL, atoms.HYPHEN),
        (",", ord(","), atoms.APART),
        ("XIV", atoms.ROMAN, atoms.APART),
        (".", ord("."), atoms.APART),
        ("1990", atoms.YEAR, atoms.APART),
        ("es", atoms.SMALL, atoms.HYPHEN),
        ("iPhone", atoms.MIXED, atoms.APART),
        ("-", ord("-"), atoms.APART),
        ("O", atoms.INITIAL, atoms.APART),
        ("Brien", atoms.TITLE, atoms.APOSTROPHE),
        ("B", atoms.INITIAL, atoms.APART),
        ("2", atoms.NUMBER, atoms.TOUCHING),
    ]


def test_keys_ignore_case_and_accents_but_no_letter():
    assert len(set(short_keys(hashes("Győr gyor GYŐR")))) == 1
    assert len(set(short_keys(hashes("ban van bon bal a b")))) == 6


@pytest.mark.parametrize(
    ("word", "stem"),
    [
        ("Boatengnél", "Boateng"),
        ("Európában", "Európa"),
        ("Péterrel", "Péter"),
        ("Berlin", "Berlin"),
    ],
)
def test_stems_of_inflected_names(word, stem):
    assert MODEL.lexicon.stems(Atoms(word, MODEL.fold), np.array([0])).hashes == hashes(stem)


def decode(*choices, glued=()):
    scores = np.zeros((len(choices), len(LABEL_KINDS)))
    for row, choice in zip(scores, choices, strict=True):
        for (kind, place), score in choice.items():
            row[labels.label_of(KINDS.index(kind), place)] = score
    centres = np.arange(len(choices))
    return best_phrases(scores, centres, np.zeros_like(centres), np.isin(centres, glued))


def test_one_label_runs_through_a_phrase():
    first, last = {("ORG", labels.FIRST): 5}, {("ORG", labels.LAST): 5}
    odd = {("PER", labels.INSIDE): 4, ("ORG", labels.INSIDE): 2}
    assert decode(first, odd, last) == [Phrase(0, 3, "ORG")]


def test_names_may_touch_but_not_inside_a_word():
    alone = {("LOC", labels.ALONE): 5, ("LOC", labels.FIRST): 1}
    assert decode(alone, alone) == [Phrase(0, 1, "LOC"), Phrase(1, 2, "LOC")]
    assert decode(alone, alone, glued=[1]) == [Phrase(0, 2, "LOC")]


def test_an_acronym_follows_an_earlier_long_form():
    given = [
        ("ÉMT", "MISC"),
        ("Északi Malom és Takarmány", "ORG"),
        ("EMT-nél", "LOC"),
        ("Emt", "PER"),
        ("EMX", "MISC"),
    ]
    followed = follow_long_forms(Entity(0, 0, *name) for name in given)
    assert [entity.kind for entity in followed] == ["MISC", "ORG", "ORG", "PER", "MISC"]


def test_a_mention_leans_towards_the_other_mentions_only():
    kinds = np.eye(len(KINDS))[[KINDS.index("PER"), KINDS.index("LOC"), KINDS.index("ORG")]]
    added = recall_mentions(np.array([7, 7, 8]), kinds)
    assert [KINDS[LABEL_KINDS[label]] for label in added[:2].argmax(axis=1)] == ["LOC", "PER"]
    assert np.ptp(added[2]) == 0
