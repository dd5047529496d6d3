"""`hunaccent-lsp`: a language server that gives Hungarian its accents in code editors."""

import argparse
import sys

from core import __version__
from core.toolkit import add_engine_options, parse_arguments, start_blas_with_one_thread
from hunaccent_tui.lsp.messages import _


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="hunaccent-lsp",
        description=_("A language server for Hungarian accents. Your code editor starts it."),
    )
    add_engine_options(parser, default="careful")
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # Clients add it.
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    args = parse_arguments(parser, arguments)
    if sys.stdin.isatty():
        parser.print_help()
        return 0
    start_blas_with_one_thread()
    from hunaccent_tui.lsp.server import server

    # A key passes through three threads, and each would wait 5 ms for one that is busy reading.
    sys.setswitchinterval(0.0002)
    server.arguments = args
    server.start_io()
    return 0
