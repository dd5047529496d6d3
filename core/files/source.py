"""One input of a filter, a file or a pipe, as a stream of text."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.files.encoding import Decoder
from core.files.pipes import gather

STANDARD_INPUT = "-"
_SURVEY_BLOCK = 1 << 18
_START = 1 << 14


class Source:
    """A named file, or standard input.

    A regular file is read through once beforehand, which costs little. So its encoding is known
    even if its first accent comes late, and a bad file is refused before any of it is written.
    """

    def __init__(self, path: str, encoding: str | None = None) -> None:
        self.path = None if path == STANDARD_INPUT else Path(path)
        self.name = later("standard input") if self.path is None else path
        self.encoding = encoding or "utf-8"
        self.waiting = False  # Whether the next block may be long in coming.
        self.bytes_read = 0
        self.given_encoding = encoding
        self._surveyed_size: int | None = None
        self._abandoned = False
        self._peeked: Iterator[tuple[bytes, bool]] | None = None
        self.status = self._stat()

    @property
    def is_file(self) -> bool:
        return self.status is not None and stat.S_ISREG(self.status.st_mode)

    @property
    def size(self) -> int | None:
        """The size in bytes; None for a pipe."""
        if self.status is None:
            return 0
        return self.status.st_size if self.is_file else None

    def survey(self) -> int:
        """Check a regular file, find its encoding, and give its length in bytes."""
        if self._surveyed_size is None:
            decoder = Decoder(self.name, self.given_encoding)
            with self._open() as file:
                start = file.tell()
                while block := file.read(_SURVEY_BLOCK):
                    decoder.decode(block)
                decoder.decode(b"", final=True)
                self._surveyed_size = file.tell() - start
                file.seek(start)
            self.encoding = decoder.encoding
        return self._surveyed_size

    def start(self, size: int) -> bytes:
        """The first bytes, which stay unread. `size` is that of the blocks to come."""
        if self.is_file:
            with self._open() as file:
                start = file.read(_START)
                file.seek(-len(start), os.SEEK_CUR)
            return start
        blocks = self._pipe_blocks(size)
        first = next(blocks)
        self._peeked = chain([first], blocks)
        return first[0]

    def read_bytes(self, limit: int) -> bytes:
        """All the bytes, undecoded."""
        too_large = HunaccentError("larger than {limit:,} MB, the limit", limit=limit // 10**6)
        if (self.size or 0) > limit:
            raise too_large
        if self.is_file:
            with self._open() as file:
                data = file.read()
        else:
            gathered = bytearray()
            for block, _ in self._peeked or self._pipe_blocks(_SURVEY_BLOCK):
                gathered += block
                if len(gathered) > limit:
                    raise too_large
            data = bytes(gathered)
        self.bytes_read = len(data)
        return data

    def text_blocks(self, size: int) -> Iterator[str]:
        """The text, `size` bytes or so at a time; a slow pipe's as it arrives."""
        if self.is_file:
            blocks = self._file_blocks(self.survey(), size)
            decoder = Decoder(self.name, self.encoding)
        else:
            blocks = self._peeked or self._pipe_blocks(size)
            decoder = Decoder(self.name, self.given_encoding)
        for block, final in blocks:
            if self._abandoned:
                return
            text = decoder.decode(block, final)
            self.encoding = decoder.encoding
            self.bytes_read += len(block)
            if text:
                yield text

    def abandon(self) -> None:
        """End `text_blocks` early."""
        self._abandoned = True

    def changed_on_disk(self) -> bool:
        before, now = (
            status and (status.st_ino, status.st_size, status.st_mtime_ns)
            for status in (self.status, self._stat())
        )
        return before != now

    def _file_blocks(self, length: int, size: int) -> Iterator[tuple[bytes, bool]]:
        with self._open() as file:
            # Stopping at the surveyed length also ends `restore FILE >> FILE`.
            while block := file.read(min(size, length)):
                length -= len(block)
                yield block, False
        yield b"", True

    def _pipe_blocks(self, size: int) -> Iterator[tuple[bytes, bool]]:
        with self._open() as pipe:
            for block, more in gather(pipe, size):
                self.waiting = not more
                yield block, False
        yield b"", True

    def _open(self) -> BinaryIO:
        if self.path is not None:
            return self.path.open("rb", buffering=0)
        if sys.stdin is None:
            raise HunaccentError("{name}: closed", name=self.name)
        return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)

    def _stat(self) -> os.stat_result | None:
        # What cannot be found here is reported in its turn, when it is opened.
        with suppress(OSError):
            if self.path is not None:
                return self.path.stat()
            return os.fstat(sys.stdin.fileno()) if sys.stdin else None
        return None
