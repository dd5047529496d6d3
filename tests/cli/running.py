"""What the tests of the filter share."""

from pathlib import Path
from typing import NamedTuple

BARE, ACCENTED = "Koszonom szepen.", "Köszönöm szépen."


class Result(NamedTuple):
    status: int
    out: bytes = b""
    err: str = ""


def save(name, content, encoding="utf-8"):
    Path(name).write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return name


def read(name, encoding="utf-8"):
    return Path(name).read_bytes().decode(encoding)
