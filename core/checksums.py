"""The checksums of a model's files. This loads no NumPy, so they can be summed while that loads."""

import mmap
import os
import zlib
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import BinaryIO

_PACKAGE = Path(__file__).parent
# The wheel carries the models inside the package; a checkout keeps them beside it.
SHIPPED_MODELS = (
    _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"
)

_summed_ahead: dict[tuple[object, ...], int] = {}


def checksum_of(file: BinaryIO) -> int:
    ahead = _summed_ahead.pop(_identity(file), None)
    return _sum(file) if ahead is None else ahead


def sum_ahead(*parts: str) -> None:
    """Begin on some parts of the shipped model, in another thread."""

    def work() -> None:
        with suppress(OSError, ValueError):  # Loading the part will say what is wrong.
            for path in (path for part in parts for path in (SHIPPED_MODELS / part).glob("*.npy")):
                with path.open("rb", buffering=0) as file:
                    _summed_ahead[_identity(file)] = _sum(file)

    Thread(target=work).start()


def _identity(file: BinaryIO) -> tuple[object, ...]:
    status = os.fstat(file.fileno())
    return str(file.name), status.st_ino, status.st_size, status.st_mtime_ns


def _sum(file: BinaryIO) -> int:
    # A mapping of its own, so that the pages do not stay in this process's resident memory.
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as memory:
        return zlib.crc32(memory)
