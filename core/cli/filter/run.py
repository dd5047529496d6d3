"""Takes the inputs in turn, so that a bad one does not stop the others, and reports on each."""

import argparse
import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from core.cli.filter.inputs import Input
from core.cli.filter.parts import Part
from core.cli.filter.pipeline import Rewrite, rewritten
from core.cli.filter.progress import Progress
from core.files.encoding import BinaryError, NotTextError
from core.programs import console
from core.programs.translation import _

if TYPE_CHECKING:
    from core.cli.filter.summary import Summary


class OutputError(Exception):
    """The output that all inputs share has failed, so going on is of no use."""

    def __init__(self, cause: OSError) -> None:
        self.cause = cause


class Run:
    def __init__(
        self,
        args: argparse.Namespace,
        sources: list[Input],
        rewrite: Rewrite,
        progress: Progress,
        summary: "Summary | None",
    ) -> None:
        self.sources = sources
        self.done: set[Input] = set()
        self.failed: set[Input] = set()  # What a folder's walk passes over is in neither.
        self.not_text = 0  # How many those are.
        self.first_changes: dict[Input, int] = {}
        self._args = args
        self._rewrite = rewrite
        self._progress = progress
        self._summary = summary

    def each(self, consume: Callable[[Input, Iterator[Part]], None]) -> None:
        jobs, in_place = self._args.jobs, self._args.in_place
        try:
            for source, parts in rewritten(self.sources, self._rewrite, jobs, in_place):
                if self._summary:
                    parts = self._summary.watched(source, parts)
                try:
                    consume(source, self._watched(source, parts))
                except OutputError as error:
                    raise error.cause from None
                except console.FAILURES as error:
                    self._give_up(source, error)
                else:
                    self._finish(source)
        finally:
            self._progress.clear()

    def _finish(self, source: Input) -> None:
        self.done.add(source)
        if self._summary:
            self._summary.finish(source)
        if line := self.first_changes.get(source):
            verb = _("changed") if self._args.in_place else _("would change")
            place = (
                _("first in paragraph {line}") if source.is_document else _("first on line {line}")
            )
            self._report(f"{source.label}: {verb}, {place.format(line=line)}")

    def _give_up(self, source: Input, error: Exception) -> None:
        if source.found and isinstance(error, NotTextError):
            self.not_text += 1
            if isinstance(error, BinaryError):
                return
        else:
            self.failed.add(source)
        message = console.describe(error)
        if not message.startswith((f"{source.format_path}: ", f"{source.label}: ")):
            message = f"{source.label}: {message}"
        if source.may_be_typed_text and len(self.failed) == 1:
            message += _(
                "; to give the text itself, pipe it in: echo jo reggelt | hunaccent restore"
            )
        self._report(message)

    def _watched(self, source: Input, parts: Iterator[Part]) -> Iterator[Part]:
        line, damage = 1, None
        for part in parts:
            if source.path is None and not damage and (damage := console.lost_accents(part.typed)):
                self._report(damage)
            if self._args.check and source not in self.first_changes:
                same = part.typed
                if part.is_changed:
                    same = os.path.commonprefix([same, part.text])  # noqa: RUF071
                    self.first_changes[source] = line + same.count("\n")
                line += same.count("\n")
            for notice_line, message in part.notices:
                place = _("paragraph {line}: ") if source.is_document else _("line {line}: ")
                self._report(f"{source.label}: {place.format(line=notice_line)}{_(message)}")
            self._progress.update(source)
            yield part

    def _report(self, message: str) -> None:
        self._progress.clear()
        console.report(message)
