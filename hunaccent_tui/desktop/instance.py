"""The one listener of this user: claiming its place, and finding, starting and stopping it."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from hunaccent_tui.desktop.chord import Chord
from hunaccent_tui.desktop.errors import HotkeyError
from hunaccent_tui.desktop.session import own_command, runtime_file

_LOCK = "listener.lock"
_STATUS = "listener.txt"
_WAIT_SECONDS = 30
_DETACHED_PROCESS = 0x00000008


class Listener(NamedTuple):
    pid: int
    chord: Chord


@contextmanager
def claim() -> Iterator[None]:
    """Be the only listener. The system frees the lock however this process ends."""
    lock = _lock()
    try:
        lock.acquire()
    except Timeout:
        raise HotkeyError("a listener is running already") from None
    try:
        runtime_file(_STATUS).unlink(missing_ok=True)
        yield
    finally:
        lock.release()


def announce(chord: Chord) -> None:
    """Let other programs know that this listener is ready."""
    runtime_file(_STATUS).write_text(f"{os.getpid()} {chord}\n", encoding="ascii")


def running_listener() -> Listener | None:
    """The running listener; one that is still starting is waited for."""
    _wait_for(lambda: not _is_claimed() or _announced() is not None, "start")
    return _announced() if _is_claimed() else None


def start(chord: Chord) -> None:
    """Start a listener that outlives this process, and wait until it is ready."""
    runtime_file(_STATUS).unlink(missing_ok=True)
    process = subprocess.Popen(
        own_command("listen", "--chord", str(chord)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        cwd=Path.cwd().anchor,
        start_new_session=True,
        creationflags=_DETACHED_PROCESS if sys.platform == "win32" else 0,
    )
    assert process.stderr is not None
    with process.stderr:
        _wait_for(lambda: process.poll() is not None or _announced() is not None, "start")
        if process.returncode is not None:
            complaint = process.stderr.read().decode(errors="replace").strip()
            raise HotkeyError(complaint.removeprefix("hunaccent-clip: ") or "the listener died")


def stop(listener: Listener) -> None:
    os.kill(listener.pid, signal.SIGTERM)
    _wait_for(lambda: not _is_claimed(), "stop")


def _lock() -> BaseFileLock:
    # Waits long enough to outlast another program's look at the lock.
    return FileLock(runtime_file(_LOCK), timeout=0.1)


def _is_claimed() -> bool:
    try:
        with _lock():
            return False
    except Timeout:
        return True


def _announced() -> Listener | None:
    try:
        pid, chord = runtime_file(_STATUS).read_text(encoding="ascii").split()
    except (FileNotFoundError, ValueError):
        return None
    return Listener(int(pid), Chord.parse(chord))


def _wait_for(condition: Callable[[], bool], goal: str) -> None:
    deadline = time.monotonic() + _WAIT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise HotkeyError(f"the listener did not {goal} within {_WAIT_SECONDS} seconds")
        time.sleep(0.02)
