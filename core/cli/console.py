"""The standard streams, error lines and exit statuses that all commands share."""

import io
import os
import sys

WOULD_CHANGE = 1
FAILED = 2
# What a shell reports for a program killed by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def prepare() -> None:
    """Make printed text UTF-8, whatever the locale."""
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
