"""Telling the user how things went: on the terminal, if there is one, and on the desktop."""

import sys
from collections.abc import Callable
from contextlib import suppress

from core.toolkit import HunaccentError, console
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.notify import notify


def exit_status(program: str, command: Callable[[], bool]) -> int:
    """Run a program's command, which says whether it succeeded."""
    console.prepare()
    try:
        return 0 if command() else 1
    except KeyboardInterrupt:
        return console.INTERRUPTED
    except (HunaccentError, OSError) as error:
        say(f"{program}: {explain(error)}", failure=True)
        return 1
    finally:
        if sys.stdout is not None:  # pythonw.exe has none.
            console.finish()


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
        return console.describe(error)
    # An unforeseen error's own message might quote the clipboard.
    return _("failed with an unexpected {error}").format(error=type(error).__name__)


def say(line: str, failure: bool = False) -> None:
    # The listener outlives the terminal or pipe that it was started with.
    with suppress(OSError):
        print(line, file=sys.stderr if failure else sys.stdout, flush=True)
