"""The standard streams, error lines and exit statuses that all commands share."""

import codecs
import errno
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from core.basics.errors import HunaccentError
from core.basics.messages import Field
from core.programs.translation import _

if sys.platform == "win32":
    from core.programs import windows_pipes

WOULD_CHANGE = 1
FAILED = 2
# What a shell reports for a program killed by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141
# What bad input or a small machine can cause. `describe` tells each in one line.
FAILURES = (HunaccentError, OSError, MemoryError, RecursionError)


def prepare(own_process: bool = False) -> None:
    """Make printed text UTF-8, whatever the locale. Only a terminal keeps its own encoding."""
    if sys.stdout is None:  # Closed: let writing to it fail like any other write.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:  # print would send the errors to standard output.
        sys.stderr = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="stand-ins")
    if sys.platform == "win32" and own_process:  # A calling program's streams stay its own.
        sys.stdout, sys.stderr = map(windows_pipes.adapted, (sys.stdout, sys.stderr))


def _stand_ins(error: UnicodeError) -> tuple[bytes, int]:
    """For what a terminal cannot show: Latin-1's customary ô and û, or else escapes."""
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end].translate(str.maketrans("őűŐŰ", "ôûÔÛ"))
    return letters.encode(error.encoding, "backslashreplace"), error.end


codecs.register_error("stand-ins", _stand_ins)


def output_is_reencoded() -> bool:
    """Whether standard output goes to a shell that takes it for text, and saves it its own way."""
    if sys.platform == "win32":
        return windows_pipes.is_marked(sys.stdout)
    return False


def lost_accents(piped: str) -> str | None:
    """What to tell, if the shell has damaged this text on its way to standard input."""
    if sys.platform == "win32":
        return windows_pipes.lost_accents(piped)
    return None


def finish() -> None:
    """Drop output that cannot be written, or Python would complain of it again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if sys.platform == "win32" and (risk := windows_pipes.garbling_risk(sys.stdout)):
        report(risk)


def describe(error: Exception) -> str:
    """An error in the user's terms and language."""
    return _(as_failure(error).message)


def as_failure(error: Exception) -> HunaccentError:
    """An error as one of our own, without its traceback."""
    if isinstance(error, HunaccentError):
        return HunaccentError(error.message)
    if isinstance(error, OSError) and error.strerror:
        # Windows' answer to a wildcard that matched nothing.
        is_unmatched = error.errno == errno.EINVAL and set("*?") & set(str(error.filename))
        failure = HunaccentError(os.strerror(errno.ENOENT) if is_unmatched else error.strerror)
        return failure.about(str(error.filename)) if error.filename else failure
    if isinstance(error, MemoryError):
        return HunaccentError("there is not enough memory")
    if isinstance(error, RecursionError):
        return HunaccentError("nested too deeply")
    return HunaccentError(str(error))


def report(message: str, /, **fields: Field) -> None:
    print(f"hunaccent: {_(message, **fields)}", file=sys.stderr)


@contextmanager
def termination_as_exit(delay: float = 0) -> Iterator[None]:
    """Let `kill` and a closed terminal unwind the stack, so that temporary files are removed.

    These and Ctrl+C take effect after `delay` seconds, in which other threads run on.
    """

    def stop(number: int, _: object) -> None:
        if delay:  # Another signal would break into the stopping of the workers.
            for each in before:
                signal.signal(each, signal.SIG_IGN)
        time.sleep(delay)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    names = ("SIGINT", "SIGTERM", "SIGHUP")
    before = {number: signal.getsignal(number) for number in signal.Signals if number.name in names}
    # Leave alone what nohup ignores. Only the main thread may set handlers.
    defaults = (signal.SIG_DFL, signal.default_int_handler)
    before = {number: handler for number, handler in before.items() if handler in defaults}
    if threading.current_thread() is not threading.main_thread():
        before = {}
    for number in before:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
