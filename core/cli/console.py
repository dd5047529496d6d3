"""The standard streams, error lines and exit statuses that all commands share."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

WOULD_CHANGE = 1
FAILED = 2
# What a shell reports for a program killed by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def prepare() -> None:
    """Make printed text UTF-8, whatever the locale."""
    if sys.stdout is None:  # Closed: let writing to it fail like any other write.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:  # print would send the errors to standard output.
        sys.stderr = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def finish() -> None:
    """Drop output that cannot be written, or Python would complain of it again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def describe(error: Exception) -> str:
    """An error in the user's terms."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def report(message: str) -> None:
    print(f"hunaccent: {message}", file=sys.stderr)


@contextmanager
def termination_as_exit() -> Iterator[None]:
    """Let `kill` and a closed terminal unwind the stack, so that temporary files are removed."""
    import signal
    import threading

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # Leave alone what nohup ignores. Only the main thread may set handlers.
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    for number in numbers:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
