"""What Windows needs for replacing a file. Other systems never import this."""

import ctypes
import errno
import msvcrt
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID
from pathlib import Path

from core.basics.messages import later

assert sys.platform == "win32"

# Virus scanners, the search index and sync clients open every new file for a moment.
PATIENCE_SECONDS = 3.0
_ACCESS_DENIED = 5  # Also what renaming onto an open file gives.
_HELD_OPEN = (32, 33, 1175)  # A sharing or lock violation; ReplaceFile's "unable to remove".
_ACCESS_LIST = 4  # DACL_SECURITY_INFORMATION
_IGNORE_MERGE_ERRORS = 2
_GENERIC_READ, _SHARE_READ_WRITE_DELETE, _OPEN_EXISTING = 0x80000000, 7, 3

_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel32.CreateFileW.restype = HANDLE
_kernel32.CreateFileW.argtypes = (LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE)


def open_renamable(path: str, _flags: int) -> int:
    """An `opener` for reading. Python's own forbids renaming the file while it is open."""
    handle = _kernel32.CreateFileW(
        path, _GENERIC_READ, _SHARE_READ_WRITE_DELETE, None, _OPEN_EXISTING, 0, None
    )
    if handle == HANDLE(-1).value:
        raise _last_error(path)
    return msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT)


def copy_access_list(source: Path, target: Path) -> None:
    """Where the drive has access lists, and the source's may be read."""
    advapi32, size = ctypes.WinDLL("advapi32"), DWORD()
    advapi32.GetFileSecurityW(str(source), _ACCESS_LIST, None, 0, ctypes.byref(size))
    found = ctypes.create_string_buffer(size.value)
    if advapi32.GetFileSecurityW(str(source), _ACCESS_LIST, found, size, ctypes.byref(size)):
        advapi32.SetFileSecurityW(str(target), _ACCESS_LIST, found)


def rename(source: Path, target: Path) -> None:
    _patiently(lambda: source.replace(target), source)


def replace(new: Path, target: Path) -> None:
    """Put a file in another's place, with its access list, attributes and named streams."""
    _patiently(lambda: _replace_once(new, target), target)


def _replace_once(new: Path, target: Path) -> None:
    # ReplaceFile works in steps. Without a backup, a failure between them deletes the old file.
    backup = new.with_suffix(".old")
    names = (str(target), str(new), str(backup))
    if not _kernel32.ReplaceFileW(*names, _IGNORE_MERGE_ERRORS, None, None):
        error = _last_error(str(target))
        if backup.exists() and not target.exists():
            rename(backup, target)
        if error.winerror in _HELD_OPEN:
            raise error
        new.replace(target)  # There was no old file, or the drive can only rename.
    with suppress(OSError):
        backup.unlink()


def _patiently(attempt: Callable[[], object], path: Path) -> None:
    """Try again while another program has the file open."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            attempt()
            return
        except OSError as error:
            is_held = error.winerror in _HELD_OPEN
            if is_held and time.monotonic() > deadline:
                reason = later("open in another program: close it there, and try again")
                raise PermissionError(errno.EACCES, reason, str(path)) from error
            if not is_held and (error.winerror != _ACCESS_DENIED or time.monotonic() > deadline):
                raise
        time.sleep(0.02)


def _last_error(path: str) -> OSError:
    error = ctypes.WinError(ctypes.get_last_error())
    error.filename = path
    return error
