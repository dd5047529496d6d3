"""Reading a pipe in large blocks while it is quick, and line by line while it is slow."""

import queue
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

_READ_SIZE = 1 << 16
_READS_AHEAD = 64
# A writer that sends this much at once is copying, not typing, and will soon send more.
_BULK = 4096
_BULK_PATIENCE = 0.05
_LONGEST_DELAY = 0.25
# On Windows, Ctrl+C does not end a wait: it is noticed only between two.
_LONGEST_WAIT = 0.2 if sys.platform == "win32" else None


def gather(pipe: BinaryIO, size: int) -> Iterator[tuple[bytes, bool]]:
    """Blocks of about `size` bytes at most, each with whether more is known to follow at once.

    `pipe` must be unbuffered, so that a read returns what has arrived.
    """
    # A thread, since Windows cannot poll a pipe; it also keeps the writer busy while we work.
    arrived: queue.Queue[bytes | Exception] = queue.Queue(_READS_AHEAD)
    threading.Thread(target=_pump, args=(pipe, arrived), daemon=True).start()
    data: bytes | Exception | None = _next_read(arrived)
    while data != b"":
        block = bytearray()
        deadline = time.monotonic() + _LONGEST_DELAY
        while isinstance(data, bytes) and data and len(block) < size:
            block += data
            patient = len(block) >= _BULK and time.monotonic() < deadline
            try:
                data = arrived.get(timeout=_BULK_PATIENCE if patient else 0)
            except queue.Empty:
                data = None
        yield bytes(block), data is not None
        if isinstance(data, Exception):
            raise data
        if data is None:
            data = _next_read(arrived)


def _next_read(arrived: "queue.Queue[bytes | Exception]") -> bytes | Exception:
    while True:
        with suppress(queue.Empty):
            return arrived.get(timeout=_LONGEST_WAIT)


def _pump(pipe: BinaryIO, arrived: "queue.Queue[bytes | Exception]") -> None:
    try:
        while (data := pipe.read(_READ_SIZE)) != b"":
            if data is None:  # Another program has left the pipe non-blocking.
                time.sleep(0.01)
            else:
                arrived.put(data)
        arrived.put(b"")
    except (OSError, ValueError) as error:
        arrived.put(error)
