"""Finds a Linux program's focused control, over the accessibility bus."""

import os
from collections.abc import Iterator
from itertools import islice
from typing import Any

from jeepney.auth import AuthenticationError
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import DBusErrorResponse

from hunaccent_tui.desktop.errors import PasswordFieldError, ReadOnlyError, TerminalError
from hunaccent_tui.desktop.in_place.atspi_field import AccessibleField
from hunaccent_tui.desktop.in_place.atspi_node import (
    NEXT_PARAGRAPH,
    PREVIOUS_PARAGRAPH,
    Node,
    Role,
    State,
)
from hunaccent_tui.desktop.in_place.field import EMBEDDED_OBJECT, Field
from hunaccent_tui.desktop.in_place.keyboard import Focus

_ROOT = "/org/a11y/atspi/accessible/root"
_MOST_VISITS = 2000
_MATCH_ALL = _IN_ORDER = 1
# States, attributes, roles and interfaces, each with how to match them, and whether to invert.
_IS_FOCUSED: Any = ([State.FOCUSED, 0], _MATCH_ALL, {}, _MATCH_ALL, *([], _MATCH_ALL) * 2, False)


class Accessibility:
    _registry: Node | None = None

    def field(self, focus: Focus) -> Field | None:
        # A search through a spreadsheet's cells would freeze LibreOffice.
        names = " ".join(focus.names).lower()
        if "office" in names and "writer" not in names:
            return None
        try:
            self._registry = self._registry or _connect()
            for program in self._registry.children():
                if program.pid() == focus.pid and (control := _focused_control(program)):
                    return _field_of(control, program.get("Application", "ToolkitName"))
        except DBusErrorResponse:
            pass
        except (OSError, RuntimeError, AuthenticationError):
            self._registry = None
        return None


def _connect() -> Node:
    if "DBUS_SESSION_BUS_ADDRESS" not in os.environ:
        raise OSError("no session bus")
    with open_dbus_connection() as session:
        address = Node(session, "org.a11y.Bus", "/org/a11y/bus").call("org.a11y.Bus", "GetAddress")
    return Node(open_dbus_connection(address), "org.a11y.atspi.Registry", _ROOT)


def _focused_control(program: Node) -> Node | None:
    windows = program.children()
    windows = [window for window in windows if window.has(State.ACTIVE)] or windows
    query = ("(aiia{ss}iaiiasib)uib", _IS_FOCUSED, _IN_ORDER, 4, True)
    try:
        found = [
            Node(program.bus, *address)
            for window in windows
            for address in window.call("Collection", "GetMatches", *query)
        ]
    except DBusErrorResponse:  # Qt and GTK 4 cannot search.
        found = [it for it in islice(_walk(windows), _MOST_VISITS) if it.has(State.FOCUSED)]
    found = list(filter(_has_caret, found))
    return found[0] if len(found) == 1 else None


def _has_caret(node: Node) -> bool:
    """Panels, Chromium's hidden pages and Writer's last table cell claim the focus too."""
    is_text = node.offers("Text") and node.role() != Role.WEB_PAGE
    return is_text and node.get("Text", "CaretOffset") >= 0


def _walk(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if node.has(State.VISIBLE) and node.role() not in Role.LONG_LISTS:
            yield node
            yield from _walk(node.children())


def _field_of(control: Node, toolkit: str) -> Field | None:
    """None where there is no exact answer, and for a selection that only a paste can replace."""
    role = control.role()
    if role == Role.PASSWORD:
        raise PasswordFieldError
    if role == Role.TERMINAL:
        raise TerminalError
    if not control.has(State.EDITABLE):
        if role in Role.TEXT_BOXES:
            raise ReadOnlyError
        return None
    field = AccessibleField(control, toolkit)
    if not field.can_edit and control.has_selection():
        return None
    if field.can_edit and role not in Role.TEXT_BOXES:
        first = control
        while before := _selected(first.related(PREVIOUS_PARAGRAPH)):
            first = before
        # Writer's selection over several paragraphs is pasted over, which is one step to undo.
        if first != control or _selected(control.related(NEXT_PARAGRAPH)):
            field = AccessibleField(first, toolkit)
            field.can_edit = False
            return field if field.selection[0] == 0 < field.selection[1] else None
    # In a web page, each paragraph stands in its parent's text as one character.
    while not field.can_edit and field.text.startswith(EMBEDDED_OBJECT, field.selection[0]):
        control = control.embedded_at(field.selection[0])
        if control.role() not in Role.BLOCKS:
            return None
        field = AccessibleField(control, toolkit)
    return field if field.is_consistent else None


def _selected(paragraph: Node | None) -> Node | None:
    return paragraph if paragraph and paragraph.has_selection() else None
