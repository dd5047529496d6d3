"""`hunaccent restore`: give text its accents back."""

import argparse
from collections.abc import Iterable, Iterator
from typing import Any

from core import stream
from core.cli.filter.command import add_filter_arguments, run_filter
from core.cli.filter.pipeline import Part
from core.cli.options import add_engine_options, restorer_from
from core.restorer import Restorer
from core.results import Decisions

# The filter has its own threads, so this and a held line stay under the restorer's piece.
_PIECE = 380_000
# Ranking each word's alternatives is slow: smaller pieces keep the report flowing.
_REPORT_PIECE = 50_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_filter_arguments(parser, json=True)
    parser.add_argument(
        "--fix-legacy", action="store_true", help="also turn õ, ô and û in Hungarian words to ő, ű"
    )
    add_engine_options(parser)


def run(args: argparse.Namespace) -> int:
    return run_filter(args, Restore(restorer_from(args), args.fix_legacy, args.json))


class Restore:
    def __init__(self, restorer: Restorer, fix_legacy: bool, report_words: bool) -> None:
        self._restorer = restorer
        self._fix_legacy = fix_legacy
        self._report_words = report_words
        self.piece_size = _REPORT_PIECE if report_words else _PIECE

    def plan(self, pieces: Iterable[str]) -> Iterator[stream.Stretch]:
        return stream.stretches(self._restorer, pieces, self._fix_legacy)

    def run(self, task: stream.Stretch) -> Part:
        decisions = stream.decide(self._restorer, task)
        words = list(self._words(task, decisions)) if self._report_words else []
        return Part(decisions.typed, decisions.text, words)

    def _words(self, stretch: stream.Stretch, decisions: Decisions) -> Iterator[dict[str, Any]]:
        words = [word for word in decisions.words() if word.changed or word.doubtful]
        spans = [(stretch.within[0] + word.start, stretch.within[0] + word.end) for word in words]
        context = stretch.source(self._restorer)
        lists = self._restorer.alternatives_of(context, spans, protected=stretch.protected)
        for word, ranked in zip(words, lists, strict=True):
            yield word._asdict() | {
                "confidence": _rounded(word.confidence),
                "changed": word.changed,
                "doubtful": word.doubtful,
                "alternatives": [
                    {"text": text, "probability": _rounded(probability)}
                    for text, probability in ranked
                ],
            }


def _rounded(probability: float) -> float:
    return float(f"{probability:.4g}")
