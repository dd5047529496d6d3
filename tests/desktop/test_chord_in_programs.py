"""The in-place chord in other people's programs. None may lose, double, move or restyle text."""

import json
import shutil
from contextlib import nullcontext
from xml.etree import ElementTree

import pytest

from core.text.alphabet import HUNGARIAN
from tests import displays
from tests.desktop import chord_column
from tests.desktop.chord_column import LINES, SELECT_FIRST, TEXT, outcomes, span, try_chord
from tests.desktop.hosts import EDITORS, open_host
from tests.desktop.programs import CHROMIUM_FLAGS, QUIET, accessibility, give_focus
from tests.desktop.support import BARE, FIXED, FIXTURES, OTHER_BARE
from tests.displays import wait_until

slow = pytest.mark.slow
BROWSERS = ("chromium", "firefox")
# Where a paste is apt to join paragraphs, or to give one the style of its neighbour.
AWKWARD = (
    span(LINES[0] + "\n"),
    span(LINES[1] + "\n"),
    span("\n" + LINES[1]),
    span("kollégák", "köszönöm"),
    span("kollégák", "jövök."),
    span(LINES[1], LINES[2]),
)


@pytest.fixture
def press(x11):
    with accessibility(x11), chord_column.pressing(x11) as press:
        yield press


@pytest.mark.parametrize(
    "name", ["gtk3", "gtk4", "qt", *(pytest.param(it, marks=slow) for it in ("writer", *BROWSERS))]
)
def test_its_cell_in_the_table(x11, tmp_path, press, name):
    without_selection = SELECT_FIRST if name in BROWSERS else "works"
    with open_host(name, x11, tmp_path, **chord_column.VARIABLES) as host:
        for editor in EDITORS[name]:
            host.show(editor)
            assert outcomes(host, press) == ({without_selection}, {"works"}), editor
            for selection in AWKWARD:
                try_chord(host, press, selection, selection)


def test_codemirror_and_lexical(x11, tmp_path, press):
    """The one copies its line when nothing is selected, and the other has a format of its own."""
    with open_host("chromium", x11, tmp_path) as host:
        for editor in ("codemirror", "lexical"):
            host.show(editor)
            assert try_chord(host, press, (len(TEXT),), None) == SELECT_FIRST
            assert try_chord(host, press, span(LINES[1]), span(LINES[1])) == "works"
        host.show("codemirror")
        for caret in range(3):
            host.fill("<p>jo</p>")
            host.select(caret)
            assert (SELECT_FIRST in press(), host.text()) == (True, "jo")


@slow
@pytest.mark.parametrize("name", ["qt", "writer"])
def test_a_program_that_tells_nothing_declines_or_pastes_exactly(x11, tmp_path, name):
    with chord_column.pressing(x11) as press, open_host(name, x11, tmp_path) as host:
        without_selection, with_one = outcomes(host, press)
        assert without_selection == {SELECT_FIRST}
        assert "works" in with_one or name == "qt"
        for selection in AWKWARD:
            try_chord(host, press, selection, selection)


@slow
@pytest.mark.parametrize("name", BROWSERS)
def test_a_browser_that_tells_of_its_text_has_the_paragraph_found(x11, tmp_path, press, name):
    told = {"ACCESSIBILITY_ENABLED": "1", "GNOME_ACCESSIBILITY": "1"}
    flags = [*CHROMIUM_FLAGS, "--force-renderer-accessibility"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tests.desktop.hosts.browsers.CHROMIUM_FLAGS", flags)
        with open_host(name, x11, tmp_path, **told) as host:
            for editor in EDITORS[name]:
                host.show(editor)
                # Until a browser has described the new text, the chord declines.
                caret = (TEXT.index("kozunk"),)
                wait_until(lambda: try_chord(host, press, caret, span(LINES[3])) == "works", 60)  # noqa: B023
                x11.run("xdotool", "type", "_")
                wait_until(lambda: "talál_kozunk" in host.text())


@pytest.mark.parametrize("name", ["gtk4", "qt"])
def test_a_hidden_password_stays_and_a_line_beside_it_is_restored(x11, tmp_path, press, name):
    with open_host(name, x11, tmp_path, **chord_column.VARIABLES) as host:
        for field, expected in (("password", BARE), ("line", FIXED)):
            host.focus(field)
            x11.run("xdotool", "type", BARE)
            wait_until(lambda field=field: host.fields()[field] == BARE)
            press()
            assert host.fields()[field] == expected


@slow
@pytest.mark.parametrize("tells", [True, False])
def test_featherpad_has_no_line_moved(x11, tmp_path, tells):
    displays.require("featherpad")
    (note := tmp_path / "note.txt").write_text(f"{OTHER_BARE}\n{BARE}")

    def saved():
        x11.run("xdotool", "type", "!")
        x11.run("xdotool", "key", "ctrl+s")
        return wait_until(lambda: "!" in (text := note.read_text()) and text)

    with accessibility(x11) if tells else nullcontext(), chord_column.pressing(x11) as press:
        env = x11.env | chord_column.VARIABLES
        with displays.running(["featherpad", "--standalone", note], env=env, **QUIET):
            give_focus(x11, "--name", "note.txt", seconds=60)
            x11.run("xdotool", "key", "ctrl+End")
            if not tells:
                assert SELECT_FIRST in press()
                x11.run("xdotool", "key", "shift+Home")
            assert "3 words changed" in press()
            assert saved().strip() == f"{OTHER_BARE}\n{FIXED}!"


SHOW_PAGE = """
    document.querySelector("main").innerHTML = "<div contenteditable></div>";
    const page = document.querySelector("main div");
    page.innerHTML = {html};
    const [first, last] = [page.firstChild, page.lastChild];
    page.focus();
    getSelection().{selection};"""
ALL = "selectAllChildren(page)"
IN_PART = "setBaseAndExtent(first.firstChild, 7, last.firstChild, 18)"
LINK = '<a href="https://example.org/koszonom">segítséget</a>'
TABLE = "<table><tbody><tr><td>Friss kenyér</td><td>Finom gyümölcs</td></tr></tbody></table>"
WORKING_PAGES = (
    ("Nagyon szépen köszönöm.", ALL),
    (f"Nagyon <b>köszö</b>nöm a {LINK}.", ALL),
    ("Ez egy <b>első könyv</b> volt.", "selectAllChildren(page.children[0])"),
    ("Ez egy <b>első</b> könyv volt.", "setBaseAndExtent(page.children[0], 0, last, 6)"),
    ("Kedves kollégák<div>Holnap találkozunk.</div>", ALL),
    ("<div>Kedves kollégák</div><div><br></div><div>Holnap találkozunk.</div>", ALL),
    ("Kedves kollégák<br>Holnap találkozunk.", ALL),
    ("<h1>Kedves kollégák</h1><p>Ennyi.</p>", "selectAllChildren(first)"),
    ("<p>Nagyon <b>köszönöm</b>.</p><p>Ennyi.</p>", "selectAllChildren(first)"),
    (f"<p>Köszönöm.</p><ul><li>Az első pont</li></ul>{TABLE}<p>Holnap találkozunk.</p>", ALL),
)
RISKY_PAGES = (
    ("<h1>Kedves kollégák</h1><p>Holnap találkozunk.</p>", ALL),
    ("<h1>Kedves kollégák</h1><p>Holnap találkozunk.</p>", IN_PART),
    ("<p>Kedves kollégák</p><p>Holnap találkozunk.</p>", IN_PART),
    ("<ul><li>Az első pont</li><li>A második pont</li></ul>", ALL),
    (TABLE, "selectAllChildren(page.querySelector('tr'))"),
)


@slow
@pytest.mark.parametrize("name", BROWSERS)
def test_a_plain_editable_page_keeps_its_markup(x11, tmp_path, press, name):
    with open_host(name, x11, tmp_path) as host:
        for html, selection in (*WORKING_PAGES, *RISKY_PAGES):
            bare = HUNGARIAN.strip(html)
            host.call("run", SHOW_PAGE.format(html=json.dumps(bare), selection=selection))
            is_declined = "nothing was changed" in press() and (html, selection) in RISKY_PAGES
            found = host.call("run", "return document.querySelector('main div').innerHTML")
            assert found == (bare if is_declined else html)


def outline(path):
    """A flat OpenDocument file's elements and texts, with what is bold and where links lead."""
    root = ElementTree.parse(path).getroot()
    bold = {
        value
        for style in root.findall(".//{*}style")
        if any("bold" in child.attrib.values() for child in style)
        for value in style.attrib.values()
    }
    return [
        (
            element.tag.partition("}")[2],
            " ".join("".join(element.itertext()).split()),
            [value for value in element.attrib.values() if value in bold or "://" in value],
        )
        for element in root.find(".//{*}body").iter()
        if element.tag.endswith(("}p", "}h", "}a", "}note", "}list-item", "}table-cell", "}span"))
    ]


@slow
def test_a_whole_writer_document_is_restored_and_undone_at_once(x11, tmp_path, press):
    displays.require("soffice")
    letter = tmp_path / "letter.fodt"
    shutil.copy(FIXTURES / "letter.fodt", letter)
    settings = tmp_path / "profile" / "user" / "registrymodifications.xcu"
    settings.parent.mkdir(parents=True)
    settings.write_text(
        '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
        '<item oor:path="/org.openoffice.Office.Common/Misc">'
        '<prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item></oor:items>'
    )

    def saved():
        before = letter.stat().st_mtime_ns
        x11.run("xdotool", "key", "ctrl+s")
        wait_until(lambda: letter.exists() and letter.stat().st_mtime_ns != before, 30)
        wait_until(lambda: letter.read_text().endswith("</office:document>"))
        return outline(letter)

    command = ["soffice", f"-env:UserInstallation=file://{tmp_path}/profile", "--nologo", letter]
    env = x11.env | {"SAL_USE_VCLPLUGIN": "gtk3"}
    with displays.running(command, env=env, group_too=True, **QUIET):
        give_focus(x11, "--name", "letter.fodt", seconds=120)
        x11.run("xdotool", "getwindowfocus", "windowsize", "1200", "780")
        typed = saved()
        x11.run("xdotool", "key", "ctrl+a")
        assert "words changed" in press()
        fixed = saved()
        assert [(tag, HUNGARIAN.strip(text), *rest) for tag, text, *rest in fixed] == typed
        texts = {text for _, text, _ in fixed}
        assert {"köszönöm", "segítséget", "Ez egy lábjegyzet.", "Az első pont"} <= texts
        assert {"Kedves kollégák", "Finom gyümölcs", "Holnap találkozunk."} <= texts

        x11.run("xdotool", "key", "ctrl+z")
        assert saved() == typed
        x11.run("xdotool", "key", "ctrl+End")
        assert "1 word changed" in press()
        assert saved() == [*typed[:-1], fixed[-1]]
