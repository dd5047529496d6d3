"""`hunaccent train`: builds a model from text, or every shipped model from a data folder."""

import argparse
import sys
import time
from pathlib import Path

from core.basics.errors import HunaccentError
from core.engines.loading import ENGINES
from core.programs.options import PathsAction
from core.programs.translation import _
from core.text.alphabet import HUNGARIAN, Alphabet

_WIDEST_WINDOW = 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="*",
        action=PathsAction,
        metavar="PATH",
        help="files or folders of accented text, plain, .gz, .bz2 or .xz",
    )
    add(
        "--data",
        type=Path,
        metavar="DIR",
        help="rebuild the shipped models from DIR's train/, words/, names/ and ner/",
    )
    add("-o", "--output", type=Path, metavar="DIR", required=True, help="the model's folder")
    add(
        "--engine",
        choices=ENGINES,
        help="what to train (default: trees, or careful with --data)",
    )
    add(
        "--alphabet",
        default=" ".join(HUNGARIAN.groups),
        metavar="GROUPS",
        help="letters typed alike, the bare one first (default: '%(default)s')",
    )
    add(
        "--weight",
        action="append",
        default=[],
        type=_weight,
        metavar="PATTERN=W",
        help="how much the files with matching names count (default: 1); may be repeated",
    )
    add(
        "--dictionary",
        metavar="NAME",
        help="a Hunspell dictionary for the full engine (default: none, or hu_HU with --data)",
    )
    add(
        "--steps",
        type=_positive,
        default=5500,
        metavar="N",
        help="how long the careful engine's encoder learns (default: %(default)s)",
    )
    add(
        "--larger-steps",
        type=_whole,
        default=3000,
        metavar="N",
        help="how long the larger reader learns; 0 for none (default: %(default)s)",
    )
    add("--seed", type=_whole, default=0, metavar="N", help="(default: %(default)s)")
    add(
        "--jobs", type=_positive, default=2, metavar="N", help="cores to use (default: %(default)s)"
    )
    add = parser.add_argument_group(title="the trees").add_argument
    add(
        "--window",
        type=_positive,
        default=4,
        metavar="N",
        help="characters on each side of a vowel (default: %(default)s)",
    )
    add("--depth", type=_positive, metavar="N", help="the greatest depth (default: no limit)")
    add(
        "--leaves",
        type=_positive,
        default=60_000,
        metavar="N",
        help="the most leaves in a tree (default: %(default)s)",
    )
    add(
        "--samples",
        type=_positive,
        default=5_000_000,
        metavar="N",
        help="the most samples per group, or per vowel with equal sampling (default: %(default)s)",
    )
    add(
        "--sampling",
        choices=("natural", "equal"),
        default="natural",
        help="vowels at their own frequencies (the default), or the paper's equal count of each",
    )


def run(args: argparse.Namespace) -> int:
    if bool(args.paths) == bool(args.data):
        raise HunaccentError("name the text to train on, or give --data, but not both")
    if args.window > _WIDEST_WINDOW:
        raise HunaccentError("--window may be at most {limit}", limit=_WIDEST_WINDOW)
    if args.leaves < 2:
        raise HunaccentError("--leaves must be at least 2")
    try:
        _train(args, Alphabet(args.alphabet.replace(",", " ").split()))
    except ModuleNotFoundError as error:
        extra = "trees" if str(error.name).startswith(("sklearn", "scipy")) else "train"
        raise HunaccentError(
            "this training needs {library}: in Hunaccent's folder, run pip install '.[{extra}]'",
            library=str(error.name),
            extra=extra,
        ) from error
    return 0


def _train(args: argparse.Namespace, alphabet: Alphabet) -> None:
    from core.training.recipe import Recipe, train
    from core.training.trees import TreeOptions

    started = time.monotonic()

    def report(message: str) -> None:
        minutes, seconds = divmod(round(time.monotonic() - started), 60)
        print(f"{minutes:2}:{seconds:02}  {message}", file=sys.stderr, flush=True)

    trees = TreeOptions(
        alphabet,
        args.window,
        args.depth,
        args.leaves,
        args.samples,
        args.sampling,
        args.seed,
        args.jobs,
    )
    recipe = Recipe(
        paths=args.paths,
        data=args.data,
        weights=dict(args.weight),
        trees=trees,
        engine=args.engine or ("careful" if args.data else "trees"),
        steps=args.steps,
        larger_steps=args.larger_steps,
        dictionary=args.dictionary or ("hu_HU" if args.data else None),
    )
    train(recipe, args.output, report)
    report(f"saved in {args.output}")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(_("{text!r} is not a whole number above 0", text=text))
    return int(text)


def _whole(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(
            _("{text!r} is not a whole number from 0 to {limit}", text=text, limit=2**32 - 1)
        )
    return int(text)


def _weight(text: str) -> tuple[str, float]:
    pattern, _equals, number = text.rpartition("=")
    if not pattern or not number.replace(".", "", 1).isdecimal():
        raise argparse.ArgumentTypeError(_("{text!r} is not like 'novels*=0.2'", text=text))
    return pattern, float(number)
