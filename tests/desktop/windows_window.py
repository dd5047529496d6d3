"""A Win32 window with edit controls, for Windows' Python. It answers as gtk_window.py does."""

import ctypes
import json
import queue
import sys
import threading
from contextlib import suppress
from ctypes import wintypes

from hunaccent_tui.desktop.clipboard import find_clipboard
from hunaccent_tui.desktop.win32 import user32

WS_VISIBLE, WS_CHILD, WS_OVERLAPPEDWINDOW = 0x10000000, 0x40000000, 0xCF0000
ES_MULTILINE, ES_PASSWORD, EM_SETSEL = 0x4, 0x20, 0xB1

# An edit control under another name. The name is the last of a WNDCLASSW's nine words.
description, other_name = (ctypes.c_void_p * 9)(), ctypes.create_unicode_buffer("Memo")
user32.GetClassInfoW(None, "EDIT", description)
description[-1] = ctypes.addressof(other_name)
user32.RegisterClassW(description)
window = user32.CreateWindowExW(
    0, "STATIC", "Notes", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0, 600, 400, 0, 0, 0, 0
)
KINDS = {
    "page": ("EDIT", ES_MULTILINE),
    "other": ("Memo", ES_MULTILINE),
    "password": ("EDIT", ES_PASSWORD),
}
fields = {
    name: user32.CreateWindowExW(
        0, kind, "", WS_CHILD | WS_VISIBLE | style, 0, 110 * row, 580, 100, window, 0, 0, 0
    )
    for row, (name, (kind, style)) in enumerate(KINDS.items())
}
clipboard = find_clipboard()


def fill(name, text, start=None):
    user32.SetWindowTextW(fields[name], text)
    user32.SetForegroundWindow(window)
    user32.SetFocus(fields[name])
    end = len(text.encode("utf-16-le")) // 2
    user32.SendMessageW(fields[name], EM_SETSEL, end if start is None else start, end)


def text_of(name):
    text = ctypes.create_unicode_buffer(4096)
    user32.GetWindowTextW(fields[name], text, len(text))
    return text.value


COMMANDS = {
    "fill": fill,
    "text": text_of,
    "copy": lambda contents: clipboard.put({k: bytes.fromhex(v) for k, v in contents.items()}),
    "copied": lambda format: (clipboard.get(format) or b"").hex(),
}
lines = queue.SimpleQueue()
threading.Thread(target=lambda: [*map(lines.put, sys.stdin), lines.put("")], daemon=True).start()
message = ctypes.byref(wintypes.MSG())
while True:
    while user32.PeekMessageW(message, None, 0, 0, 1):
        user32.TranslateMessage(message)
        user32.DispatchMessageW(message)
    with suppress(queue.Empty):
        if not (line := lines.get(timeout=0.005)):
            break
        command, *arguments = json.loads(line)
        print(json.dumps(COMMANDS[command](*arguments)), flush=True)
