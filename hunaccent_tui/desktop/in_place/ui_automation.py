"""The caret's paragraph through Windows' UI Automation, which can select text but not edit it."""

from contextlib import suppress
from typing import Any

from comtypes import COMError, client

from hunaccent_tui.desktop.errors import PasswordFieldError
from hunaccent_tui.desktop.in_place.field import Field, in_utf16_units, without_padding

_TEXT_PATTERN = 10014
_CHARACTER, _PARAGRAPH = 0, 4
_START, _END = 0, 1


def paragraph_at_caret() -> Field | None:
    # comtypes raises ValueError for a null pointer, and AttributeError where Wine lacks a class.
    with suppress(COMError, OSError, ValueError, AttributeError):
        types = client.GetModule("UIAutomationCore.dll")
        automation = client.CreateObject(types.CUIAutomation, interface=types.IUIAutomation)
        control = automation.GetFocusedElement()
        if control.CurrentIsPassword:
            raise PasswordFieldError
        pattern = control.GetCurrentPattern(_TEXT_PATTERN)
        ranges = pattern.QueryInterface(types.IUIAutomationTextPattern).GetSelection()
        if ranges.Length == 1 and not (caret := ranges.GetElement(0)).GetText(1):
            return Paragraph(caret)
    return None


class Paragraph(Field):
    def __init__(self, caret: Any) -> None:
        self._range = caret.Clone()
        self._range.ExpandToEnclosingUnit(_PARAGRAPH)
        before = self._range.Clone()
        before.MoveEndpointByRange(_END, caret, _START)
        self.text = in_utf16_units(self._range.GetText(-1))
        self.selection = (len(in_utf16_units(before.GetText(-1))),) * 2

    def select(self, start: int, end: int) -> None:
        with suppress(COMError):
            span = self._range.Clone()
            span.MoveEndpointByRange(_END, span, _START)
            for side, offset in ((_END, end), (_START, start)):
                span.MoveEndpointByUnit(side, _CHARACTER, len(without_padding(self.text[:offset])))
            span.Select()
