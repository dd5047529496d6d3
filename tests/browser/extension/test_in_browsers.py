"""One module, so that each browser and its model start once."""

import random
import re

import pytest

from core import strip
from tests.browser import site
from tests.browser.browsers import BACKSPACE, CONTROL, END, ENTER, HOME, LEFT, RIGHT, SHIFT
from tests.browser.extension.window import EDITORS, FORMATTED
from tests.desktop.hosts.browsers import built_page
from tests.displays import wait_until

slow = pytest.mark.slow
LETTER = (
    "<h1>Fontos kérdés</h1><p>Nagyon <b>szép</b> az <i>új</i> <b>ház</b>atok 😅 "
    '<a href="https://example.com/">érdekes</a> és <b>ő</b> is jön.</p>'
)
NEVER_READ = [
    "<input type=password>",
    "<input type=email>",
    "<input type=url>",
    "<input autocomplete=username>",
    "<input autocomplete='billing cc-name'>",
    "<input name=userName>",
    "<input id=x><label for=x>Felhasználónév</label>",
    "<input placeholder=Jelszó>",
    "<input aria-label='Kártyabirtokos neve'>",
    "<input placeholder='nev@example.com'>",
    "<input inputmode=url>",
    "<input style='-webkit-text-security: disc'>",
    "<form><input name=a><input type=password></form>",
    "<textarea name=recipients></textarea>",
    "<textarea id=source_code></textarea>",
    "<textarea spellcheck=false style='font-family: monospace'></textarea>",
]
READ = [
    "<input placeholder='Reply to Anna' autocomplete=nope>",
    "<input name=email_subject>",
    "<input type=search>",
    "<textarea placeholder='Write an e-mail'></textarea>",
]


def quickly(*editors, among=EDITORS):
    """The others are slow."""
    return [pytest.param(editor, marks=() if editor in editors else slow) for editor in among]


def text_of(html, editor):
    return re.sub("<.*?>", "", html.replace("</h1>", " " if editor == "react" else "\n"))


def show_markup(window, markup):
    """Its first field gets the focus, and is `field` in the page."""
    window.tab.run(
        """(document.querySelector("main").innerHTML = markup,
        (field = document.querySelector("main :is(input, textarea, canvas, div)")).focus())""",
        markup=markup,
    )


@pytest.mark.parametrize("editor", EDITORS)
def test_the_shortcut_changes_only_letters_and_one_undo_takes_it_back(switched_off, editor):
    chat, text = switched_off.chat, text_of(LETTER, editor)
    chat.show(editor, strip(LETTER), strip(text))
    chat.select(20, 20)
    before = chat.formatted
    switched_off.press_shortcut()
    chat.wait_for(text)
    assert strip(chat.formatted) == before
    chat.tab.press(CONTROL, "z")
    chat.wait_for(strip(text))
    assert chat.formatted == before


@pytest.mark.parametrize(
    "editor", quickly("textarea", "prosemirror", among=["textarea", *FORMATTED])
)
def test_a_selection_is_restored_alone_and_stays(switched_off, editor):
    chat = switched_off.chat
    chat.show(editor, "kerek egy kavet es teat")
    chat.select(10, 18)
    switched_off.press_shortcut()
    chat.wait_for("kerek egy kávét és teat")
    chat.tab.type("X")
    chat.wait_for("kerek egy X teat")


def test_mentions_and_code_stay(switched_off):
    html = '<p>Szia <span contenteditable="false">Gabor</span>, a <code>valtozo</code> kesz.</p>'
    switched_off.chat.show("editable", html, "")
    switched_off.press_shortcut()
    switched_off.chat.wait_for("Szia Gabor, a valtozo kész.")


def test_the_context_menu_restores_too(switched_off):
    switched_off.chat.show("textarea", "koszonom szepen")
    switched_off.choose_from_the_menu()
    switched_off.chat.wait_for("köszönöm szépen")


@pytest.mark.parametrize(
    ("markup", "said"),
    [
        ("<input type=password value='koszonom szepen'>", "was not read"),
        ("<canvas tabindex=0></canvas>", "draws its own text.*Open"),
        ("<textarea style='opacity: 0'>koszonom szepen</textarea>", "draws its own text.*Open"),
        ("<textarea>Thank you very much.</textarea>", "nothing to change"),
        ("<textarea readonly>koszonom szepen</textarea>", "Click into"),
    ],
)
def test_the_shortcut_says_why_it_leaves_a_field(switched_off, markup, said):
    show_markup(switched_off, markup)
    switched_off.press_shortcut()
    assert re.search(said, switched_off.notice())
    assert switched_off.tab.run("field.value ?? ''").isascii()


def test_an_editor_that_misplaces_a_change_is_put_back(switched_off):
    show_markup(switched_off, "<div contenteditable>koszonom szepen</div>")
    switched_off.tab.run(
        """void (field.onbeforeinput = (event) => {
            event.preventDefault();
            if (event.data) field.append(event.data);
            else field.lastChild.remove();
        })"""
    )
    switched_off.press_shortcut()
    assert "did not take" in switched_off.notice()
    assert switched_off.tab.run("field.textContent") == "koszonom szepen"


def test_the_shortcut_reaches_a_frame(switched_off):
    with switched_off.frame(switched_off.address) as chat:
        chat.show("quill", "koszonom szepen")
        switched_off.press_shortcut()
        chat.wait_for("köszönöm szépen")


def test_nothing_is_restored_as_it_is_typed_until_the_site_is_switched_on(switched_off):
    chat = switched_off.chat
    chat.show("textarea")
    chat.tab.type("koszonom szepen ")
    chat.select(9, 15)
    switched_off.press_shortcut()  # Its answer comes after any other would have.
    chat.wait_for("koszonom szépen ")


@pytest.mark.parametrize("editor", EDITORS)
def test_words_get_their_accents_as_they_end(switched_on, editor):
    chat = switched_on.chat
    chat.show(editor, "kerlek,")
    chat.tab.type(" meg nem ertem ")
    chat.wait_for("kerlek, még nem értem ")
    chat.tab.type(BACKSPACE)
    chat.wait_for("kerlek, még nem ertem")
    chat.tab.type(", tenyleg ")
    chat.wait_for("kerlek, még nem ertem, tényleg ")
    assert chat.tab.run("chat.keysTaken") == 0


@pytest.mark.parametrize("editor", quickly("react", "lexical"))
def test_enter_sends_the_last_word_restored_though_its_last_letter_is_unanswered(
    switched_on, editor
):
    chat = switched_on.chat
    chat.show(editor)
    for pause in (60, 300, 2000):  # A busy machine needs longer for the letters before it.
        chat.tab.type("koszonom szepe", pause)
        chat.tab.type("n" + ENTER)
        assert strip(chat.sent[-1]) == "koszonom szepen"
        if chat.sent[-1] == "köszönöm szépen":
            break
    assert chat.sent[-1] == "köszönöm szépen"


def test_a_click_on_send_finishes_the_last_word_and_a_paste_stays(switched_on):
    chat = switched_on.chat
    chat.show("textarea", "kerek egy kavet ")
    for keys in ("a", "x", "v"):
        chat.tab.press(CONTROL, keys)
    chat.tab.type("es ")
    chat.wait_for("kerek egy kavet és ")
    chat.tab.type("o")
    chat.tab.click("button")
    assert wait_until(lambda: chat.sent) == ["kerek egy kavet és ő"]


@pytest.mark.parametrize("markups", [NEVER_READ[:4], pytest.param(NEVER_READ[4:], marks=slow)])
def test_fields_that_are_no_prose_are_never_read(switched_on, markups):
    for markup in markups:
        show_markup(switched_on, markup)
        switched_on.tab.type("koszonom!")
        switched_on.press_shortcut()
        assert "was not read" in switched_on.notice(), markup
        assert switched_on.tab.run("field.value") == "koszonom!", markup


def test_a_password_that_is_shown_stays_one(switched_on):
    show_markup(switched_on, "<input type=password>")
    switched_on.tab.run("field.type = 'text'")
    switched_on.press_shortcut()
    assert "was not read" in switched_on.notice()


def test_fields_that_only_resemble_those_are_read(switched_on):
    for markup in READ:
        show_markup(switched_on, markup)
        switched_on.tab.type("koszonom!")
        switched_on.tab.wait_for("field.value === 'köszönöm!'")


def test_typing_in_a_frame_of_another_origin(switched_on):
    with (
        site.serve(built_page()) as other,
        switched_on.frame(f"{other.address}fields.html") as chat,
    ):
        chat.show("prosemirror")
        chat.tab.type("koszonom szepen ")
        chat.wait_for("köszönöm szépen ")


def test_typing_in_a_frame_that_the_page_has_written(switched_on):
    with switched_on.frame("about:blank") as chat:
        switched_on.tab.run(
            "(it => (it.write('<body contenteditable>'), it.close()))(frames[0].document)"
        )
        switched_on.tab.click("iframe")
        chat.tab.type("koszonom szepen!", 30)
        chat.tab.wait_for("document.body.textContent.endsWith('szépen!')")


def test_typing_in_a_shadow_tree(switched_on):
    show_markup(switched_on, "<div></div>")
    switched_on.tab.run(
        """(field.attachShadow({ mode: "open" }).innerHTML = "<p contenteditable><br></p>",
        field.shadowRoot.firstChild.focus())"""
    )
    switched_on.tab.type("koszonom szepen!")
    switched_on.tab.wait_for("field.shadowRoot.textContent === 'köszönöm szépen!'")


def random_keys(seed, count):
    """Each item is typed key by key, or if it is a tuple, pressed together."""
    words = "koszonom szepen meg nem ertem o es kavet ujra pelda.hu @gabor 5-tol".split()
    choices = {
        **{f"{word} ": 4 for word in words},
        **dict.fromkeys([*words, ", ", ". ", "!", " "], 1),
        BACKSPACE: 10,
        **dict.fromkeys([LEFT, LEFT * 3, RIGHT, HOME, END, (SHIFT, LEFT), (SHIFT, ENTER)], 3),
        **dict.fromkeys([(CONTROL, "b"), (CONTROL, "i")], 5),
    }
    return random.Random(seed).choices(list(choices), list(choices.values()), k=count)


def outcomes(window, editors, seeds, count):
    # Where no editor takes them, Firefox opens its own panels for these keys.
    with_format_keys = set(FORMATTED) - ({"editable"} if window.name == "firefox" else set())
    for editor in editors:
        for seed in seeds:
            window.chat.show(editor)
            pauses = random.Random(seed)
            for keys in random_keys(seed, count):
                if isinstance(keys, str):
                    window.tab.type(keys, pauses.choice([0, 0, 10, 30]) if keys.isascii() else 30)
                elif keys[0] != CONTROL or editor in with_format_keys:
                    window.tab.press(*keys)
                if not isinstance(keys, str) or not keys.isascii():
                    window.tab.run("new Promise(requestAnimationFrame)")  # as editors need
            yield (editor, seed), window.chat.formatted


@pytest.mark.parametrize(
    ("editors", "seeds", "count"),
    [(["quill"], [0], 25), pytest.param(EDITORS, [1, 2], 40, marks=slow)],
)
def test_random_typing_gives_the_same_text_and_formats_on_and_off(window, editors, seeds, count):
    window.switch(True)
    on = dict(outcomes(window, editors, seeds, count))
    window.switch(False)
    off = dict(outcomes(window, editors, seeds, count))
    assert {key: strip(it) for key, it in on.items()} == off
    assert on != off
