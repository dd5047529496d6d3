"""The Win32 clipboard."""

import ctypes
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from ctypes import wintypes

from hunaccent_tui.desktop.clipboard import base
from hunaccent_tui.desktop.clipboard.formats import FormatRole
from hunaccent_tui.desktop.errors import ClipboardError, TooLargeError
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.programs import is_browser
from hunaccent_tui.desktop.waiting import wait_until

assert sys.platform == "win32"

from hunaccent_tui.desktop.win32 import (  # noqa: E402
    WindowProcedure,
    gdi32,
    kernel32,
    process_of,
    program_of,
    user32,
)

_STANDARD = {
    1: "CF_TEXT",
    4: "CF_SYLK",
    5: "CF_DIF",
    6: "CF_TIFF",
    8: "CF_DIB",
    11: "CF_RIFF",
    12: "CF_WAVE",
    13: "CF_UNICODETEXT",
    14: "CF_ENHMETAFILE",
    15: "CF_HDROP",
    16: "CF_LOCALE",
    17: "CF_DIBV5",
}
_NUMBERS = {name: number for number, name in _STANDARD.items()}
_FIRST_REGISTERED = 0xC000
# These point into the program copied from. Windows makes the standard formats that are not named
# above, such as CF_BITMAP, out of those that are.
_NOT_CONTENT = ("DataObject", "Ole Private Data")
# A 0 in these forbids; a 1 allows what their names say.
_PERMISSIONS = ("CanIncludeInClipboardHistory", "CanUploadToCloudClipboard")
_NOT_FOR_HISTORIES = dict.fromkeys(
    (*_PERMISSIONS, "ExcludeClipboardContentFromMonitorProcessing"), bytes(4)
)
_GMEM_MOVEABLE = 2
_HWND_MESSAGE = -3
_GWLP_WNDPROC = -4
_WM_RENDERFORMAT = 0x0305
_PM_NOREMOVE = 0


class WindowsClipboard(base.Clipboard):
    name = "Windows"
    needs_crlf = True
    text_formats = ("CF_UNICODETEXT",)

    def encode(self, text: str) -> bytes:
        return f"{text}\0".encode("utf-16-le")

    def decode(self, data: bytes) -> str:
        # The memory block may be longer than the text, and the rest may be anything.
        text = data[: len(data) // 2 * 2].decode("utf-16-le", "surrogatepass").partition("\0")[0]
        return text.encode().decode()

    def formats(self) -> list[str]:
        names, number = [], 0
        with _opened():
            while number := user32.EnumClipboardFormats(number):
                names.append(_name_of(number))
        return [
            name
            for name in names
            if name and name not in _NOT_CONTENT
            if name not in _PERMISSIONS or not any((self.get(name) or b"")[:4])
        ]

    def roles(self) -> dict[str, FormatRole]:
        """Password managers use the marks of private windows, so it matters who has copied."""
        roles = super().roles()
        if FormatRole.PRIVATE in roles.values():
            owner = program_of(user32.GetClipboardOwner())
            if owner and not is_browser([owner]):
                marks = (name for name, role in roles.items() if role is FormatRole.PRIVATE)
                return roles | dict.fromkeys(marks, FormatRole.SECRET)
        return roles

    def get(self, format: str) -> bytes | None:
        def ask_owner() -> bytes | None:
            with _opened():
                handle = user32.GetClipboardData(_number_of(format))
                return _bytes_of(format, handle) if handle else None

        return base.within_time_limit(ask_owner)

    def put(self, contents: Mapping[str, bytes]) -> None:
        with _window() as window:
            _fill(window, contents)

    def changes(self) -> int:
        return user32.GetClipboardSequenceNumber()

    def lend(self, contents: Mapping[str, bytes], paste: Callable[[], None]) -> bool:
        """The contents are only promised, so that Windows tells us when a program asks for them."""
        promised = {_number_of(format): format for format in contents}
        start = time.monotonic()
        deadline, pasted, asked = start + base.TIME_LIMIT_SECONDS, False, False

        def handle(window: int, message: int, word: int, long: int) -> int:
            nonlocal deadline, pasted, asked
            if message != _WM_RENDERFORMAT:
                return user32.DefWindowProcW(window, message, word, long)
            _set(promised[word], contents[promised[word]])
            asked = True
            pasted |= process_of(user32.GetOpenClipboardWindow()) == process_of(
                user32.GetForegroundWindow()
            )
            pause = base.PASTE_PAUSE_SECONDS if pasted else base.UNSEEN_PASTE_SECONDS
            deadline = time.monotonic() + pause
            return 0

        with _window(handle) as window:
            _fill(window, _NOT_FOR_HISTORIES, promised)
            paste()
            while time.monotonic() < deadline:
                # Looking at the queue delivers the messages that were sent to the window.
                user32.PeekMessageW(ctypes.byref(wintypes.MSG()), window, 0, 0, _PM_NOREMOVE)
                time.sleep(0.001)
        return asked


@contextmanager
def _opened(window: int | None = None) -> Iterator[None]:
    if not wait_until(lambda: user32.OpenClipboard(window), base.TIME_LIMIT_SECONDS / 2):
        raise ClipboardError(_("another program keeps the clipboard open"))
    try:
        yield
    finally:
        user32.CloseClipboard()


@contextmanager
def _window(handle: Callable[[int, int, int, int], int] | None = None) -> Iterator[int]:
    """Only a window can own the clipboard. What it has put there outlives it."""
    window = user32.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, _HWND_MESSAGE, 0, 0, 0)
    procedure = WindowProcedure(handle or user32.DefWindowProcW)
    # 32-bit Windows has this call under its old name only.
    subclass = getattr(user32, "SetWindowLongPtrW", user32.SetWindowLongW)
    subclass(wintypes.HWND(window), _GWLP_WNDPROC, procedure)
    try:
        yield window
    finally:
        user32.DestroyWindow(window)


def _fill(window: int, contents: Mapping[str, bytes], promised: Iterable[int] = ()) -> None:
    with _opened(window):
        user32.EmptyClipboard()
        for number in promised:
            user32.SetClipboardData(number, None)
        written = [_set(format, data) for format, data in contents.items()]
    if not all(written):
        raise ClipboardError(_("the clipboard could not be written"))


def _set(format: str, data: bytes) -> bool:
    if format == "CF_ENHMETAFILE":
        handle = gdi32.SetEnhMetaFileBits(len(data), data)
    else:
        handle = kernel32.GlobalAlloc(_GMEM_MOVEABLE, len(data) or 1)
        if not (address := kernel32.GlobalLock(handle)):
            return False
        ctypes.memmove(address, data or b"\0", len(data) or 1)
        kernel32.GlobalUnlock(handle)
    return bool(user32.SetClipboardData(_number_of(format), handle))


def _bytes_of(format: str, handle: int) -> bytes | None:
    if format == "CF_ENHMETAFILE":
        picture = ctypes.create_string_buffer(gdi32.GetEnhMetaFileBits(handle, 0, None))
        return picture.raw if gdi32.GetEnhMetaFileBits(handle, len(picture), picture) else None
    if (size := kernel32.GlobalSize(handle)) > base.MAX_BYTES:
        raise TooLargeError(base.MAX_BYTES)
    if not (address := kernel32.GlobalLock(handle)):
        return None
    try:
        return ctypes.string_at(address, size)
    finally:
        kernel32.GlobalUnlock(handle)


def _name_of(number: int) -> str:
    if number < _FIRST_REGISTERED:
        return _STANDARD.get(number, "")
    name = ctypes.create_unicode_buffer(256)
    user32.GetClipboardFormatNameW(number, name, len(name))
    return name.value


def _number_of(format: str) -> int:
    return _NUMBERS.get(format) or user32.RegisterClipboardFormatW(format)
