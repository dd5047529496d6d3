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
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from platformdirs import user_state_path

from core.toolkit import (
    CHOSEN,
    FREE,
    KEPT,
    LITERAL,
    WORD,
    Fragment,
    Location,
    fold,
    write_atomically,
)
from hunaccent_tui.editor.messages import _, ngettext

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 1
_RUNS = {"kept": KEPT, "literal": LITERAL}


class UnreadableDraftError(Exception):
    """A draft is damaged or from a newer release."""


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
        try:
            record = json.loads(data)
            if record["version"] != VERSION:
                raise UnreadableDraftError(_("it is from a newer release"))
            content = _content(record)
            # A cursor or a name that makes no sense must not cost the text.
            row, column = (_clamped(number, len(content.text)) for number in record["cursor"])
            lengths = [len(text) for text, *_ends in content.lines()]
            row = min(row, len(lengths) - 1)
            names = tuple(name for name in record["names"] if WORD.fullmatch(str(name)))
            cursor = row, min(column, lengths[row])
            return cls(record["file"], record["checksum"], content, names, cursor)
        except (LookupError, TypeError, ValueError, RecursionError):
            raise UnreadableDraftError(_("it is damaged")) from None


def _content(record: dict[str, Any]) -> Fragment:
    """The text with those of its marks that fit it."""
    text, free = Fragment.of(record["text"], FREE)
    marks = list(free)

    def put(start: int, run: str) -> None:
        if free[start : start + len(run)] == FREE * len(run):
            marks[start : start + len(run)] = run

    for name, mark in _RUNS.items():
        for span in record[name]:
            start, end = (_clamped(number, len(text)) for number in span)
            put(start, mark * (end - start))
    for offset, spelling in record["chosen"]:
        start = _clamped(offset, len(text))
        if fold(spelling) == fold(text[start : start + len(spelling)]):
            put(start, spelling)
    return Fragment(text, "".join(marks))


def _clamped(number: object, most: int) -> int:
    return min(max(number, 0), most) if isinstance(number, int) else 0


def drafts_folder() -> Path:
    return user_state_path("hunaccent", appauthor=False) / "drafts"


class DraftStore:
    """One editor's draft of one file, or of the page without a file."""

    def __init__(self, file: Path | None) -> None:
        self._file = os.path.realpath(file) if file else None
        self._prefix = f"{zlib.crc32(os.fsencode(self._file)):08x}" if self._file else "page"
        self.path = drafts_folder() / f"{self._prefix}-{os.urandom(6).hex()}.json"
        self._lock: BaseFileLock | None = None
        self._found: Draft | None = None  # recovered, but not yet this editor's to delete

    def recover(self) -> tuple[Draft | None, list[str]]:
        """Lock the newest abandoned draft, to `adopt` or `close`, and say what else was found."""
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
            except UnreadableDraftError as error:
                note = _("The draft {path} was left as it is: {reason}.")
                notes.append(note.format(path=path, reason=error))
            lock.release()
        if waiting:
            note = ngettext(
                "{count} more will open in the editor that you start next.",
                "{count} more will open in the editors that you start next.",
                waiting,
            )
            notes.append(note.format(count=waiting))
        self._found = found
        return found, notes

    def outdated_by(self, checksum: int | None) -> bool:
        """Whether the file has been written since the recovered draft, even with the same bytes."""
        assert self._found and self._file
        return checksum != self._found.checksum or _age(Path(self._file)) < _age(self.path)

    def adopt(self) -> None:
        self._found = None

    def write(self, draft: Draft) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = self._lock or _locked(self.path)
        write_atomically(self.path, draft._replace(file=self._file).to_bytes(), mode=0o600)

    def delete(self) -> None:
        if self._lock and not self._found:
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
