"""RegisterHotKey, and the message loop of the registering thread. Lock keys do not affect it."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import wintypes

from hunaccent_tui.desktop.chord import Chord
from hunaccent_tui.desktop.errors import ChordTakenError, HotkeyError

assert sys.platform == "win32"

_MODIFIERS = {"alt": 0x1, "ctrl": 0x2, "shift": 0x4, "super": 0x8}
_MOD_NOREPEAT = 0x4000
_VK_SPACE = 0x20
_VK_F1 = 0x70
_WM_HOTKEY = 0x0312
_ERROR_HOTKEY_ALREADY_REGISTERED = 1409
_HOTKEY_ID = 1


class WindowsHotkey:
    def __init__(self, chord: Chord) -> None:
        self._user32 = ctypes.WinDLL("user32", use_last_error=True)
        modifiers = sum(chord.spell_modifiers(_MODIFIERS)) | _MOD_NOREPEAT
        if not self._user32.RegisterHotKey(None, _HOTKEY_ID, modifiers, _virtual_key(chord)):
            code = ctypes.get_last_error()
            if code == _ERROR_HOTKEY_ALREADY_REGISTERED:
                raise ChordTakenError(chord)
            raise HotkeyError(f"Windows refused {chord} with error {code}")

    def run(self, on_press: Callable[[], object]) -> None:
        message = wintypes.MSG()
        # 0 is WM_QUIT, and -1 a failure.
        while (result := self._user32.GetMessageW(ctypes.byref(message), None, 0, 0)) > 0:
            if message.message == _WM_HOTKEY and message.wParam == _HOTKEY_ID:
                on_press()
        if result:
            raise HotkeyError(f"the message loop failed with error {ctypes.get_last_error()}")


def _virtual_key(chord: Chord) -> int:
    if chord.function_number:
        return _VK_F1 + chord.function_number - 1
    return _VK_SPACE if chord.key == "space" else ord(chord.key.upper())
