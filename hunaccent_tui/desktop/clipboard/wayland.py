"""The Wayland clipboard, read through the data control protocol."""

import os
import select

from hunaccent_tui.desktop.clipboard import base
from hunaccent_tui.desktop.clipboard.formats import NOT_CONTENT
from hunaccent_tui.desktop.clipboard.keeper import KeptClipboard
from hunaccent_tui.desktop.errors import ClipboardError, NoAnswerError, TooLargeError
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.wayland import Compositor

_DATA_OFFER, _SELECTION = 0, 1  # the device's events
_RECEIVE = 0  # of an offer


class WaylandClipboard(KeptClipboard):
    name = "Wayland"
    keeper_module = "hunaccent_tui.desktop.clipboard.wayland_keeper"

    def __init__(self) -> None:
        self._compositor = Compositor()
        self._device = self._compositor.data_control()[1]
        self._offers: dict[int, list[str]] = {0: []}  # The formats of each; 0 is no offer.
        self._current = 0
        self._changes = 0

    def close(self) -> None:
        super().close()
        self._compositor.socket.close()

    def formats(self) -> list[str]:
        self._catch_up()
        names = dict.fromkeys(self._offers[self._current])
        return [name for name in names if name not in NOT_CONTENT]

    def get(self, format: str) -> bytes | None:
        self._catch_up()
        offer = self._current
        return self._receive(offer, format) if format in self._offers[offer] else None

    def changes(self) -> int:
        self._catch_up()
        return self._changes

    def _catch_up(self) -> None:
        try:
            events = list(self._compositor.sync())
        except OSError:
            raise ClipboardError(_("the Wayland desktop does not answer")) from None
        for event in events:
            if event.sender in self._offers:
                self._offers[event.sender].append(event.string())
            elif event.sender == self._device and event.opcode == _DATA_OFFER:
                self._offers[event.number()] = []
            elif event.sender == self._device and event.opcode == _SELECTION:
                self._current = event.number()
                # Between two copies, some programs empty the clipboard.
                self._changes += self._current != 0

    def _receive(self, offer: int, format: str) -> bytes:
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb", buffering=0) as pipe:
            with os.fdopen(writing, "wb"):
                self._compositor.request(offer, _RECEIVE, format, descriptors=[writing])
            data = bytearray()
            while select.select([pipe], [], [], base.TIME_LIMIT_SECONDS)[0]:
                if not (chunk := pipe.read(1 << 16)):
                    return bytes(data)
                data += chunk
                if len(data) > base.MAX_BYTES:
                    raise TooLargeError(base.MAX_BYTES)
        raise NoAnswerError
