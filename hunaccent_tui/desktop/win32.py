"""The Win32 libraries, with the signatures that ctypes cannot guess: those that hold handles."""

import ctypes
import sys
from ctypes import c_size_t, c_void_p
from ctypes.wintypes import (
    BOOL,
    DWORD,
    HANDLE,
    HWND,
    INT,
    LONG,
    LPARAM,
    LPCWSTR,
    LPWSTR,
    SHORT,
    UINT,
    WPARAM,
)
from pathlib import PureWindowsPath

assert sys.platform == "win32"

user32 = ctypes.WinDLL("user32", use_last_error=True)
kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
gdi32 = ctypes.WinDLL("gdi32")
WindowProcedure = ctypes.WINFUNCTYPE(LPARAM, HWND, UINT, WPARAM, LPARAM)
_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000

for function, result, *arguments in (
    (user32.CreateWindowExW, HWND, DWORD, LPCWSTR, LPCWSTR, DWORD, *[INT] * 4, *[HANDLE] * 4),
    (user32.DestroyWindow, BOOL, HWND),
    (user32.DefWindowProcW, LPARAM, HWND, UINT, WPARAM, LPARAM),
    (user32.PeekMessageW, BOOL, c_void_p, HWND, UINT, UINT, UINT),
    (user32.OpenClipboard, BOOL, HWND),
    (user32.GetClipboardData, HANDLE, UINT),
    (user32.SetClipboardData, HANDLE, UINT, HANDLE),
    (user32.GetOpenClipboardWindow, HWND),
    (user32.GetClipboardOwner, HWND),
    (user32.GetForegroundWindow, HWND),
    (user32.GetWindowThreadProcessId, DWORD, HWND, c_void_p),
    (user32.GetClassNameW, INT, HWND, LPWSTR, INT),
    (user32.GetWindowLongW, LONG, HWND, INT),
    (user32.SendMessageTimeoutW, LPARAM, HWND, UINT, WPARAM, LPARAM, UINT, UINT, c_void_p),
    (user32.GetAsyncKeyState, SHORT, INT),
    (kernel32.GlobalAlloc, HANDLE, UINT, c_size_t),
    (kernel32.GlobalLock, c_void_p, HANDLE),
    (kernel32.GlobalUnlock, BOOL, HANDLE),
    (kernel32.GlobalSize, c_size_t, HANDLE),
    (kernel32.OpenProcess, HANDLE, DWORD, BOOL, DWORD),
    (kernel32.CloseHandle, BOOL, HANDLE),
    (kernel32.QueryFullProcessImageNameW, BOOL, HANDLE, DWORD, LPWSTR, c_void_p),
    (gdi32.GetEnhMetaFileBits, UINT, HANDLE, UINT, c_void_p),
    (gdi32.SetEnhMetaFileBits, HANDLE, UINT, c_void_p),
):
    function.restype, function.argtypes = result, arguments


def process_of(window: int | None) -> int:
    process = DWORD()
    user32.GetWindowThreadProcessId(window, ctypes.byref(process))
    return process.value


def program_of(window: int | None) -> str:
    """Its file's name, such as `firefox`, or "" if that cannot be had."""
    path = ctypes.create_unicode_buffer(1024)
    access = _PROCESS_QUERY_LIMITED_INFORMATION
    if process := kernel32.OpenProcess(access, False, process_of(window)):
        kernel32.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(DWORD(len(path))))
        kernel32.CloseHandle(process)
    return PureWindowsPath(path.value).stem
