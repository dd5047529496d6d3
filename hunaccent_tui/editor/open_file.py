"""The file being edited, as it was when last read or written."""

import errno
import os
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from core.toolkit import (
    LARGEST_DOCUMENT,
    MARKED,
    AccentsOnly,
    HunaccentError,
    decode,
    document_kind,
    open_document,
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
    accents_only: AccentsOnly | None = None  # for an Office, OpenDocument or RTF file

    @classmethod
    def open(cls, path: Path, encoding: str | None = None, format: str | None = None) -> Self:
        """Read a file, or start it."""
        path = path.absolute()
        data = _read(path, _MOST_BYTES)
        if data is None:
            _refuse_new_document(path, format)
            if not path.parent.is_dir():
                raise HunaccentError(_("{path}: there is no such folder").format(path=path.parent))
            return cls(path, encoding=encoding or "utf-8", given_encoding=encoding, format=format)
        with _told_of(path):
            is_document = document_kind(data, format, path)
        if is_document:
            data = _read(path, LARGEST_DOCUMENT) or b""
            with _told_of(path):
                only = AccentsOnly(open_document(data, format, path))
            if len(only.text) <= MOST_CHARACTERS:
                checksum = zlib.crc32(data)
                return cls(path, only.text, checksum=checksum, format=format, accents_only=only)
        elif len(data) <= _MOST_BYTES:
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
        most = LARGEST_DOCUMENT if self.accents_only else _MOST_BYTES
        data = _read(self.path, most) if self.path else None
        return data is not None and zlib.crc32(data) != self.checksum

    def under(self, path: Path) -> Self:
        """The same text, to be saved under this name."""
        if path == self.path:
            return self
        if self.accents_only and self.path and path.suffix.lower() != self.path.suffix.lower():
            refusal = _("Not saved: a document keeps its kind, so end its name in {ending}.")
            raise HunaccentError(refusal.format(ending=self.path.suffix))
        return replace(self, path=path, checksum=None, format=None)

    def saved(self, text: str) -> Self:
        assert self.path
        if self.accents_only:
            data = self.accents_only.with_text(text)
            write_atomically(self.path, data)
            return replace(self, text=text, checksum=zlib.crc32(data))
        if self.checksum is None:
            _refuse_new_document(self.path, self.format)
        written, encoding = text, self.encoding
        if not self.given_encoding:
            from core.toolkit import FormatOptions, for_its_reader  # They load NumPy.

            options = FormatOptions(self.format, self.path)
            written, encoding = for_its_reader(text, self.written, encoding, options)
        elif self.given_encoding.endswith(MARKED) and text != self.text:
            encoding = self.given_encoding
        data = written.encode(encoding)
        write_atomically(self.path, data)
        return replace(
            self, text=text, written=written, encoding=encoding, checksum=zlib.crc32(data)
        )


@contextmanager
def _told_of(path: Path) -> Iterator[None]:
    try:
        yield
    except HunaccentError as error:
        raise error.about(path) from None


def _refuse_new_document(path: Path, format: str | None) -> None:
    with _told_of(path):
        kind = document_kind(b"", format, path)
    if kind:
        refusal = _("{path}: there is no such document, and the editor starts only plain text")
        raise HunaccentError(refusal.format(path=path))


def _read(path: Path, most: int) -> bytes | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(status.st_mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    if not stat.S_ISREG(status.st_mode):
        raise HunaccentError(_("{path}: not a regular file").format(path=path))
    with path.open("rb") as file:
        return file.read(min(most, status.st_size or most) + 1)
