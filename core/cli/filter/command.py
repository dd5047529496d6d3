"""The options and the run of a filter."""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import partial
from typing import BinaryIO

from core.basics.errors import HunaccentError
from core.basics.workers import keep_freed_memory
from core.cli.filter.diff import unified_diff
from core.cli.filter.inputs import Input, inputs_from
from core.cli.filter.outputs import CHANGED_MEANWHILE, JoinedText, Rendering
from core.cli.filter.parts import Part
from core.cli.filter.pipeline import Rewrite
from core.cli.filter.progress import Progress
from core.cli.filter.run import OutputError, Run
from core.files.atomic import replacing
from core.programs import console
from core.programs.options import add_encoding_option
from core.programs.translation import _, ngettext

# Stopped while it is handing tasks to its workers, joblib fails in a thread, with a traceback.
_HANDING_OUT_SECONDS = 0.3


def add_filter_arguments(parser: argparse.ArgumentParser, json: bool = False) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="files or folders; - or none reads standard input"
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
    parser.add_argument(
        "--format",
        metavar="NAME",
        help="read as this format (text, md, python, docx, ...), whatever the file's name; "
        "in a folder, take only its files",
    )
    parser.add_argument(
        "--stdin-name", metavar="NAME", help="read standard input as a file of this name is read"
    )
    add_encoding_option(parser)
    parser.add_argument(
        "-j", "--jobs", type=_jobs, default=1, metavar="N", help="use N processes; -1: one per core"
    )
    parser.set_defaults(json=False)


def wants_summary(args: argparse.Namespace) -> bool:
    """Whether the text goes to files, with a person watching who would see nothing else."""
    writes_files = args.in_place or (_destination(args) and not (args.diff or args.json))
    return bool(writes_files) and sys.stderr.isatty()


def run_filter(args: argparse.Namespace, rewrite: Rewrite) -> int:
    needs_cleanup = args.in_place or args.output or args.jobs != 1
    delay = _HANDING_OUT_SECONDS if args.jobs != 1 else 0
    with console.termination_as_exit(delay) if needs_cleanup else nullcontext():
        return _filter(args, rewrite)


def _filter(args: argparse.Namespace, rewrite: Rewrite) -> int:
    keep_freed_memory()
    sources, passed_over = inputs_from(args)
    destination = _destination(args)
    reports = args.diff or args.json
    prints = reports or not (args.in_place or args.check)
    if args.output is not None and not prints:
        raise HunaccentError(
            "-o cannot go with {option}", option="--in-place" if args.in_place else "--check"
        )
    on_terminal = prints and destination is None and sys.stdout.isatty()
    summary = None
    if wants_summary(args):
        from core.cli.filter.summary import Summary  # `strip` starts without NumPy.

        summary = Summary(_destination(args))
    run = Run(args, sources, rewrite, Progress(sources, wanted=not on_terminal), summary)
    if args.in_place:
        from core.cli.filter.in_place import write_in_place
        from core.cli.undo.record import Recorder  # Its checksums load OpenSSL.

        with closing(Recorder()) as recorder:
            run.each(partial(write_in_place, recorder))
    elif not prints:
        run.each(_find_change)
    else:
        to_shell = destination is None and console.output_is_reencoded()
        form = _report_format(args) if reports else JoinedText(sources, on_terminal, to_shell)
        with _opened(destination, run, reports) as output:
            run.each(lambda source, parts: _write(output, form(source, parts)))
        if isinstance(form, JoinedText) and not (on_terminal or to_shell):
            for source in sources:
                if source in run.done and form.encoding == "utf-8" != source.encoding:
                    console.report(
                        "{name}: {encoding} was written as UTF-8",
                        name=source.name,
                        encoding=source.encoding,
                    )
    for line in summary.lines() if summary else ():
        print(line, file=sys.stderr)
    if passed_over := passed_over + run.not_text:
        files = ngettext("{count:,} file", "{count:,} files", passed_over).format(count=passed_over)
        if args.format:
            console.report(
                "{files} passed over: not {format} by name", files=files, format=args.format
            )
        else:
            console.report("{files} passed over: not text of a known kind", files=files)
    if run.failed:
        return console.FAILED
    return console.WOULD_CHANGE if args.check and run.first_changes else 0


class _KeepOldOutputError(Exception):
    """The new output lacks what the old one may hold."""


def _destination(args: argparse.Namespace) -> str | None:
    # Replacing the file behind /dev/stdout would lose what `>>` was to keep.
    return None if args.output in ("-", "/dev/stdout", "/dev/fd/1") else args.output


def _jobs(value: str) -> int:
    if value != "-1" and not (value.isdecimal() and int(value) > 0):
        raise argparse.ArgumentTypeError(
            _("{value!r} is neither a number of processes nor -1", value=value)
        )
    return int(value)


def _report_format(args: argparse.Namespace) -> Rendering:
    if args.diff:
        return unified_diff
    from core.cli.filter.word_report import json_lines

    return json_lines


def _find_change(source: Input, parts: Iterator[Part]) -> None:
    for part in parts:
        # A pipe is read to its end, so that its writer does not fail.
        if part.is_changed and source.is_file:
            return


@contextmanager
def _opened(destination: str | None, run: Run, reports: bool) -> Iterator[BinaryIO]:
    if destination is None:
        yield sys.stdout.buffer
        return
    target = Input(destination).status
    overwritten = {
        source
        for source in run.sources
        if target and source.status and source.is_file and os.path.samestat(target, source.status)
    }
    if overwritten and reports:
        raise HunaccentError(
            "{destination}: the report would replace its own input", destination=destination
        )
    with suppress(_KeepOldOutputError), replacing(destination) as file:
        yield file
        if overwritten - run.done or not run.done:
            raise _KeepOldOutputError
        if any(source.changed_on_disk() for source in overwritten):
            raise HunaccentError(CHANGED_MEANWHILE).about(destination)


def _write(output: BinaryIO, blocks: Iterable[bytes]) -> None:
    for block in blocks:
        rest = memoryview(block)
        try:
            while rest:  # An unbuffered standard output may take only a part.
                rest = rest[output.write(rest) :]
            output.flush()
        except OSError as error:
            raise OutputError(error) from error
