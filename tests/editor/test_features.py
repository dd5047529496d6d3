"""Learning, the careful engine, finding, the keys that get through, and Hungarian."""

import pytest
from textual import events

from core.basics.errors import ModelError
from core.files.settings import settings_path
from core.personal import PersonalWords, learnt
from tests.editor.session import editing, pressed, typed
from tests.live.fixed_restorer import FixedRestorer, SlowEngine


def styled(session, attribute):
    row = session.page.render_line(0)
    return [segment.text for segment in row if getattr(segment.style, attribute)]


class TestLearning:
    async def test_only_the_spelling_at_which_the_user_stops_is_learnt(self):
        async with editing() as session:
            await session.type("sor ", "tab", "tab")
            await session.type("tor ", "tab", "ctrl+z")
            await session.type("`kerek` ", "tab")
            await session.type("kerek ", "tab", "tab")
        assert learnt.read_counts() == {"kerék": 1}

    async def test_it_counts_for_the_next_mention_and_leaves_the_earlier_ones(self):
        async with editing() as session:
            await session.type("kerek\nkerek ", "tab", "enter")
            await session.until(lambda: session.app.live.restorer.personal.counts)
            await session.type("kerek ")
            assert session.text == "kérek\nkerek \nkerek "

    async def test_the_setting_turns_it_off(self):
        settings_path().parent.mkdir(parents=True)
        settings_path().write_text("learning = false")
        async with editing() as session:
            await session.type("sor ", "tab", "enter")
        assert not learnt.path().exists()

    async def test_a_hyphenated_word_is_remembered_whole(self):
        async with editing() as session:
            await session.type("rebase-el ", "ctrl+o", "ctrl+l")
        assert list(PersonalWords.load()) == ["rebase-el"]


class TestCarefulEngine:
    async def test_keys_do_not_wait_for_it_but_a_copy_does(self, system_clipboard):
        engine = SlowEngine()
        async with editing(load_restorer=lambda: FixedRestorer(engine)) as session:
            engine.may_answer.clear()
            try:
                await session.type("egy sor ")
                await session.until(lambda: not session.app.reader.idle)
                await session.type("es kavet ")
                await session.shows("egy sor és kávét")
                session.app.post_message(*pressed("ctrl+c"))
            finally:
                engine.may_answer.set()
            await session.shows("Copied everything")
            assert system_clipboard.text == session.text == "egy sör és kávét "

    async def test_its_change_is_highlighted_for_a_moment_and_it_fills_the_bar(self):
        async with editing(load_restorer=lambda: FixedRestorer(SlowEngine())) as session:
            session.app.post_message(events.Paste("egy sor "))
            await session.until(lambda: styled(session, "bold") == ["sör"])
            await session.shows("sör 98%  sor 2%")
            await session.until(lambda: not styled(session, "bold"))

    async def test_if_it_is_damaged_the_quick_one_goes_on(self):
        class Damaged(SlowEngine):
            def _ranked(self, *arguments):
                raise ModelError("its file is cut short")

        async with editing(load_restorer=lambda: FixedRestorer(Damaged())) as session:
            await session.type("kavet ")
            await session.shows("The careful engine is off: its file is cut short")
            assert session.text == "kávét "


async def test_a_pause_shows_what_a_copy_gives_and_counts_the_words():
    async with editing() as session:
        await session.type("meg nem el")
        await session.shows("még nem él")
        await session.shows("3 words")


async def test_an_opened_letter_is_proofread(tmp_path):
    (tmp_path / "letter.txt").write_text("kávét és mégint kávét", "utf-8")
    async with editing(tmp_path / "letter.txt") as session:
        await session.until(lambda: styled(session, "underline") == ["mégint"])
        await session.press("ctrl+n")
        await session.shows("megint 100%  mégint <1%")
        assert "mégínt" not in session.screen
        await session.press("tab")
        assert session.text == "kávét és megint kávét"
        await session.press("tab", "tab")
        assert session.text == "kávét és megint kávét"


async def test_skipped_prose_is_told_of():
    async with editing() as session:
        await session.send(events.Paste("es\n```python\nkavet"))
        await session.shows("Line 2: a code block is never closed")


class TestFinding:
    async def test_matches_are_visited_and_keys_after_escape_reach_the_page(self):
        async with editing() as session:
            await session.type("Kavet es\nkavet ", "ctrl+home", "ctrl+f")
            await session.type("KÁVEx", "backspace", "delete", "enter")
            await session.shows("2/2")
            await session.send(*pressed("up", "escape"), *typed("so"), *pressed("f3"))
            assert (session.text, session.page.selected_text) == ("sot és\nkávét ", "kávé")

    async def test_one_match_is_replaced_and_then_all(self):
        async with editing() as session:
            await session.type("es tor es tor es ", "home", "alt+r")
            await session.type("ES\nkavet\n")
            assert session.text == "kávét tor és tor és "
            await session.press("ctrl+a")
            await session.shows("Replaced 2 matches")
            assert session.text == "kávét tor kávét tor kávét "
            await session.press("ctrl+z")
            assert session.text == "kávét tor és tor és "


class TestKeys:
    async def test_an_unbound_alt_letter_types_nothing(self):
        async with editing() as session:
            await session.send(events.Key("alt+x", "x"), events.Key("alt+shift+x", "X"))
            assert session.text == ""

    async def test_in_vs_code_the_keys_that_get_through_are_shown(self, monkeypatch):
        monkeypatch.setenv("TERM_PROGRAM", "vscode")
        monkeypatch.setattr(
            "hunaccent_tui.editor.keyboard.sys", type("", (), {"platform": "linux"})
        )
        async with editing() as session:
            await session.shows("Alt+H Help  Alt+Q Quit")
            await session.type("es ", "alt+q")
            await session.shows("Alt+K   Keep it")


@pytest.mark.parametrize("key", ["f1", "ctrl+p"])
async def test_it_speaks_hungarian_under_a_hungarian_locale(monkeypatch, key):
    monkeypatch.setenv("LANGUAGE", "hu_HU")
    async with editing() as session:
        await session.shows("F1 Súgó")
        await session.press(key)
        await session.shows("A szó előző írásmódja")
