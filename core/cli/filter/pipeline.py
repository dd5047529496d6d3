"""Rewriting many inputs in order, in this process or spread over workers.

The inputs become one row of steps, so that small files share a worker and a large one uses all.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from core.basics.errors import HunaccentError
from core.basics.workers import spread
from core.cli.filter.inputs import Input
from core.cli.filter.parts import Part
from core.documents.document import Document
from core.programs.console import FAILURES, as_failure

# What opening a file and starting on it costs, in characters restored.
_TASK_OVERHEAD = 2_000


class Task(Protocol):
    @property
    def text(self) -> str: ...


class Rewrite(Protocol):
    """A change to text, as tasks that need nothing of each other. It must be picklable."""

    block_size: int

    def plan(self, blocks: Iterable[str], source: Input) -> Iterator[Task]: ...

    def plan_document(self, document: Document, source: Input) -> Task: ...

    def prepare(self, task: Any) -> Any:
        """The work on one task that can refuse it."""

    def run(self, prepared: Sequence[Any]) -> list[Part]:
        """The rest, for several tasks at once."""

    def finisher(self, sources: Sequence[Input], in_place: bool) -> Callable[[Input, Part], Part]:
        """The last touch to each part, in the calling process, which sees all the files."""


class _End(NamedTuple):
    error: Exception | None = None


class _Share(NamedTuple):
    steps: list[Task | _End]
    is_awaited: bool


# An error is the result of a task that a format has refused.
_Result = Part | HunaccentError | _End


def rewritten(
    sources: Sequence[Input], rewrite: Rewrite, jobs: int, in_place: bool
) -> Iterator[tuple[Input, Iterator[Part]]]:
    """Each input with its parts. An input that cannot be read raises from its own parts."""
    finish = rewrite.finisher(sources, in_place)
    shares = _shares(_steps(sources, rewrite), rewrite.block_size)
    answers = spread(partial(_run, rewrite), shares, jobs, attrgetter("is_awaited"))
    results = chain.from_iterable(answers)
    with closing(answers):
        for source in sources:
            parts = _until_end(results)
            yield source, map(partial(finish, source), parts)
            source.abandon()
            # If parts are left, the caller gave this input up, and has said why.
            with suppress(*FAILURES):
                for _ in parts:
                    pass
            source.document = None


def _steps(sources: Sequence[Input], rewrite: Rewrite) -> Iterator[tuple[Input, Task | _End]]:
    for source in sources:
        try:
            source.open(rewrite.block_size)
            if source.document:
                yield source, rewrite.plan_document(source.document, source)
            else:
                for task in rewrite.plan(source.text_blocks(rewrite.block_size), source):
                    yield source, task
        except FAILURES as error:
            yield source, _End(error.with_traceback(None))
        else:
            yield source, _End()


def _until_end(results: Iterator[_Result]) -> Iterator[Part]:
    refusal = None
    for result in results:
        if isinstance(result, _End):
            if error := refusal or result.error:
                raise error
            return
        if isinstance(result, HunaccentError):
            refusal = refusal or result
        elif not refusal:
            yield result
    raise HunaccentError("left as it is, as the work has broken off")


def _run(rewrite: Rewrite, share: _Share) -> list[_Result]:
    prepared = [
        step if isinstance(step, _End) else _tried(rewrite.prepare, step) for step in share.steps
    ]
    ended = (_End, HunaccentError)
    tasks = [step for step in prepared if not isinstance(step, ended)]
    parts = _tried(rewrite.run, tasks)
    if isinstance(parts, HunaccentError):  # One of them may be at fault, so each is tried alone.
        parts = [_tried(lambda task: rewrite.run([task])[0], task) for task in tasks]
    answers = iter(parts)
    return [step if isinstance(step, ended) else next(answers) for step in prepared]


def _tried(work: Callable[[Any], Any], task: Any) -> Any:
    """The result, or else an error that holds on to none of the work's memory."""
    try:
        return work(task)
    except FAILURES as error:
        return as_failure(error)


def _shares(steps: Iterable[tuple[Input, Task | _End]], block_size: int) -> Iterator[_Share]:
    """About a block's worth of steps at a time, or what there is when a pipe falls silent."""
    gathered: list[Task | _End] = []
    size = 0
    for source, step in steps:
        gathered.append(step)
        if not isinstance(step, _End):
            size += len(step.text) + _TASK_OVERHEAD
        # A block may have half as many characters as bytes.
        is_full = size >= block_size // 2
        # A document is slow work, so it is not gathered with the next.
        if is_full or source.waiting or (source.is_document and isinstance(step, _End)):
            yield _Share(gathered, source.waiting)
            gathered, size = [], 0
    if gathered:
        yield _Share(gathered, False)
