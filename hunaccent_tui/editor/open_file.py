"""The file being edited, as it was when last read or written."""

import errno
import os
import stat
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from core.errors import HunaccentError
from core.files import decode, write_atomically

MOST_MEGABYTES = 5
LARGEST = MOST_MEGABYTES * 1_000_000


@dataclass(frozen=True)
class OpenFile:
    path: Path | None = None  # None for a page that has no file
    text: str = ""
    encoding: str = "utf-8"
    checksum: int | None = None  # None while there is nothing on disk
    given_encoding: str | None = None

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> Self:
        """Read a file, or start it."""
        path = path.absolute()
        data = _read(path)
        if data is None:
            if not path.parent.is_dir():
                raise HunaccentError(f"{path.parent}: there is no such folder")
            return cls(path, encoding=encoding or "utf-8", given_encoding=encoding)
        if len(data) > LARGEST:
            raise HunaccentError(
                f"{path}: the editor opens files of up to {MOST_MEGABYTES} MB; "
                "`hunaccent restore` takes any size"
            )
        return cls(path, *decode(data, str(path), encoding), zlib.crc32(data), encoding)

    @property
    def newline(self) -> str:
        """The line end for new lines: the file's commonest. Existing lines keep their own."""
        pairs = self.text.count("\r\n")
        counts = {"\r\n": pairs} | {end: self.text.count(end) - pairs for end in "\n\r"}
        if not any(counts.values()):
            return os.linesep if self.path else "\n"
        return max(counts, key=counts.__getitem__)

    def changed_on_disk(self) -> bool:
        """Whether saving would destroy something that this editor has not seen."""
        data = _read(self.path) if self.path else None
        return data is not None and zlib.crc32(data) != self.checksum

    def saved(self, text: str) -> Self:
        assert self.path
        data = text.encode(self.encoding)
        write_atomically(self.path, data)
        return replace(self, text=text, checksum=zlib.crc32(data))


def _read(path: Path) -> bytes | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    if not stat.S_ISREG(mode):
        raise HunaccentError(f"{path}: not a regular file")
    with path.open("rb") as file:
        return file.read(LARGEST + 1)
