"""Rewriting many inputs in order, in this process or spread over workers.

The inputs become one row of steps, so that small files share a worker and a large one uses all.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple, Protocol

from core.errors import HunaccentError
from core.files.source import Source
from core.threads import THREADS, thread_pool

# What opening a file and starting on it costs, in characters restored.
_TASK_OVERHEAD = 2_000
_WORTH_A_THREAD = 100_000


class Part(NamedTuple):
    """A stretch of an input, before and after."""

    typed: str
    text: str
    words: Sequence[dict[str, Any]] = ()  # For --json; each "start" counts from this part's.


class Task(Protocol):
    @property
    def text(self) -> str: ...


class Rewrite(Protocol):
    """A change to text, as tasks that need nothing of each other. It must be picklable."""

    piece_size: int

    def plan(self, pieces: Iterable[str]) -> Iterator[Task]: ...

    def run(self, task: Any) -> Part: ...


class _End(NamedTuple):
    error: Exception | None = None


def rewritten(
    sources: Sequence[Source], rewrite: Rewrite, jobs: int
) -> Iterator[tuple[Source, Iterator[Part]]]:
    """Each input with its parts. An input that cannot be read raises from its own parts."""
    steps = _steps(sources, rewrite)
    results = _run_in_threads(rewrite, steps) if jobs == 1 else _run_spread(rewrite, steps, jobs)
    for source in sources:
        parts = _until_end(results)
        yield source, parts
        source.abandon()
        # If parts are left, the caller gave this input up, and has said why.
        with suppress(HunaccentError, OSError):
            for _ in parts:
                pass


def _steps(sources: Sequence[Source], rewrite: Rewrite) -> Iterator[tuple[Source, Task | _End]]:
    for source in sources:
        try:
            for task in rewrite.plan(source.pieces(rewrite.piece_size)):
                yield source, task
        except (HunaccentError, OSError) as error:
            yield source, _End(error)
        else:
            yield source, _End()


def _until_end(results: Iterator[Part | _End]) -> Iterator[Part]:
    for result in results:
        if isinstance(result, _End):
            if result.error:
                raise result.error
            return
        yield result


def _run(rewrite: Rewrite, steps: Iterable[Task | _End]) -> Iterator[Part | _End]:
    return (step if isinstance(step, _End) else rewrite.run(step) for step in steps)


def _run_in_threads(
    rewrite: Rewrite, steps: Iterator[tuple[Source, Task | _End]]
) -> Iterator[Part | _End]:
    """Once a long task turns up, read and write here while threads do the tasks."""
    for source, step in steps:
        if not isinstance(step, _End) and len(step.text) >= _WORTH_A_THREAD:
            steps = chain([(source, step)], steps)
            break
        yield from _run(rewrite, [step])
    else:
        return
    from concurrent.futures import Future

    pending: deque[Future[list[Part | _End]]] = deque()
    with thread_pool() as threads:
        for source, step in steps:
            pending.append(threads.submit(_run_share, rewrite, [step]))
            while len(pending) > (0 if source.waiting else THREADS + 1):
                yield from pending.popleft().result()
        for future in pending:
            yield from future.result()


def _run_share(rewrite: Rewrite, share: list[Task | _End]) -> list[Part | _End]:
    return list(_run(rewrite, share))


def _run_spread(
    rewrite: Rewrite, steps: Iterable[tuple[Source, Task | _End]], jobs: int
) -> Iterator[Part | _End]:
    import signal

    import joblib

    # Ctrl+C reaches the workers too, and each would print a traceback. This process stops them.
    parallel = joblib.Parallel(
        jobs, batch_size=1, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    # joblib reads its input ahead without limit, so it gets one round at a time.
    for shares in _rounds(steps, rewrite.piece_size, joblib.effective_n_jobs(jobs)):
        if len(shares) == 1:
            yield from _run(rewrite, shares[0])
            continue
        calls = [joblib.delayed(_run_share)(rewrite, share) for share in shares]
        for results in parallel(calls):
            yield from results


def _rounds(
    steps: Iterable[tuple[Source, Task | _End]], share_size: int, workers: int
) -> Iterator[list[list[Task | _End]]]:
    """A share of the steps for each worker, or what there is when a pipe falls silent."""
    shares: list[list[Task | _End]] = []
    room = 0
    for source, step in steps:
        if room <= 0:
            shares.append([])
            room = share_size // 2  # A piece may have half as many characters as bytes.
        shares[-1].append(step)
        if not isinstance(step, _End):
            room -= len(step.text) + _TASK_OVERHEAD
        if source.waiting or (room <= 0 and len(shares) == workers):
            yield shares
            shares, room = [], 0
    if shares:
        yield shares
