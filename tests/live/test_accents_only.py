"""An office document in a live document: its accents change, and nothing else can."""

import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import HunaccentError, Restorer
from core.documents import open_document
from core.live import search
from core.live.accents_only import AccentsOnly
from core.live.spellings import FILLER
from tests.documents.samples import docx, field, run, xlsx
from tests.live.fixed_restorer import FixedRestorer, SlowEngine
from tests.live.writer import Writer

FIXTURES = Path(__file__).parents[1] / "documents" / "fixtures"
FILES = [f"{maker}.{kind}" for maker in ("office", "pandoc") for kind in ("docx", "odt", "rtf")]


def opened(data, restorer=None):
    writer, only = Writer(restorer=restorer), AccentsOnly(open_document(data))
    writer.document.start_over(only.text, only)
    writer.document.catch_up()
    return writer


def saved(writer):
    return writer.document.accents_only.with_text(writer.document.settle())


@pytest.mark.parametrize("name", FILES)
def test_it_is_saved_as_it_was_or_as_the_filter_restores_it(name):
    data, restorer = (FIXTURES / name).read_bytes(), Restorer(personal_words=False)
    writer = opened(data, restorer)
    assert saved(writer) == data
    writer.document.release((0, 0), writer.document.end)
    assert saved(writer) == restorer.restore_document(data)


def test_a_sheet_s_header_and_what_a_formula_needs_stay():
    data = xlsx({"Lap": [["kave", "db"], ["kavet", 1], ["koszonom", '=COUNTIF(A:A,"kavet")']]})
    writer = opened(data)
    writer.document.release((0, 0), writer.document.end)
    assert open_document(saved(writer)).text.split() == ["kave", "db", "kavet", "köszönöm"]
    with pytest.raises(HunaccentError, match="This stays"):
        writer.go(0, row=2).word.choose("kávét")


@pytest.mark.parametrize(("length", "expected"), [(30_000, "sör"), (200_000, "sor")])
def test_the_careful_engine_reads_as_long_a_document_as_the_filter_gives_it(length, expected):
    writer = opened(docx(run("sor " + "1" * length)), FixedRestorer(SlowEngine()))
    assert writer.go(0).word.spellings()[0].text == expected


def test_no_letter_can_be_added_or_taken():
    writer = opened(docx(run("kavet")))
    for end, text in (((0, 0), "a"), ((0, 1), ""), ((0, 5), "kávét")):
        with pytest.raises(HunaccentError, match="Only accents"):
            writer.document.replace((0, 0), end, text)
    with pytest.raises(HunaccentError, match="Only accents"):
        search.replace_matches(writer.document, search.find(writer.document, "kavet"), "teat")
    assert (writer.text, writer.document.history.latest) == ("kavet\n", None)


def test_replacing_sets_accents_keeps_capitals_and_passes_over_a_field():
    writer = opened(docx(run("Meg MEG még ") + field("REF a", run("meg")) + run(" meg")))
    assert search.replace_matches(writer.document, search.find(writer.document, "meg"), "még") == 4
    assert open_document(saved(writer)).text == "Még MÉG még meg még\n"


WORDS = ["kerek", "ke\u0301rek", "ke\xadre\u0301k", "Sör", "so\u0308r", "mégint", "kavet"]


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.sampled_from(WORDS), st.integers(0, 3)), min_size=1, max_size=4),
    st.lists(st.tuples(st.sampled_from("tab letter restore undo".split()), st.integers(0, 30))),
)
def test_what_is_shown_is_what_is_saved(words, commands):
    runs = (run(word[:cut], "<b/>") + run(word[cut:] + " ") for word, cut in words)
    writer = opened(docx("".join(runs) + field("REF a", run("kerek"))))
    document = writer.document
    for command, column in commands:
        word = writer.go(column % len(document.lines[0].typed)).word
        with suppress(HunaccentError):
            {
                "tab": word.cycle,
                "letter": lambda word=word: word.cycle_letter(writer.cursor[1]),
                "restore": lambda: document.release((0, 0), document.end),
                "undo": document.undo,
            }[command]()
    shown = unicodedata.normalize("NFC", document.settle().replace(FILLER, ""))
    assert unicodedata.normalize("NFC", open_document(saved(writer)).text) == shown
