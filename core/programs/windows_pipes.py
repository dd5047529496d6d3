"""The standard streams on Windows, where the other end of a pipe may be PowerShell.

PowerShell passes on text, not bytes, and reads a program in the console's DOS code page:

- Windows PowerShell 5.1 always does, unless the output begins with a byte order mark.
- PowerShell 7.4 and later pass the bytes on to files and programs, and so would pass on the mark.
  They decode for variables and cmdlets, and nothing tells a program which case it is in.
"""

import codecs
import ctypes
import errno
import io
import msvcrt
import os
import re
import sys
from ctypes.wintypes import DWORD, HANDLE
from functools import cache
from typing import Any, TextIO

from core.basics.messages import later

assert sys.platform == "win32"

_OLD_POWERSHELLS = ("powershell.exe", "powershell_ise.exe")
_NEW_POWERSHELL = "pwsh.exe"
_UTF8_CODE_PAGE = 65001
_QUERY_LIMITED_INFORMATION = 0x1000
# A whole word, and so no address such as page?id=1.
_WORD_WITH_LOST_ACCENT = re.compile(r"(?<![^\s(\"'])[A-Za-z]*+\?++[a-z][a-z?]*+(?![=&\w])")

_kernel32 = ctypes.WinDLL("kernel32")
_kernel32.OpenProcess.restype = HANDLE


class _OutputPipe(io.FileIO):
    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self.is_marked = _pipe_maker(descriptor) in _OLD_POWERSHELLS
        self._mark = codecs.BOM_UTF8 if self.is_marked else b""
        self.is_ascii = True

    def write(self, data: Any) -> int:
        self.is_ascii = self.is_ascii and bytes(data).isascii()
        mark, self._mark = self._mark, b""
        try:
            # The mark is looked for only in the first read.
            return super().write(mark + data if mark else data) - len(mark)
        except OSError as error:
            if error.errno == errno.EINVAL:  # How Windows tells that the reader has left.
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def adapted(stream: TextIO) -> TextIO:
    """A standard output stream; if it is a pipe, one that its reader will understand."""
    is_standard = stream in (sys.__stdout__, sys.__stderr__)
    if not is_standard or _pipe_maker(stream.fileno()) is None:
        return stream
    pipe = io.BufferedWriter(_OutputPipe(stream.fileno()))
    by_line = bool(stream.line_buffering or getattr(stream, "write_through", False))
    return io.TextIOWrapper(pipe, stream.encoding, stream.errors, line_buffering=by_line)


def is_marked(stream: TextIO) -> bool:
    """Whether what is written here is announced as UTF-8, and so must be."""
    pipe = _pipe_of(stream)
    return pipe is not None and pipe.is_marked


def lost_accents(typed: str) -> str | None:
    """What to tell if Windows PowerShell has piped this in as ASCII: `k?sz?n?m`."""
    if (
        _pipe_maker(0) in _OLD_POWERSHELLS
        and typed.isascii()
        and _WORD_WITH_LOST_ACCENT.search(typed)
    ):
        return later(
            "PowerShell has turned the accents into ? on their way here: name the file, or first "
            "run $OutputEncoding = [Text.UTF8Encoding]::new()"
        )
    return None


def garbling_risk(stream: TextIO) -> str | None:
    """What to tell if PowerShell 7 may have decoded the accents that were written."""
    pipe = _pipe_of(stream)
    if pipe is None or pipe.is_ascii or not sys.stderr.isatty():
        return None
    code_page = _kernel32.GetConsoleOutputCP()
    if _pipe_maker(pipe.fileno()) != _NEW_POWERSHELL or code_page == _UTF8_CODE_PAGE:
        return None
    return later(
        "files and programs get the accents whole, but PowerShell garbles them for variables and "
        "cmdlets until you run, or add to $PROFILE: "
        "[Console]::OutputEncoding = [Text.UTF8Encoding]::new()"
    )


def _pipe_of(stream: TextIO) -> _OutputPipe | None:
    raw = getattr(getattr(stream, "buffer", None), "raw", None)
    return raw if isinstance(raw, _OutputPipe) else None


@cache
def _pipe_maker(descriptor: int) -> str | None:
    """The program that made this pipe, or "" if it may not be asked; None if it is no pipe.

    Our parent would not do: launchers stand between us and the shell, and it may not be reading.
    """
    process_id = DWORD()
    try:
        pipe = HANDLE(msvcrt.get_osfhandle(descriptor))
    except OSError:
        return None
    if not _kernel32.GetNamedPipeServerProcessId(pipe, ctypes.byref(process_id)):
        return None
    process = HANDLE(_kernel32.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process_id))
    path = ctypes.create_unicode_buffer(1024)
    _kernel32.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(DWORD(len(path))))
    _kernel32.CloseHandle(process)
    return path.value.rpartition("\\")[2].lower()
