"""The zip archive that an Office or OpenDocument file is."""

import copy
import io
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from core.basics.errors import HunaccentError
from core.documents.kinds import LARGEST_DOCUMENT

MOST_XML = 100_000_000  # In the parts that are parsed: thousands of pages.

_ENCRYPTED = 0x1


class Package:
    def __init__(self, data: bytes) -> None:
        with _damage_reported():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        members = self._archive.infolist()
        self.names = {member.filename for member in members}
        self._xml_read = 0
        if sum(member.file_size for member in members) > LARGEST_DOCUMENT:
            raise HunaccentError(
                "unpacks to over {limit:,} MB, the limit", limit=LARGEST_DOCUMENT // 10**6
            )
        if len(self.names) < len(members):
            raise HunaccentError("damaged: it holds two parts of one name")
        for member in members:
            if member.flag_bits & _ENCRYPTED:
                raise HunaccentError("protected by a password: save it without one")
            # Documents use no other method, and zipfile unpacks the others without a bound.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise HunaccentError("packed in a way that no office program reads")

    def admit(self, names: list[str]) -> None:
        """Count these parts towards the limit, before any time is spent on them."""
        self._xml_read += sum(self._archive.getinfo(name).file_size for name in names)
        if self._xml_read > MOST_XML:
            raise HunaccentError(
                "its text unpacks to over {limit} MB, the limit", limit=MOST_XML // 10**6
            )

    def read(self, name: str) -> bytes:
        member = self._archive.getinfo(name)
        with _damage_reported(), self._archive.open(member) as part:
            return part.read(member.file_size + 1)  # The stated size may be false.

    def repacked(self, changed: Mapping[str, bytes]) -> bytes:
        """The archive with these parts replaced. Order, dates and methods stay."""
        packed = io.BytesIO()
        with _damage_reported(), zipfile.ZipFile(packed, "w") as archive:
            archive.comment = self._archive.comment
            for member in self._archive.infolist():
                with archive.open(copy.copy(member), "w") as new:
                    if member.filename in changed:
                        new.write(changed[member.filename])
                    else:
                        with self._archive.open(member) as old:
                            shutil.copyfileobj(old, new)
        return packed.getvalue()


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise HunaccentError("damaged, or not a document: {reason}", reason=str(error)) from error
