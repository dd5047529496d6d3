"""The macOS back ends, against stand-ins that hold Carbon's documented constants.

Carbon's stand-ins are real C function pointers, so the arguments cross the C boundary.
"""

import ctypes
import importlib
import plistlib
import subprocess
import sys
from ctypes import CFUNCTYPE, POINTER, c_int32, c_uint32, c_uint64, c_ulong, c_void_p
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from hunaccent_tui.desktop import hotkeys
from hunaccent_tui.desktop.chord import DEFAULT_CHORD, Chord
from hunaccent_tui.desktop.clipboard import formats
from hunaccent_tui.desktop.errors import ChordTakenError, HotkeyError
from hunaccent_tui.desktop.notify import notify
from hunaccent_tui.desktop.setup.autostart import autostart_entry

CMD, SHIFT, OPTION, CONTROL = 256, 512, 2048, 4096
TARGET = 0x7FFF_1234_5678  # Too large for a C int, as real pointers are.
BACK_END = "hunaccent_tui.desktop.hotkeys.macos"


def c_function(result, arguments, body):
    """A C function that, like one from a library, knows nothing of its own signature."""
    callback = CFUNCTYPE(result, *arguments)(body)
    function = ctypes.cast(callback, type(ctypes.CDLL(None).abs))
    function.keep_alive = callback
    return function


@pytest.fixture
def mac(monkeypatch):
    system = SimpleNamespace(status=0, shortcuts=[], appkit=Mock())

    def register(key, modifiers, _id, target, options, _reference):
        system.registered = (key, modifiers, target, options)
        return system.status

    def install(target, handler, count, types, _data, _reference):
        system.installed = (target, count, types[0], types[1])
        system.handler = CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)(handler)
        return 0

    carbon = SimpleNamespace(
        GetEventDispatcherTarget=c_function(c_void_p, [], lambda: TARGET),
        CopySymbolicHotKeys=c_function(c_int32, [c_void_p], lambda _: 0),
        RegisterEventHotKey=c_function(
            c_int32, [c_uint32, c_uint32, c_uint64, c_void_p, c_uint32, c_void_p], register
        ),
        InstallEventHandler=c_function(
            c_int32, [c_void_p, c_void_p, c_ulong, POINTER(c_uint32), c_void_p, c_void_p], install
        ),
    )
    monkeypatch.setitem(sys.modules, "AppKit", system.appkit)
    monkeypatch.setitem(sys.modules, "objc", Mock(objc_object=lambda c_void_p: system.shortcuts))
    importlib.reload(importlib.import_module(BACK_END))
    monkeypatch.setattr(ctypes, "CDLL", lambda _: carbon)
    monkeypatch.setattr(sys, "platform", "darwin")
    return system


@pytest.mark.parametrize(
    ("chord", "key", "modifiers"),
    [
        ("ctrl+cmd+h", 4, CONTROL | CMD),
        ("option+shift+m", 46, OPTION | SHIFT),
        ("cmd+0", 29, CMD),
        ("cmd+a", 0, CMD),
        ("ctrl+space", 49, CONTROL),
        ("f11", 103, 0),
    ],
)
def test_the_chord_is_registered_exclusively(mac, chord, key, modifiers):
    hotkeys.reserve(Chord.parse(chord))
    assert mac.registered == (key, modifiers, TARGET, 1)


def test_a_press_arrives_through_the_event_loop(mac):
    application = mac.appkit.NSApplication.sharedApplication()
    application.run = lambda: mac.handler(None, None, None)
    on_press = Mock()
    hotkeys.reserve(DEFAULT_CHORD).run(on_press)
    assert mac.installed == (TARGET, 1, 1801812322, 5)
    on_press.assert_called_once_with()


@pytest.mark.parametrize(("status", "error"), [(-9878, ChordTakenError), (-50, HotkeyError)])
def test_a_refusal_is_reported(mac, status, error):
    mac.status = status
    with pytest.raises(HotkeyError) as raised:
        hotkeys.reserve(DEFAULT_CHORD)
    assert raised.type is error


def test_a_shortcut_of_the_system_is_taken_while_it_is_enabled(mac):
    spotlight = {"kHISymbolicHotKeyCode": 49, "kHISymbolicHotKeyModifiers": CMD}
    mac.shortcuts = [spotlight | {"kHISymbolicHotKeyEnabled": False}]
    hotkeys.reserve(Chord.parse("cmd+space"))
    mac.shortcuts = [spotlight | {"kHISymbolicHotKeyEnabled": True}]
    with pytest.raises(ChordTakenError, match="by macOS"):
        hotkeys.reserve(Chord.parse("cmd+space"))


@pytest.mark.parametrize("types", [None, ["public.png"]])
def test_pasteboard_types(mac, types):
    mac.appkit.NSPasteboard.generalPasteboard().types.return_value = types
    assert formats.on_macos() == (types or [])


def test_autostart_is_a_launch_agent(mac, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    command = ["/Users/Anna & Béla/my python", "listen"]
    entry = autostart_entry(command)
    entry.write()
    assert entry.is_current()
    [path] = (tmp_path / "Library" / "LaunchAgents").iterdir()
    agent = plistlib.loads(path.read_bytes())
    assert (agent["Label"], agent["ProgramArguments"]) == (path.stem, command)
    assert agent["RunAtLoad"] is True
    assert (entry.remove(), entry.remove()) == (True, False)


def test_a_message_never_becomes_applescript(mac, monkeypatch):
    monkeypatch.setattr(subprocess, "run", run := Mock())
    assert notify('-e "quit"')
    *script, separator, message = run.call_args.args[0]
    assert (separator, message) == ("--", '-e "quit"')
    assert "quit" not in " ".join(script)
