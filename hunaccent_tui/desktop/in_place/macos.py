"""Synthetic keys through Quartz events, and the focused text through the Accessibility calls."""

from typing import Any

import AppKit
import ApplicationServices as AX
import Quartz

from core.toolkit import Span
from hunaccent_tui.desktop.errors import LeftAloneError, PasswordFieldError, StoppedError
from hunaccent_tui.desktop.in_place.field import Field, in_utf16_units
from hunaccent_tui.desktop.in_place.keyboard import Focus, Keyboard, Stroke
from hunaccent_tui.desktop.messages import _

_SHIFT, _CONTROL, _OPTION, _COMMAND = 1 << 17, 1 << 18, 1 << 19, 1 << 20
_C, _V, _LEFT, _RIGHT = 8, 9, 123, 124
_STROKES = {
    Stroke.COPY: (_COMMAND, _C),
    Stroke.PASTE: (_COMMAND, _V),
    Stroke.SELECT_LEFT: (_SHIFT, _LEFT),
    Stroke.SELECT_RIGHT: (_SHIFT, _RIGHT),
    Stroke.RIGHT: (0, _RIGHT),
}


class MacKeyboard(Keyboard):
    name = "Quartz events"

    def __init__(self) -> None:
        # Without the permission, posted keys vanish. The option has macOS ask the user for it.
        if not AX.AXIsProcessTrustedWithOptions({AX.kAXTrustedCheckOptionPrompt: True}):
            raise LeftAloneError(
                _("allow Python in System Settings > Privacy & Security > Accessibility")
            )
        self._system = AX.AXUIElementCreateSystemWide()
        AX.AXUIElementSetMessagingTimeout(self._system, 1.0)

    def focus(self) -> Focus | None:
        program = AppKit.NSWorkspace.sharedWorkspace().frontmostApplication()
        # NSWorkspace hears of a switch only between two presses; the focused element is current.
        control = _attribute(self._system, "AXFocusedUIElement")
        windows = Quartz.CGWindowListCopyWindowInfo(
            Quartz.kCGWindowListOptionOnScreenOnly, Quartz.kCGNullWindowID
        )
        front = next((it["kCGWindowNumber"] for it in windows if it["kCGWindowLayer"] == 0), None)
        if program is None:
            return None
        names = (program.bundleIdentifier() or "", program.localizedName() or "")
        return Focus((front, control), names)

    def field(self, focus: Focus) -> Field | None:
        control = _attribute(self._system, "AXFocusedUIElement")
        if control is None:
            return None
        if _attribute(control, "AXSubrole") == "AXSecureTextField":
            raise PasswordFieldError
        text, selection = _attribute(control, "AXValue"), _selection(control)
        if not isinstance(text, str) or not selection or selection[0] < selection[1]:
            return None
        field = MacField(control, in_utf16_units(text), selection)
        # Word, for one, gives a page's text with offsets into the whole document.
        is_whole = _attribute(control, "AXNumberOfCharacters") == len(field.text) >= selection[1]
        return field if is_whole else None

    def is_held(self) -> bool:
        hardware = Quartz.kCGEventSourceStateHIDSystemState
        flags = Quartz.CGEventSourceFlagsState(hardware)
        return bool(flags & (_SHIFT | _CONTROL | _OPTION | _COMMAND))

    def press(self, stroke: Stroke, times: int = 1) -> None:
        flags, key = _STROKES[stroke]
        for is_down in (True, False) * times:
            event = Quartz.CGEventCreateKeyboardEvent(None, key, is_down)
            Quartz.CGEventSetFlags(event, flags)
            # Not the HID tap, where our flags would count as held keys.
            Quartz.CGEventPost(Quartz.kCGSessionEventTap, event)


class MacField(Field):
    def __init__(self, control: Any, text: str, selection: Span) -> None:
        self._control, self.text, self.selection = control, text, selection
        is_settable = AX.AXUIElementIsAttributeSettable(control, "AXSelectedText", None)[1]
        # A web editor keeps a model of its text, which an edit from outside would pass by.
        self.can_edit = is_settable and _attribute(control, "AXDOMClassList") is None

    def select(self, start: int, end: int) -> None:
        span = AX.AXValueCreate(AX.kAXValueCFRangeType, (start, end - start))
        AX.AXUIElementSetAttributeValue(self._control, "AXSelectedTextRange", span)

    def rewrite(self, start: int, new: str) -> None:
        for at in self.differences(start, new):
            self.select(at, at + 1)
            if _attribute(self._control, "AXSelectedText") == self.text[at]:
                AX.AXUIElementSetAttributeValue(self._control, "AXSelectedText", new[at - start])
            self.text = f"{self.text[:at]}{new[at - start]}{self.text[at + 1 :]}"
            if in_utf16_units(_attribute(self._control, "AXValue") or "") != self.text:
                raise StoppedError


def _selection(control: Any) -> Span | None:
    if (value := _attribute(control, "AXSelectedTextRange")) is None:
        return None
    is_range, span = AX.AXValueGetValue(value, AX.kAXValueCFRangeType, None)
    return (span[0], span[0] + span[1]) if is_range else None


def _attribute(element: Any, name: str) -> Any:
    failure, value = AX.AXUIElementCopyAttributeValue(element, name, None)
    return None if failure else value
