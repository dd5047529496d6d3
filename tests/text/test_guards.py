"""Code, secrets and other languages stay, and chat that resembles them does not."""

import shutil
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.answers.results import Notice
from core.formats.guards import Guards
from core.parts.store import SHIPPED_MODELS
from core.restorer import Restorer
from core.stream import restore_stream
from core.text.alphabet import HUNGARIAN, Alphabet
from core.text.protected import START, blocks

STAYS, PROSE = (
    (Path(__file__).parent / "lines" / name).read_text("utf-8").splitlines()
    for name in ("stays.txt", "prose.txt")
)
GERMAN = "Der Termin ist um acht Uhr, aber es ist noch nicht sicher."


@pytest.fixture(scope="module")
def restorer():
    return Restorer(personal_words=False)


@pytest.fixture(scope="module")
def trees():
    return Restorer("trees", personal_words=False)


def test_code_secrets_and_other_languages_stay(restorer):
    assert [line for line in STAYS if restorer.restore(line) != line] == []


def test_chat_is_not_taken_for_them(restorer):
    assert [line for line in PROSE if restorer.scan(line).spans] == []


@pytest.mark.parametrize(
    "expected",
    [
        "Jelszó: kiralyno",
        "a jelszó a wifihez: kiralyno, de később átírom",
        'Az új jelszavam "tukorfurogep" lett.',
        "Felhasználónév: kovacs",
        "a felhasználóneve piros.korte lett",
        "Futtasd így: cd kepek && rm -rf regi",
        "udvozles = Jó reggelt kívánok",
        'Hívd így: keres("korte"), és kész.',
        "A képlet pedig a + o = e.",
        "def f(a):\n    korte\n\n    szolo,\n)\nKöszönöm szépen",
        f"Köszönöm szépen. {GERMAN} Később írok.",
        "Azt írta: „Es ist noch nicht sicher”, úgyhogy később hívom.",
        r'"Első sor\nmásodik sor" és C:\temp\regi, és mappa\regi',
    ],
)
def test_prose_is_restored_around_them(restorer, expected):
    assert restorer.restore(HUNGARIAN.strip(expected)) == expected


@pytest.mark.parametrize(
    "stray",
    [
        "Szia\n---\nui: holnap",
        "Szia\n~~~",
        "~~~ Holnap",
        "``` Holnap reggel",
        "Szia ```",
        "```ez nem az",
        "egy ` jel",
        "Szia <!-- holnap",
        "a <?php jel",
        "<script> elemet ne",
        "Szia <script>",
        "Szia <pre>holnap",
    ],
)
@pytest.mark.parametrize("rest", ["\nKöszönöm szépen.", "\n\nköszönöm szépen"])
def test_a_stray_mark_does_not_switch_restoring_off(trees, stray, rest):
    decisions = trees.analyse(stray + HUNGARIAN.strip(rest))
    assert decisions.text.endswith(rest)
    assert not decisions.notices


def test_the_end_of_a_block_that_lapsed_opens_none(trees):
    text = "Ez jott: ```\nNem volt hiba.\n```\nKoszonom szepen."
    assert trees.restore(text).endswith("Köszönöm szépen.")


@pytest.mark.parametrize(
    ("opener", "message"),
    [
        ("```", blocks.UNCLOSED_FENCE),
        ("~~~python", blocks.UNCLOSED_FENCE),
        ("<!-- egy", blocks.UNCLOSED_COMMENT),
        ("<script>", blocks.UNCLOSED_CODE),
    ],
)
def test_a_real_unclosed_block_is_reported(trees, opener, message):
    text = f"```\nkod\n```\r\n{opener}\nkoszonom\n\nKoszonom szepen."
    decisions = trees.analyse(text)
    assert (decisions.text, decisions.notices) == (text, (Notice(4, message),))
    streamed = [notice for part in restore_stream(trees, text) for notice in part.notices]
    assert streamed == [Notice(4, message)]


def test_a_name_under_a_foreign_letter_stays(restorer):
    letter = "Thank you for all your help.\n\nRenee\n"
    assert restorer.scan(letter).spans[-1] == (letter.index("Renee"), len(letter) - 1)
    for reply in ("jo", "na es?", "es te?", "koszi"):
        assert len(restorer.scan(f"Thank you for all your help.\n{reply}").spans) == 1


def test_decomposed_hungarian_is_not_foreign(restorer):
    text = unicodedata.normalize("NFD", f"Győzőék későn érkező kérése. {GERMAN}")
    assert restorer.scan(text).spans == [(text.index("Der"), len(text) - 1)]


def test_a_sentence_of_any_length_is_weighed(trees):
    text = " ".join(line.rstrip(".") for line in STAYS if line.endswith(".")) * 20
    assert trees.restore(text) == text


def test_a_model_without_statistics_borrows_the_shipped_ones(tmp_path):
    shutil.copytree(SHIPPED_MODELS / "trees", tmp_path / "trees")
    assert Restorer(model=tmp_path).restore(GERMAN) == GERMAN


def test_a_model_of_another_alphabet_keeps_its_own_language(tmp_path):
    assert Guards(tmp_path, Alphabet(["aä", "oö", "uü"])).scan(GERMAN).spans == []


mixtures = st.lists(
    st.tuples(st.sampled_from([*STAYS, *PROSE, "```", "~~~"]), st.sampled_from(" \n\n")), max_size=8
).map(lambda parts: "".join(map("".join, parts)))


@given(mixtures)
def test_the_guards_read_bare_letters(trees, text):
    assert trees.scan(trees.restore(text)) == trees.scan(text)


@given(mixtures)
def test_line_by_line_equals_the_whole(trees, text):
    spans, state, offset = [], START, 0
    for line in text.splitlines(keepends=True):
        found, state = trees.scan(line, state)
        spans += [(start + offset, end + offset) for start, end in found]
        offset += len(line)
    assert (spans, state) == trees.scan(text)


def test_an_escape_is_no_part_of_the_next_word(restorer):
    assert restorer.explain(r"Elso.\nMasodik", 6).startswith("Masodik → Második")
