"""Serves standard input as the Wayland clipboard, from memory, until something else is copied.

This replaces wl-copy, which keeps the text in a file in /tmp. It speaks the little of the data
control protocol that this needs, and runs as a script on the standard library alone.
"""

import os
import socket
import struct
import sys
import threading
from contextlib import suppress

# The two protocols differ in name only.
_MANAGERS = ("ext_data_control_manager_v1", "zwlr_data_control_manager_v1")
_TEXT_FORMATS = ("text/plain;charset=utf-8", "text/plain", "UTF8_STRING", "STRING", "TEXT")

# Object ids: a client must create its objects in this order.
_DISPLAY, _REGISTRY, _LISTED, _SEAT, _MANAGER, _DEVICE, _SOURCE = range(1, 8)
# Requests
_SYNC, _GET_REGISTRY = 0, 1
_BIND = 0
_CREATE_SOURCE, _GET_DEVICE = 0, 1
_OFFER = 0
_SET_SELECTION = 0
# Events, as (object, opcode)
_ERROR = (_DISPLAY, 0)
_GLOBAL = (_REGISTRY, 0)
_SEND = (_SOURCE, 0)
_CANCELLED = (_SOURCE, 1)


class _Connection:
    def __init__(self) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(2)
        self.descriptors: list[int] = []
        self._received = b""

    def list_globals(self) -> dict[str, int]:
        """Connect, and return the number of the first global of each interface."""
        folder, display = os.environ.get("XDG_RUNTIME_DIR", ""), os.environ["WAYLAND_DISPLAY"]
        self.socket.connect(os.path.join(folder, display))  # noqa: PTH118 (pathlib loads slowly)
        self.request(_DISPLAY, _GET_REGISTRY, _REGISTRY)
        self.request(_DISPLAY, _SYNC, _LISTED)
        numbers: dict[str, int] = {}
        while True:
            event, body = self.next_event()
            if event == _GLOBAL:
                number, length = struct.unpack_from("II", body)
                numbers.setdefault(body[8 : 7 + length].decode(), number)
            elif event[0] == _LISTED:
                return numbers

    def request(self, target: int, opcode: int, *arguments: int | str) -> None:
        body = b""
        for argument in arguments:
            if isinstance(argument, int):
                body += struct.pack("I", argument)
            else:
                padded = (len(argument) + 4) // 4 * 4
                body += struct.pack(f"I{padded}s", len(argument) + 1, argument.encode())
        self.socket.sendall(struct.pack("II", target, (8 + len(body)) << 16 | opcode) + body)

    def next_event(self) -> tuple[tuple[int, int], bytes]:
        sender, size_and_opcode = struct.unpack("II", self._take(8))
        size, opcode = divmod(size_and_opcode, 1 << 16)
        if (sender, opcode) == _ERROR:
            raise ConnectionError("the compositor refused a request")
        return (sender, opcode), self._take(size - 8)

    def _take(self, size: int) -> bytes:
        while len(self._received) < size:
            data, descriptors, _, _ = socket.recv_fds(self.socket, 4096, 32)
            if not data:
                raise ConnectionError("the compositor has gone")
            self._received += data
            self.descriptors += descriptors
        taken, self._received = self._received[:size], self._received[size:]
        return taken


def is_supported() -> bool:
    """Whether the compositor lets a program without a window set the clipboard."""
    connection = _Connection()
    with connection.socket, suppress(OSError):
        return not connection.list_globals().keys().isdisjoint(_MANAGERS)
    return False


def _serve(content: bytes) -> None:
    connection = _Connection()
    numbers = connection.list_globals()
    manager = next(name for name in _MANAGERS if name in numbers)
    connection.request(_REGISTRY, _BIND, numbers["wl_seat"], "wl_seat", 1, _SEAT)
    connection.request(_REGISTRY, _BIND, numbers[manager], manager, 1, _MANAGER)
    connection.request(_MANAGER, _GET_DEVICE, _DEVICE, _SEAT)
    connection.request(_MANAGER, _CREATE_SOURCE, _SOURCE)
    for name in _TEXT_FORMATS:
        connection.request(_SOURCE, _OFFER, name)
    connection.request(_DEVICE, _SET_SELECTION, _SOURCE)
    if os.fork():
        return
    connection.socket.settimeout(None)
    while (event := connection.next_event()[0]) != _CANCELLED:
        if event == _SEND:
            # One stalled reader must not hold up the next paste.
            threading.Thread(target=_send, args=(connection.descriptors.pop(0), content)).start()


def _send(descriptor: int, content: bytes) -> None:
    os.set_blocking(descriptor, True)
    with suppress(BrokenPipeError), open(descriptor, "wb") as reader:
        reader.write(content)


if __name__ == "__main__":
    _serve(sys.stdin.buffer.read())
