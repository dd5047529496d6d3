"""The macOS back ends, against stand-ins that hold Carbon's documented constants.

Carbon's stand-ins are real C function pointers, so the arguments cross the C boundary.
"""

import ctypes
import importlib
import plistlib
import subprocess
import sys
from ctypes import CFUNCTYPE, POINTER, c_double, c_int32, c_uint32, c_uint64, c_ulong, c_void_p
from itertools import pairwise
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from hunaccent_tui.desktop import hotkeys
from hunaccent_tui.desktop.chord import DEFAULT_CHORDS, Chords
from hunaccent_tui.desktop.clipboard import find_clipboard
from hunaccent_tui.desktop.errors import ChordTakenError, HotkeyError, LeftAloneError, StoppedError
from hunaccent_tui.desktop.in_place import find_keyboard
from hunaccent_tui.desktop.in_place.keyboard import Focus, Stroke
from hunaccent_tui.desktop.in_place.replace import replace_selection
from hunaccent_tui.desktop.notify import notify
from hunaccent_tui.desktop.setup.autostart import autostart_entry
from tests.desktop.support import BARE, FIXED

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
    system = SimpleNamespace(status=0, shortcuts=[], events=[], now=0, appkit=Mock())

    def register(key, modifiers, _id, target, options, _reference):
        system.registered = (key, modifiers, target, options)
        return system.status

    def install(target, handler, count, types, _data, _reference):
        system.installed = (target, types[: 2 * count])
        system.handler = CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)(handler)
        return 0

    def parameter(event, name, kind, _kind, size, _size, hotkey):
        assert (name.to_bytes(4), kind.to_bytes(4), size) == (b"----", b"hkid", 8)
        hotkey[1] = system.events[event - TARGET][0]
        return 0

    carbon = SimpleNamespace(
        GetEventParameter=c_function(
            c_int32,
            [c_void_p, c_uint32, c_uint32, c_void_p, c_ulong, c_void_p, POINTER(c_uint32)],
            parameter,
        ),
        GetEventKind=c_function(c_uint32, [c_void_p], lambda at: system.events[at - TARGET][1]),
        GetEventTime=c_function(c_double, [c_void_p], lambda at: system.events[at - TARGET][2]),
        GetCurrentEventTime=c_function(c_double, [], lambda: system.now),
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
    yield system
    for module in ("clipboard.macos", "in_place.macos"):
        sys.modules.pop(f"hunaccent_tui.desktop.{module}", None)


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
    hotkeys.reserve(Chords.parse(chord))
    assert mac.registered == (key, modifiers, TARGET, 1)


@pytest.mark.parametrize(("status", "error"), [(-9878, ChordTakenError), (-50, HotkeyError)])
def test_a_refusal_is_reported(mac, status, error):
    mac.status = status
    with pytest.raises(HotkeyError) as raised:
        hotkeys.reserve(DEFAULT_CHORDS)
    assert raised.type is error


def test_a_shortcut_of_the_system_is_taken_while_it_is_enabled(mac):
    spotlight = {"kHISymbolicHotKeyCode": 49, "kHISymbolicHotKeyModifiers": CMD}
    mac.shortcuts = [spotlight | {"kHISymbolicHotKeyEnabled": False}]
    hotkeys.reserve(Chords.parse("cmd+space"))
    mac.shortcuts = [spotlight | {"kHISymbolicHotKeyEnabled": True}]
    with pytest.raises(ChordTakenError, match="by macOS"):
        hotkeys.reserve(Chords.parse("cmd+space"))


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


def test_presses_arrive_through_the_event_loop_unless_they_are_stale(mac):
    pressed, released, keyboard = 5, 6, 1801812322
    # The hotkey's number, the kind and the time. Each press takes 3 seconds to handle.
    mac.events = [(1, pressed, 0), (1, pressed, 1), (1, released, 4), (2, pressed, 4)]
    mac.events.append((2, released, 5))
    application = mac.appkit.NSApplication.sharedApplication()
    application.run = lambda: [mac.handler(None, TARGET + at, None) for at in range(5)]
    chords = []

    def on_press(chord):
        chords.append(chord)
        mac.now += 3

    hotkeys.reserve(DEFAULT_CHORDS).run(on_press)
    assert mac.installed == (TARGET, [keyboard, pressed, keyboard, released])
    assert chords == DEFAULT_CHORDS.in_use


def test_every_item_of_the_pasteboard_is_saved_and_put_back(mac):
    class Item(dict):
        types, dataForType_ = dict.keys, dict.get

        def setData_forType_(self, data, kind):
            self[kind] = data

    items = [Item({"public.png": b"1", "public.tiff": b"2"}), Item({"public.png": b"3"})]
    board = mac.appkit.NSPasteboard.generalPasteboard()
    board.pasteboardItems.return_value = items
    mac.appkit.NSPasteboardItem.alloc().init = Item
    mac.appkit.NSData.dataWithBytes_length_ = lambda data, _length: data
    clipboard = find_clipboard()
    clipboard.put(clipboard.save(clipboard.formats()))
    board.writeObjects_.assert_called_once_with(items)


def test_keys_need_the_permission_and_a_password_field_is_known(mac, monkeypatch):
    monkeypatch.setitem(sys.modules, "ApplicationServices", access := Mock())
    monkeypatch.setitem(sys.modules, "Quartz", quartz := Mock())
    access.AXIsProcessTrustedWithOptions.return_value = False
    with pytest.raises(LeftAloneError, match="Accessibility"):
        find_keyboard()
    access.AXIsProcessTrustedWithOptions.return_value = True
    keyboard = find_keyboard()
    values = {"AXFocusedUIElement": "a control", "AXSubrole": "AXSecureTextField"}
    access.AXUIElementCopyAttributeValue = lambda _element, name, _none: (0, values[name])
    with pytest.raises(LeftAloneError, match="password"):
        keyboard.field(None)
    keyboard.press(Stroke.COPY)
    made = [call.args[1:] for call in quartz.CGEventCreateKeyboardEvent.call_args_list]
    assert made == [(8, True), (8, False)]
    assert quartz.CGEventSetFlags.call_args.args[1] == 0x100000


@pytest.fixture
def text_view(mac, monkeypatch):
    """The attributes of a text view that counts in UTF-16 units, with the caret in line two."""
    monkeypatch.setitem(sys.modules, "ApplicationServices", access := Mock())
    monkeypatch.setitem(sys.modules, "Quartz", quartz := Mock())
    quartz.CGEventSourceFlagsState.return_value = 0
    view = {"AXFocusedUIElement": "a view", "AXSelectedTextRange": (9, 0), "takes_edits": True}
    view["AXValue"] = f"jo 🙂\n{BARE}\njo"

    def cut():
        data, (start, length) = view["AXValue"].encode("utf-16-le"), view["AXSelectedTextRange"]
        ends = (0, 2 * start, 2 * (start + length), len(data))
        return [data[start:end].decode("utf-16-le") for start, end in pairwise(ends)]

    def get(_element, name, _none):
        length = len(view["AXValue"].encode("utf-16-le")) // 2
        known = view | {"AXSelectedText": cut()[1], "AXNumberOfCharacters": length}
        return (0, known[name]) if name in known else (-25205, None)

    def put(_element, name, value):
        if name != "AXSelectedText":
            view[name] = value
        elif view["takes_edits"]:
            view["AXValue"] = value.join(cut()[::2])

    access.AXUIElementCopyAttributeValue, access.AXUIElementSetAttributeValue = get, put
    access.AXUIElementIsAttributeSettable.return_value = (0, True)
    access.AXValueCreate = lambda _kind, span: span
    access.AXValueGetValue = lambda span, _kind, _none: (True, span)
    keyboard = find_keyboard()
    keyboard.focus = lambda: Focus(1, ("com.apple.TextEdit",))
    return keyboard, view


def test_a_text_views_letters_are_changed_where_they_stand(text_view, corrector):
    keyboard, view = text_view
    replace_selection(keyboard, Mock(spec=["prepare"]), corrector)
    assert (view["AXValue"], view["AXSelectedTextRange"]) == (f"jo 🙂\n{FIXED}\njo", (9, 0))


def test_an_edit_that_is_not_taken_is_not_called_a_success(text_view, corrector):
    keyboard, view = text_view
    view["takes_edits"] = False
    with pytest.raises(StoppedError):
        replace_selection(keyboard, Mock(spec=["prepare"]), corrector)
    assert view["AXSelectedTextRange"] == (9, 0)


def test_a_web_page_is_not_edited_from_outside(text_view):
    keyboard, view = text_view
    view["AXDOMClassList"] = []
    assert not keyboard.field(None).can_edit
