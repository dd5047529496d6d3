"""A Carbon hotkey, the one kind that needs no Accessibility permission. Lock keys do not affect it.

Carbon is called directly, because quickmachotkey drops the status that tells of a taken chord.
"""

import ctypes
from collections.abc import Callable
from ctypes import POINTER, byref, c_int32, c_uint32, c_ulong, c_void_p

import AppKit
import objc

from hunaccent_tui.desktop.chord import Chord
from hunaccent_tui.desktop.errors import ChordTakenError, HotkeyError

_CARBON = "/System/Library/Frameworks/Carbon.framework/Carbon"
_MODIFIERS = {"super": 0x100, "shift": 0x200, "alt": 0x800, "ctrl": 0x1000}
# Virtual key codes name places on a US keyboard; this is each key at its code.
_TYPING_KEYS = "asdfhgzxcv_bqweryt123465_97_80_ou_ip_lj_k____nm"
_SPACE = 49
_FUNCTION_KEYS = (
    *(122, 120, 99, 118, 96, 97, 98, 100, 101, 109),
    *(103, 111, 105, 107, 113, 106, 64, 79, 80, 90),
)
_EVENT_CLASS_KEYBOARD = int.from_bytes(b"keyb")
_EVENT_HOT_KEY_PRESSED = 5
_EVENT_HOT_KEY_EXCLUSIVE = 1
_EVENT_HOT_KEY_EXISTS_ERROR = -9878
_SIGNATURE = int.from_bytes(b"huna")


class EventTypeSpec(ctypes.Structure):
    _fields_ = (("eventClass", c_uint32), ("eventKind", c_uint32))


class EventHotKeyID(ctypes.Structure):
    _fields_ = (("signature", c_uint32), ("id", c_uint32))


EventHandler = ctypes.CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)


class MacHotkey:
    def __init__(self, chord: Chord) -> None:
        self._application = AppKit.NSApplication.sharedApplication()
        # No Dock icon, and never the keyboard focus.
        self._application.setActivationPolicy_(AppKit.NSApplicationActivationPolicyProhibited)
        self._carbon = _load_carbon()
        self._target = self._carbon.GetEventDispatcherTarget()
        key, modifiers = _key_code(chord), sum(chord.spell_modifiers(_MODIFIERS))
        # Registering one of the system's own shortcuts succeeds, and then never fires.
        if (key, modifiers) in self._system_shortcuts():
            raise ChordTakenError(chord, "macOS")
        status = self._carbon.RegisterEventHotKey(
            key,
            modifiers,
            EventHotKeyID(_SIGNATURE, 1),
            self._target,
            _EVENT_HOT_KEY_EXCLUSIVE,
            byref(c_void_p()),
        )
        if status == _EVENT_HOT_KEY_EXISTS_ERROR:
            raise ChordTakenError(chord)
        if status:
            raise HotkeyError(f"macOS refused {chord} with status {status}")

    def run(self, on_press: Callable[[], object]) -> None:
        def handle(_call: int, _event: int, _data: int) -> int:
            on_press()
            return 0

        # Carbon holds only the address, so the handler must stay referenced while the loop runs.
        handler = EventHandler(handle)
        pressed = EventTypeSpec(_EVENT_CLASS_KEYBOARD, _EVENT_HOT_KEY_PRESSED)
        status = self._carbon.InstallEventHandler(
            self._target, handler, 1, byref(pressed), None, None
        )
        if status:
            raise HotkeyError(f"macOS refused the hotkey's handler with status {status}")
        self._application.run()

    def _system_shortcuts(self) -> set[tuple[int, int]]:
        array = c_void_p()
        if self._carbon.CopySymbolicHotKeys(byref(array)):
            return set()
        return {
            (entry["kHISymbolicHotKeyCode"], entry["kHISymbolicHotKeyModifiers"] & 0xFFFF)
            for entry in objc.objc_object(c_void_p=array)
            if entry["kHISymbolicHotKeyEnabled"]
        }


def _load_carbon() -> ctypes.CDLL:
    carbon = ctypes.CDLL(_CARBON)
    carbon.GetEventDispatcherTarget.restype = c_void_p
    carbon.RegisterEventHotKey.argtypes = [
        *(c_uint32, c_uint32, EventHotKeyID),
        *(c_void_p, c_uint32, POINTER(c_void_p)),
    ]
    carbon.InstallEventHandler.argtypes = [
        *(c_void_p, EventHandler, c_ulong),
        *(POINTER(EventTypeSpec), c_void_p, c_void_p),
    ]
    return carbon


def _key_code(chord: Chord) -> int:
    if chord.function_number:
        return _FUNCTION_KEYS[chord.function_number - 1]
    return _SPACE if chord.key == "space" else _TYPING_KEYS.index(chord.key)
