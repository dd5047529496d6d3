"""The record of the last run of `--in-place`, which only the user can read.

Its first line is `{"version": 1}`. Each changed file then has a line of JSON, an `Entry`, followed
by the steps of its reversal. An entry is written before its file is replaced, so the record is
whole wherever a run is cut short.
"""

import hashlib
import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from platformdirs import user_state_path

from core.basics.errors import HunaccentError
from core.cli.undo.reversal import Reversal
from core.files.settings import APP
from core.programs import console

VERSION = 1
_FIRST_LINE = json.dumps({"version": VERSION}).encode() + b"\n"
_STEPS_IN_MEMORY = 1 << 24


class Entry(NamedTuple):
    path: str
    codec: str
    before: str  # The file's SHA-256.
    after: str
    length: int  # Of the steps, in bytes.


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def records() -> list[Path]:
    """Oldest first. There are several only while runs overlap, or after one was killed."""
    return sorted(_folder().glob("*.undo"))


def entries(record: IO[bytes]) -> Iterator[tuple[Entry, bytes]]:
    """Each with its steps. One that was cut short is of a file that was never replaced."""
    try:
        if json.loads(record.readline())["version"] > VERSION:
            raise HunaccentError("{name} is from a newer release of Hunaccent", name=record.name)
        while (line := record.readline()).endswith(b"\n"):
            entry = Entry(**json.loads(line))
            if len(steps := record.read(entry.length)) == entry.length:
                yield entry, steps
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        raise HunaccentError("{name} is damaged", name=record.name) from None


def as_record(kept: list[tuple[Entry, bytes]]) -> bytes:
    return _FIRST_LINE + b"".join(_line(entry) + steps for entry, steps in kept)


class Recorder:
    """Records one run. The last run's record goes only once this one has changed a file."""

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._has_changed_a_file = False
        self._has_failed = False

    @contextmanager
    def reversal(self, path: Path, new: IO[bytes], codec: str) -> Iterator[Reversal]:
        """For the block that fills `new`, which is to replace the file at `path`."""
        with tempfile.SpooledTemporaryFile(_STEPS_IN_MEMORY) as steps:
            reversal = Reversal(steps, codec)
            try:
                yield reversal
            finally:
                reversal.close()
            new.flush()
            sums = checksum(path), checksum(Path(new.name))
            self._append(Entry(os.path.realpath(path), codec, *sums, steps.tell()), steps)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """For the block that replaces a file. If that fails, its entry is withdrawn."""
        length = self._file.tell() if self._file else len(_FIRST_LINE)
        try:
            yield
        except Exception:
            if self._file and not self._has_failed:
                self._file.seek(self._file.truncate(length))
            raise
        if not self._has_changed_a_file:
            self._has_changed_a_file = True
            own = Path(self._file.name) if self._file else None
            for record in records():
                if own is None or record < own:
                    with suppress(OSError):
                        record.unlink()

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # Its failure has been told.
                self._file.close()

    def _append(self, entry: Entry, steps: IO[bytes]) -> None:
        if self._has_failed:
            return
        try:
            self._file = self._file or _new_record()
            self._file.write(_line(entry))
            steps.seek(0)
            shutil.copyfileobj(steps, self._file)
            self._file.flush()
        except OSError as error:  # A build machine may have no home to write in.
            self._has_failed = True
            console.report(
                "from {path} on, there is no undo: {reason}",
                path=entry.path,
                reason=console.describe(error),
            )


def _new_record() -> IO[bytes]:
    _folder().mkdir(0o700, parents=True, exist_ok=True)
    # After the others, even if the clock has been set back.
    numbers = (int(record.stem) + 1 for record in records() if record.stem.isdecimal())
    path = _folder() / f"{max([time.time_ns(), *numbers]):020}.undo"
    file = open(path, "xb", opener=partial(os.open, mode=0o600))  # noqa: SIM115
    file.write(_FIRST_LINE)
    return file


def _line(entry: Entry) -> bytes:
    return json.dumps(entry._asdict()).encode() + b"\n"


def _folder() -> Path:
    return user_state_path(APP, appauthor=False) / "undo"
