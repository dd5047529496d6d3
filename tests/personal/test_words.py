import pickle
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.basics.errors import HunaccentError
from core.cli import main
from core.personal.words import PersonalWords, default_path
from core.restorer import Restorer
from core.text.alphabet import HUNGARIAN

# Files like this one are on users' disks: every release must read it.
VERSION_1 = "# my words\nkerék\n\n  Szűcs Győző  # a friend\nstorage\n"
WORDS = PersonalWords(["Anna", "Szűcs", "Győző", "Tóth", "Ede", "Pál", "Boateng", "kerék", "ora"])


def applied(text, words=WORDS):
    return words.apply(text, text, [])[0]


@pytest.mark.parametrize(
    "forms",
    [
        "Anna Annát Annával Annáról Annáék Annáéknál Annáé Annaként ANNÁNAK",
        "Szűcs Szűccsel Szűcshöz Szűcsről Szűcsöt Szűcsné Szűcsnéhez Szűcsékhez Szűcséktől",
        "Győzőt Győzőhöz Győzővel Tóthtal Tóthéktól Pállal Pálon Edét Boatengnél",
    ],
)
def test_a_name_covers_its_inflected_forms(forms):
    assert applied(HUNGARIAN.strip(forms)) == forms


def test_a_name_captures_no_other_word():
    text = "Annak Annal Palota Palack Palyan Edes Edeny Szucsok szucs annat"
    assert WORDS.apply(text, text, []) == (text, [])


def test_a_word_matches_in_any_case_but_only_whole():
    assert applied("kerek Kerek KEREK kerekes felkerek") == "kerék Kerék KERÉK kerekes felkerek"


def test_a_power_does_not_hide_a_word():
    assert applied("kerek² kerek") == "kerék² kerék"


def test_a_hyphenated_word_is_one_entry():
    words = PersonalWords()
    assert words.add("rebase-eltem", "Kis-Szűcs") == ["rebase-eltem", "Kis-Szűcs"]
    typed = "rebase-eltem, eltem, Kis-Szuccsel, Szucs"
    restored, _ = words.apply(typed, "rebase-éltem, éltem, Kis-Szüccsel, Szücs", [])
    assert restored == "rebase-eltem, éltem, Kis-Szűccsel, Szűcs"


@pytest.mark.parametrize(
    "forms",
    [
        "log logokat Logokból logját loggal logolás logolásról logoltam logoljon log-ból",
        "merge mergeöltem merge-eltem mergeölést merge-ből",
        "repo repót repóból repóinkat",
    ],
)
def test_a_starred_word_covers_its_inflections(forms):
    assert applied(HUNGARIAN.strip(forms), PersonalWords(["log*", "merge*", "repo*"])) == forms


def test_a_starred_word_leaves_other_words_and_doubtful_endings_to_the_engine():
    typed, restored = "logo logikat logoltak logoltak", "logó logikát lógolták lógoltak"
    assert PersonalWords(["log*"]).apply(typed, restored, [])[0] == "logó logikát logolták logoltak"


def test_a_bare_entry_overrules_the_model():
    assert WORDS.apply("az ora jo", "az óra jó", []) == ("az ora jó", [(3, 6)])


def test_an_entry_beats_an_inflection():
    assert applied("Adat Adanak", PersonalWords(["Ada", "adat"])) == "Adat Adának"


def test_typed_accents_win():
    assert applied("kérek Győzo") == "kérek Győző"
    assert applied("Gyo\u030bzo Sze\u0301 ke\u0301rek") == "Gyo\u030bző Sze\u0301 ke\u0301rek"


def test_protected_spans_stay():
    assert WORDS.apply("kerek.hu kerek", "kerek.hu kerek", [(0, 8)])[0] == "kerek.hu kerék"


@given(st.lists(st.sampled_from([*"aeté \n\u0301\xadß😴", "Anna", "kerek", "Szuc", "cs", "Ede"])))
def test_applying_only_adds_accents_and_is_idempotent(parts):
    text = "".join(parts)
    once = applied(text)
    assert applied(once) == once
    for before, after in zip(text, once, strict=True):
        assert before in (after, unicodedata.normalize("NFD", after)[0])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_from_notepad_is_read_and_edited(tmp_path, encoding, line_end):
    path = tmp_path / "words.txt"
    path.write_bytes(VERSION_1.rstrip().replace("\n", line_end).encode(encoding))
    words = PersonalWords.load(path)
    assert list(words) == ["kerék", "Szűcs", "Győző", "storage"]
    words.add("kérek", "Núñez")
    assert words.remove("Gyozo") == ["Győző"]
    saved = path.read_bytes().decode("utf-8" if encoding == "cp1250" else encoding)
    lines = ["# my words", "", "Szűcs # a friend", "storage", "kérek", "Núñez", ""]
    assert saved.split(line_end) == lines


def test_two_programs_keep_each_others_words():
    first, second = PersonalWords.load(), PersonalWords.load()
    first.add("kerék")
    second.add("Anna")
    assert list(PersonalWords.load()) == list(second) == ["kerék", "Anna"]


def test_words_in_memory_write_nothing_and_pickle():
    words = PersonalWords()
    assert not words
    words.add("kerék")
    assert applied("kerek", words) == applied("kerek", pickle.loads(pickle.dumps(words))) == "kerék"
    assert not default_path().exists()


@pytest.mark.parametrize("word", ["", "a#b", "a--b", "*a", "pelda.hu", "a\nb", "a" * 65])
def test_what_is_no_word_is_refused(word):
    with pytest.raises(HunaccentError, match="personal word"):
        PersonalWords().add(word)


def test_the_words_load_without_numpy():
    program = (
        "import sys; from core.personal import PersonalWords; PersonalWords.load();"
        "print({'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_the_command_edits_what_the_restorer_honours(capsys):
    assert main(["words", "add", "koszonom", "Szűcs Győző"]) == 0
    assert Restorer("trees").restore("koszonom szepen") == "koszonom szépen"
    assert main(["words", "remove", "koszonom", "nincs"]) == 2
    assert "nincs" in capsys.readouterr().err
    assert main(["words", "list"]) == 0
    assert capsys.readouterr().out == "Győző\nSzűcs\n"


def test_an_unreadable_file_is_named_and_left_as_it_is(capsys):
    default_path().parent.mkdir(parents=True)
    default_path().write_bytes(b"\0\1\2")
    assert main(["words", "add", "kerék"]) == 2
    assert str(default_path()) in capsys.readouterr().err
    assert default_path().read_bytes() == b"\0\1\2"
