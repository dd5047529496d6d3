import pytest

from core.restorer import Restorer
from core.text.legacy import fix_legacy
from core.text.protected import find_protected


def fixed(text, engine):
    return fix_legacy(text, find_protected(text).spans, Restorer(engine, personal_words=False))


@pytest.mark.parametrize("engine", ["trees", "full"])
@pytest.mark.parametrize("stand_ins", ["õûÕÛ", "ôûÔÛ"])
def test_hungarian_words_are_repaired(engine, stand_ins):
    text = "Ő az első nő, ELŐTTE a gyűrű, a tűzről, 5-től, Győző, felelős, időben, kezdődik"
    assert fixed(text.translate(str.maketrans("őűŐŰ", stand_ins)), engine) == text


@pytest.mark.parametrize("engine", ["trees", "full"])
def test_foreign_words_stay(engine):
    text = "Côte d'Azur, São Tomé, Camões, Tõnu, bien sûr, hôtel, brûlée, Rhône, Jérôme, août"
    assert fixed(text, engine) == text


def test_the_lexicon_settles_a_word_with_a_foreign_look():
    class Lexicon:
        def knows(self, word):
            return word == "Erdődy"

    assert fix_legacy("Erdõdy Simões", [], Lexicon()) == "Erdődy Simões"


def test_protected_spans_stay():
    assert fixed("elsõ `elsõ` elsõ.txt", "trees") == "első `elsõ` elsõ.txt"
