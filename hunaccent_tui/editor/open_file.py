"""The file being edited, as it was when last read or written."""

import errno
import os
import stat
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from core.toolkit import (
    MARKED,
    FormatOptions,
    HunaccentError,
    decode,
    document_kind,
    for_its_reader,
    write_atomically,
)
from hunaccent_tui.editor.messages import _

# The limit is in characters, since restoring adds bytes but never a character.
MOST_MILLIONS = 5
MOST_CHARACTERS = MOST_MILLIONS * 1_000_000
_MOST_BYTES = 4 * (MOST_CHARACTERS + 1)  # in any encoding, with a byte order mark


@dataclass(frozen=True)
class OpenFile:
    path: Path | None = None  # None for a page that has no file
    text: str = ""
    encoding: str = "utf-8"
    checksum: int | None = None  # None while there is nothing on disk
    given_encoding: str | None = None
    format: str | None = None  # if the user has named one
    written: str = ""  # `text` as it is on disk, where it may have escapes

    @classmethod
    def open(cls, path: Path, encoding: str | None = None, format: str | None = None) -> Self:
        """Read a file, or start it."""
        path = path.absolute()
        data = _read(path)
        _refuse_documents(path, data or b"", format)
        if data is None:
            if not path.parent.is_dir():
                raise HunaccentError(_("{path}: there is no such folder").format(path=path.parent))
            return cls(path, encoding=encoding or "utf-8", given_encoding=encoding, format=format)
        if len(data) <= _MOST_BYTES:
            text, found = decode(data, str(path), encoding)
            if len(text) <= MOST_CHARACTERS:
                return cls(path, text, found, zlib.crc32(data), encoding, format, text)
        refusal = _(
            "{path}: the editor opens up to {count} million characters; "
            "`hunaccent restore` takes any size"
        )
        raise HunaccentError(refusal.format(path=path, count=MOST_MILLIONS))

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
        if self.checksum is None:
            _refuse_documents(self.path, b"", self.format)
        written, encoding = text, self.encoding
        if not self.given_encoding:
            options = FormatOptions(self.format, self.path)
            written, encoding = for_its_reader(text, self.written, encoding, options)
        elif self.given_encoding.endswith(MARKED) and text != self.text:
            encoding = self.given_encoding
        data = written.encode(encoding)
        write_atomically(self.path, data)
        return replace(
            self, text=text, written=written, encoding=encoding, checksum=zlib.crc32(data)
        )


def _refuse_documents(path: Path, data: bytes, format: str | None) -> None:
    try:
        kind = document_kind(data, format, path)
    except HunaccentError as error:
        raise error.about(path) from None
    if kind:
        refusal = _("{path}: the editor takes plain text; `hunaccent restore -i` takes documents")
        raise HunaccentError(refusal.format(path=path))


def _read(path: Path) -> bytes | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    if not stat.S_ISREG(mode):
        raise HunaccentError(_("{path}: not a regular file").format(path=path))
    with path.open("rb") as file:
        return file.read(_MOST_BYTES + 1)
