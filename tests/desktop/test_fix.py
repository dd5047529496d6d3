import base64
import json
import re
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.answers.results import Decisions
from core.files.settings import config_path
from core.programs.translation import language
from core.restorer import Restorer
from hunaccent_tui.desktop import undo
from hunaccent_tui.desktop.clipboard import ClipboardError, find_clipboard
from hunaccent_tui.desktop.copies import MAX_CHARACTERS, Copy
from hunaccent_tui.desktop.corrector import Corrector
from hunaccent_tui.desktop.errors import LeftAloneError
from hunaccent_tui.desktop.fix import fix_clipboard, undo_fix
from hunaccent_tui.desktop.notify import notify
from hunaccent_tui.desktop.report import attempt
from hunaccent_tui.desktop.session import runtime_file
from tests import displays
from tests.desktop.support import (
    BARE,
    CLIP,
    FIXED,
    FIXTURES,
    OTHER_BARE,
    PNG,
    MemoryClipboard,
    clip,
)


def plain(text):
    return Copy(text, {}, False)


def never_loaded():
    raise AssertionError("the model is not needed")


def test_the_command_fixes_notifies_and_undoes(display, notifications):
    typed = "Köszönöm szepen,\r\nholnap talalkozunk.\n"
    display.copy(typed)
    fixed = clip()
    assert (fixed.returncode, fixed.stderr) == (0, "")
    assert display.paste() == "Köszönöm szépen,\r\nholnap találkozunk.\n"
    assert re.fullmatch(r"2 words changed, \d doubtful\.\n", fixed.stdout)
    assert notifications() == fixed.stdout.splitlines()

    assert clip("undo").returncode == 0
    assert display.paste() == typed
    again = clip("undo")
    assert again.returncode == 1
    assert "no fix to undo" in again.stderr


def test_no_text_reaches_a_file_or_a_command_line(display, tmp_path):
    displays.require("strace")
    display.copy("Koszonom szepen, Zsuzsanna.")
    log = tmp_path / "calls"
    calls = "trace=execve,write,writev,sendto,sendmsg,pwrite64,open,openat,creat"
    trace = ["strace", "-f", "-y", "-v", "-s", "4096", "-e", calls, "-o", log]
    with displays.running(
        [*trace, "sh", "-c", '"$@" && "$@" undo && echo end', "sh", *CLIP], stdout=subprocess.PIPE
    ) as tracer:
        assert b"end\n" in iter(tracer.stdout.readline, b"")
        display.copy("Ends the traced owner.")
        tracer.wait(30)
    lines = log.read_text().splitlines()
    carrying = [line for line in lines if "Zsuzsanna" in line]
    assert carrying
    assert [
        line
        for line in carrying
        if not re.search(r"(writev?|sendto|sendmsg)\(\d+<(pipe|socket|UNIX)", line)
    ] == []
    # A file can be filled without a write call.
    created = [line for line in lines if "O_CREAT" in line or "creat(" in line]
    assert [
        line for line in created if not re.search("undo.json|notifications|__pycache__", line)
    ] == []


def test_a_real_notification_server_shows_plain_text(x11, tmp_path, monkeypatch):
    (tmp_path / "bin" / "notify-send").unlink()
    with displays.notification_server(x11):
        x11.activate(monkeypatch)
        assert notify(r"-x <b>C:\new</b> & ő")
        x11.run("dunstctl", "close-all")
        history = json.loads(x11.run("dunstctl", "history"))
    assert history["data"][0][0]["body"]["data"] == r"-x &lt;b&gt;C:\new&lt;/b&gt; &amp; ő"


def test_a_hung_notifier_times_out(stand_in, monkeypatch):
    monkeypatch.setattr("hunaccent_tui.desktop.notify.TIME_LIMIT_SECONDS", 0.1)
    stand_in("notify-send", "exec sleep 60")
    assert not notify("Hello.")


def test_an_empty_clipboard_is_reported(notifications, monkeypatch):
    with displays.xvfb() as display:
        display.activate(monkeypatch)
        result = clip()
    assert result.returncode == 1
    assert notifications() == ["The clipboard is empty; nothing was changed"]


@pytest.mark.parametrize(
    ("content", "mime_type", "reason"),
    [
        (PNG, "image/png", "no text"),
        (b"%PDF-1.7 koszonom", "application/pdf", "no text"),
        (b"file:///home/anna/koszonom szepen", "text/uri-list", "files"),
        (b"koszonom\0szepen", "text/plain", "no text"),
        (b"koszonom sz\xe9pen", "text/plain", "not Unicode"),
        (b"a" * (MAX_CHARACTERS + 1), "text/plain", "over 1,000,000 characters"),
    ],
    ids=["image", "document", "files", "binary", "undecodable", "oversized"],
)
def test_other_content_is_left_untouched(display, content, mime_type, reason):
    display.copy(content, mime_type)
    formats = find_clipboard().formats()
    with pytest.raises((LeftAloneError, ClipboardError), match=reason):
        fix_clipboard(find_clipboard(), never_loaded)
    assert (display.paste_bytes(mime_type), find_clipboard().formats()) == (content, formats)


def test_unchanged_text_is_not_written_and_keeps_the_undo(corrector):
    board = MemoryClipboard(BARE)
    fix_clipboard(board, corrector)
    assert fix_clipboard(board, corrector).startswith("No word changed")
    assert (board.text, board.writes) == (FIXED, 1)
    undo_fix(board)
    assert board.text == BARE


def test_a_long_text_is_restored_as_a_whole(restorer, corrector):
    text = f"{BARE} " * 700 + f"\n```\n{BARE * 700}\n```\n{BARE}"
    board = MemoryClipboard(text)
    message = fix_clipboard(board, corrector)
    assert board.text == restorer.restore(text)
    assert message.startswith(f"{3 * 701:,} words changed")


def test_a_newer_copy_is_not_overwritten(display, restorer):
    def load_while_the_user_copies():
        display.copy(OTHER_BARE)
        return Corrector(restorer)

    display.copy(BARE)
    with pytest.raises(LeftAloneError, match="something newer"):
        fix_clipboard(find_clipboard(), load_while_the_user_copies)
    assert display.paste() == OTHER_BARE


def test_an_unforeseen_error_does_not_quote_the_text(capsys, notifications):
    def fail():
        raise ValueError(BARE)

    assert not attempt(fail)
    assert notifications() == ["Failed with an unexpected ValueError"]
    assert BARE not in capsys.readouterr().err


def test_undo_leaves_a_newer_copy_alone():
    undo.remember(plain(BARE), plain(FIXED))
    board = MemoryClipboard(FIXED + " ")
    with pytest.raises(LeftAloneError, match="no longer holds"):
        undo_fix(board)
    assert board.writes == 0


def test_a_version_1_undo_record_opens():
    shutil.copy(FIXTURES / "undo-1.json", runtime_file("undo.json"))
    assert undo.copy_before_fix(plain(FIXED)).text == "Koszonom szépen, holnap talalkozunk."


@pytest.mark.parametrize("record", ["", "[]", '{"format": 1}', '{"format": 2}', '{"format": 3}'])
def test_an_unreadable_undo_record_changes_nothing(record):
    runtime_file("undo.json").write_text(record)
    with pytest.raises(LeftAloneError):
        undo.copy_before_fix(plain(FIXED))


def write_config(name, text):
    config_path(name).parent.mkdir(parents=True, exist_ok=True)
    config_path(name).write_text(text, "utf-8")


@pytest.mark.parametrize(
    "mark",
    ["x-kde-passwordManagerHint", "org.nspasteboard.ConcealedType", "Clipboard Viewer Ignore"],
)
def test_a_password_is_not_even_read(mark):
    secret = MemoryClipboard("titok", {mark: b"secret"})
    secret.get = None
    with pytest.raises(LeftAloneError, match="password"):
        fix_clipboard(secret, never_loaded)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("", "2 words changed, 2 doubtful."),
        ("name_doubtful_words = true", "2 words changed, 2 doubtful: még, el."),
        ('language = "hu"', "2 szó változott, 2 kétes."),
    ],
)
def test_the_message_counts_words_and_names_them_if_asked(
    monkeypatch, corrector, settings, message
):
    write_config("settings.toml", settings)
    language.cache_clear()
    fixed = Decisions("meg el ker", "még el kér", np.array([1, 4, 8]), np.array([0.5, 0.6, 1.0]))
    monkeypatch.setattr("hunaccent_tui.desktop.corrector.restore_stream", lambda *_, **__: [fixed])
    assert fix_clipboard(MemoryClipboard(fixed.typed), corrector) == message


def test_a_hungarian_locale_gets_hungarian_notifications(x11, notifications, monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "hu_HU.UTF-8")
    x11.copy(PNG, "image/png")
    clip()
    assert notifications() == ["A vágólapon nincs szöveg; semmi sem változott"]


def test_skipped_prose_is_told(corrector):
    board = MemoryClipboard(f"{BARE}\n\n```python\nx = 1\n{BARE}\n")
    assert "From line 3 on" in fix_clipboard(board, corrector)


def test_legacy_letters_are_mended_by_a_setting_and_undone(corrector):
    board = MemoryClipboard("Jo idõ lesz.")
    write_config("settings.toml", "fix_legacy = true")
    fix_clipboard(board, corrector)
    assert board.text == "Jó idő lesz."
    undo_fix(board)
    assert board.text == "Jo idõ lesz."


def test_undo_takes_back_the_foreign_letters_of_personal_words():
    write_config("words.txt", "Dvořák\nMuñoz\n")
    board = MemoryClipboard("Dvorak es Munoz")
    fix_clipboard(board, lambda: Corrector(Restorer()))
    assert board.text == "Dvořák és Muñoz"
    undo_fix(board)
    assert board.text == "Dvorak es Munoz"


def test_a_write_that_empties_the_clipboard_is_made_good(corrector):
    board = MemoryClipboard(BARE)
    put = board.put
    board.put = lambda contents: put(contents if contents["UTF8_STRING"].isascii() else {})
    with pytest.raises(ClipboardError, match="did not keep"):
        fix_clipboard(board, corrector)
    assert (board.text, board.writes) == (BARE, 2)


@given(st.text(), st.text(), st.binary(), st.binary())
def test_undo_gives_back_exactly_what_was_there(typed, fixed, html, fixed_html):
    before, after = Copy(typed, {"html": html}, False), Copy(fixed, {"html": fixed_html}, False)
    undo.remember(before, after)
    assert undo.copy_before_fix(after) == before


def test_the_undo_record_is_private_and_salted():
    sealed = set()
    for _ in range(2):
        undo.remember(plain(BARE), plain(FIXED))
        sealed.add(
            base64.b64decode(json.loads(runtime_file("undo.json").read_text())["text"]["sealed"])
        )
    assert len(sealed - {BARE.encode()}) == 2
    assert runtime_file("undo.json").stat().st_mode & 0o077 == 0


def test_a_version_2_undo_record_opens():
    shutil.copy(FIXTURES / "undo-2.json", runtime_file("undo.json"))
    current = Copy(FIXED, {"text/html": f"<b>{FIXED}</b>".encode()}, False)
    assert undo.copy_before_fix(current) == (BARE, {"text/html": f"<b>{BARE}</b>".encode()}, False)
