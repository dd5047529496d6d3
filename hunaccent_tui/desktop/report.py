"""Telling the user how things went: on the terminal, if there is one, and on the desktop."""

import sys
from collections.abc import Callable
from contextlib import suppress

from core.cli.console import describe
from core.errors import HunaccentError
from hunaccent_tui.desktop.notify import notify


def attempt(action: Callable[[], str], show: Callable[[str], object] = notify) -> bool:
    """Run an action, report its message or its failure, and say whether it succeeded."""
    try:
        message = action()
    except Exception as error:
        message = explain(error)
        say(f"hunaccent-clip: {message}", failure=True)
        show(message[:1].upper() + message[1:])
        return False
    say(message)
    show(message)
    return True


def explain(error: Exception) -> str:
    if isinstance(error, HunaccentError | OSError):
        return describe(error)
    # An unforeseen error's own message might quote the clipboard.
    return f"failed with an unexpected {type(error).__name__}"


def say(line: str, failure: bool = False) -> None:
    # The listener outlives the terminal or pipe that it was started with.
    with suppress(OSError):
        print(line, file=sys.stderr if failure else sys.stdout, flush=True)
