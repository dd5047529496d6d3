"""The page in real browsers. Python takes seconds to start in one, so the tests share a visit."""

import json
import random
import re
from pathlib import Path

import pytest

from core import PersonalWords, Restorer
from core.restorer.decider import PIECE
from hunaccent_tui.browser.runtime import answer
from tests.browser import site
from tests.browser.browsers import BACKSPACE, CONTROL, DELETE, END, ENTER, HOME, LEFT, SHIFT, TAB
from tests.browser.page import Page, by_the_command
from tests.displays import wait_until
from tests.documents import samples

TESTS = Path(__file__).parents[1]
F8 = "\ue038"
NATIVE = Restorer(personal_words=False)
CASES = [
    json.loads(line)
    for path in sorted(TESTS.glob("cases/*.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]


@pytest.fixture(scope="module")
def server(built):
    with site.serve(built / "page") as server:
        yield server


@pytest.fixture(scope="module")
def visit(browser, server):
    """A first visit, with what the page showed while the models were held back."""
    server.asked.clear()
    server.sends_models.clear()
    browser.send("session.subscribe", events=["network.beforeRequestSent"])
    page = Page.opened(browser, server.address)
    try:
        page.click("#text")
        page.type("Koszonom sz")
        page.reload()
        page.click("#text")
        page.type(END + "epen.")
        page.wait_for("document.querySelector('#progress').value > 0.2")
        page.early = page.text, page.texts("#loading-text")
    finally:
        server.sends_models.set()
    page.ready().shows("Köszönöm szépen.")
    return page


@pytest.fixture
def page(visit):
    visit.speak("en")
    visit.run("[...document.querySelectorAll('#learnt button')].forEach((it) => it.click())")
    visit.click("#clear")
    visit.shows("")
    yield visit
    assert visit.run("problems.splice(0)") == []


@pytest.fixture(scope="module")
def doubt():
    """A bare sentence whose last word is doubtful, its accents, and that word's two spellings."""
    for typed in ("Ez a kor.", "Jo a kor.", "Nezd meg a szamat."):
        decisions = NATIVE.analyse(typed)
        if [word.end for word in decisions.doubtful_words()] == [len(typed) - 1]:
            first, second = NATIVE.alternatives(typed, len(typed) - 2, 2)
            return typed, decisions.text, first.text, second.text
    pytest.fail("the model doubts none of these: find another sentence")


def test_typing_is_possible_before_the_model_has_come(visit):
    text, (progress,) = visit.early
    assert text == "Koszonom szepen."
    assert re.match(r"Loading: [2-9]\d%", progress)


def test_accents_appear_and_the_caret_stays(page):
    page.type("Holnap talalkozunk 😀 a konyvtarban. " + HOME + "Jo, ")
    page.shows("Jó, Holnap találkozunk 😀 a könyvtárban. ")
    assert page.run("document.querySelector('#text').selectionStart") == 4


def test_random_editing_loses_and_doubles_nothing(page):
    chance = random.Random(1)
    words = ["koszonom ", "meg ", "szep", "😀", "őrült ", ENTER, BACKSPACE, DELETE, LEFT * 3]
    keys = "".join(chance.choices(words, k=45))
    typed, caret = [], 0
    for key in keys:
        if key in (LEFT, BACKSPACE):
            del typed[max(caret - 1, 0) : caret * (key == BACKSPACE)]
            caret = max(caret - 1, 0)
        elif key == DELETE:
            del typed[caret : caret + 1]
        else:
            typed.insert(caret, "\n" if key == ENTER else key)
            caret += 1
    page.type(keys)
    page.shows(NATIVE.restore("".join(typed)))


def test_undo_and_redo_go_by_words_and_keys_may_follow_at_once(page):
    page.type("Jo reggelt")
    page.shows("Jó reggelt")
    page.press(CONTROL, "z")
    page.shows("Jó ")
    page.press(CONTROL, SHIFT, "z")
    page.shows("Jó reggelt")
    page.run("""(document.querySelector('#undo').click(),
        document.execCommand('insertText', false, 'ejszakat.'))""")
    page.shows("Jó éjszakát.")


def test_a_phones_composition_is_never_touched(page):
    if page.browser.name != "chromium":
        pytest.skip("only Chromium's protocol can compose")
    page.run("""(self.ends = 0, self.touched = 0, self.composing = false, (area => {
        area.addEventListener('compositionstart', () => composing = true);
        area.addEventListener('compositionend', () => (composing = false, ends++));
        const write = area.setRangeText;
        area.setRangeText = (...values) => (touched += composing, write.apply(area, values));
    })(document.querySelector('#text')))""")
    words = "koszonom szepen a segitseget".split()
    for word in words:
        for size in range(1, len(word) + 1):
            place = {"selectionStart": size, "selectionEnd": size}
            page.devtools("Input.imeSetComposition", text=word[:size], **place)
        if word == "szepen":  # Python has answered while the word is still being composed.
            page.wait_for("document.querySelector('#underlines').textContent.includes('szép')")
            assert page.text.endswith(" szepen")
        page.devtools("Input.insertText", text=word)
        page.devtools("Input.insertText", text=" ")
    page.shows("köszönöm szépen a segítséget ")
    assert page.run("[ends, touched]") == [len(words), 0]


def test_a_click_offers_spellings_and_a_pick_is_learnt(page, doubt):
    typed, restored, shown, other = doubt
    page.paste("😀\n" + typed)
    page.shows([shown], "#underlines .doubtful")
    box = page.run("document.querySelector('#underlines .doubtful').getBoundingClientRect()")
    page.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.press_button(other, "#spellings")
    page.shows("😀\n" + restored.replace(shown, other))
    page.shows([], "#underlines .doubtful")
    assert page.run("JSON.parse(localStorage['hunaccent.1.learnt'])") == {other: 1}
    page.press(CONTROL, "z")
    page.shows("😀\n" + restored)
    assert page.run("JSON.parse(localStorage['hunaccent.1.learnt'])") == {}


def test_the_keyboard_alone_reaches_the_spellings_which_are_spoken(page, doubt):
    typed, restored, shown, other = doubt
    page.paste(f"{typed}\nKoszonom.")
    page.type(F8)
    page.wait_for("document.querySelector('#spoken').textContent.startsWith(it)", it=f"{shown}. ")
    page.type(TAB + TAB + ENTER)
    page.shows(restored.replace(shown, other) + "\nKöszönöm.")
    assert page.run("document.activeElement.id") == "text"
    nameless = """[...document.querySelectorAll('button, textarea')]
        .filter((it) => !it.ariaLabel && !(it.matches('button') && it.textContent.trim()))"""
    assert page.run(f"{nameless}.length") == 0


def test_the_underlines_wrap_as_the_text_does(page):
    page.paste(
        "Koszonom szepen a segitseget,\tholnap talalkozunk.   " * 30 + "\n\n" + "x" * 300 + "\n"
    )
    heights = "[...document.querySelector('#paper').children].map((it) => it.scrollHeight)"
    wait_until(lambda: page.text.startswith("Köszönöm") and len(set(page.run(heights))) == 1)


def test_copying_finishes_the_last_word(page):
    page.type("Nagyon orulok")
    page.click("#copy")
    page.shows(["Copied."], "#toast")
    page.click("#personal:not([open]) summary, #words")
    page.click("#words")
    page.press(CONTROL, "v")
    page.wait_for("document.querySelector('#words').value == 'Nagyon örülök'")
    page.press(CONTROL, "z")


def test_personal_words_apply_and_travel_in_the_desktops_format(page, tmp_path):
    page.type("Tegnap Szucsnel voltam.")
    page.click("#personal:not([open]) summary, #words")
    (tmp_path / "words.txt").write_bytes("# Nevek\r\nSzűcs\r\n".encode("cp1250"))
    page.choose_file(tmp_path / "words.txt", "#words-file")
    page.wait_for("document.querySelector('#words').value")
    page.click("#words")
    page.press(CONTROL, END)
    page.type(ENTER + "tégnap")
    assert page.run("document.querySelector('#words').value") == "# Nevek\nSzűcs\ntégnap"
    page.shows("Tégnap Szűcsnél voltam.")
    name, data = page.download("#export")
    (tmp_path / name).write_bytes(data)
    assert list(PersonalWords.load(tmp_path / "words.txt")) == ["Szűcs", "tégnap"]
    page.click("#words")
    page.press(CONTROL, "a")
    page.type(BACKSPACE)
    page.shows(NATIVE.restore("Tegnap Szucsnel voltam."))


def test_a_documents_doubts_are_stepped_through_and_its_formatting_stays(page, doubt, tmp_path):
    typed, restored, shown, other = doubt

    def document(sentence, markup):
        split = samples.run(sentence[:-2]) + samples.run(sentence[-2:], "<w:b/>")
        return samples.docx(f"{samples.run(markup)}</p><p>{split}")

    path = tmp_path / "<img src=x>.docx"
    path.write_bytes(document(typed, "&lt;b&gt; Koszonom"))
    assert page.open_file(path).endswith("Doubtful words: 1.")
    page.shows([restored], "#context")
    page.press_button(other, "#file-spellings")
    page.shows([other], "#context mark")
    name, data = page.download()
    assert name == "<img src=x>-accented.docx"
    expected = document(restored.replace(shown, other), "&lt;b&gt; Köszönöm")
    assert samples.unpacked(data) == samples.unpacked(expected)
    assert page.run("JSON.parse(localStorage['hunaccent.1.learnt'])") == {other: 1}


def test_dropped_files_give_the_bytes_of_the_command(page, tmp_path):
    files = [(Path(it.get("name") or "case.txt").name, it["input"].encode()) for it in CASES]
    files += [(path.name, path.read_bytes()) for path in TESTS.glob("documents/fixtures/*")]
    files += [
        ("book.xlsx", samples.xlsx({"Lap": [["Megjegyzes"], ["Koszonom szepen a segitseget"]]})),
        ("film.srt", "1\r\n00:00:01,000 --> 00:00:02,000\r\nŐ mar eleg oreg.\r\n".encode("cp1250")),
        ("wide.txt", "Koszonom szepen.".encode("utf-16")),
        ("excel.csv", b"Szam;Megjegyzes\n1;Koszonom szepen a segitseget\n"),
        ("main.c", b"// Koszonom szepen a segitseget.\nint main() {}\n"),
    ]
    expected = by_the_command(tmp_path, files)
    assert sum(new != old for new, (_, old) in zip(expected, files, strict=True)) > len(files) / 2
    restored = page.drop_each(files)
    for (name, old), new, right in zip(files, restored, expected, strict=True):
        assert (name, old if new is None else new) == (name, right)


@pytest.mark.parametrize(
    ("name", "data", "language", "message"),
    [
        (
            "cut.docx",
            samples.docx(samples.run("Koszonom"))[:-30],
            "en",
            "cannot be restored: .*damaged",
        ),
        (
            "cut.docx",
            samples.docx(samples.run("Koszonom"))[:-30],
            "hu",
            "nem ékezetesíthető: .*sérült",
        ),
        ("paper.pdf", b"%PDF-1.7\n", "en", "a PDF cannot be edited"),
        ("noise.txt", bytes(range(256)), "en", "binary"),
        ("long.txt", 10_000_001, "en", "too much text"),
        ("huge.docx", 100_000_001, "en", "takes 100 MB at most"),
    ],
    ids=["damaged", "damaged-hu", "pdf", "binary", "long", "huge"],
)
def test_a_bad_file_gets_a_plain_message(page, tmp_path, name, data, language, message):
    with (tmp_path / name).open("wb") as file:
        if name == "huge.docx":
            file.truncate(data)
        else:
            file.write(b"a" * data if isinstance(data, int) else data)
    page.speak(language)
    assert re.search(message, page.open_file(tmp_path / name))
    assert not page.texts("#download")


def test_slow_work_can_be_stopped_while_the_writing_goes_on(page, tmp_path):
    (tmp_path / "slow.c").write_text("int a = b + c; // Koszonom szepen.\n" * 250_000)
    page.choose_file(tmp_path / "slow.c")
    page.click("#text")
    page.type("Jo reggelt!")
    page.shows("Jó reggelt!")
    page.click("#stop")
    page.shows(["Stopped. Your file is unchanged."], "#file-status")
    assert page.drop_each([("a.txt", b"Jo reggelt!")]) == ["Jó reggelt!".encode()]


def test_text_stays_text_and_no_other_server_is_asked(page, server, built):
    page.paste("<img src=/leak> Koszonom <script>alert(1)</script>")
    page.wait_for("document.querySelector('#underlines').textContent.includes('<img')")
    assert page.run("document.querySelectorAll('main img, main script').length") == 0
    with site.serve(built) as other:
        assert page.run("fetch(it, {mode: 'no-cors'}).then(() => 0, () => 1)", it=other.address)
        assert page.wait_for("problems.splice(0).join()").startswith("securitypolicyviolation")
        assert other.asked == []
    page.wait_for("!document.querySelector('#offline').hidden")
    requests = [it["params"]["request"] for it in page.browser.events if "request" in it["params"]]
    addresses = {it["url"] for it in requests if it["url"].startswith("http")} - {other.address}
    assert addresses and all(address.startswith(server.address) for address in addresses)
    assert {it["method"] for it in requests} == {"GET"}
    assert all((built / "page" / path[1:]).exists() for path in server.asked)
    assert sum("/formats-" in path for path in server.asked) == 1


def test_offline_a_reload_keeps_the_draft_and_its_picks(page, server, doubt):
    typed, restored, shown, other = doubt
    page.paste(typed)
    page.type(F8)
    page.press_button(other, "#spellings")
    page.shows(picked := restored.replace(shown, other))
    page.wait_for("navigator.serviceWorker.controller !== null")
    if page.browser.name == "chromium":
        assert not page.devtools("Page.getAppManifest")["errors"]
    server.is_up = False
    try:
        page.reload()
        assert page.text == picked
        page.ready().click("#text")
        page.press(CONTROL, END)
        page.type(ENTER + "Koszonom szepen.")
        page.shows(f"{picked}\nKöszönöm szépen.")
    finally:
        server.is_up = True


def test_every_view_and_spelling_is_as_it_is_natively(page):
    """Integers have 32 bits in the browser, and there are no threads for a long text."""
    if page.browser.name != "chromium":
        pytest.skip("both browsers run the same Python")
    calls = [("page.profile.load", ["Szűcs\nlog*", {"kör": 2}])]
    for text in (case["input"] for case in CASES):
        steps = [["open", None, 0, 0, text], *(["look", it] for it in range(3, len(text), 25))]
        calls += [("page.writing.apply", [[step]]) for step in steps if "\r" not in text]
    long = "".join(f"{number}. {case['input']}\n" for number in range(300) for case in CASES[:60])
    assert len(long) > PIECE
    calls.append(("runtime.restoring.restore", [long]))
    script = """import('./runtime/client.js').then(({Runtime}) => (self.python = new Runtime(),
        Promise.all(calls.map(([name, values]) => python.call(name, ...values)))))"""
    answers = page.run(f"{script}.finally(() => python.stop())", calls=calls)
    for (name, values), found in zip(calls, answers, strict=True):
        assert found == json.loads(answer(name, *map(json.dumps, values)))["result"]


@pytest.mark.slow
def test_a_download_that_fails_is_told_and_can_be_tried_again(browser, built):
    with site.serve(built / "page") as server:
        server.sends_models.clear()
        page = Page.opened(browser, server.address)
        page.paste("Koszonom szepen.")
        page.wait_for("document.querySelector('#progress').value > 0.3")
        server.is_up = False
        server.sends_models.set()
        page.wait_for("/could not load/.test(document.querySelector('#trouble').innerText)")
        server.is_up = True
        page.click("#retry")
        page.shows("Köszönöm szépen.")
        page.close()


def test_at_most_25_megabytes_come_before_the_first_accent(built):
    later = ("formats-", "licences", "offline")
    paths = [it for it in (built / "page").rglob("*") if not it.name.startswith(later)]
    assert sum(path.stat().st_size for path in paths) < 25_000_000
