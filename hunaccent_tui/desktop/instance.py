"""The one listener of this user: claiming its place, and finding, starting and stopping it."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from hunaccent_tui.desktop import launch_agent
from hunaccent_tui.desktop.chord import Chords
from hunaccent_tui.desktop.errors import HotkeyError, LeftAloneError
from hunaccent_tui.desktop.hotkeys import STALE_SECONDS
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.session import own_command, runtime_file
from hunaccent_tui.desktop.waiting import wait_until

_LOCK = "listener.lock"
_STATUS = "listener.txt"
_TURN = "press.lock"
FILES = (_LOCK, _STATUS, _TURN)
_OWN_LINE = b"hunaccent-clip: "
_WAIT_SECONDS = 30
_DETACHED_PROCESS = 0x00000008


class Listener(NamedTuple):
    pid: int
    chords: Chords


@contextmanager
def claim() -> Iterator[None]:
    """Be the only listener. The system frees the lock however this process ends."""
    lock = _lock()
    try:
        lock.acquire()
    except Timeout:
        raise HotkeyError(_("a listener is running already")) from None
    try:
        runtime_file(_STATUS).unlink(missing_ok=True)
        yield
    finally:
        lock.release()


@contextmanager
def turn() -> Iterator[None]:
    """Be the only one at work on the clipboard. A press that would wait long is dropped."""
    lock = FileLock(runtime_file(_TURN), timeout=STALE_SECONDS)
    try:
        lock.acquire(poll_interval=0.01)
    except Timeout:
        raise LeftAloneError(_("an earlier press is still at work")) from None
    try:
        yield
    finally:
        lock.release()


def announce(chords: Chords) -> None:
    """Let other programs know that this listener is ready."""
    runtime_file(_STATUS).write_text(f"{os.getpid()}\n{chords.as_lines()}", encoding="ascii")


def running_listener() -> Listener | None:
    """The running listener; one that is still starting is waited for."""
    _wait_for(lambda: not _is_claimed() or _announced() is not None, "start")
    return _announced() if _is_claimed() else None


def start(chords: Chords) -> None:
    """Start a listener that outlives this process, and wait until it is ready."""
    runtime_file(_STATUS).unlink(missing_ok=True)
    options = zip(("--chord", "--replace-chord"), chords.in_use, strict=False)
    command = own_command("listen", *(f"{option}={chord}" for option, chord in options))
    if sys.platform == "darwin":
        # What a terminal starts shares its permissions, and would lack them after the next login.
        complaints = launch_agent.start(command)
        _wait_for(lambda: _OWN_LINE in complaints.read_bytes() or _announced() is not None, "start")
        if _announced() is None:
            raise _failure(complaints.read_bytes())
        return
    process = subprocess.Popen(
        command,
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
            raise _failure(process.stderr.read())


def stop(listener: Listener) -> None:
    os.kill(listener.pid, signal.SIGTERM)
    _wait_for(lambda: not _is_claimed(), "stop")


def _failure(complaints: bytes) -> HotkeyError:
    reason = complaints.rpartition(_OWN_LINE)[2].decode(errors="replace").strip()
    return HotkeyError(reason or "the listener died")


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
        pid, chords = runtime_file(_STATUS).read_text(encoding="ascii").split(maxsplit=1)
    except (FileNotFoundError, ValueError):
        return None
    return Listener(int(pid), Chords.parse(chords))


def _wait_for(condition: Callable[[], bool], goal: str) -> None:
    if not wait_until(condition, _WAIT_SECONDS, step=0.02):
        raise HotkeyError(f"the listener did not {goal} within {_WAIT_SECONDS} seconds")
