"""The shipped model behind a live document: few queries, and always the batch result."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Restorer
from core.live import CurrentWord, LiveDocument
from core.personal import PersonalWords
from tests.live.writer import Writer

SNIPPETS = [
    *"aeou tk.,-/@#:`<>[]()_5é\u0301\xad\r\t😀",
    *("\n", "\r\n", "\n\n", "```\n", "\n```", "~~~\n", "<script>", "</script>", "<!--", "-->"),
    *("meg ", "nem ", "kerek ", "a ", "el ", "tukorfurogep", "Szucs", "Peternek ", "5-tol "),
    *("www.", "pelda", ".hu ", "http://", "please take a look ", "még ", "e\u0301s ", "kor" * 30),
    "a fiuk megneztek a filmet, es utana meg nem mentek haza ",
]
texts = st.lists(st.sampled_from(SNIPPETS), max_size=6).map("".join)
positions = st.integers(0, 400)
steps = st.one_of(
    st.tuples(st.just("paste"), positions, st.integers(0, 12), texts),
    st.tuples(st.just("type"), positions, st.just(0), texts.map(lambda text: text[:12])),
    st.tuples(st.just("paste"), positions, st.integers(1, 60), st.just("")),
    st.tuples(st.sampled_from(["undo", "redo"]), st.just(0), st.just(0), st.just("")),
)
budgets = st.sampled_from([0, 7, 100, 10_000, 10_000, 10_000])


@pytest.fixture(scope="module", params=["trees", "full", "trees+words", "full+words"])
def restorer(request):
    engine, _, words = request.param.partition("+")
    personal = PersonalWords(["Szücs", "kerék", "tukorfurogep"] if words else [])
    return Restorer(engine=engine, personal_words=personal)


def places(document):
    lines = enumerate(document.lines)
    return [(row, column) for row, line in lines for column in range(len(line.typed) + 1)]


def typed_text(document):
    return document.typed((0, 0), document.end).text


@given(texts, st.lists(st.tuples(steps, budgets), max_size=12))
def test_any_edits_settle_to_the_batch_result(restorer, first, edits):
    document = LiveDocument(restorer)
    document.replace((0, 0), (0, 0), first)
    document.catch_up()
    for (kind, position, length, text), budget in edits:
        reachable = places(document)
        start, end = (reachable[p % len(reachable)] for p in (position, position + length))
        if kind == "paste":
            document.replace(*sorted((start, end)), text)
        elif kind == "type":
            for key in text:
                start = document.replace(start, start, key)
                document.catch_up(budget)
        else:
            getattr(document, kind)()
        document.catch_up(budget)

    typed = typed_text(document)
    batch = restorer.analyse(typed)
    assert document.settle() == batch.text
    assert document.length == len(typed)
    rows = enumerate(document.lines)
    marked = [line.shown[s:e] for row, line in rows for s, e in document.doubtful(row)]
    assert marked == [word.text for word in batch.words() if word.doubtful]
    while document.history.latest:
        document.undo()
    assert document.text == ""


@given(texts, st.text("aeiounkmgl", min_size=2, max_size=9))
def test_nothing_before_a_half_typed_word_moves(restorer, before, word):
    writer = Writer(restorer=restorer)
    writer.cursor = writer.document.replace((0, 0), (0, 0), before + " ")
    still = writer.text
    for letter in word:
        assert writer.type(letter).startswith(still)


FORMAT_SNIPPETS = [
    *("# ", "x = 1", '"', "<b>", "</b>", "<!-- ", " -->", "```", "%", "\\emph{", "}", "\n", "\n\n"),
    *("koszonom ", "kosz", "onom", "meg nem ", "a fiuk megneztek a filmet, ", "\r\n", "$"),
    *("- ", "`", "\xad", "\u0301", "szon"),
    "# Koszonom\n[itt](#koszonom)\n",
]
format_texts = st.lists(st.sampled_from(FORMAT_SNIPPETS), max_size=6).map("".join)


@pytest.mark.parametrize("name", ["a.py", "a.md", "a.html", "a.tex"])
@settings(max_examples=20)
@given(st.lists(st.tuples(positions, st.integers(0, 5), format_texts, st.booleans()), max_size=6))
def test_a_named_format_settles_to_the_filter_s_result(name, edits):
    restorer = Restorer(personal_words=False)
    document = LiveDocument(restorer, name=name)
    for position, length, text, by_key in edits:
        reachable = places(document)
        start, end = sorted(reachable[p % len(reachable)] for p in (position, position + length))
        for inserted in text[:10] if by_key else [text]:
            start = end = document.replace(start, end, inserted)
            document.catch_up()
    assert document.settle() == restorer.restore(typed_text(document), name=name)


def test_a_soft_hyphen_before_a_word_settles_as_the_filter_does():
    restorer = Restorer(personal_words=False)
    writer = Writer("y\n- \xadszon`\b", restorer=restorer, name="a.md")
    assert writer.document.settle() == restorer.restore("y\n- \xadszon", name="a.md")


@given(
    st.text("\xad\u0301\u200b\ufeff -.5", max_size=3),
    st.sampled_from(["szon", "es", "meg nem", "tol", "Dorinal"]),
    st.text("\xad\u0301 -.", max_size=2),
)
def test_a_line_is_decided_alike_alone_and_between_others(restorer, opening, words, ending):
    """An excerpt is cut at line ends, so its edges must read as they do."""
    line = opening + words + ending
    alone, between = (restorer.decider.decide(text, []) for text in (line, f"y\n{line}\ny"))
    between = between.cut(2, 2 + len(line))
    assert alone.text == between.text
    assert alone.probabilities.tolist() == pytest.approx(between.probabilities.tolist())


LETTER_WORDS = "meg a Dorinal el voltunk kerek es hogy az sort fel nem is egy kor vagy".split()


@pytest.mark.parametrize(("seed", "name"), [(1, None), (2, "a.md")])
def test_in_a_long_paragraph_the_careful_engine_shows_and_explains_one_decision(seed, name):
    """It reads further than the quick engine, across the ends of its readings too."""
    restorer = Restorer("careful", personal_words=False)
    document = LiveDocument(restorer, name=name)
    document.replace((0, 0), (0, 0), " ".join(Random(seed).choices(LETTER_WORDS, k=30)))
    document.settle()
    document.replace((0, 0), (0, 0), "Holnap ")
    batch = restorer.analyse(typed_text(document), name=name)
    assert document.settle() == batch.text
    for word in [word for word in batch.words() if word.doubtful][:4]:
        best = CurrentWord.at(document, (0, word.start)).query().spellings()[0]
        assert best[:2] == (word.text, pytest.approx(word.confidence, abs=1e-3))


def test_a_fence_opened_above_takes_the_accents_back(restorer):
    writer = Writer("\nkoszonom\n\nkoszonom\n", restorer=restorer)
    assert writer.go(0).type("```") == "```\nkoszonom\n\nkoszonom\n"
    assert writer.go(0, row=2).type("```") == "```\nkoszonom\n```\nköszönöm\n"


class Counting(Restorer):
    """Records the stretches that it is asked to decide."""

    def __init__(self, engine):
        super().__init__(engine=engine, personal_words=False)
        self.asked = []
        decide = self.decider.decide

        def counting(text, protected, within):
            self.asked.append(text[slice(*within)])
            return decide(text, protected, within)

        self.decider.decide = counting


def counted(engine, text):
    document = LiveDocument(Counting(engine))
    document.replace((0, 0), (0, 0), text)
    document.catch_up()
    document.restorer.asked.clear()
    return document, document.restorer.asked


@pytest.mark.parametrize(
    ("start", "end", "text", "expected"),
    [
        (10, 10, "o", ["uro otuko"]),
        (10, 10, " ", ["uro  tuko"]),
        (9, 10, "", ["turotuko"]),
        (0, 0, "A", ["Aarvi"]),
        (10, 10, "\n", ["uro \ntuko"]),
    ],
)
def test_the_trees_are_asked_about_four_characters_each_way(start, end, text, expected):
    document, asked = counted("trees", "arvizturo tukorfurogep\n" * 50)
    document.replace((20, start), (20, end), text)
    document.settle()
    assert asked == expected


@pytest.mark.parametrize("line_end", [" ", "\n"])
def test_the_full_engine_is_asked_the_same_in_any_size_of_document(line_end):
    sentence = "a fiuk megneztek a filmet, es utana meg nem mentek haza." + line_end
    queries = []
    for repeats in (60, 2000):
        document, asked = counted("full", sentence * repeats)
        place = (30, 7) if line_end == "\n" else (0, 30 * len(sentence) + 7)
        document.replace(place, place, "x")
        document.settle()
        queries.append(asked)
    assert queries[0] == queries[1]
    assert len(queries[0]) == 1
    assert len(queries[0][0]) < 300


def test_the_full_engine_is_asked_once_a_word_is_finished():
    writer = Writer("meg ", restorer=Counting("full"))
    writer.document.restorer.asked.clear()
    writer.type("koszonom")
    assert writer.document.restorer.asked == []
    writer.type(" ")
    assert writer.document.restorer.asked == ["meg koszonom "]


def test_a_burst_of_keys_and_a_paste_of_many_lines_cost_one_query_each():
    document, asked = counted("trees", "")
    for column, key in enumerate("koszonom szepen"):
        document.replace((0, column), (0, column), key)
    document.catch_up()
    assert asked == ["koszonom szepen"]
    document.replace((0, 0), document.end, "koszonom\n" * 200)
    document.catch_up()
    assert len(asked) == 2


def test_an_opened_file_is_not_asked_about():
    document = LiveDocument(Counting("trees"), "koszonom\n" * 50)
    assert document.text == "koszonom\n" * 50
    assert document.restorer.asked == []


@pytest.mark.parametrize("line_end", [" ", "\n"])
def test_a_large_paste_is_worked_off_in_slices(line_end):
    text = ("koszonom a segitseget" + line_end) * 1000
    document, asked = counted("trees", "")
    document.replace((0, 0), (0, 0), text)
    assert document.catch_up(1000)
    assert sum(map(len, asked)) <= 1000
    while document.catch_up(1000):
        pass
    assert document.shown((0, 0), document.end) == document.restorer.restore(text)
