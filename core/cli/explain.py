"""`hunaccent explain`: shows why each word and vowel was chosen."""

import argparse

from core.programs import options
from core.text.alphabet import WORD


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT")
    parser.add_argument("--paths", action="store_true", help="show each vowel's path in its tree")
    options.add_engine_options(parser)


def run(args: argparse.Namespace) -> int:
    restorer = options.restorer_from(args)
    text = " ".join(args.text)
    protected = restorer.scan(text).spans
    print(restorer.decider.decide(text, protected).text)
    for word in WORD.finditer(text):
        print(f"\n{restorer.explain(text, word.start(), protected, args.paths)}")
    return 0
