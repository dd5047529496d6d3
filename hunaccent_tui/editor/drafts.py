"""Unsaved text on disk, so that it outlives a killed editor.

Each editor writes a draft of its own and holds a lock on it. The system drops the lock when the
process dies, so a draft that can be locked has lost its editor and may be taken over.
"""

import json
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from platformdirs import user_state_path

from core.files import write_atomically
from core.live import Location
from core.live.line import CHOSEN, FREE, KEPT, LITERAL, Fragment

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 1
_RUNS = {"kept": KEPT, "literal": LITERAL}


class Draft(NamedTuple):
    file: str | None
    checksum: int | None  # of the file that the text started from
    content: Fragment
    names: tuple[str, ...]
    cursor: Location

    def to_bytes(self) -> bytes:
        text, marks = self.content
        record: dict[str, object] = {
            "version": VERSION,
            "file": self.file,
            "checksum": self.checksum,
            "text": text,
            "chosen": [[run.start(), run[0]] for run in re.finditer(f"{CHOSEN}+", marks)],
            "names": self.names,
            "cursor": self.cursor,
        }
        for name, mark in _RUNS.items():
            record[name] = [run.span() for run in re.finditer(f"{mark}+", marks)]
        return json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace")

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises ValueError for a draft that is damaged or from a newer release."""
        try:
            record = json.loads(data)
            if record["version"] != VERSION:
                raise ValueError("it is from a newer release")
            text, free = Fragment.of(record["text"], FREE)
            runs = [(s, mark * (e - s)) for name, mark in _RUNS.items() for s, e in record[name]]
            marks = list(free)
            for start, run in runs + record["chosen"]:
                if free[start : start + len(run)] == FREE * len(run):
                    marks[start : start + len(run)] = run
            row, column = map(int, record["cursor"])
            content, names = Fragment(text, "".join(marks)), tuple(map(str, record["names"]))
            return cls(record["file"], record["checksum"], content, names, (row, column))
        except (LookupError, TypeError, UnicodeError, json.JSONDecodeError):
            raise ValueError("it is damaged") from None


def drafts_folder() -> Path:
    return user_state_path("hunaccent", appauthor=False) / "drafts"


class DraftStore:
    """One editor's draft of one file, or of the page without a file."""

    def __init__(self, file: Path | None) -> None:
        self._file = os.path.realpath(file) if file else None
        self._prefix = f"{zlib.crc32(os.fsencode(self._file)):08x}" if self._file else "page"
        self.path = drafts_folder() / f"{self._prefix}-{os.urandom(6).hex()}.json"
        self._lock: BaseFileLock | None = None

    def recover(self) -> tuple[Draft | None, list[str]]:
        """Take over the newest abandoned draft; also say what else was found."""
        found, notes, waiting = None, [], 0
        for path in sorted(self.path.parent.glob(f"{self._prefix}-*.json"), key=_age):
            lock = _locked(path)
            if lock is None:
                continue
            try:
                draft = Draft.from_bytes(path.read_bytes())
                if found is None:
                    found, self.path, self._lock = draft, path, lock
                    continue
                waiting += 1
            except FileNotFoundError:
                pass  # Its editor has just quit.
            except ValueError as error:
                notes.append(f"The draft {path} was left as it is: {error}.")
            lock.release()
        if waiting:
            notes.append(f"{waiting} more will open in the editors that you start next.")
        return found, notes

    def write(self, draft: Draft) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = self._lock or _locked(self.path)
        write_atomically(self.path, draft._replace(file=self._file).to_bytes(), mode=0o600)

    def delete(self) -> None:
        if self._lock:
            self.path.unlink(missing_ok=True)

    def close(self) -> None:
        """Let another editor take the draft, if there is one."""
        if self._lock:
            self._lock.release()
            if not self.path.exists():
                with suppress(OSError):
                    Path(self._lock.lock_file).unlink()
            self._lock = None


def _age(path: Path) -> int:
    try:
        return -path.stat().st_mtime_ns
    except FileNotFoundError:
        return 0


def _locked(draft: Path) -> "BaseFileLock | None":
    from filelock import FileLock, Timeout

    lock = FileLock(draft.with_suffix(".lock"), mode=0o600, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock
