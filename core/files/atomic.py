"""Writing that leaves either the old file or the whole new one."""

import errno
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    from core.files import windows

_PREFIX = ".hunaccent-"
# A temporary file is unlocked for an instant at either end of its life.
_SETTLED_SECONDS = 60
_COPYFILE_ACL, _COPYFILE_XATTR = 1, 4  # From macOS's copyfile.h.
_last_swept: dict[Path, float] = {}


def write_atomically(path: Path | str, data: bytes, mode: int | None = None) -> None:
    with replacing(path, mode) as file:
        file.write(data)


@contextmanager
def replacing(path: Path | str, mode: int | None = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends without an error.

    A symbolic link stays a link. The owner, access lists and extended attributes are kept, and so
    are the permissions, unless `mode` sets them.
    """
    target = Path(os.path.realpath(path))
    temporary = target.parent / f"{_PREFIX}{os.urandom(6).hex()}.tmp"
    try:
        try:
            old = Path(path).stat()
        except FileNotFoundError:
            old = None
        if old and not stat.S_ISREG(old.st_mode):
            # Renaming would put a plain file in the place of a device or a pipe.
            with Path(path).open("wb") as file:
                yield file
            return
        if old and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        first_mode = 0o666 if old is None and mode is None else 0o600
        _remove_leftovers(target.parent)
        with open(temporary, "xb", opener=partial(os.open, mode=first_mode)) as file:
            _lock(file)
            if old and sys.platform == "win32":  # There, `first_mode` keeps nobody out.
                windows.copy_access_list(target, temporary)
            yield file
            file.flush()
            if old:
                _copy_metadata(target, old, temporary)
            if mode is not None:
                temporary.chmod(mode)
            os.fsync(file.fileno())
        if sys.platform == "win32":
            windows.replace(temporary, target)
        else:
            temporary.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(temporary), temporary, str(target)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


def _remove_leftovers(folder: Path) -> None:
    """Delete the temporary files of saves that were killed, which nobody holds any more."""
    now = time.time()
    # Listing a folder for each of its files would take quadratic time.
    if now - _last_swept.get(folder, 0) < _SETTLED_SECONDS:
        return
    _last_swept[folder] = now
    for leftover in folder.glob(f"{_PREFIX}{'[0-9a-f]' * 12}.tmp"):
        with suppress(OSError):
            status = leftover.lstat()
            if stat.S_ISREG(status.st_mode) and now - status.st_mtime > _SETTLED_SECONDS:
                with leftover.open("rb") as file:
                    abandoned = _lock(file)
                if abandoned:
                    leftover.unlink()


def _lock(file: BinaryIO) -> bool:
    """Mark a file as in use until it is closed or its process dies; False if it already is."""
    if sys.platform != "win32":  # Windows does not delete an open file in any case.
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
    return True


def _copy_metadata(source: Path, status: os.stat_result, target: Path) -> None:
    if sys.platform != "win32":  # There, replacing does it.
        # Only root may give a file away, but its group can often be kept all the same.
        for owner in (-1, status.st_uid):
            with suppress(OSError):
                os.chown(target, owner, status.st_gid)
        # Linux's access lists come along, but so does the old time, which would hide the change.
        shutil.copystat(source, target)
        os.utime(target)
    if sys.platform == "darwin":
        _copy_tags_and_access_list(source, target)


def _copy_tags_and_access_list(source: Path, target: Path) -> None:
    """Python copies neither on macOS. A drive that cannot keep them does not stop the save."""
    import ctypes

    with suppress(OSError), source.open("rb") as old, target.open("r+b") as new:
        system = ctypes.CDLL("/usr/lib/libSystem.B.dylib")
        system.fcopyfile(old.fileno(), new.fileno(), None, _COPYFILE_ACL | _COPYFILE_XATTR)
