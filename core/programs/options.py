"""Options that several commands and the editor share."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.basics.messages import later
from core.engines.loading import ENGINES
from core.files.encoding import codec_name
from core.files.walking import expand_wildcards

if TYPE_CHECKING:
    from core.restorer import Restorer


class PathsAction(argparse.Action):
    """Stores the arguments as paths, with the wildcards that Windows leaves to us expanded."""

    def __call__(self, parser: object, args: argparse.Namespace, names: Any, _: Any = None) -> None:
        setattr(args, self.dest, list(map(Path, expand_wildcards(names))))


def add_engine_options(parser: argparse.ArgumentParser, default: str = "full") -> None:
    parser.add_argument(
        "--engine",
        choices=ENGINES,
        help=later(
            "careful errs least but is slow; trees is the paper's method alone "
            "(default: {default})",
            default=default,
        ),
    )
    add_model_option(parser)


def add_model_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", type=Path, metavar="DIR", help="a model made by `hunaccent train`"
    )


def restorer_from(args: argparse.Namespace, personal_words: bool = True) -> Restorer:
    """The restorer that the options of `add_engine_options` ask for."""
    from core.restorer import Restorer

    return Restorer(engine=args.engine, model=args.model, personal_words=personal_words)


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=codec_name,
        metavar="NAME",
        help="the files' encoding (default: Unicode, a declared one, or else Windows-1250)",
    )
