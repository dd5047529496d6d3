"""A document that an editor holds: it keeps in step, and reads a part as it would the whole."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import FormatOptions, Restorer, strip
from core.live.hosted.document import HostedDocument
from core.live.hosted.typed_words import TypedWords

RESTORER = Restorer(personal_words=False)
PROSE = "Szep nap van ma."
# The lines that files of each kind are made of, with all that can leave something open.
LINES = {
    "a.py": [
        *("def f(a):", "    x = [", "    ]", '    """', "    y = 1", "z = 2", "        w = 3"),
        *(
            f"    # {PROSE}",
            f'    "{PROSE}"',
            f"    {PROSE}",
            "# hunaccent: off",
            "# hunaccent: on",
        ),
    ],
    "a.js": ["let a = `", "`;", "/*", "*/", "f(a);", f"// {PROSE}", PROSE, "if (a) {", "}"],
    "a.md": ["```", "", PROSE, f"- {PROSE}", f"    {PROSE}", "<!--", "-->", "<pre>", "</pre>"],
    "a.txt": ["```", "", PROSE, "x = f(a);"],
    "a.tex": [r"\begin{verbatim}", r"\end{verbatim}", "", PROSE, r"\[", r"\]", f"% {PROSE}"],
    "a.html": ["<pre>", "</pre>", f"<p>{PROSE}</p>", "<script>", "</script>", PROSE],
}
WHOLE_BLOCKS = {
    "a.py": f'def f(a):\n    """{PROSE}"""\n    x = [\n        1,\n    ]\n    return x\n',
    "a.js": f"// {PROSE}\nfunction f(a) {{\n  return `\n// {PROSE}\n`;\n}}\n",
    "a.md": f"{PROSE}\n\n```\n{PROSE}\n\n{PROSE}\n```\n\n",
    "a.txt": f"{PROSE}\n\n```\n{PROSE}\n\n{PROSE}\n```\n\n",
    "a.tex": f"{PROSE}\n\\begin{{verbatim}}\n{PROSE}\n\\end{{verbatim}}\n\n",
    "a.html": f"<p>{PROSE}</p>\n<pre>\n<b>{PROSE}</b>\n</pre>\n",
}


def opened(name, text):
    document = HostedDocument(RESTORER, text, FormatOptions(name=name))
    passage = document.surroundings.whole()
    passage.read()
    document.surroundings.accept(passage)
    return document


def answer(document):
    words = TypedWords(document)
    if words:
        words.run()
    for row, start, text in words.respellings():
        document.change((row, start), (row, start + len(text)), text)


def type_at(document, place, keys):
    for key in keys:
        document.change(place, place, key)
        place = (place[0] + 1, 0) if key == "\n" else (place[0], place[1] + 1)
        if not key.isalpha():
            answer(document)


@pytest.mark.parametrize("name", LINES)
@given(data=st.data())
def test_what_the_whole_text_shows_to_be_no_prose_never_changes(name, data):
    document = opened(name, WHOLE_BLOCKS[name] * 6)
    for line in data.draw(st.lists(st.sampled_from(LINES[name]), min_size=1, max_size=6)):
        row = data.draw(st.integers(0, len(document.held) - 1))
        document.change((row, 0), (row, 0), "\n")
        for word in re.findall(r"\s*\S+", line):
            end = (row, len(document.held[row]))
            document.change(end, end, word)
        answer(document)
        text = "\n".join(map(strip, document.held))
        if document.held[row] != line and not RESTORER.read(text, name=name).notices:
            assert RESTORER.restore(text, name=name).split("\n")[row] == document.held[row]


@pytest.mark.parametrize("name", LINES)
def test_a_key_in_a_long_file_has_only_its_surroundings_read(name):
    block = WHOLE_BLOCKS[name]
    document, row = opened(name, block * 100), 50 * block.count("\n")
    opening = {"a.py": "# ", "a.js": "// "}.get(name, "")
    document.change((row, 0), (row, 0), "\n")
    type_at(document, (row, 0), f"{opening}Koszonom szepen.")
    assert document.held[row] == f"{opening}Köszönöm szépen."
    assert len(document.surroundings.passage(document.run.rows).rows) < 30


def test_a_method_is_read_from_a_line_that_python_can_begin_at():
    method = "    def f(self):\n        if self:\n" + "            a = 1\n" * 3
    document = opened("a.py", "class A:\n" + method * 20)
    document.change((51, 0), (51, 0), "\n")
    type_at(document, (51, 0), '    def g(self):\n        """Koszonom szepen."""')
    assert document.held[52] == '        """Köszönöm szépen."""'


def test_the_preamble_tells_which_of_latexs_commands_hold_code():
    preamble = "\\newcommand{\\kod}[1]{\\texttt{#1}}\n\\begin{document}\n"
    document = opened("a.tex", preamble + f"{PROSE}\n\n" * 50)
    type_at(document, (61, 0), "Kerlek: \\kod{szep kep} kesz.")
    assert document.held[61] == "Kérlek: \\kod{szep kep} kész."


@pytest.mark.parametrize(
    "pasted", ["Regi sor van itt.", "Elso uj sor.\nMasodik uj sor.", "sor van itt. Vege"]
)
def test_text_that_is_copied_moved_or_pasted_in_blocks_is_not_typed(pasted):
    document = opened("a.md", "Regi sor van itt.\nMasik sor van itt. Vege\n")
    document.change((1, 6), (1, 23), "")
    document.change(document.end, document.end, pasted)
    type_at(document, document.end, " Koszonom. ")
    assert "\n".join(document.held[2:]) == f"{pasted} Köszönöm. "


def test_an_old_word_that_undo_brings_back_is_not_typed():
    document = opened("a.md", "Ez nagyon regi")
    document.change((0, 10), (0, 14), "")
    document.change((0, 10), (0, 10), "regi")
    type_at(document, document.end, " kep.")
    assert document.held == ["Ez nagyon regi kép."]


TEXTS = st.lists(
    st.sampled_from(["szep", "szép", "e", "é", " ", ".", "\n", "\r\n", "😀", "e\u0301"])
)


@given(first=TEXTS, data=st.data())
def test_it_keeps_in_step_with_any_changes(first, data):
    text = "".join(first)
    document = opened("a.md", text)
    for _ in range(6):
        places = [
            ((row, column), line.start() + column)
            for row, line in enumerate(re.finditer(r"^[^\r\n]*", text, re.MULTILINE))
            for column in range(len(line[0]) + 1)
        ]
        (start, low), (end, high) = sorted(data.draw(st.sampled_from(places)) for _ in "ab")
        new = "".join(data.draw(TEXTS))
        document.change(start, end, new)
        text = text[:low] + new + text[high:]
        assert document.held == re.split(r"\r?\n", text)
        answer(document)
        answered = zip(document.held, document.live.lines, strict=True)
        restored = "".join(held + line.end for held, line in answered)
        typed = document.live.typed((0, 0), document.end).text
        assert strip(restored) == strip(text) == strip(typed)
        text = restored
