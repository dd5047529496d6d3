"""`hunaccent evaluate`: strip correct text, restore it, and compare."""

import argparse
import json
from pathlib import Path

from core.basics.errors import HunaccentError
from core.evaluation.comparison import MEASURED_WORD
from core.evaluation.summary import evaluate
from core.evaluation.tables import report
from core.files import read_text
from core.files.encoding import NAME_IT
from core.programs.options import (
    PathsAction,
    add_encoding_option,
    add_engine_options,
    restorer_from,
)
from core.training.corpus import find_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        action=PathsAction,
        metavar="PATH",
        help="files or folders of correctly accented text, plain or compressed",
    )
    add_engine_options(parser)
    add_encoding_option(parser)
    parser.add_argument(
        "--errors", type=int, default=20, metavar="N", help="list the N commonest errors (20)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")


def run(args: argparse.Namespace) -> int:
    texts = _read(args.paths, args.encoding)
    summary = evaluate(restorer_from(args, personal_words=False), texts, args.errors)
    print(json.dumps(summary, ensure_ascii=False, indent=1) if args.json else report(summary))
    return 0


def _read(paths: list[Path], encoding: str | None) -> dict[str, str]:
    files = list(find_files(paths))
    names_differ = len({file.name for file in files}) == len(files)
    texts = {
        file.name if names_differ else str(file): read_text(
            file, encoding, decompress=True, advice=NAME_IT
        )[0]
        for file in files
    }
    if not any(map(MEASURED_WORD.search, texts.values())):
        raise HunaccentError("no words to measure in {names}", names=", ".join(map(str, paths)))
    return texts
