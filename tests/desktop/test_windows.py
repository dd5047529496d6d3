"""The Windows back ends, against stand-ins that hold Win32's documented constants."""

import ctypes
import importlib
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from hunaccent_tui.desktop import hotkeys
from hunaccent_tui.desktop.chord import DEFAULT_CHORDS, Chords
from hunaccent_tui.desktop.clipboard import find_clipboard
from hunaccent_tui.desktop.copies import take_copy
from hunaccent_tui.desktop.errors import ChordTakenError, HotkeyError, LeftAloneError
from hunaccent_tui.desktop.fix import fix_clipboard
from hunaccent_tui.desktop.in_place import find_keyboard
from hunaccent_tui.desktop.notify import notify
from hunaccent_tui.desktop.session import own_command
from hunaccent_tui.desktop.setup.autostart import autostart_entry
from tests.desktop.support import BARE, FIXED

MOD_ALT, MOD_CONTROL, MOD_SHIFT, MOD_WIN, MOD_NOREPEAT = 0x1, 0x2, 0x4, 0x8, 0x4000
WM_TIMER, WM_HOTKEY = 0x0113, 0x0312


@pytest.fixture
def user32(monkeypatch):
    library = Mock()
    importlib.import_module("ctypes.wintypes")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "WinDLL", lambda *_, **__: library, raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    library.GetAsyncKeyState.return_value = 0
    monkeypatch.setattr(ctypes, "get_last_error", lambda: library.last_error, raising=False)
    yield library
    for module in ("win32", "clipboard.windows", "in_place.windows", "in_place.ui_automation"):
        sys.modules.pop(f"hunaccent_tui.desktop.{module}", None)


@pytest.mark.parametrize(
    ("chord", "modifiers", "key"),
    [
        ("ctrl+win+h", MOD_CONTROL | MOD_WIN, 0x48),
        ("alt+shift+7", MOD_ALT | MOD_SHIFT, 0x37),
        ("ctrl+space", MOD_CONTROL, 0x20),
        ("f20", 0, 0x83),
    ],
)
def test_the_chord_is_registered_for_this_thread(user32, chord, modifiers, key):
    hotkeys.reserve(Chords.parse(chord))
    user32.RegisterHotKey.assert_called_once_with(None, 1, modifiers | MOD_NOREPEAT, key)


@pytest.mark.parametrize(("code", "error"), [(1409, ChordTakenError), (1459, HotkeyError)])
def test_a_refusal_is_reported(user32, code, error):
    user32.RegisterHotKey.return_value = 0
    user32.last_error = code
    with pytest.raises(HotkeyError) as raised:
        hotkeys.reserve(DEFAULT_CHORDS)
    assert raised.type is error


@pytest.mark.parametrize(("end", "outcome"), [(0, nullcontext()), (-1, pytest.raises(HotkeyError))])
def test_only_the_hotkey_message_is_a_press(user32, end, outcome):
    queue = [(WM_HOTKEY, 1), (WM_TIMER, 1), (WM_HOTKEY, 3), (WM_HOTKEY, 2)]

    def get_message(reference, *_):
        if not queue:
            return end
        reference._obj.message, reference._obj.wParam = queue.pop(0)
        return 1

    user32.GetMessageW = get_message
    on_press = Mock()
    with outcome:
        hotkeys.reserve(DEFAULT_CHORDS).run(on_press)
    assert [call.args[0] for call in on_press.call_args_list] == DEFAULT_CHORDS.in_use


def test_autostart_is_a_quoted_run_value_without_a_console(user32, monkeypatch):
    run_key = ("HKCU", r"Software\Microsoft\Windows\CurrentVersion\Run")
    values = {(run_key, "Other"): ("other.exe", 1)}

    def query(key, name):
        if (key, name) not in values:
            raise FileNotFoundError
        return values[key, name]

    winreg = SimpleNamespace(
        HKEY_CURRENT_USER="HKCU",
        REG_SZ=1,
        KEY_SET_VALUE=2,
        OpenKey=lambda root, path, *_: nullcontext((root, path)),
        CreateKey=lambda root, path: nullcontext((root, path)),
        QueryValueEx=query,
        SetValueEx=lambda key, name, _, kind, value: values.update({(key, name): (value, kind)}),
        DeleteValue=lambda key, name: query(key, name) and values.pop((key, name)),
    )
    monkeypatch.setitem(sys.modules, "winreg", winreg)
    monkeypatch.setattr(sys, "executable", "C:/Program Files/Python/python.exe")
    entry = autostart_entry(own_command("listen"))
    assert not entry.is_current()
    entry.write()
    assert entry.is_current()
    expected = '"C:/Program Files/Python/pythonw.exe" -P -m hunaccent_tui.desktop listen'
    assert values[run_key, "Hunaccent"] == (expected, 1)
    assert (entry.remove(), entry.remove()) == (True, False)
    assert list(values) == [(run_key, "Other")]


def test_an_environment_of_uv_is_started_by_the_pythonw_that_it_was_made_from(
    user32, monkeypatch, tmp_path
):
    (tmp_path / "pyvenv.cfg").write_text("home = C:/Python\nuv = 0.11.0\n")
    (packages := tmp_path / "Lib" / "site-packages").mkdir(parents=True)
    (packages / "all.pth").write_text("\n".join([str(Path(__file__).parents[2]), *sys.path]))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    python, *arguments = own_command("--version")
    assert python == str(Path(sys.base_prefix, "pythonw.exe"))
    said = subprocess.check_output([Path(sys.executable).resolve(), *arguments], text=True)
    assert said.startswith("hunaccent-clip ")


def test_a_message_never_becomes_powershell_code(user32, monkeypatch):
    monkeypatch.setattr(subprocess, "run", run := Mock())
    assert notify("'; $(calc)")
    assert "calc" not in " ".join(run.call_args.args[0])
    assert run.call_args.kwargs["env"]["HUNACCENT_MESSAGE"] == "'; $(calc)"


def test_presses_behind_a_slow_one_are_taken_off_the_queue(user32, monkeypatch):
    queue = [1, 1, 2]

    def take(reference, *_):
        if queue:
            reference._obj.message, reference._obj.wParam = WM_HOTKEY, queue.pop(0)
            return 1
        return 0

    user32.GetMessageW = user32.PeekMessageW = take
    hotkey, on_press = hotkeys.reserve(DEFAULT_CHORDS), Mock()
    monkeypatch.setattr("hunaccent_tui.desktop.hotkeys.windows.STALE_SECONDS", -1)
    hotkey.run(on_press)
    assert on_press.call_count == 1


INCOGNITO = ("CanIncludeInClipboardHistory", "CanUploadToCloudClipboard")
ALL_MARKS = (*INCOGNITO, "ExcludeClipboardContentFromMonitorProcessing")


@pytest.fixture
def copied(user32, monkeypatch):
    """Gives a Windows clipboard on which a program has put some text, and marks with one value."""

    def copy(program, text, marks, value=0):
        clipboard = find_clipboard()
        held = clipboard.with_text(text, dict.fromkeys(marks, value.to_bytes(4, "little")))
        names = dict(enumerate(held, 0xC000))
        user32.EnumClipboardFormats = dict(zip([0, *names], [*names, 0], strict=True)).get
        user32.GetClipboardFormatNameW = lambda at, name, _size: setattr(name, "value", names[at])
        module = sys.modules[type(clipboard).__module__]
        monkeypatch.setattr(module, "program_of", lambda _window: program)
        clipboard.get, clipboard.put = held.get, lambda new: held.clear() or held.update(new)
        return clipboard, held

    return copy


@pytest.mark.parametrize(
    ("program", "marks"), [("chrome", INCOGNITO), ("msedge", INCOGNITO), ("firefox", ALL_MARKS)]
)
def test_a_private_windows_copy_is_restored_and_keeps_its_marks(copied, corrector, program, marks):
    clipboard, held = copied(program, BARE, marks)
    fix_clipboard(clipboard, corrector)
    assert held == clipboard.with_text(FIXED, dict.fromkeys(marks, bytes(4)))


@pytest.mark.parametrize(
    ("program", "text", "marks"),
    [
        ("KeePassXC", "kerek alma korte", ALL_MARKS),
        ("Bitwarden", "kerek alma korte", INCOGNITO[:1]),
        ("chrome", "koszonom", INCOGNITO),
        ("", "koszonom", ALL_MARKS),
    ],
)
def test_a_password_with_the_same_marks_is_left_alone(copied, program, text, marks):
    with pytest.raises(LeftAloneError, match="password"):
        take_copy(copied(program, text, marks)[0])


def test_a_one_in_a_permission_marks_nothing(copied):
    assert take_copy(copied("notepad", "titok", INCOGNITO, 1)[0]) == ("titok", {}, False)


class TextRange:
    """UI Automation's, by its documentation: an end that passes the other takes it along."""

    def __init__(self, page, start, end):
        self.page, self.ends = page, [start, end]

    def Clone(self):
        return TextRange(self.page, *self.ends)

    def GetText(self, _most):
        return self.page.text[slice(*self.ends)]

    def ExpandToEnclosingUnit(self, unit):
        assert unit == 4  # TextUnit_Paragraph
        text, at = self.page.text, self.ends[0]
        self.ends = [text.rfind("\r", 0, at) + 1, text.index("\r", at) + 1]

    def MoveEndpointByRange(self, side, other, its_side):
        self.MoveEndpointByUnit(side, 0, other.ends[its_side] - self.ends[side])

    def MoveEndpointByUnit(self, side, unit, count):
        assert unit == 0  # TextUnit_Character
        self.ends[side] += count
        if self.ends[0] > self.ends[1]:
            self.ends = [self.ends[side]] * 2

    def Select(self):
        self.page.selected = self.GetText(-1)


def test_ui_automation_finds_and_selects_the_paragraph(user32, monkeypatch):
    monkeypatch.setitem(sys.modules, "comtypes", comtypes := Mock(COMError=OSError))
    page = SimpleNamespace(text=f"Szia\r🙂 {BARE}\rVege\r")
    control = comtypes.client.CreateObject().GetFocusedElement()
    control.CurrentIsPassword = False
    ranges = control.GetCurrentPattern().QueryInterface().GetSelection()
    ranges.Length, ranges.GetElement = 1, lambda _: TextRange(page, 9, 9)
    field = find_keyboard().field(None)
    field.select(*field.paragraph())
    assert (page.selected, field.can_edit) == (f"🙂 {BARE}", False)

    ranges.GetElement = lambda _: TextRange(page, 2, 9)
    assert find_keyboard().field(None) is None
    control.CurrentIsPassword = True
    with pytest.raises(LeftAloneError, match="password"):
        find_keyboard().field(None)
