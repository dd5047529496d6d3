"""The way back from a rewritten file to its old bytes, which holds only what was changed.

It is a row of steps, packed with gzip. Each takes some bytes of the new file, and gives the old:

| Step | Its data | Gives |
|---|---|---|
| KEEP | none | the same bytes |
| REPLACE | old bytes | those |
| LETTERS | in UTF-8, for each character, the old one or NUL | the text with the old ones put in |
"""

import gzip
import re
import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import IO

_STEP = struct.Struct("<BQQ")  # Its kind, the bytes that it takes, and the length of its data.
_BLOCK = 1 << 20
_AT_WORDS = re.compile(r"(?<=\s)(?=\S)")
_AT_ZIP_ENTRIES = re.compile(r"(?=PK\x03\x04|PK\x01\x02)")
BYTES_AS_TEXT = "latin-1"  # The codec for a document.


class _Kind(IntEnum):
    KEEP = 0
    REPLACE = 1
    LETTERS = 2


class Reversal:
    """Tell it of a file's stretches in order, and then `close` it."""

    def __init__(self, steps: IO[bytes], codec: str) -> None:
        self._steps = gzip.GzipFile("", "wb", 1, steps, mtime=0)
        self._codec = codec
        self._kept = 0

    def keep(self, byte_count: int) -> None:
        self._kept += byte_count

    def change(self, old: str, new: str) -> None:
        if len(old) == len(new) and old != new and self._codec != BYTES_AS_TEXT:
            self._add(_Kind.LETTERS, new, _old_letters(old, new).encode())
            return
        for before, after in _side_by_side(old, new):
            if before == after:
                self.keep(len(after.encode(self._codec)))
            else:
                self._add(_Kind.REPLACE, after, before.encode(self._codec))

    def close(self) -> None:
        self._add(_Kind.REPLACE, "", b"")
        self._steps.close()

    def _add(self, kind: _Kind, new: str, data: bytes) -> None:
        kept = _STEP.pack(_Kind.KEEP, self._kept, 0) if self._kept else b""
        self._steps.write(kept + _STEP.pack(kind, len(new.encode(self._codec)), len(data)) + data)
        self._kept = 0


def old_bytes(new: IO[bytes], packed_steps: IO[bytes], codec: str) -> Iterator[bytes]:
    """Follow the steps over the new file."""
    with gzip.GzipFile(fileobj=packed_steps, mode="rb") as steps:
        while step := steps.read(_STEP.size):
            kind, length, data_length = _STEP.unpack(step)
            data = steps.read(data_length)
            if kind == _Kind.KEEP:
                while block := new.read(min(length, _BLOCK)):
                    length -= len(block)
                    yield block
            elif kind == _Kind.LETTERS:
                yield _with_letters(new.read(length).decode(codec), data.decode()).encode(codec)
            else:
                new.seek(length, 1)
                yield data


def _side_by_side(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Two versions, cut at the same places: a package by its entries, and a text by its words."""
    cuts = _AT_ZIP_ENTRIES if old.startswith("PK\x03\x04") else _AT_WORDS
    olds, news = ([old], [new]) if old == new else (cuts.split(old), cuts.split(new))
    return zip(olds, news, strict=True) if len(olds) == len(news) else iter([(old, new)])


def _old_letters(old: str, new: str) -> str:
    r"""
    >>> _old_letters("jo nap", "jó nap")
    '\x00o\x00\x00\x00\x00'
    """
    from core.text.letters import code_points, from_code_points

    codes = code_points(old)
    return from_code_points(codes * (codes != code_points(new)))


def _with_letters(new: str, letters: str) -> str:
    from core.text.letters import code_points, from_code_points

    codes = code_points(letters)
    return from_code_points(codes + code_points(new) * (codes == 0))
