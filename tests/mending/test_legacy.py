import pytest

from core.mending.legacy import fix_legacy
from core.restorer import Restorer
from core.text.protected import find_protected


def fixed(text, engine):
    return Restorer(engine, personal_words=False).decider.fix_legacy(
        text, find_protected(text).spans
    )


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
        def known_spellings(self, words):
            return [[word] if word == "Erdődy" else [] for word in words]

    assert fix_legacy("Erdõdy Simões", [], Lexicon()) == "Erdődy Simões"


def test_protected_spans_stay():
    assert fixed("elsõ `elsõ` elsõ.txt", "trees") == "első `elsõ` elsõ.txt"


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("Szép az idö, gyönyörü a mezö, ö is jön", "Szép az idő, gyönyörű a mező, ő is jön"),
        ("Van egy kèrdès: mièrt nem jò a szàmla?", "Van egy kérdés: miért nem jó a számla?"),
        ("ELSÖ KÈRDÈS", "ELSŐ KÉRDÉS"),
        ("kòszònòm, ùj fùzet", "köszönöm, új füzet"),
        ("idöjaras, hütöszekrénypolc", "időjaras, hűtőszekrénypolc"),
    ],
)
def test_letters_of_foreign_keyboards_are_mended(typed, mended):
    assert fixed(typed, "full") == mended


def test_words_that_are_right_as_typed_are_not_mended():
    text = "öt tör elöl, füzet, kör, Müller, Köln, für, schön, città, caffè, à la, voilà, Bartók"
    assert fixed(text, "full") == text


def test_the_trees_know_no_words_to_mend():
    assert fixed("idö, kèrdès", "trees") == "idö, kèrdès"
