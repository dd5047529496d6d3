"""Rounds of doubtful words, documents, git's messages, and the switches of Replace."""

import subprocess
import sys

import pytest
from textual import events

from core.documents import open_document
from hunaccent_tui.editor.commands import COMMANDS, TASKS
from tests.documents.samples import docx, field, odt, run, unpacked, xlsx
from tests.editor.session import editing
from tests.live.fixed_restorer import FixedEngine, FixedRestorer


def text_of(path):
    return open_document(path.read_bytes()).text


@pytest.fixture
def letter(tmp_path):
    path = tmp_path / "level.docx"
    path.write_bytes(docx(run("egy s", "<b/>") + run("or, kavet ") + field("REF a", run("kerek"))))
    return path


class TestRounds:
    async def test_the_count_holds_while_words_are_settled_and_the_end_is_told(self):
        async with editing() as session:
            await session.send(events.Paste("sor es kerek\n" + "\n" * 40 + "sor."))
            await session.press("ctrl+home")
            for key, number in (("ctrl+n", 1), ("f5", 2), ("tab", 2), ("ctrl+n", 3)):
                await session.press(key)
                await session.shows(f"Doubtful word {number} of 3:")
            await session.press("f5")
            await session.shows("Done: no doubtful word is left.")
            assert session.text.split() == ["sor", "és", "kerek", "sor."]

    @pytest.mark.parametrize(
        ("start", "keys", "numbers"),
        [(0, "nnn", "123"), (5, "nnn", "312"), (0, "nnnbbnn", "1232123"), (5, "bbb", "132")],
    )
    async def test_a_round_ends_once_every_word_was_seen(self, tmp_path, start, keys, numbers):
        (path := tmp_path / "a.txt").write_text("sor sor\n" + "\n" * 40 + "sor")
        async with editing(path) as session:
            session.page.move_cursor((0, start))
            for key, number in zip(keys, numbers, strict=True):
                await session.press(f"ctrl+{key}")
                await session.shows(f"word {number} of 3:")
            await session.press(f"ctrl+{key}")
            await session.shows("you have seen every doubtful word")
            await session.press(f"ctrl+{key}")
            await session.shows(f"word {numbers[0]} of 3:")

    async def test_tab_on_a_sure_word_points_to_the_letter_key(self):
        async with editing() as session:
            await session.type("kavet ", "tab")
            await session.shows("Ctrl+T changes one letter")
            assert session.text == "kávét "


class TestDocuments:
    async def test_a_pick_is_saved_into_the_formatting(self, letter):
        before = unpacked(letter.read_bytes())["word/body.xml"].decode()
        async with editing(letter) as session:
            await session.shows("paragraph 1")
            await session.press("ctrl+n", "tab", "ctrl+n", "tab", "ctrl+s")
            await session.shows("Saved level.docx")
            after = unpacked(letter.read_bytes())["word/body.xml"].decode()
            assert after == before.replace("or, kavet", "ör, kávét")
            await session.press("ctrl+z", "ctrl+s")
            await session.until(lambda: text_of(letter) == "egy sör, kavet kerek\n")

    @pytest.mark.parametrize(
        ("name", "data"),
        [
            ("a.odt", odt("<text:p>koszonom</text:p>")),
            ("a.rtf", rb"{\rtf1 {\b kosz}onom\par}"),
            ("a.xlsx", xlsx({"Lap": [["sor", "db"], ["koszonom", 1]]})),
        ],
        ids=lambda value: value if isinstance(value, str) else "",
    )
    async def test_each_kind_is_opened_from_a_text_and_restored(self, tmp_path, name, data):
        (path := tmp_path / name).write_bytes(data)
        async with editing() as session:
            await session.press("alt+o")
            await session.type(f"{path}\n")
            await session.shows("Ctrl+R restores them")
            await session.press("ctrl+r", "ctrl+s")
            await session.shows(f"Saved {name}")
        assert text_of(path).endswith("köszönöm\n")

    @pytest.mark.parametrize("key", ["a", "enter", "delete", "ctrl+x", "ctrl+g", "ctrl+k"])
    async def test_other_edits_are_refused(self, letter, key):
        async with editing(letter) as session:
            await (session.type(key) if len(key) == 1 else session.press(key))
            await session.shows("Only accents can change in a document.")
            assert session.text == text_of(letter)

    async def test_a_field_takes_no_choice_by_key_or_click(self, letter):
        async with editing(letter, size=(100, 20)) as session:
            await session.press("end", "ctrl+t", "f4")
            await session.shows("kerek stays: it is a field")
            await session.click_on(" kerek 100%")
            await session.shows("This stays")
            assert session.text == text_of(letter)

    async def test_it_is_saved_only_as_its_own_kind(self, letter):
        async with editing(letter) as session:
            await session.press("ctrl+r", "f12")
            await session.type(f"{letter.with_suffix('.txt')}\n")
            await session.shows("end its name in .docx")
            await session.press("f12")
            await session.type(f"{letter.with_stem('b')}\n")
            await session.shows("Saved b.docx")
        assert text_of(letter.with_stem("b")) == "egy sor, kávét kerek\n"
        assert not letter.with_suffix(".txt").exists()

    async def test_a_draft_made_after_a_save_returns(self, letter):
        async with editing(letter) as session:
            await session.press("ctrl+n", "tab", "ctrl+s")
            await session.shows("Saved")
            await session.press("ctrl+n", "tab")
        async with editing(letter) as session:
            await session.shows("egy sör, kávét kerek")
            await session.press("ctrl+s")
            await session.shows("Saved")
        assert text_of(letter) == "egy sör, kávét kerek\n"

    async def test_a_document_rewritten_meanwhile_is_loaded_without_the_old_accents(self, letter):
        async with editing(letter) as session:
            letter.write_bytes(docx(run("uj szoveg")))
            await session.press("ctrl+r", "ctrl+s")
            await session.shows("has changed on disk")
            await session.press("ctrl+r")
            await session.shows("Discard the draft")
            assert "Recover the draft" not in session.screen
            await session.press("escape")
            assert session.text == text_of(letter) == "uj szoveg\n"


async def test_a_commit_message_has_its_place_shown_and_git_s_text_left(tmp_path):
    rest = "\n# kerek kavet\n# " + "-" * 24 + " >8 " + "-" * 24 + "\n+kerek kavet\n"
    (path := tmp_path / "COMMIT_EDITMSG").write_text(rest)
    async with editing(path) as session:
        await session.type("Kavet es\n\nkoszonom")
        await session.shows("line 3, column 9")
        await session.press("ctrl+r", "ctrl+n")
        await session.shows("No word is doubtful")
        assert session.text == "Kávét és\n\nköszönöm" + rest


async def test_replace_takes_whole_words_and_exact_accents_by_key_or_click(tmp_path):
    (path := tmp_path / "a.txt").write_text("meg még Megnéztem Meg", "utf-8")
    async with editing(path) as session:
        await session.press("alt+r")
        await session.type("meg")
        await session.shows("1/4")
        await session.press("alt+w")
        await session.shows("1/3")
        await session.click_on("exact accents")
        await session.shows("1/2")
        await session.type("\nplusz", "ctrl+a")
        assert session.text == "plusz még Megnéztem Plusz"


class TestReasons:
    async def test_a_word_that_is_left_alone_has_its_guard_named(self):
        async with editing() as session:
            await session.type("kavet@pelda.hu ", "home", "f4")
            await session.shows("kavet is left alone by the guard “mail address”")

    async def test_they_are_of_the_spelling_shown_when_the_restorer_has_changed_its_mind(self):
        engine = FixedEngine()
        async with editing(load_restorer=lambda: FixedRestorer(engine)) as session:
            await session.type("kerek es ")
            await session.shows("kérek és")
            engine.spellings = engine.spellings | {"kerek": {"kerék": 0.8, "kérek": 0.2}}
            await session.press("home", "f4")
            await session.shows("kérek was the likeliest as the text came, at 60%")


async def test_the_palette_and_the_help_begin_with_proofreading():
    async with editing(size=(80, 30)) as session:
        await session.press("f1")
        await session.shows(next(iter(TASKS)))
        await session.press("escape", "ctrl+p")
        await session.shows(COMMANDS["next_doubt"].title)
        titles = [command.title for command in COMMANDS.values()]
        listed = [row.strip() for row in session.rows if row.strip() in titles]
        assert listed[:3] == titles[:3]


@pytest.mark.parametrize(("width", "label"), [(80, "Ctrl+N Doubt"), (60, "^N Doubt")])
async def test_the_footer_spells_keys_out_where_there_is_room(width, label):
    async with editing(size=(width, 15)) as session:
        await session.shows(label)


def test_the_first_screen_needs_no_numpy(letter):
    program = (
        "import sys, pathlib; from hunaccent_tui.editor import app, OpenFile;"
        "app.Editor(None, OpenFile.open(pathlib.Path(sys.argv[1])), app.EditorSettings());"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, letter], check=True)
