"""Runs Pygments' lexers in a process of their own, under a time limit.

On odd input, one match of a lexer's pattern can take hours. Python can stop a match only by a
signal, which reaches neither other threads nor Windows. A process can be ended anywhere.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import pygments
from pygments.lexer import Lexer
from pygments.token import _TokenType, string_to_tokentype

# Forty times what code usually needs.
_SECONDS, _SECONDS_PER_CHARACTER = 2, 50e-6
_PROGRAM = Path(__file__).with_name("lexer_program.py")

# By their parent's id, so that a fork does not talk to another's. Each serves one thread at a time.
_idle: defaultdict[int, list[subprocess.Popen[bytes]]] = defaultdict(list)


def tokens_of(source: str, lexer: type[Lexer]) -> Iterator[tuple[_TokenType, str]]:
    """The tokens, as far as the lexer gets within its time."""
    if sys.platform == "emscripten":  # A browser has no processes. The page can end its worker.
        yield from ((token, text) for _, token, text in lexer().get_tokens_unprocessed(source))
        return
    process = _idle_process() or _new_process()
    assert process.stdin and process.stdout
    is_done = False
    try:
        with suppress(EOFError, OSError, pickle.UnpicklingError):  # It has ended itself.
            seconds = _SECONDS + _SECONDS_PER_CHARACTER * len(source)
            pickle.dump((lexer, source, seconds), process.stdin)
            process.stdin.flush()
            while batch := pickle.load(process.stdout):
                for names, text in batch:
                    yield _token_type(names), text
            is_done = True
    finally:
        _idle[os.getpid()].append(process) if is_done else _end(process)


@cache
def _token_type(names: tuple[str, ...]) -> _TokenType:
    return string_to_tokentype(".".join(names))


def _idle_process() -> subprocess.Popen[bytes] | None:
    with suppress(IndexError):
        while (process := _idle[os.getpid()].pop()).poll() is not None:
            _end(process)
        return process
    return None


def _new_process() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-I", "-S", _PROGRAM, Path(pygments.__file__).parents[1]],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


@atexit.register
def _end_idle_processes() -> None:
    for process in _idle.pop(os.getpid(), []):
        _end(process)
