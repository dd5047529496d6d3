"""Reads and edits a Linux program's text over the accessibility bus, checking each step."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from jeepney.wrappers import DBusErrorResponse

from core.toolkit import Span, font_role
from hunaccent_tui.desktop.errors import StoppedError
from hunaccent_tui.desktop.in_place.atspi_node import Node, Role, State
from hunaccent_tui.desktop.in_place.field import (
    EMBEDDED_OBJECT,
    Field,
    in_utf16_units,
    without_padding,
)


class AccessibleField(Field):
    def __init__(self, node: Node, toolkit: str) -> None:
        self._node, self._is_qt = node, toolkit == "Qt"
        self._is_paragraph = node.role() in (Role.PARAGRAPH, Role.HEADING)
        # Not in browsers: a web editor keeps a model of its text, which such an edit would pass by.
        # GTK 4, which has its name in capitals, tells of a hidden password as of any one line.
        is_safe = toolkit in ("gtk", "Qt") or (toolkit == "GTK" and node.has(State.MULTI_LINE))
        self.can_edit = is_safe and node.offers("EditableText")
        length = self._length()
        self.text = self._read(0, length)
        self.selection = self._selection()
        self.is_consistent = len(self.text) == length and 0 <= self.selection[0] <= length

    def paragraph(self) -> Span:
        return (0, len(self.text)) if self._is_paragraph else super().paragraph()

    def select(self, start: int, end: int) -> None:
        with suppress(DBusErrorResponse, OSError):  # A web editor may have replaced the node.
            if self._selection() != (start, end):
                self._node.call("Text", "SetCaretOffset", "i", end)
                if start < end:
                    self._node.call("Text", "AddSelection", "ii", start, end)

    def rewrite(self, start: int, new: str) -> None:
        try:
            for first, end in list(self._stretches(self.differences(start, new))):
                if not self._is_code(first):
                    self._replace(first, new[first - start : end - start])
        except (DBusErrorResponse, OSError):
            raise StoppedError from None

    def _is_code(self, at: int) -> bool:
        """A word processor marks it by its font."""
        font = self._is_paragraph and self._run(at, with_defaults=True)[0].get("family-name")
        return bool(font and font_role(font))

    def _stretches(self, places: list[int]) -> Iterator[Span]:
        """Single letters. But each edit is a step to undo, and an editor's selection may be long,
        so there one stretch spans all the changes that have the same formatting."""
        may_join = self.has_selection and not self._is_paragraph
        while places:
            first = places[0]
            run = self.text[first : self._run(first)[2]] if may_join else ""
            count = max(1, bisect_left(places, first + len(run.partition(EMBEDDED_OBJECT)[0])))
            yield first, places[count - 1] + 1
            places = places[count:]

    def _replace(self, start: int, new: str) -> None:
        """Inserted text takes its formatting from a neighbour, and toolkits differ on which. So it
        is put beside or inside the old text, wherever it looks like that, and the old one goes."""
        end, style = start + len(new), self._run(start)[0]
        for at in dict.fromkeys((end, start, start + 1)):
            self._expect(start, self.text[start:end])
            added = self._insert(at, new)
            if self._read(at, at + added) == new and self._run(at)[0] == style:
                self._delete(at + added, end + added)
                self._delete(start, at)
                self.text = self.text[:start] + new + self.text[end:]
                break
            self._delete(at, at + added)
        self._expect(start, self.text[start:end])

    def _insert(self, at: int, new: str) -> int:
        """Gives how much longer the text has become."""
        plain = without_padding(new)
        size = len(new) if self._is_qt else len(plain.encode())
        self._node.call("EditableText", "InsertText", "isi", at, plain, size)
        return self._length() - len(self.text)

    def _delete(self, start: int, end: int) -> None:
        if start < end:
            self._node.call("EditableText", "DeleteText", "ii", start, end)

    def _expect(self, start: int, text: str) -> None:
        if self._length() != len(self.text) or self._read(start, start + len(text)) != text:
            raise StoppedError

    def _read(self, start: int, end: int) -> str:
        text = self._node.call("Text", "GetText", "ii", start, end)
        return text if len(text) == end - start else in_utf16_units(text)

    def _run(self, at: int, with_defaults: bool = False) -> Any:
        """A character's attributes, and the start and the end of the text that shares them."""
        return self._node.call_for_all("Text", "GetAttributeRun", "ib", at, with_defaults)

    def _length(self) -> int:
        return self._node.get("Text", "CharacterCount")

    def _selection(self) -> Span:
        if self._node.has_selection():
            start, end = sorted(self._node.call_for_all("Text", "GetSelection", "i", 0))
            return start, end
        caret = self._node.get("Text", "CaretOffset")
        return caret, caret
