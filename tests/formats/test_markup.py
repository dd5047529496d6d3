"""Markdown, HTML and XML. Each example is the right text: it is stripped, and then restored."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.formats import FormatOptions, Notice
from core.stream import restore_stream
from core.text.protected import blocks
from tests.strategies import assert_only_accents_added

MARKDOWN = [
    "A wifi jelszava:\n\nkiralyno\n\nÜdvözlettel\n",
    "# Első fejezet\n\nKö**szö**nöm, _szépen_ és ~~később~~.",
    "Kérdés:\n\n    kerdes valasz\n\n- első\n\n      kerdes\n\n  második\n",
    "> idézet\n> ```\n> kerdes\n> ```\n\n~~~\nEz a kerdes marad.\n~~~\nkésőbb",
    "A `hosszu\nkerdes` és ``egy ` kerdes``, egy ` jel után később.",
    '[leírás](docs/leiras "kerdes") ![kép](sajat kep) <https://pelda.hu/kerdes>',
    "https://pelda.hu/_kerdes_/~~valasz és www.pelda.hu/kerdes, `__init__`, __init__",
    "Képlet: $ar = ter$ és\n\n$$\nkerdes\n$$\n\nAz ára $5, később $6.",
    "---\ncim: elso\n\nszerzo: kerdes\n---\nKésőbb\n\n---\n\nkérdés: később",
    "+++\ncim = 'elso'\n+++\nKésőbb",
    "| Név | Város |\n|---|---|\n| `kerdes` | Győr |",
    "Szöveg[^labjegyzet] és [@kovacs].\n\n[^labjegyzet]: Később\n\n    Második bekezdés.",
    '!!! note "Megjegyzés"\n\n    Később írok.\n\n:::kerdes\nKöszönöm\n:::',
    "- [x] kész\n1. első\n\n> [!NOTE]\n> Később [[oldal neve|írok]] [[masik oldal]].",
    '<div class="fejlec">\nKöszönöm <code>kerdes</code>\n</div>\n\n<!--\nkerdes\n\nvalasz\n-->',
    "Használd a <script> elemet <!-- kerdes --> később.\n\nKésőbb <kbd>kerdes</kbd> írok.",
    "Cím\r\n===\r\n\r\nKésőbb\r\nírok.\r\n",
    "Üdv {{ ugyfel neve }}, {% if kesz %}köszönöm{% endif %}",
    "[Ugrás](#első-fejezet), [újra](a.md#első-fejezet-1), [más](b.md#elso-fejezet)\n"
    "# Első *fejezet*\n## Első fejezet",
    '<a href="#a-kod-használata">ide</a>\n\n[x]: #a-kod-használata\n\nA `kod` használata\n---',
    "[ide](#bevezetes)\n\n# Bevezetés {#bevezetes}",
    "Lásd: [Leírás], [leírás][] és [ezt][leírás], [azt][cimke].\n\n[leírás]: a\n[cimke]: b",
]
HTML = [
    "<p>Az új jelszó:<br>kiralyno</p><label>Jelszó:</label><input><button>Belépés</button>",
    '<p><i class="kis material-icons">menu</i> Főoldal <v-icon>menu</v-icon> és a menü</p>',
    '<div class="mermaid">graph TD; Kezdes-->Vege</div><p>Ez már szöveg.</p>',
    '<select><option>kek</option><option value="z">zöld</option><option>Válassz színt</option>',
    '<!DOCTYPE html><title>Főoldal</title><p lang="a > kerdes">Kö<b>szö</b>nöm<br>később',
    "<script>if (a < b) kerdes('</p>')</script><style>.fejlec {}</style><pre>kerdes</pre>Később",
    "<p>A <code>kerdes</code> függvény<sup>1</sup> <!-- kerdes --> és&nbsp;tal&aacute;lkozó</p>",
    "<a href=a>Főoldal</a><a href=b>termékek</a><td><b>Név</b>Kovács</td>",
    '<p class="<?= $a->kerdes ?>">Üdv <?php echo $a->b, kerdes ?> {{ a < kerdes }} később',
    '<html translate="no"><p translate="no">kerdes</p><p>3 < 5, és később</p>',
]
XML = [
    '<r><n xml:lang="hu">Videó</n><n xml:lang="tr">Video dosyası</n></r>',
    "<r>Ez <kiemelt>kérdés</kiemelt>, <x>később</x><y>írok</y></r><z>eles</z>",
    '<?xml version="1.0"?><ugyfel tipus="allando"><nev>Tóth Éva</nev><mod>eles</mod></ugyfel>',
    "<a><jelszo>Kiralyno</jelszo><key>Beallitasok</key><b2><![CDATA[<p>Később írok</p>]]></b2></a>",
    "<para>Kö<emphasis>szö</emphasis>nöm a <literal>kerdes</literal> leírását</para>",
    '<!DOCTYPE a [<!ENTITY termek "kerdes">]><a>A &termek; később érkezik</a>',
]
EXAMPLES = [
    (name, text)
    for name, texts in (("a.md", MARKDOWN), ("a.html", HTML), ("a.xml", XML))
    for text in texts
]


@pytest.fixture(scope="module")
def restorer():
    return core.Restorer(personal_words=False)


@pytest.mark.parametrize(("name", "expected"), EXAMPLES)
def test_example(restorer, name, expected):
    assert restorer.restore(core.strip(expected), name=name) == expected
    assert restorer.restore(expected, name=name) == expected


def test_an_anchor_may_have_escaped_letters(restorer):
    typed = "[x](#els%C5%91-kerdes)\n# Első kerdes"
    assert restorer.restore(typed, format="md") == "[x](#els%C5%91-kérdés)\n# Első kérdés"


@pytest.mark.parametrize(
    ("format", "source"),
    [("markdown", "> - egy\n>   ketto *harom*\n\nnegy"), ("html", "<p>egy\n  ketto harom<p>negy")],
)
def test_a_wrapped_paragraph_is_one_line(restorer, format, source):
    lines = restorer.read(source, format=format).text.splitlines()
    assert [line.strip() for line in lines] == ["egy ketto harom", "negy"]


@pytest.mark.parametrize(
    ("format", "opener", "message"),
    [
        ("markdown", "~~~", blocks.UNCLOSED_FENCE),
        ("markdown", "<!--", blocks.UNCLOSED_COMMENT),
        ("markdown", "<script>", blocks.UNCLOSED_CODE),
        ("html", "<script>", blocks.UNCLOSED_CODE),
        ("xml", "<!--", blocks.UNCLOSED_COMMENT),
    ],
)
def test_an_unclosed_block_is_reported(restorer, format, opener, message):
    pieces = ["Kesobb irok\r\n\r\n", opener, "\n\nKoszonom"]
    (part,) = restore_stream(restorer, pieces, options=FormatOptions(format))
    assert part.text == f"Később írok\r\n\r\n{opener}\n\nKoszonom"
    assert part.notices == (Notice(3, message),)


def test_a_split_word_has_whole_alternatives_and_reasons(restorer):
    prose = restorer.read("<p>ko<b>szo</b>nom</p>", format="html")
    assert restorer.alternatives(prose, 9)[0].text == "köszönöm"
    assert restorer.word_offsets(prose, 9) == [3, 4, 8, 9, 10, 15, 16, 17]
    assert [some[0].text for some in restorer.alternatives_of(prose, [(1, 2), (8, 11)])] == [
        "p",
        "szö",
    ]
    assert restorer.explain(prose, 9).startswith("koszonom → köszönöm")
    assert "not prose" in restorer.explain(prose, 1)
    assert restorer.analyse(prose, within=(0, 2)).text == prose.source


PIECES = [
    *"*_`$[]()<>&#|\\\"'!{}=:-~ \t\n\r\0\ufeff",
    *["kerdes", "Elso ", "\n\n", "```", "<b>", "</b>", "<code>", "</code>", "<!--", "-->", "\n# "],
    *[
        "](#elso)",
        "[elso]",
        "\n[elso]: a\n",
        "&aacute;",
        "<![CDATA[",
        "]]>",
        "\n> ",
        "\n- ",
        "[^a]:",
    ],
]


@pytest.mark.parametrize("format", ["markdown", "html", "xml"])
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_broken_markup_only_gains_accents(restorer, format, text):
    once = restorer.restore(text, format=format)
    assert_only_accents_added(text, once)
    assert restorer.restore(once, format=format) == once


def test_text_nested_past_the_limit_is_reported(restorer):
    assert restorer.restore("> " * 50 + "kesobb", format="md").endswith("később")
    (notice,) = restorer.analyse("> " * 70 + "kesobb", format="md").notices
    assert "nested too deeply" in notice.message
