"""Time and size limits around pyperclip, which has neither.

A call runs on its own thread, since a hung owner blocks even the in-process clipboards of Windows
and macOS. The helper programs that it started are killed when its time is up.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

import pyperclip

from hunaccent_tui.desktop.errors import ClipboardError

TIME_LIMIT_SECONDS = 3.0
MAX_BYTES = 16_000_000
TOO_LARGE = f"the text is too large for the clipboard (over {MAX_BYTES // 1_000_000} MB)"
NO_ANSWER = "the clipboard did not answer in time: its helper, or the program copied from, hangs"

Result = TypeVar("Result")


class _Call(threading.Thread, Generic[Result]):
    def __init__(self, operation: Callable[[], Result]) -> None:
        super().__init__(daemon=True)
        self.operation = operation
        self.helpers: list[Helper] = []
        self.result: Result
        self.failure: str | None = None

    def run(self) -> None:
        try:
            self.result = self.operation()
        except UnicodeError:
            self.failure = "the clipboard's content is not Unicode text"
        except (ClipboardError, pyperclip.PyperclipException, OSError) as error:
            self.failure = str(error)
        except Exception as error:
            # A library's own message might quote the text.
            self.failure = f"the clipboard failed with {type(error).__name__}"


def within_time_limit(operation: Callable[[], Result]) -> Result:
    """Run a clipboard operation; any failure, or running out of time, is a ClipboardError."""
    call = _Call(operation)
    call.start()
    call.join(TIME_LIMIT_SECONDS)
    if call.is_alive():
        for helper in call.helpers:
            helper.kill_with_children()
        raise ClipboardError(NO_ANSWER)
    if call.failure is not None:
        raise ClipboardError(call.failure)
    return call.result


class Helper:
    """A clipboard helper program; stands in for `subprocess.Popen` inside pyperclip."""

    def __init__(self, command: list[str], **streams: Any) -> None:
        self._name = f"the helper {command[0]}"
        # A writer lives on to serve the clipboard. It must hold none of our streams or folders
        # open, and must survive our terminal and its Ctrl+C.
        output = subprocess.PIPE if "stdout" in streams else subprocess.DEVNULL
        self._process = subprocess.Popen(
            command,
            stdin=streams.get("stdin", subprocess.DEVNULL),
            stdout=output,
            stderr=output,
            cwd="/",
            start_new_session=True,
        )
        if isinstance(call := threading.current_thread(), _Call):
            call.helpers.append(self)

    def communicate(self, input: bytes | None = None) -> tuple[bytes, bytes]:
        """Feed a writer or drain a reader, and wait for it."""
        process = self._process
        if process.stdout is None or process.stderr is None:
            process.communicate(input)
            if process.returncode:
                raise ClipboardError(f"{self._name} failed with status {process.returncode}")
            return b"", b""
        with process:
            content = process.stdout.read(MAX_BYTES + 1)
            # Breaking off a transfer would leave some owners stuck, and their content lost.
            while process.stdout.read(1 << 16):
                pass
            complaint = process.stderr.read()
        if len(content) > MAX_BYTES:
            raise ClipboardError(TOO_LARGE)
        # Readers also fail on an empty clipboard; only their words tell the two apart.
        if b"open display" in complaint or b"to connect" in complaint:
            raise ClipboardError(f"{self._name} cannot reach the display")
        if process.returncode and content:
            raise ClipboardError(f"{self._name} broke off with status {process.returncode}")
        return content, complaint

    def kill_with_children(self) -> None:
        """End the helper, unless it has finished."""
        if sys.platform != "win32" and self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)


pyperclip.subprocess = SimpleNamespace(Popen=Helper, PIPE=subprocess.PIPE)
