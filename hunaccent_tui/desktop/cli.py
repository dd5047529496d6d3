"""The `hunaccent-clip` command. Each subcommand imports only what it needs."""

import argparse
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from core import __version__
from core.cli import console
from core.errors import HunaccentError
from hunaccent_tui.desktop.clipboard import find_clipboard
from hunaccent_tui.desktop.fix import fix_clipboard, undo_fix
from hunaccent_tui.desktop.report import attempt, explain, say
from hunaccent_tui.desktop.session import Desktop, current_desktop

if TYPE_CHECKING:
    from core.restorer import Restorer
    from hunaccent_tui.desktop.chord import Chord


def run(argv: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    console.prepare()
    try:
        if not argv:
            return 0 if _fix() else 1
        args = _parser().parse_args(argv)
        return 0 if args.run(args) else 1
    except KeyboardInterrupt:
        return console.INTERRUPTED
    except (HunaccentError, OSError) as error:
        say(f"hunaccent-clip: {explain(error)}", failure=True)
        return 1
    finally:
        if sys.stdout is not None:  # pythonw.exe has none.
            console.finish()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hunaccent-clip",
        description="Copy anywhere, press a key, paste with accents. "
        "Without a command, restores the clipboard's text once.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="[COMMAND]", required=True)
    for name, action, summary in (
        ("undo", _undo, "take the last fix back, if the clipboard still holds its result"),
        ("listen", _listen, "keep the model loaded, and fix the clipboard at every hotkey press"),
        ("install", _install, "set the hotkey up for this desktop"),
        ("uninstall", _uninstall, "take the hotkey away"),
        ("doctor", _doctor, "say what works here, and what to install"),
    ):
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        command.set_defaults(run=action)
        if name in ("listen", "install"):
            command.add_argument(
                "--chord",
                help="any of ctrl, alt, shift and super, and a letter, digit, space or f1-f20 "
                "(default: the installed chord, or else ctrl+super+h)",
            )
        if name == "install" and sys.platform not in ("win32", "darwin"):
            others = (Desktop.MACOS, Desktop.WINDOWS)
            command.add_argument(
                "--desktop",
                choices=[desktop.value for desktop in Desktop if desktop not in others],
                help="set it up for this desktop, not for the one detected",
            )
    return parser


def _fix() -> bool:
    return attempt(lambda: fix_clipboard(find_clipboard(), _load_restorer))


def _undo(_: argparse.Namespace) -> bool:
    return attempt(lambda: undo_fix(find_clipboard()))


def _listen(args: argparse.Namespace) -> bool:
    from hunaccent_tui.desktop.listener import listen

    # At login there is no terminal, so a failure to start must reach the desktop too.
    return attempt(lambda: listen(_chord(args)))


def _install(args: argparse.Namespace) -> bool:
    from hunaccent_tui.desktop.setup import install

    named = getattr(args, "desktop", None)
    for line in install(Desktop(named) if named else current_desktop(), _chord(args)):
        say(line)
    return True


def _uninstall(_: argparse.Namespace) -> bool:
    from hunaccent_tui.desktop.setup import uninstall

    for line in uninstall():
        say(line)
    return True


def _doctor(_: argparse.Namespace) -> bool:
    from hunaccent_tui.desktop.doctor import examine

    return examine()


def _chord(args: argparse.Namespace) -> "Chord":
    from hunaccent_tui.desktop.chord import Chord, saved_chord

    return saved_chord() if args.chord is None else Chord.parse(args.chord)


def _load_restorer() -> "Restorer":
    from core.restorer import Restorer

    return Restorer()
