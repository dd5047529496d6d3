"""The in-place chord in a real GTK window."""

import subprocess
from contextlib import ExitStack, closing
from unittest.mock import Mock

import pytest

from core.personal import learnt
from core.restorer import Restorer
from hunaccent_tui.desktop.clipboard import base, find_clipboard
from hunaccent_tui.desktop.corrector import Corrector
from hunaccent_tui.desktop.errors import LeftAloneError
from hunaccent_tui.desktop.in_place import find_keyboard, selection
from hunaccent_tui.desktop.in_place.replace import replace_selection
from hunaccent_tui.desktop.programs import is_code_editor, is_terminal
from tests import displays
from tests.desktop.programs import QUIET, accessibility, give_focus, gtk_window
from tests.desktop.support import (
    BARE,
    FIXED,
    OTHER_BARE,
    OTHER_FIXED,
    PNG,
    clip,
    listening,
    press_in_place,
)
from tests.displays import wait_until

KEPT = "what the user had copied"


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    with displays.xvfb() as display, ExitStack() as stack:
        display.variables["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))
        display.variables["XDG_RUNTIME_DIR"] = display.variables["XDG_CACHE_HOME"]
        stack.enter_context(accessibility(display))
        window = stack.enter_context(gtk_window(display))
        del display.variables["XDG_RUNTIME_DIR"], display.variables["XDG_CACHE_HOME"]
        yield display, window


@pytest.fixture
def screen(desktop, private_session, monkeypatch):
    desktop[0].activate(monkeypatch)
    desktop[0].copy(KEPT)
    return desktop[0]


@pytest.fixture
def window(desktop, screen):
    return desktop[1]


@pytest.fixture(params=["accessible", "silent"])
def either_way(request, screen, monkeypatch):
    """Browsers tell the accessibility bus nothing unless a screen reader runs."""
    if request.param == "silent":
        monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS")
    return request.param


@pytest.fixture
def silent(screen, monkeypatch):
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS")


@pytest.fixture
def replace(corrector):
    def press(get_corrector=corrector):
        with closing(find_clipboard()) as clipboard:
            return replace_selection(find_keyboard(), clipboard, get_corrector)

    return press


def meanwhile(restorer, action):
    """A corrector during whose work the user does something."""

    class Slow(Corrector):
        def correct(self, copy):
            action()
            return super().correct(copy)

    return lambda: Slow(restorer)


def test_only_the_selection_changes_and_an_image_stays_copied(screen, window, replace, either_way):
    window.copy_image()
    wait_until(lambda: screen.paste_bytes("image/png").startswith(PNG[:8]))
    images = {kind: screen.paste_bytes(kind) for kind in ("image/png", "image/bmp", "image/jpeg")}
    window.fill("page", f"{BARE}\n{BARE} {BARE}", 0, 2 * len(BARE) + 1)
    assert replace().startswith("6 words changed")
    assert window.text("page") == f"{FIXED}\n{FIXED} {BARE}"
    assert {kind: screen.paste_bytes(kind) for kind in images} == images


@pytest.mark.parametrize("field", ["page", "line"])
def test_without_a_selection_the_whole_paragraph_is_restored_with_no_key_and_no_clipboard(
    screen, window, corrector, field
):
    around = f"\n{OTHER_BARE} 🙂\n" if field == "page" else ""
    caret = len(around) + 2 * len(BARE)  # Several lines, once wrapped.
    window.fill(field, around + f"{BARE} " * 5 + around, caret, caret)
    replace_selection(find_keyboard(), Mock(spec=["prepare"]), corrector)
    assert window.text(field) == around + f"{FIXED} " * 5 + around
    assert (window.selection(field), window.state("keys")) == ([caret, caret], 0)


def test_where_the_paragraph_cannot_be_found_only_the_copy_key_is_sent(
    screen, window, replace, silent
):
    window.fill("page", BARE, 9, 9)
    with pytest.raises(LeftAloneError, match="select the text first"):
        replace()
    assert (window.text("page"), window.selection("page")) == (BARE, [9, 9])
    assert (window.state("keys"), screen.paste()) == (1, KEPT)


@pytest.mark.parametrize("start", [0, None])
@pytest.mark.parametrize(
    ("typed", "fixed"), [("elo adas", "élő adás"), ("Az elso es a masodik", "Az első és a második")]
)
def test_bold_text_stays_bold_to_its_edges(window, replace, start, typed, fixed):
    window.fill("page", typed, start, None, True)
    replace()
    assert (window.text("page"), window.bold_text()) == (fixed, fixed)


def test_a_letter_that_would_lose_its_formatting_is_left_and_told_of(window, replace):
    window.fill("page", "o", 0, None, True)
    with pytest.raises(LeftAloneError, match="formatting"):
        replace()
    assert (window.text("page"), window.bold_text()) == ("o", "o")


def test_a_full_field_loses_nothing(window, replace):
    window.fill("full", BARE)
    with pytest.raises(LeftAloneError):
        replace()
    assert window.text("full") == BARE


def test_nothing_is_edited_after_the_user_has_typed_on(window, replace, restorer):
    window.fill("page", BARE)
    with pytest.raises(LeftAloneError, match="changed meanwhile"):
        replace(meanwhile(restorer, lambda: window.fill("page", f"Na {BARE}")))
    assert window.text("page") == f"Na {BARE}"


@pytest.mark.parametrize("ends", [(0, 16), (16, 0), (9, len(BARE))])
def test_a_selection_of_either_direction_is_kept_to(window, replace, either_way, ends):
    window.fill("line", BARE, *ends)
    replace()
    low, high = sorted(ends)
    assert window.text("line") == BARE[:low] + FIXED[low:high] + BARE[high:]


@pytest.mark.parametrize("ends", [(0, 2), (2, 0)])
def test_two_letters_that_fill_a_field_count_as_selected(window, replace, silent, ends):
    window.fill("line", "jo", *ends)
    replace()
    assert window.text("line") == "jó"


def test_a_paragraph_that_needs_nothing_is_not_left_selected(screen, window, replace):
    window.fill("page", FIXED)
    assert replace().startswith("No word changed")
    wait_until(lambda: window.selection("page") == [len(FIXED)] * 2)
    assert screen.paste() == KEPT


def test_a_password_field_is_left_alone(screen, window, replace, either_way, monkeypatch):
    monkeypatch.setattr(selection, "COPY_SECONDS", 0.2)
    window.fill("password", "koszonom")
    with pytest.raises(LeftAloneError, match=r"password field|select the text"):
        replace()
    wait_until(lambda: window.selection("password") == [8, 8])
    assert (window.text("password"), screen.paste()) == ("koszonom", KEPT)
    assert either_way == "silent" or window.state("keys") == 0


def test_read_only_text_is_refused(screen, window, replace, either_way, monkeypatch):
    monkeypatch.setattr(base, "TIME_LIMIT_SECONDS", 1)
    window.fill("fixed", BARE, 0)
    with pytest.raises(LeftAloneError, match="read-only"):
        replace()
    assert (window.text("fixed"), screen.paste()) == (BARE, KEPT)


def test_formatting_that_cannot_be_written_back_is_refused(screen, window, replace, silent):
    window.fill("page", BARE, 0, None, True)
    with pytest.raises(LeftAloneError, match="would lose"):
        replace()
    assert (window.text("page"), screen.paste()) == (BARE, KEPT)


def test_nothing_is_pasted_into_another_field(
    screen, window, replace, restorer, monkeypatch, either_way
):
    monkeypatch.setattr(selection, "FRESH_SECONDS", 0)
    window.fill("page", BARE, 0)
    with pytest.raises(LeftAloneError, match=r"selection changed|select the text"):
        replace(meanwhile(restorer, lambda: window.fill("line", OTHER_BARE, 0)))
    assert (window.text("page"), window.text("line"), screen.paste()) == (BARE, OTHER_BARE, KEPT)


def test_a_terminal_gets_no_key_and_no_paste_follows_the_focus(
    screen, window, replace, restorer, tmp_path, either_way
):
    displays.require("xterm")
    keys = tmp_path / "keys"
    # Under another name, so that only its pseudo-terminal gives it away.
    command = ["xterm", "-class", "Plain", "-name", "plain", "-e", f"stty raw; cat > {keys}"]
    with displays.running(command, env=screen.env, **QUIET):
        wait_until(keys.exists)
        window.fill("page", BARE, 0)
        try:
            with pytest.raises(LeftAloneError, match="meanwhile"):
                replace(meanwhile(restorer, lambda: give_focus(screen, "--class", "Plain")))
            with pytest.raises(LeftAloneError, match="terminal"):
                replace()
            screen.run("xdotool", "key", "x")
            assert wait_until(keys.read_text) == "x"
        finally:
            give_focus(screen, "--pid", str(window.process.pid))
    wait_until(window.is_active)
    assert (window.text("page"), screen.paste()) == (BARE, KEPT)


def test_what_is_copied_just_after_the_paste_stays(screen, window, replace, monkeypatch, silent):
    with closing(find_clipboard()) as clipboard:
        kind, lend = type(clipboard), type(clipboard).lend
    monkeypatch.setattr(kind, "lend", lambda *given: lend(*given) and not screen.copy("newer"))
    window.fill("page", BARE, 0)
    replace()
    assert (window.text("page"), screen.paste()) == (FIXED, "newer")


def test_one_word_goes_round_its_spellings_and_the_last_is_learnt(
    screen, window, replace, either_way
):
    corrector = Corrector(Restorer())
    window.fill("page", "a kerek ott", 2, 7)
    seen = []
    for _ in corrector.spellings("kerek"):
        replace(corrector.refreshed)
        seen.append(window.text("page").split()[1])
        assert window.selection("page") == [2, 7]
        assert set(learnt.read_counts()) == {seen[-1]} - {"kerek"}
    assert {"kérek", "kerék"} <= set(seen)
    assert (len(set(seen)), seen[-1], screen.paste()) == (len(seen), "kerek", KEPT)


@pytest.mark.parametrize("rounds", [4, pytest.param(200, marks=pytest.mark.slow)])
def test_replacements_in_a_row_lose_and_double_nothing(screen, window, rounds):
    window.fill("page", "")
    expected = ""
    with listening(stderr=subprocess.STDOUT) as listener:
        for count in range(rounds):
            bare, fixed = [(BARE, FIXED), (OTHER_BARE, OTHER_FIXED)][count % 2]
            start = len(expected) if count % 4 < 2 else None
            window.fill("page", expected + bare, start)
            assert "changed," in press_in_place(screen, listener)
            assert window.text("page") == expected + fixed
            expected += f"{fixed}\n"
    assert screen.paste() == KEPT


def test_the_command_replaces_on_sway(wayland, notifications):
    wayland.copy(PNG, "image/png")
    # A seat without any keyboard gives no program the focus.
    displays.require("wtype")
    with (
        displays.running(["wtype", "-M", "ctrl", "-M", "logo", "-s", "600000"], env=wayland.env),
        gtk_window(wayland, GDK_BACKEND="wayland") as window,
    ):
        wait_until(window.is_active)
        window.fill("page", f"{OTHER_BARE}\n{BARE}", len(OTHER_BARE) + 1)
        assert clip("replace").stdout.startswith("3 words changed")
        window.fill("page", window.text("page"), 0)
        assert clip("replace").stdout.startswith("2 words changed")
        assert window.text("page") == f"{OTHER_FIXED}\n{FIXED}"
    assert wayland.paste_bytes("image/png") == PNG


def test_a_wayland_desktop_without_synthetic_keys_points_to_the_input_method(wayland, monkeypatch):
    monkeypatch.setattr("hunaccent_tui.desktop.in_place.sway._MANAGER", "none_of_this_desktops")
    with pytest.raises(LeftAloneError, match=r"no synthetic keys.*hunaccent-ibus install"):
        find_keyboard()


@pytest.mark.parametrize(
    ("name", "terminal", "editor"),
    [
        ("org.gnome.Console", True, False),
        ("CASCADIA_HOSTING_WINDOW_CLASS", True, False),
        ("com.googlecode.iterm2", True, False),
        ("com.apple.Terminal", True, False),
        ("com.microsoft.VSCode", False, True),
        ("jetbrains-pycharm", False, True),
        ("Mattermost", False, False),
        ("libreoffice-writer", False, False),
        ("Chrome_WidgetWin_1", False, False),
    ],
)
def test_programs_are_known_by_name(name, terminal, editor):
    assert (is_terminal([name]), is_code_editor([name])) == (terminal, editor)
