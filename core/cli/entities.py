"""`hunaccent entities`: find the names in text, tag CoNLL tokens, or compare two labellings."""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterator

from core.basics.errors import HunaccentError
from core.engines.loading import careful_obstacle
from core.entities import Entity, Recogniser
from core.entities.conll import tag_lines
from core.evaluation.entities_comparison import compare
from core.files.source import STANDARD_INPUT, Source
from core.files.walking import expand_wildcards
from core.programs import console
from core.programs.options import add_encoding_option, add_model_option

_COLOURS = {"PER": 32, "LOC": 34, "ORG": 35, "MISC": 33}
_LINE_END = re.compile(r"\r\n?|\n")
# A terminal would obey these rather than show them.
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="default: standard input")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--json", action="store_true", help="print a JSON object a line for each name"
    )
    mode.add_argument(
        "--conll", action="store_true", help="read a token a line; write token, tab, IOB2 tag"
    )
    mode.add_argument(
        "--compare",
        action="store_true",
        help="score the second of two tagged CoNLL files against the first, and list differences",
    )
    parser.add_argument(
        "--engine",
        choices=("full", "careful"),
        default="full",
        help="careful finds more of the names, at about 1,000 words a second (default: full)",
    )
    add_model_option(parser)
    add_encoding_option(parser)


def run(args: argparse.Namespace) -> int:
    paths = expand_wildcards(args.files) or [STANDARD_INPUT]
    sources = [Source(path, args.encoding) for path in paths]
    if args.compare:
        if len(paths) != 2:
            raise HunaccentError("--compare needs two files: the reference, then the other")
        print(compare(*((source.name, _read(source)) for source in sources)))
        return 0
    recogniser = _recogniser(args)
    status = 0
    for path, source in zip(paths, sources, strict=True):
        try:
            text = _read(source)
        except (HunaccentError, OSError) as error:
            console.report(console.describe(error))
            status = console.FAILED
            continue
        if args.conll:
            sys.stdout.writelines(f"{line}\n" for line in tag_lines(text, recogniser.find))
        elif sys.stdout.isatty() and not args.json:
            print(_highlighted(text, recogniser.find(text)).removesuffix("\n"))
        else:
            for line, column, entity in _located(text, recogniser.find(text)):
                if args.json:
                    record = {"file": path, "line": line, "column": column, **entity._asdict()}
                    print(json.dumps(record, ensure_ascii=False))
                else:
                    print(f"{path}:{line}:{column}\t{entity.kind}\t{' '.join(entity.text.split())}")
    return status


def _recogniser(args: argparse.Namespace) -> Recogniser:
    if args.engine == "full":
        return Recogniser.load(args.model)
    if obstacle := careful_obstacle():
        raise HunaccentError(obstacle)
    from core.careful.names import CarefulRecogniser

    return CarefulRecogniser(args.model)


def _read(source: Source) -> str:
    return "".join(source.text_blocks(1 << 20))


def _located(text: str, entities: list[Entity]) -> Iterator[tuple[int, int, Entity]]:
    line, line_start, counted = 1, 0, 0
    for entity in entities:
        for line_end in _LINE_END.finditer(text, counted, entity.start):
            line, line_start = line + 1, line_end.end()
        counted = entity.start
        yield line, entity.start - line_start + 1, entity


def _highlighted(text: str, entities: list[Entity]) -> str:
    text = _CONTROLS.sub("\ufffd", text)
    parts, shown = [], 0
    for start, end, _, kind in entities:
        name = f"[{text[start:end]} {kind}]"
        if not os.environ.get("NO_COLOR"):
            name = f"\x1b[1;{_COLOURS[kind]}m{name}\x1b[0m"
        parts += [text[shown:start], name]
        shown = end
    return _LINE_END.sub("\n", "".join(parts) + text[shown:])
