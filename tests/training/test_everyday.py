from random import Random

import numpy as np
import pytest

from core.text.hungarian import BACK, FRONT, ROUNDED
from core.training.corpus import CorpusFile
from core.training.everyday.addresses import AddressBook
from core.training.everyday.chat import chat_lines
from core.training.everyday.derivation import derived_forms
from core.training.everyday.inflection import hyphenated_ending, inflections
from core.training.words import hunspell
from core.training.words.lists import WordList
from tests.displays import require


@pytest.mark.parametrize(
    ("stem", "harmony", "forms"),
    [
        ("log", BACK, "logokat logból logoltam logolják logozzatok logozott"),
        ("rebase-", FRONT, "rebase-eltem rebase-eld rebase-elitek rebase-ről"),
        ("merge", ROUNDED, "mergeöltem mergeöltetek mergeölöm mergeöljük"),
    ],
)
def test_loans_are_inflected_in_harmony(stem, harmony, forms):
    assert set(forms.split()) <= set(inflections(stem, harmony))


def test_analogy_proposes_forms_and_hunspell_rules_on_them():
    require("hunspell")
    words = "tanár tanáraim vásár bár bárcsak".split()
    found = derived_forms([WordList(words * 9, np.ones(45), False)], "hu_HU", 1, Random(0))
    assert "vásáraim" in found
    assert not {"tanárcsak", "vásárcsak", *words} & set(found)


def test_the_dictionarys_stems_are_whole_words():
    require("hunspell")
    stems = set(hunspell.stems("hu_HU", 1))
    assert {"ónix", "üzelmek", "Erdőkertes"} <= stems
    assert "üzelm" not in stems


def test_numbers_take_the_endings_of_their_last_word():
    random = Random(0)
    found = {hyphenated_ending(random) for _ in range(15_000)}
    assert {"5-ös", "6-os", "3-as", "7-es", "5-ösről"} <= found
    assert not {"5-os", "6-ös", "3-es", "7-as", "8-től", "4-tól"} & found


def test_chat_is_made_of_informal_sources_only():
    sources = [
        CorpusFile("tatoeba.txt", "Tom és Anna jön.\n" * 300),
        CorpusFile("laws.txt", "Ez és az.\n" * 99),
    ]
    lines = chat_lines(sources, lambda: "Győző", Random(0))
    assert {"tom meg anna jön", "győző és anna jön"} <= set(lines)
    assert all("anna" in line.lower() for line in lines)


def test_addresses_put_the_surname_first(tmp_path):
    (tmp_path / "names").mkdir()
    for name, text in {
        "given-names": "Dóra",
        "surnames": "Tóth",
        "settlements-counties": "Göd",
    }.items():
        (tmp_path / "names" / f"{name}.txt").write_text(text, "utf-8")
    book = AddressBook(tmp_path, [CorpusFile("", "a Petőfi utcában")], ["rét"], Random(0))
    text = "\n".join(book.line() for _ in range(300))
    assert all(part in text for part in ("Tóth Dóra", "TÓTH DÓRA", "Göd, Petőfi utca", "Gödi út"))
    assert "Dóra Tóth," not in text
