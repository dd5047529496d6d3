import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.parts.store import SHIPPED_MODELS, load_part
from core.text.alphabet import HUNGARIAN
from core.text.letters import Letters
from core.text.tokens import Tokens
from core.words.patterns import keeps, typed_patterns, write_patterns
from tests.strategies import assert_only_accents_added, pieces


@pytest.fixture(scope="module")
def restorer():
    return core.Restorer(personal_words=False)


@given(st.lists(st.text("aáeéiíoóöőuúüűÁŐkt", min_size=1, max_size=32), min_size=1))
def test_patterns_carry_all_accents(words):
    text = " ".join(words)
    tokens = Tokens(Letters(text, HUNGARIAN))
    patterns = typed_patterns(tokens.letters, tokens.starts, tokens.ends)
    assert write_patterns(Letters(core.strip(text), HUNGARIAN), tokens.ends, patterns) == text


def test_a_pattern_keeps_typed_accents_only_in_their_own_form():
    tokens = Tokens(Letters("tükor tükör tűkör tukör", HUNGARIAN))
    patterns = typed_patterns(tokens.letters, tokens.starts, tokens.ends)
    assert keeps(patterns, patterns[:1]).tolist() == [True, True, False, False]


def test_real_words_come_before_invented_ones(restorer):
    found = [alternative.text for alternative in restorer.alternatives("Ez kerek", 8, limit=9)]
    assert set(found[:3]) <= {"kerek", "kérek", "kerék", "kérék"}
    assert len(found) == 4


def test_a_protected_word_is_certain_but_can_still_be_changed(restorer):
    first, second, *_ = restorer.alternatives("`koszonom`", 3)
    assert (first, second.text) == (("koszonom", 1.0), "köszönöm")


def test_a_word_right_after_a_colour_code_is_restored(restorer):
    assert restorer.restore("\x1b[32mKoszonom\x1b[0m") == "\x1b[32mKöszönöm\x1b[0m"


def test_typed_accents_nearby_favour_the_typed_spelling(restorer):
    def chance_of_bare(text):
        return dict(restorer.alternatives(text, text.index("kerek")))["kerek"]

    assert chance_of_bare("Én kerek még egy kávét") > chance_of_bare("En kerek meg egy kavet")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("koszon", "köszön"),
        ("Szuks", "Szüks"),
        ("arvizturo", "árvíztűrő"),
        ("tukorfurogep", "tükörfúrógép"),
        ("kosz", "kösz"),
        ("", ""),
    ],
)
def test_a_half_typed_word_is_read_as_a_prefix(restorer, typed, shown):
    assert restorer.restore_prefix(typed) == shown


@given(pieces)
def test_a_prefix_only_gains_accents(restorer, word):
    assert_only_accents_added(word, restorer.restore_prefix(word))


def test_the_longest_words_are_restored_and_longer_runs_are_left(restorer):
    word = "megszentségteleníthetetlenségeskedéseitekért"
    assert restorer.restore(core.strip(word)).startswith("megszentségteleníthetetlenség")
    assert restorer.restore("koszonom" * 9) == "koszonom" * 9


def test_the_lexicon_knows_spellings_and_the_commonest_one(restorer):
    assert restorer.decider.knows("köszönöm")
    assert not restorer.decider.knows("kószónóm")
    assert restorer.decider.engine.commonest_form("Koszonom, kerék xqzo") == "Köszönöm, kerék xqzo"


def test_a_word_gets_the_same_numbers_alone_and_in_a_large_batch(restorer):
    line = "A vizszivattyugyarban meg Nagy Peter kerte el a kereket.\n"
    alone, many = restorer.analyse(line), restorer.analyse(line * 3000)
    assert np.array_equal(np.tile(alone.probabilities, 3000), many.probabilities)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("koszonom szepeeen", "köszönöm szépeeen"),
        ("nagyon joooo lett", "nagyon jóóóó lett"),
        ("Kosziii, ittt vagyok", "Kösziii, ittt vagyok"),
        ("XXXVIII. www", "XXXVIII. www"),
    ],
)
def test_a_stretched_word_takes_the_accents_of_the_plain_one(restorer, typed, expected):
    assert restorer.restore(typed) == expected


@pytest.mark.parametrize(
    "expected",
    [
        "a BKV-ről",
        "a PHP-ből",
        "a KSH-tól",
        "a 415-ösről",
        "a 2026-os",
        "a `git`-ről",
        "a 60-tól",
        "8 GB-os",
    ],
)
def test_an_ending_follows_the_sound_of_its_stem(restorer, expected):
    assert restorer.restore(core.strip(expected)) == expected


@pytest.mark.parametrize("text", ["V E G E", "A betűk: a, e, i, o, u.", "s ő a legjobb"])
def test_a_row_of_letters_is_no_row_of_words(restorer, text):
    assert restorer.restore(core.strip(text)) == text


@pytest.mark.parametrize("joint", ["-", " -", "–"])
def test_an_ending_is_not_read_as_a_word(restorer, joint):
    assert restorer.restore(f"A 7{joint}es es a 10{joint}es") == f"A 7{joint}es és a 10{joint}es"


def test_an_empty_slot_adds_nothing_to_the_context():
    arrays = load_part(SHIPPED_MODELS / "ranker", 2).arrays
    assert not arrays["context"][0].any()
    assert not arrays["spelling"][0].any()


def test_many_words_are_looked_up_as_each_alone(restorer):
    words = ["meg", "", "Kerek", "xqzt", "jo napot", "ko\u0308r", "a\nb", "90", "tükör"]
    look_up = restorer.decider.engine.known_spellings
    assert look_up(words) == [look_up([word])[0] for word in words]
    assert [bool(some) for some in look_up(words)] == [1, 0, 1, 0, 0, 1, 0, 0, 1]


def test_a_word_that_shares_its_hash_with_another_is_still_spelt(restorer):
    assert all(
        core.strip(word) == "reggelizett"
        for word in restorer.decider.known_spellings("reggelizett")
    )
