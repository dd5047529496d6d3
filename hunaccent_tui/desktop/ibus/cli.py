"""The `hunaccent-ibus` command."""

import argparse
from collections.abc import Iterable, Sequence

from core import __version__
from hunaccent_tui.desktop.ibus import setup
from hunaccent_tui.desktop.report import exit_status, say


def run(argv: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status."""
    parser = argparse.ArgumentParser(
        prog="hunaccent-ibus", description="Hungarian accents as you type, as an IBus input source."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, action, summary in (
        ("install", setup.install, "add the input source"),
        ("uninstall", setup.uninstall, "take the input source away"),
        ("doctor", _examine, "say why it was off in the last fields"),
        ("run", _serve, "be the engine; IBus starts this itself"),
    ):
        commands.add_parser(name, help=summary, description=summary).set_defaults(run=action)

    def command() -> bool:
        for line in parser.parse_args(argv).run():
            say(line)
        return True

    return exit_status("hunaccent-ibus", command)


def _examine() -> Iterable[str]:
    setup.require_ibus()  # Only there is jeepney installed.
    from hunaccent_tui.desktop.ibus.doctor import examine

    return examine()


def _serve() -> Iterable[str]:
    from hunaccent_tui.desktop.ibus.service import serve

    serve()
    return ()
