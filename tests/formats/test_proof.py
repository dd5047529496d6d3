"""A file changes only if it is shown to be Hungarian, and what is left is told."""

import pytest

from core import Restorer, strip
from core.formats import FormatOptions
from core.formats.proof import SAMPLE
from core.personal.learning import learn
from core.stream import restore_stream

ENGLISH = "We keep the old names for now, because other programs still read them.\n"
LETTER = "Kedves Anna, köszönöm szépen a leveledet.\nJövő héten jelentkezem.\n"
LOG = "10:15:02 level 2 tokio\n10:15:03 level 1 kepek\n"


@pytest.fixture(scope="module")
def restorer():
    return Restorer(personal_words=False)


def outcome(restorer, typed, **choice):
    """The text and the notices, which the library and a stream must agree on."""
    decisions = restorer.analyse(typed, **choice)
    blocks = (typed[at : at + 70_000] for at in range(0, len(typed), 70_000))
    parts = list(restore_stream(restorer, blocks, options=FormatOptions(**choice)))
    assert (
        "".join(part.text for part in parts) == decisions.text == restorer.restore(typed, **choice)
    )
    assert tuple(notice for part in parts for notice in part.notices) == decisions.notices
    return decisions.text, [str(notice) for notice in decisions.notices]


@pytest.mark.parametrize("name", ["a.txt", "README", "a.md", "a.rst", "a.html", "a.tex"])
def test_a_file_in_another_language_stays_with_its_short_lines(restorer, name):
    text = f"Tokio\n\n{ENGLISH * 3}\nMenu\n\nVideo\n"
    assert outcome(restorer, text, name=name) == (text, [])


@pytest.mark.parametrize(
    "sentence",
    [
        "这个程序可以显示文件的内容。",
        "Эта программа показывает файлы.",
        "このファイルを表示します。",
    ],
)
def test_a_file_in_another_script_stays_too(restorer, sentence):
    text = f"### On Fedora\n\n{sentence * 3} (pager)\n\nDavid Peter\n"
    assert outcome(restorer, text, name="a.md") == (text, [])


@pytest.mark.parametrize(
    "rest",
    [
        "Thanks: " + "Olle Berg, Aram Peter, Krisztian Kovacs, Zsolt Szabo, Gabor Nagy, " * 4,
        "If the branch had only plain merges in it, then we would have to pick one of those "
        "merges by hand for every release that we make from the old branch.",
        "Algoritmy a datové struktury\n\nKatedrála a tržiště\n\nPříliš žluťoučký kůň pěl ďábelské.",
    ],
)
def test_names_and_lookalikes_do_not_make_a_foreign_file_hungarian(restorer, rest):
    text = f"{ENGLISH * 8}\n{rest}\n"
    assert restorer.restore(text, name="a.md") == text


@pytest.mark.parametrize("found", [False, True])
@pytest.mark.parametrize("word", ["json", "matrix", "boolean", "Unicode"])
def test_one_lookalike_is_no_proof_however_often_it_comes(restorer, word, found):
    lines = "".join(f"{verb} the {word}.\n\n" for verb in ("Read", "Check", "Print", "Drop"))
    text = f"{ENGLISH * 2}\n{lines}Tokio\n"
    options = FormatOptions(name="a.md", found=found)
    assert "".join(part.text for part in restore_stream(restorer, [text], options=options)) == text


@pytest.mark.parametrize("found", [False, True])
def test_one_hungarian_sentence_is_proof_among_english_ones(restorer, found):
    text = f"{ENGLISH * 4}\nEzt később még át kell nézni.\n"
    parts = restore_stream(restorer, [strip(text)], options=FormatOptions(name="a.md", found=found))
    assert "".join(part.text for part in parts) == text


def test_a_word_in_another_script_leaves_its_hungarian_sentence_hungarian(restorer):
    text = "A спасибо szó köszönetet jelent.\nA XXX. századról még nem tudunk.\n"
    assert outcome(restorer, strip(text), name="a.md") == (text, [])


def test_a_hungarian_class_name_is_no_brand_with_an_ending(restorer):
    text = "# A TermekLeiras és a TermekKategoria jön a GitHubról.\n"
    assert outcome(restorer, strip(text), name="a.py") == (text, [])


def test_a_little_hungarian_in_it_is_told_of_and_can_be_had(restorer):
    typed = f"{ENGLISH * 30}\n{strip(LETTER)}"
    text, (notice,) = outcome(restorer, typed, name="a.md")
    assert text == typed
    assert notice.startswith("line 32:") and "--format markdown" in notice
    assert restorer.restore(typed, name="a.md", format="markdown").endswith(LETTER)


def test_a_file_in_two_languages_gets_its_accents(restorer):
    text = f"{ENGLISH * 3}\n{LETTER}"
    assert outcome(restorer, strip(text), name="a.md") == (text, [])


@pytest.mark.parametrize("times", [1, SAMPLE // len(LOG) + 9])
def test_an_unknown_kind_must_be_mostly_hungarian_prose(restorer, times):
    assert outcome(restorer, strip(LETTER) * times, name="level.xyzzy") == (LETTER * times, [])
    typed = (LOG * 9 + strip(LETTER)) * times
    text, (notice,) = outcome(restorer, typed, name="level.xyzzy")
    assert text == typed and "not mostly Hungarian prose" in notice


def test_comments_do_not_prove_an_unknown_kind_to_be_prose(restorer):
    typed = "# Ezek a mappak felelosei, akiket ertesiteni kell.\nkepek gabor\n"
    text, (notice,) = outcome(restorer, typed, name="CODEOWNERS")
    assert text == typed and "not mostly Hungarian prose" in notice


@pytest.mark.parametrize(
    "syntax",
    [
        "TY  - JOUR\nID  - kerek\nER  - \n",
        ":: Kezdes\n[[Tovabb->Erdo]]\n:: Erdo\n",
        '"mentes" = "Mentes"\n.cimke Mentes\n*[tobb] {uzenet}\n',
    ],
)
def test_prose_in_a_syntax_that_we_cannot_read_stays(restorer, syntax):
    typed = syntax + strip(LETTER)
    text, (notice,) = outcome(restorer, typed, name="a.xyzzy")
    assert text == typed and "unknown kind" in notice


def test_a_saved_chat_is_prose(restorer):
    chat = "[12:01] Gábor: Holnap később érek be az irodába.\n" * 4
    assert outcome(restorer, strip(chat), name="a.xyzzy") == (chat, [])


def test_a_long_text_is_judged_by_its_opening(restorer):
    typed = ENGLISH * (SAMPLE // len(ENGLISH) + 1) + strip(LETTER)
    text, (notice,) = outcome(restorer, typed, name="a.txt")
    assert text == typed and "--format text" in notice
    assert restorer.restore(typed, name="a.txt", format="text").endswith(LETTER)


def test_a_file_found_in_a_folder_needs_a_hungarian_sentence(restorer):
    assert restorer.restore("<p>Hello</p>", name="a.html", found=True) == "<p>Hello</p>"
    assert restorer.restore('{"a": "Menu"}', name="hu.json", found=True) == '{"a": "Menü"}'
    assert restorer.restore(strip(LETTER), name="a.txt", found=True) == LETTER
    english = f"# README\n\n{ENGLISH}\nEgerek\n"
    assert restorer.restore(english, name="a.md", found=True) == english


@pytest.mark.parametrize(
    ("name", "typed", "option"),
    [
        ("a.py", 'x = 1\nprint("Nem sikerult a mentes")\n', "--strings"),
        ("a.json", '{\n"cim": "Beallitasok"}\n', "--strings"),
        ("a.jsx", "const A = () => (\n  <h1>Udvozlunk az oldalon</h1>\n);\n", "--strings"),
        ("a.tsx", "\nexport const A = () => <p>Jo napot, {nev}!</p>;\n", "--strings"),
        ("level.bare", "\nKedves Anna, koszonom a leveledet.\n", "--format text"),
    ],
)
def test_bare_hungarian_that_was_left_is_told_with_the_way_to_get_it(restorer, name, typed, option):
    message = f"line 2: Hungarian without accents is left as it is: {option} would restore it"
    assert outcome(restorer, typed, name=name) == (typed, [message])
    wider = {"strings": True} if option == "--strings" else {"format": "text"}
    text, notices = outcome(restorer, typed, name=name, **wider)
    assert text != typed and not notices


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("a.py", 'print("Nem sikerült a mentés")\nprint("Update validator to the new one")\n'),
        ("a.java", "class Kosar {\n  Termek termek = keres(Vevo vevo);\n}\n"),
        ("a.md", "```\nez itt csak egy pelda kod\n```\n"),
    ],
)
def test_nothing_is_said_of_code_or_of_accented_strings(restorer, name, typed):
    assert outcome(restorer, typed, name=name) == (typed, [])


@pytest.mark.parametrize(
    ("name", "comment", "line"),
    [
        (None, "<!-- {} -->", "{}"),
        (None, "# {}", "{}"),
        ("a.md", "[//]: # ({})", "{}"),
        ("a.html", "<!-- {} -->", "<p>{}</p>"),
        ("a.tex", "% {}", "{}"),
        ("a.rst", ".. {}", "{}"),
        ("a.py", "# {}", "# {}"),
        ("a.c", "/* {} */", "// {}"),
        ("a.sql", "-- {}", "-- {}"),
        ("a.yaml", "# {}", "- {}"),
        ("a.ini", "; {}", "cim = {}"),
    ],
)
def test_comments_switch_restoring_off_and_on(restorer, name, comment, line):
    off, on = (comment.format(f"hunaccent: {position}") for position in ("off", "on"))
    before, spared, after = map(line.format, ("Első rész.", "Igy irta a tanu.", "Második rész."))
    text = "\n\n".join([before, off, spared, on, after, ""])
    assert outcome(restorer, strip(text), name=name) == (text, [])
    text = "\n\n".join([before, off, spared, ""])
    restored, (notice,) = outcome(restorer, strip(text), name=name)
    assert restored == text and notice.startswith('line 3: no "hunaccent: on"')


def test_the_mention_of_a_switch_is_none(restorer):
    text = "Írd elé, hogy `<!-- hunaccent: off -->`, és kész.\n\nMásodik rész.\n"
    assert outcome(restorer, strip(text), name="a.md") == (text, [])


def test_a_password_told_in_a_sentence_is_never_learnt():
    restorer = Restorer(personal_words=False)
    written = "Az új jelszavam kírálynö, a kutyám neve pedig Bödrí.\n"
    assert [choice.spelling for choice in learn(restorer, restorer.read(written))] == ["Bödrí"]


@pytest.mark.parametrize(
    "text",
    ["Letöltöttem a GitHubról.", "Az iPhoneról jött.", "A UserControl és a BetoltFajlbol"],
)
def test_only_a_well_known_name_takes_an_ending(restorer, text):
    assert restorer.restore(strip(text)) == text


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Irj: eva@pelda.hu", "mail address"),
        ("cd kepek", "shell command"),
        (ENGLISH, "other language"),
    ],
)
def test_explain_names_the_guard(restorer, text, rule):
    assert restorer.explain(text, 6).endswith(f"left alone: {rule}")


def test_strings_reach_the_text_of_jsx_and_none_of_its_code(restorer):
    text = """const lista: Map<Kulcs, Ertek> = uj<Termek>(kosar), masik: Tomb<Ar> | Ures<Ar> = [];
const A = ({ nev }) => (
  <p title={cim} onClick={() => torol(nev)}>
    Kedves {ugyfel.nev}, köszönjük a rendelést! <b>Jó étvágyat</b>
    {kesz ? <Kesz /> : <Varakozas />} <code>kerdes valasz</code>
  </p>
);
"""
    assert restorer.restore(strip(text), name="a.tsx", strings=True) == text


def test_one_word_under_a_secrets_heading_stays(restorer):
    text = (
        "## Jelszó\n\nkiralyno\n\nEzt ne add tovább.\n\n"
        "### Régiek\n\n- bank: nagy kiralyno\n- **posta:** korte\n\n## Napok\n\nhétfő\n"
    )
    assert restorer.restore(strip(text), name="a.md") == text
