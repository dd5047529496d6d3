"""Synthetic keys through SendInput, and the text of a plain edit control through its messages."""

import ctypes
import sys
from ctypes import byref, c_size_t, sizeof, wintypes
from ctypes.wintypes import DWORD, HWND, WORD

from hunaccent_tui.desktop.errors import (
    LeftAloneError,
    PasswordFieldError,
    ReadOnlyError,
    StoppedError,
)
from hunaccent_tui.desktop.in_place.field import Field, in_utf16_units, without_padding
from hunaccent_tui.desktop.in_place.keyboard import Focus, Keyboard, Stroke
from hunaccent_tui.desktop.messages import _

assert sys.platform == "win32"

from hunaccent_tui.desktop.win32 import program_of, user32  # noqa: E402

_MODIFIERS = {"shift": 0x10, "ctrl": 0x11}
# Without the extended flag these would be the number pad's, where Num Lock cancels Shift.
_EXTENDED_KEYS = {"left": 0x25, "right": 0x27, "insert": 0x2D}
_HELD = (0x01, 0x10, 0x11, 0x12, 0x5B, 0x5C)  # The mouse button, Shift, Ctrl, Alt, Windows keys.
_INPUT_KEYBOARD = 1
_KEYEVENTF_EXTENDEDKEY, _KEYEVENTF_KEYUP = 1, 2
_GWL_STYLE = -16
_ES_PASSWORD, _ES_READONLY = 0x20, 0x800
_WM_GETTEXT, _EM_GETSEL, _EM_SETSEL, _EM_REPLACESEL = 0x0D, 0xB0, 0xB1, 0xC2
_LONGEST_TOLD = 0xFFFF  # Each end of a selection comes in 16 bits.
_SMTO_ABORTIFHUNG = 2


class KeyboardInput(ctypes.Structure):
    _fields_ = (
        *(("wVk", WORD), ("wScan", WORD), ("dwFlags", DWORD), ("time", DWORD)),
        ("dwExtraInfo", c_size_t),
    )


class SyntheticInput(ctypes.Structure):
    # The union's largest member, for the mouse, is 8 bytes longer.
    _fields_ = (("type", DWORD), ("ki", KeyboardInput), ("padding", ctypes.c_char * 8))


class GuiThreadInfo(ctypes.Structure):
    _fields_ = (
        *(("cbSize", DWORD), ("flags", DWORD), ("hwndActive", HWND), ("hwndFocus", HWND)),
        *(("otherWindows", HWND * 4), ("rcCaret", wintypes.RECT)),
    )


class WindowsKeyboard(Keyboard):
    name = "SendInput"

    def focus(self) -> Focus | None:
        if not (window := user32.GetForegroundWindow()):
            return None
        return Focus((window, _focused_control()), (_class_of(window), program_of(window)))

    def field(self, focus: Focus) -> Field | None:
        control = _focused_control()
        kind, style = _class_of(control).lower(), user32.GetWindowLongW(control, _GWL_STYLE)
        # Edit, RichEdit20W, and the edit controls of Windows Forms and Delphi.
        if "edit" in kind and style & _ES_PASSWORD:
            raise PasswordFieldError
        if kind != "edit":
            from hunaccent_tui.desktop.in_place.ui_automation import paragraph_at_caret

            return paragraph_at_caret()
        if style & _ES_READONLY:
            raise ReadOnlyError
        field = EditControl(control)
        return field if len(field.text) < _LONGEST_TOLD else None

    def is_held(self) -> bool:
        return any(user32.GetAsyncKeyState(key) < 0 for key in _HELD)

    def press(self, stroke: Stroke, times: int = 1) -> None:
        *names, name = stroke.value
        modifiers, key = [_MODIFIERS[each] for each in names], _EXTENDED_KEYS[name]
        events = [
            *(_event(modifier, 0) for modifier in modifiers),
            *[_event(key, _KEYEVENTF_EXTENDEDKEY | up) for up in (0, _KEYEVENTF_KEYUP)] * times,
            *(_event(modifier, _KEYEVENTF_KEYUP) for modifier in modifiers),
        ]
        # Keys sent to an administrator's window vanish without an error; then no copy arrives.
        if not user32.SendInput(
            len(events), (SyntheticInput * len(events))(*events), sizeof(SyntheticInput)
        ):
            raise LeftAloneError(_("Windows refused the synthetic keys"))


class EditControl(Field):
    can_edit = True

    def __init__(self, control: int | None) -> None:
        self._control = control
        self.text = self._read()
        end, start = divmod(self._send(_EM_GETSEL, 0, 0) & 0xFFFF_FFFF, 1 << 16)
        self.selection = start, end

    def select(self, start: int, end: int) -> None:
        self._send(_EM_SETSEL, start, end)

    def rewrite(self, start: int, new: str) -> None:
        """In one stretch: the control has no formatting, and can undo only its last edit."""
        places = self.differences(start, new)
        first, end = places[0], places[-1] + 1
        letters = new[first - start : end - start]
        self.select(first, end)
        buffer = ctypes.create_unicode_buffer(without_padding(letters))
        self._send(_EM_REPLACESEL, True, ctypes.addressof(buffer))
        self.text = self.text[:first] + letters + self.text[end:]
        if self._read() != self.text:
            raise StoppedError

    def _read(self) -> str:
        buffer = ctypes.create_unicode_buffer(_LONGEST_TOLD + 1)
        self._send(_WM_GETTEXT, len(buffer), ctypes.addressof(buffer))
        return in_utf16_units(buffer.value)

    def _send(self, message: int, word: int, long: int) -> int:
        answer = c_size_t()
        if not user32.SendMessageTimeoutW(
            self._control, message, word, long, _SMTO_ABORTIFHUNG, 1000, byref(answer)
        ):
            raise StoppedError
        return answer.value


def _event(key: int, flags: int) -> SyntheticInput:
    return SyntheticInput(_INPUT_KEYBOARD, KeyboardInput(key, user32.MapVirtualKeyW(key, 0), flags))


def _focused_control() -> int | None:
    foreground = GuiThreadInfo(sizeof(GuiThreadInfo))
    user32.GetGUIThreadInfo(0, byref(foreground))
    return foreground.hwndFocus


def _class_of(window: int | None) -> str:
    name = ctypes.create_unicode_buffer(256)
    user32.GetClassNameW(window, name, len(name))
    return name.value
