"""A virtual Wayland keyboard, and the focus as sway's socket tells it."""

import json
import os
import socket
import struct
import time
from typing import Any

from hunaccent_tui.desktop.errors import LeftAloneError
from hunaccent_tui.desktop.in_place.atspi import Accessibility
from hunaccent_tui.desktop.in_place.keyboard import Focus, Keyboard, Stroke
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.wayland import Compositor

_MANAGER = "zwp_virtual_keyboard_manager_v1"
_CREATE_KEYBOARD = 0
_KEYMAP, _KEY, _MODIFIERS = 0, 1, 2
_XKB_V1 = 1
# An ordinary keyboard's map, since some programs go by the keys' codes, not by their meanings.
_US_KEYMAP = b"""xkb_keymap {
    xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
    xkb_compat { include "complete" }; xkb_symbols { include "pc+us" };
};\0"""
_CODES = {"left": 105, "right": 106, "insert": 110}
_MASKS = {"shift": 1, "ctrl": 4}
_SWAY_HEADER = struct.Struct("=6sII")
_GET_TREE = 4


class SwayKeyboard(Accessibility, Keyboard):
    name = "a virtual keyboard"

    def __init__(self) -> None:
        try:
            self._compositor = Compositor()
        except OSError:
            raise LeftAloneError(_("the Wayland desktop does not answer")) from None
        instead = _("for accents as you type, run `hunaccent-ibus install`")
        if _MANAGER not in self._compositor.globals:
            reason = _("this Wayland desktop allows no synthetic keys")
            raise LeftAloneError(f"{reason} ({instead})")
        if not os.environ.get("SWAYSOCK"):
            reason = _("this Wayland desktop does not tell which window has the focus")
            raise LeftAloneError(f"{reason} ({instead})")
        self._keyboard = 0

    def focus(self) -> Focus | None:
        nodes = [_window_tree()]
        while nodes:
            node = nodes.pop()
            if node["focused"] and node.get("pid"):
                name = node["app_id"] or node.get("window_properties", {}).get("class", "")
                return Focus(node["id"], (name,), node["pid"])
            nodes += node["nodes"] + node["floating_nodes"]
        return None

    def is_held(self) -> bool:
        return False  # A virtual keyboard has modifiers of its own.

    def press(self, stroke: Stroke, times: int = 1) -> None:
        keyboard, request = self._keyboard or self._plug_in(), self._compositor.request
        *modifiers, key = stroke.value
        request(keyboard, _MODIFIERS, sum(_MASKS[name] for name in modifiers), 0, 0, 0)
        for is_down in (1, 0) * times:
            request(keyboard, _KEY, int(time.monotonic() * 1000) % 2**32, _CODES[key], is_down)
        request(keyboard, _MODIFIERS, 0, 0, 0, 0)
        list(self._compositor.sync())

    def _plug_in(self) -> int:
        compositor = self._compositor
        seat, manager = compositor.bind("wl_seat"), compositor.bind(_MANAGER)
        self._keyboard = compositor.new_object()
        compositor.request(manager, _CREATE_KEYBOARD, seat, self._keyboard)
        with os.fdopen(os.memfd_create("keymap"), "wb", buffering=0) as file:
            size = file.write(_US_KEYMAP)
            compositor.request(self._keyboard, _KEYMAP, _XKB_V1, size, descriptors=[file.fileno()])
        return self._keyboard


def _window_tree() -> Any:
    with socket.socket(socket.AF_UNIX) as line, line.makefile("rb") as answer:
        line.settimeout(3)
        line.connect(os.environ["SWAYSOCK"])
        line.sendall(_SWAY_HEADER.pack(b"i3-ipc", 0, _GET_TREE))
        size = _SWAY_HEADER.unpack(answer.read(_SWAY_HEADER.size))[1]
        return json.loads(answer.read(size).decode(errors="replace"))
