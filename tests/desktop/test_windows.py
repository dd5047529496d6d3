"""The Windows back ends, against stand-ins that hold Win32's documented constants."""

import ctypes
import importlib
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from hunaccent_tui.desktop import hotkeys
from hunaccent_tui.desktop.chord import DEFAULT_CHORD, Chord
from hunaccent_tui.desktop.clipboard import formats
from hunaccent_tui.desktop.errors import ChordTakenError, HotkeyError
from hunaccent_tui.desktop.notify import notify
from hunaccent_tui.desktop.session import own_command
from hunaccent_tui.desktop.setup.autostart import autostart_entry

MOD_ALT, MOD_CONTROL, MOD_SHIFT, MOD_WIN, MOD_NOREPEAT = 0x1, 0x2, 0x4, 0x8, 0x4000
WM_TIMER, WM_HOTKEY = 0x0113, 0x0312


@pytest.fixture
def user32(monkeypatch):
    library = Mock()
    importlib.import_module("ctypes.wintypes")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(
        ctypes, "WinDLL", lambda name, **_: {"user32": library}[name], raising=False
    )
    monkeypatch.setattr(ctypes, "get_last_error", lambda: library.last_error, raising=False)
    return library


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
    hotkeys.reserve(Chord.parse(chord))
    user32.RegisterHotKey.assert_called_once_with(None, 1, modifiers | MOD_NOREPEAT, key)


@pytest.mark.parametrize(("code", "error"), [(1409, ChordTakenError), (1459, HotkeyError)])
def test_a_refusal_is_reported(user32, code, error):
    user32.RegisterHotKey.return_value = 0
    user32.last_error = code
    with pytest.raises(HotkeyError) as raised:
        hotkeys.reserve(DEFAULT_CHORD)
    assert raised.type is error


@pytest.mark.parametrize(("end", "outcome"), [(0, nullcontext()), (-1, pytest.raises(HotkeyError))])
def test_only_the_hotkey_message_is_a_press(user32, end, outcome):
    queue = [(WM_HOTKEY, 1), (WM_TIMER, 1), (WM_HOTKEY, 2), (WM_HOTKEY, 1)]

    def get_message(reference, *_):
        if not queue:
            return end
        reference._obj.message, reference._obj.wParam = queue.pop(0)
        return 1

    user32.GetMessageW = get_message
    on_press = Mock()
    with outcome:
        hotkeys.reserve(DEFAULT_CHORD).run(on_press)
    assert on_press.call_count == 2


@pytest.mark.parametrize(
    ("offered", "content"),
    [
        ({13}, formats.Content.PLAIN_TEXT),
        ({13, "HTML Format"}, formats.Content.FORMATTED_TEXT),
        ({2}, formats.Content.NOT_TEXT),
        ({13, 15}, formats.Content.FILES),
        ({13, "ExcludeClipboardContentFromMonitorProcessing"}, formats.Content.SECRET),
    ],
)
def test_clipboard_formats(user32, offered, content):
    user32.RegisterClipboardFormatW = str
    user32.IsClipboardFormatAvailable = offered.__contains__
    assert formats.classify(formats.on_windows()) is content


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


def test_a_message_never_becomes_powershell_code(user32, monkeypatch):
    monkeypatch.setattr(subprocess, "run", run := Mock())
    assert notify("'; $(calc)")
    assert "calc" not in " ".join(run.call_args.args[0])
    assert run.call_args.kwargs["env"]["HUNACCENT_MESSAGE"] == "'; $(calc)"
