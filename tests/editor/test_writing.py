import threading

from textual import events

from core.basics.errors import ModelError
from core.personal import PersonalWords
from tests.editor.session import editing, pressed, typed
from tests.live.fixed_restorer import FixedRestorer


async def test_letters_and_bound_keys_of_one_burst_keep_their_order():
    async with editing() as session:
        await session.send(
            *typed("kavex"),
            *pressed("backspace"),
            *typed("t kerek"),
            *pressed("tab", "tab"),
            events.Paste(" es\rsor"),
            *pressed("home"),
            *typed("👩\u200d💻\xa0"),
        )
        assert session.text == "kávét kerék és\n👩\u200d💻\xa0sor"


async def test_keys_typed_while_the_model_loads_are_kept_and_restored():
    loaded = threading.Event()

    async with editing(
        load_restorer=lambda: loaded.wait() and FixedRestorer(), wait=False
    ) as session:
        try:
            await session.type("kavet kerek")
            await session.shows("kavet kerek")
            for key in pressed("tab") + typed(" es "):
                session.app.post_message(key)
        finally:
            loaded.set()
        await session.shows("kávét kerek és")


async def test_a_model_that_fails_to_load_ends_the_editor_with_its_message():
    def damaged():
        raise ModelError("the model is damaged")

    async with editing(load_restorer=damaged, wait=False) as session:
        await session.until(lambda: session.has_quit)
        assert (session.app.return_value, session.app.return_code) == ("the model is damaged", 2)


async def test_the_bar_lists_the_spellings_and_takes_clicks():
    async with editing() as session:
        await session.type("kerek ")
        await session.shows("kérek 60%  kerek 30%  kerék 10%")
        await session.click_on("kerék 10%")
        await session.type("es ")
        assert session.text == "kerék és "


async def test_keys_cycle_a_word_or_a_letter_and_put_it_back_as_typed():
    async with editing() as session:
        await session.type("kerek", "shift+tab")
        assert session.text == "kerék"
        await session.type(" koszonom", "ctrl+t")
        assert session.text == "kerék köszönőm"
        await session.shows("o 25%   ó 25%   ö 25%   ő 25%")
        await session.press("ctrl+o")
        assert session.text == "kerék koszonom"
        await session.press("ctrl+z", "ctrl+z", "ctrl+y")
        assert session.text == "kerék köszönőm"


async def test_tab_indents_where_there_is_no_word():
    async with editing() as session:
        await session.press("tab")
        await session.type("es ")
        assert session.text == "\tés "
        await session.shows("     és")


async def test_moving_away_finishes_the_word(monkeypatch):
    monkeypatch.setattr("hunaccent_tui.editor.page.PAUSE_SECONDS", 60)
    async with editing() as session:
        await session.type("meg nem el")
        assert session.text == "még nem el"
        await session.press("left")
        await session.shows("még nem él")


async def test_proofreading_is_jump_tab_jump():
    async with editing() as session:
        await session.send(events.Paste("kerek es\n" + "es\n" * 60 + "egy sor es"))
        await session.press("ctrl+n", "tab", "ctrl+n", "tab")
        assert session.text == "kerek és\n" + "és\n" * 60 + "egy sör és"
        await session.shows("egy sör és")
        await session.press("ctrl+b")
        await session.shows("Done: no doubtful word is left.")


async def test_doubtful_words_are_underlined():
    async with editing() as session:
        await session.type("es kerek es")
        row = session.page.render_line(0)
        assert [segment.text for segment in row if segment.style.underline] == ["kérek"]


async def test_restoring_is_switched_off_and_on():
    async with editing() as session:
        await session.type("es ", "f2")
        await session.shows("Restoring is off")
        await session.type("es ", "f2")
        await session.type("es ")
        assert session.text == "és es és "


async def test_remembering_a_spelling_changes_the_page_and_the_file():
    async with editing() as session:
        await session.type("Kerek", "shift+tab", "ctrl+l")
        await session.type(" kerek Szucs", "tab", "ctrl+l")
        assert session.text == "Kerék kerék Szűcs"
    assert list(PersonalWords.load()) == ["kerék", "Szűcs"]


async def test_personal_words_added_elsewhere_apply_on_coming_back():
    async with editing() as session:
        await session.type("kerek ")
        PersonalWords.load().add("kerék")
        await session.send(events.AppBlur(), events.AppFocus())
        await session.shows("kerék 100%")
        assert session.text == "kerék "


async def test_a_name_is_announced_and_its_spelling_carries():
    async with editing() as session:
        await session.type("Pecsrol ")
        await session.shows("name: place")
        await session.type("Peternek es Peter", "tab")
        await session.shows("name: person")
        assert session.text == "Pécsről Peternek és Peter"


async def test_the_why_panel_follows_the_cursor_and_shows_markup_as_text(tmp_path):
    async with editing(tmp_path / "[bold]x.txt") as session:
        await session.type("[bold]es[/] kerek ", "f4")
        for text in (
            "kérek is the likeliest here, at 60%",
            "be kerek 30%",
            "[bold]és[/]",
            "[bold]x.txt",
        ):
            await session.shows(text)
        assert "a path" not in session.screen
        await session.press("alt+w")
        await session.shows("kerek → kérek")
        await session.press("ctrl+down")
        await session.shows("[bold]a path")
        await session.press("ctrl+up", "tab", "ctrl+s")
        await session.shows("kerek is your choice")
        await session.shows("Saved [bold]x.txt.")


async def test_the_mouse_places_the_cursor_and_selects_a_word():
    async with editing() as session:
        await session.type("egy kavet es\nsor ")
        await session.click_on("kávét", times=2)
        await session.type("kave")
        await session.click_on("egy")
        await session.type("x")
        assert session.text == "exgy kávé és\nsor "


async def test_arrows_move_by_wrapped_rows():
    async with editing(size=(23, 15)) as session:
        await session.type("egy ketto harom negy ot hat het nyolc kilenc tiz", "up", "home")
        await session.type("X", "up", "end")
        await session.type("Y")
        assert session.rows[1:5] == [
            " egy ketto harom",
            " negyY Xot hat het",
            " nyolc kilenc tiz",
            "",
        ]


async def test_a_paste_longer_than_the_screen_is_restored_undone_and_redone():
    async with editing() as session:
        await session.send(events.Paste("kavet es\n" * 3000 + "koszonom"))
        await session.shows("köszönöm")
        await session.press("ctrl+z")
        assert session.text == ""
        await session.press("ctrl+y", "ctrl+home")
        await session.shows("kávét és")
        assert session.text == "kávét és\n" * 3000 + "köszönöm"


async def test_control_characters_are_drawn_as_pictures_and_kept():
    async with editing() as session:
        await session.send(events.Paste("a\x1b[2Jb\x0cc\u2028d"))
        await session.shows("a␛[2Jb␌c\ufffdd")
        assert session.text == "a\x1b[2Jb\x0cc\u2028d"


async def test_the_palette_and_the_footer_run_commands():
    async with editing() as session:
        await session.type("kerek ", "ctrl+p")
        await session.type("back as typed")
        await session.until(lambda: "as typed" in session.screen and "Undo" not in session.screen)
        await session.shows("Ctrl+O")
        await session.press("enter")
        await session.until(lambda: session.text == "kerek ")
        await session.click_on("F1 Help")
        await session.shows("Next form of one letter")
        await session.press("escape")
        await session.type("es ")
        assert session.text == "kerek és "


class TestClipboard:
    async def test_copy_settles_the_word_and_takes_what_is_shown(self, system_clipboard):
        async with editing() as session:
            await session.type("kavet el", "ctrl+c")
            await session.shows("Copied everything to the clipboard.")
            assert system_clipboard.text == session.text == "kávét él"
            await session.press("home", "ctrl+shift+right", "ctrl+c")
            assert system_clipboard.text == "kávét"

    async def test_copy_and_clear_is_undone_with_its_choices(self, system_clipboard):
        async with editing() as session:
            await session.type("kerek", "shift+tab", "ctrl+g")
            assert (system_clipboard.text, session.text) == ("kerék", "")
            await session.shows("Ctrl+Z brings it back")
            await session.press("ctrl+g", "ctrl+z")
            assert system_clipboard.text == session.text == "kerék"

    async def test_cut_and_paste_use_the_system_clipboard(self, system_clipboard):
        async with editing() as session:
            system_clipboard.text = "kavet\r\nes"
            await session.press("ctrl+v", "ctrl+home", "ctrl+x")
            assert (system_clipboard.text, session.text) == ("kávét\n", "és")

    async def test_without_a_clipboard_the_status_says_so(self, system_clipboard):
        system_clipboard.works = False
        async with editing() as session:
            await session.type("es ", "ctrl+c")
            await session.shows("Only handed to the terminal")
            assert "Copied" not in session.screen
            await session.press("ctrl+v")
            assert session.text == "és és "

    async def test_a_paste_past_the_limit_is_refused(self, system_clipboard):
        system_clipboard.text = "a" * 5_000_001
        async with editing() as session:
            await session.press("ctrl+v")
            await session.shows("Not added: the page holds up to 5 million characters.")
            assert session.text == ""
