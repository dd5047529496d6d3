"""The options and the run of a filter."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import BinaryIO

from core.cli import console
from core.cli.filter.outputs import CHANGED_MEANWHILE, Format, JoinedText, write_in_place
from core.cli.filter.pipeline import Part, Rewrite, rewritten
from core.cli.filter.progress import Progress
from core.cli.options import add_encoding_option
from core.errors import HunaccentError
from core.files.atomic import replacing
from core.files.source import STANDARD_INPUT, Source


def add_filter_arguments(parser: argparse.ArgumentParser, json: bool = False) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="text files; - or none reads standard input"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, not to standard output")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-i", "--in-place", action="store_true", help="rewrite the files themselves")
    form.add_argument("--diff", action="store_true", help="write a unified diff, not the text")
    if json:
        form.add_argument(
            "--json", action="store_true", help="write a JSON line per changed or doubtful word"
        )
    parser.add_argument(
        "--check", action="store_true", help="name the files that would change; exit with 1 if any"
    )
    add_encoding_option(parser)
    parser.add_argument(
        "-j", "--jobs", type=_jobs, default=1, metavar="N", help="use N processes; -1: one per core"
    )
    parser.set_defaults(json=False)


def run_filter(args: argparse.Namespace, rewrite: Rewrite) -> int:
    needs_cleanup = args.in_place or args.output or args.jobs != 1
    with console.termination_as_exit() if needs_cleanup else nullcontext():
        return _filter(args, rewrite)


def _filter(args: argparse.Namespace, rewrite: Rewrite) -> int:
    sources = _sources(args)
    # Replacing the file behind /dev/stdout would lose what `>>` was to keep.
    destination = None if args.output in ("-", "/dev/stdout", "/dev/fd/1") else args.output
    reports = args.diff or args.json
    prints = reports or not (args.in_place or args.check)
    if args.output is not None and not prints:
        raise HunaccentError(f"-o cannot go with {'--in-place' if args.in_place else '--check'}")
    on_terminal = prints and destination is None and sys.stdout.isatty()
    run = _Run(args, sources, rewrite, Progress(sources, wanted=not on_terminal))
    if args.in_place:
        run.each(write_in_place)
    elif not prints:
        run.each(_find_change)
    else:
        form = _report_format(args) if reports else JoinedText(sources, on_terminal)
        with _opened(destination, run, reports) as output:
            run.each(lambda source, parts: _write(output, form(source, parts)))
        if isinstance(form, JoinedText) and not on_terminal:
            for source in sources:
                if source not in run.failed and source.encoding != form.encoding:
                    console.report(f"{source.name}: {source.encoding} was written as UTF-8")
    if run.failed:
        return console.FAILED
    return console.WOULD_CHANGE if args.check and run.first_changes else 0


class _Run:
    """Takes the inputs in turn, so that a bad one does not stop the others."""

    def __init__(
        self, args: argparse.Namespace, sources: list[Source], rewrite: Rewrite, progress: Progress
    ) -> None:
        self.sources = sources
        self.failed: set[Source] = set()
        self.first_changes: dict[Source, int] = {}
        self._args = args
        self._rewrite = rewrite
        self._progress = progress

    def each(self, consume: Callable[[Source, Iterator[Part]], None]) -> None:
        try:
            for source, parts in rewritten(self.sources, self._rewrite, self._args.jobs):
                try:
                    consume(source, self._watched(source, parts))
                except _OutputError as error:
                    raise error.cause from None
                except (HunaccentError, OSError) as error:
                    self.failed.add(source)
                    message = console.describe(error)
                    named = message.startswith(f"{source.path or source.name}: ")
                    self._report(message if named else f"{source.name}: {message}")
                else:
                    if line := self.first_changes.get(source):
                        verb = "changed" if self._args.in_place else "would change"
                        self._report(f"{source.name}: {verb}, first on line {line}")
        finally:
            self._progress.clear()

    def _watched(self, source: Source, parts: Iterator[Part]) -> Iterator[Part]:
        line = 1
        for part in parts:
            if self._args.check and source not in self.first_changes:
                same = part.typed
                if part.text != same:
                    same = os.path.commonprefix([same, part.text])  # noqa: RUF071
                    self.first_changes[source] = line + same.count("\n")
                line += same.count("\n")
            self._progress.update(source)
            yield part

    def _report(self, message: str) -> None:
        self._progress.clear()
        console.report(message)


class _OutputError(Exception):
    """The output that all inputs share has failed, so going on is of no use."""

    def __init__(self, cause: OSError) -> None:
        self.cause = cause


class _KeepOldOutputError(Exception):
    """The new output lacks what the old one may hold."""


def _jobs(value: str) -> int:
    if value != "-1" and not (value.isdecimal() and int(value) > 0):
        raise argparse.ArgumentTypeError(f"{value!r} is neither a number of processes nor -1")
    return int(value)


def _sources(args: argparse.Namespace) -> list[Source]:
    names = args.files or [STANDARD_INPUT]
    if args.in_place:
        # Under two names, a file would be rewritten twice.
        unique: dict[str, str] = {}
        for name in names:
            unique.setdefault(os.path.realpath(name), name)
        names = list(unique.values())
    sources = [Source(name, args.encoding) for name in names]
    if args.in_place and any(source.path is None for source in sources):
        raise HunaccentError("--in-place needs the names of files")
    return sources


def _report_format(args: argparse.Namespace) -> Format:
    if args.diff:
        from core.cli.filter.diff import unified_diff

        return unified_diff
    from core.cli.filter.word_report import json_lines

    return json_lines


def _find_change(source: Source, parts: Iterator[Part]) -> None:
    for part in parts:
        # A pipe is read to its end, so that its writer does not fail.
        if part.text != part.typed and source.is_file:
            return


@contextmanager
def _opened(destination: str | None, run: _Run, reports: bool) -> Iterator[BinaryIO]:
    if destination is None:
        yield sys.stdout.buffer
        return
    target = Source(destination).status
    overwritten = {
        source
        for source in run.sources
        if target and source.status and source.is_file and os.path.samestat(target, source.status)
    }
    if overwritten and reports:
        raise HunaccentError(f"{destination}: the report would replace its own input")
    with suppress(_KeepOldOutputError), replacing(destination) as file:
        yield file
        if run.failed & overwritten or len(run.failed) == len(run.sources):
            raise _KeepOldOutputError
        if any(source.changed_on_disk() for source in overwritten):
            raise HunaccentError(f"{destination}: {CHANGED_MEANWHILE}")


def _write(output: BinaryIO, blocks: Iterable[bytes]) -> None:
    for block in blocks:
        rest = memoryview(block)
        try:
            while rest:  # An unbuffered standard output may take only a part.
                rest = rest[output.write(rest) :]
            output.flush()
        except OSError as error:
            raise _OutputError(error) from error
