"""`hunaccent restore`: give text its accents back."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from core import stream
from core.answers.results import Decisions
from core.basics.messages import later
from core.cli.filter.command import add_filter_arguments, run_filter, wants_summary
from core.cli.filter.inputs import Input
from core.cli.filter.links import RunLinks
from core.cli.filter.pages import pages_among
from core.cli.filter.parts import Part
from core.cli.filter.word_report import reported_words
from core.documents.document import Document
from core.engines.loading import engines_in
from core.files.encoding import Encoder
from core.formats import UNKNOWN, UNNAMED, FormatOptions, Prose, choose_format
from core.formats.document import prose_of
from core.formats.saving import for_its_reader
from core.programs import console
from core.programs.options import add_engine_options, restorer_from
from core.restorer import LONGEST_CAREFUL_DOCUMENT, LONGEST_CAREFUL_TEXT, Restorer

# The filter has its own threads, so this and a held line stay under the restorer's piece.
_BLOCK = 500_000
_REPORT_BLOCK = 250_000  # Alternatives take far more memory than text.


class Report(Enum):
    """Which words go along with the text."""

    NONE = auto()
    DOUBTFUL = auto()
    WITH_ALTERNATIVES = auto()  # The changed ones too.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_filter_arguments(parser, json=True)
    parser.add_argument(
        "--strings", action="store_true", help="in source code, restore string literals too"
    )
    parser.add_argument(
        "--columns",
        action="extend",
        type=_columns,
        default=[],
        metavar="LIST",
        help="in a table, restore only these: headings or numbers from 1, with commas between",
    )
    parser.add_argument(
        "--fix-legacy",
        action="store_true",
        help="also mend stand-in letters, as in elsõ, idö and kèrdès",
    )
    add_engine_options(parser, default=later("careful for documents, else full"))


def run(args: argparse.Namespace) -> int:
    options = FormatOptions(args.format, strings=args.strings, columns=tuple(args.columns))
    choose_format(options)  # A wrong name is told once, and not for each file.
    report = Report.DOUBTFUL if wants_summary(args) else Report.NONE
    report = Report.WITH_ALTERNATIVES if args.json else report
    return run_filter(args, Restore(args, options, report))


class _WholeFile(NamedTuple):
    """A file in a named format. It is parsed where it is restored, which may be in a worker."""

    text: str
    reading: FormatOptions | Prose  # A document's prose is already found.
    is_careful: bool = False


class _Prepared(NamedTuple):
    stretch: stream.Stretch
    is_careful: bool = False


class Restore:
    def __init__(self, args: argparse.Namespace, options: FormatOptions, report: Report) -> None:
        self._restorer = restorer_from(args)
        self._model, self._is_engine_named = args.model, args.engine is not None
        self._options = options
        self._fix_legacy = args.fix_legacy
        self._report = report
        self.block_size = _REPORT_BLOCK if report is Report.WITH_ALTERNATIVES else _BLOCK

    def plan(self, blocks: Iterable[str], source: Input) -> Iterator[stream.Stretch | _WholeFile]:
        options = self._options_for(source)
        format = choose_format(options)
        # /dev/stdin is a pipe like any other.
        if format is UNKNOWN and source.path and not source.is_file:
            options = self._options
        if format in (UNNAMED, UNKNOWN):
            yield from stream.stretches(self._restorer, blocks, self._fix_legacy, options)
        else:
            yield _WholeFile("".join(blocks), options)

    def plan_document(self, document: Document, source: Input) -> _WholeFile:
        prose = prose_of(document, self._options.columns)
        return _WholeFile(document.text, prose, self._takes_care(source.label, len(document.text)))

    def _takes_care(self, name: str, length: int) -> bool:
        """Whether the careful engine reads a document. It should, since a person will."""
        if self._is_engine_named or "careful" not in engines_in(self._restorer.model):
            return False
        if length > LONGEST_CAREFUL_DOCUMENT:
            console.report(
                "{name}: long, so the full engine reads it; --engine careful errs less", name=name
            )
        elif length > LONGEST_CAREFUL_TEXT and sys.stderr.isatty():
            console.report(
                "{name}: reading it with care takes a while; --engine full is quick", name=name
            )
        return length <= LONGEST_CAREFUL_DOCUMENT

    @cached_property
    def _careful(self) -> Restorer:
        return Restorer("careful", self._model, self._restorer.personal)

    def prepare(self, task: stream.Stretch | _WholeFile) -> _Prepared:
        if isinstance(task, _WholeFile):
            return _Prepared(self._stretch(task), task.is_careful)
        return _Prepared(task)

    def run(self, prepared: Sequence[_Prepared]) -> list[Part]:
        parts: list[Part] = []
        for is_careful, alike in groupby(prepared, lambda task: task.is_careful):
            restorer = self._careful if is_careful else self._restorer
            stretches = [task.stretch for task in alike]
            parts += map(
                partial(self._part, restorer), stretches, stream.decide_all(restorer, stretches)
            )
        return parts

    def finisher(self, sources: Sequence[Input], in_place: bool) -> Callable[[Input, Part], Part]:
        if len(sources) == 1:
            return _for_its_reader
        links = RunLinks(list(pages_among(sources, partial(self._as_it_will_be, in_place))))
        return lambda source, part: _for_its_reader(source, links.updated(source, part))

    def _options_for(self, source: Input) -> FormatOptions:
        return replace(self._options, name=source.format_path, found=source.found)

    def _as_it_will_be(self, in_place: bool, source: Input, text: str) -> str:
        """A file's text after this run, which leaves one that it cannot write."""
        if in_place and not os.access(source.name, os.W_OK):
            return text
        file = _WholeFile(text, self._options_for(source))
        restored = stream.decide(self._restorer, self._stretch(file)).text
        source.survey()
        Encoder().encode(restored, source.encoding)  # Raises if the file cannot hold a letter.
        return restored

    def _part(self, restorer: Restorer, stretch: stream.Stretch, decisions: Decisions) -> Part:
        part = Part(decisions.typed, decisions.text, notices=decisions.notices)
        if self._report is Report.WITH_ALTERNATIVES:
            prose, shift = stretch.source(restorer), stretch.within[0]
            return part._replace(reported=[*reported_words(restorer, prose, shift, decisions)])
        if self._report is Report.DOUBTFUL:
            return part._replace(doubts=decisions.doubtful_words())
        return part

    def _stretch(self, file: _WholeFile) -> stream.Stretch:
        if isinstance(file.reading, FormatOptions):
            return next(
                stream.stretches(self._restorer, [file.text], self._fix_legacy, file.reading)
            )
        prose = self._restorer.guards.guard(file.reading)
        return stream.Stretch(file.text, [], (0, len(file.text)), self._fix_legacy, prose)


def _for_its_reader(source: Input, part: Part) -> Part:
    if source.is_document or source.given_encoding:
        return part
    options = FormatOptions(source.format, source.format_path)
    written, encoding = for_its_reader(part.text, part.typed, source.encoding, options)
    source.wants_mark |= encoding != source.encoding
    return part._replace(escaped=written)


def _columns(value: str) -> list[str]:
    return [column.strip() for column in value.split(",")]
