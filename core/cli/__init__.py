"""The `hunaccent` command.

Each subcommand is the module of that name here, with `add_arguments(parser)` and
`run(args) -> int`. Only the one in use is imported, which keeps the start quick.
"""

import argparse
import gc
import importlib
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from core import __version__
from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.basics.workers import start_blas_with_one_thread
from core.programs import console
from core.programs.translation import _, parse_arguments

COMMANDS = {
    "restore": later("give text its accents back"),
    "strip": later("take the accents off text"),
    "undo": later("take back the last run of --in-place"),
    "explain": later("show why each word and vowel was chosen"),
    "words": later("edit your personal words"),
    "entities": later("find the names in text"),
    "evaluate": later("measure accuracy on correctly accented text"),
    "download": later("fetch a larger reader for the careful engine"),
    "train": later("train a model on your own text"),
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status."""
    own_process = argv is None
    argv = sys.argv[1:] if argv is None else list(argv)
    command = argv[0] if argv else None
    if command != "train":
        start_blas_with_one_thread()
    if own_process and command == "restore":
        sys.setswitchinterval(0.0002)  # Or one thread's Python code stalls the other's NumPy.
    console.prepare(own_process)
    try:
        with _uncollected() if own_process else nullcontext():
            args = _parse(command, argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        status = console.PIPE_CLOSED
    except KeyboardInterrupt:
        status = console.INTERRUPTED
        if own_process:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # All that is left is to tidy up.
    except console.FAILURES as error:
        console.report(console.describe(error))
        status = console.FAILED
    console.finish()
    return status


@contextmanager
def _uncollected() -> Iterator[None]:
    """Hide what is imported from the garbage collector, which saves a tenth of the start-up."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        # A report makes millions of short-lived tuples, and none of them is in a cycle.
        gc.set_threshold(200_000)
        gc.enable()


def _parse(command: str | None, argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="hunaccent",
        description=_("Give Hungarian text typed without accents its accents back."),
    )
    parser.add_argument("--version", action="version", version=f"hunaccent {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        if command in COMMANDS and name != command:
            continue
        subparser = subparsers.add_parser(
            name, help=summary, description=f"{_(summary).capitalize()}."
        )
        if name == command:
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    if command not in COMMANDS:
        from core.cli.hints import what_to_type  # It loads subprocess and difflib.

        if hint := what_to_type(argv, COMMANDS):
            raise HunaccentError(hint)
    return parse_arguments(parser, argv)
