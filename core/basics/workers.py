"""The one way to spread work: over threads, as NumPy needs no interpreter lock, or processes."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from threading import Lock, current_thread, main_thread
from typing import Any, TypeVar

from core.basics.errors import HunaccentError

_AHEAD = 3  # The most items that are read ahead of the result that is due.
_BLAS_THREADS = "OPENBLAS_NUM_THREADS"

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def start_blas_with_one_thread() -> None:
    """For a program, before NumPy loads: our matrices are too small to pay for BLAS's threads."""
    os.environ.setdefault(_BLAS_THREADS, "1")


def spread(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    jobs: int = 1,
    is_awaited: Callable[[_Item], bool] = lambda item: False,
    thrifty: bool = False,
) -> Generator[_Result, None, None]:
    """The results in order, with only a few items read ahead.

    One job means this process's threads; more (-1 for all cores) mean joblib's workers. An item
    that `is_awaited` is answered before the next is read, as when a pipe has fallen silent.
    `thrifty` threads give freed memory back to the system, which is slower.

    >>> list(spread(str.upper, ["jó", "reggelt"]))
    ['JÓ', 'REGGELT']
    """
    if sys.platform == "emscripten":  # In a browser, Python has no threads and no processes.
        yield from map(work, items)
        return
    items = iter(items)
    for item in items:
        # Workers start only once there are two items to share.
        if following := [] if is_awaited(item) else list(islice(items, 1)):
            rest = chain([item], following, items)
            if jobs == 1:
                if not thrifty:
                    keep_freed_memory()
                yield from _in_threads(work, rest, is_awaited)
            else:
                yield from _in_processes(work, rest, is_awaited, jobs)
        else:
            yield work(item)


@cache
def keep_freed_memory() -> None:
    # Once glibc has seen a block this large freed, it keeps freed memory for the next piece, and
    # does not hand it back to the system. The first such block is never touched, so it is free.
    bytes(30 << 20)


def _in_threads(
    work: Callable[[_Item], _Result], items: Iterator[_Item], is_awaited: Callable[[_Item], bool]
) -> Iterator[_Result]:
    from concurrent.futures import Future, ThreadPoolExecutor

    pending: deque[tuple[_Item, Future[_Result]]] = deque()

    def take_over() -> bool:
        """Do the oldest item that the helper has not begun, if there is one."""
        for place, (item, future) in enumerate(pending):
            if future.cancel():
                pending[place] = item, (done := Future[_Result]())
                done.set_result(work(item))
                return True
        return False

    def results_beyond(kept: int) -> Iterator[_Result]:
        while pending and (pending[0][1].done() or len(pending) > kept):
            if pending[0][1].done() or not take_over():
                yield pending.popleft()[1].result()

    # This thread makes the items and is the second worker too. A third would only make all of them
    # wait more often for the interpreter lock, and hold one more piece's arrays.
    with _blas_limit.held(), ThreadPoolExecutor(1) as helper:
        try:
            for item in items:
                pending.append((item, helper.submit(work, item)))
                yield from results_beyond(0 if is_awaited(item) else _AHEAD)
            yield from results_beyond(0)
        finally:
            helper.shutdown(cancel_futures=True)


def _in_processes(
    work: Callable[[_Item], _Result],
    items: Iterator[_Item],
    is_awaited: Callable[[_Item], bool],
    jobs: int,
) -> Iterator[_Result]:
    from concurrent.futures import BrokenExecutor

    import joblib

    parallel = joblib.Parallel(jobs, batch_size=1, initializer=_ignore_interrupts)

    def answers(calls: list[Any]) -> list[_Result]:
        try:
            return parallel(calls)
        except BrokenExecutor:
            raise HunaccentError("a worker was killed, perhaps for lack of memory") from None

    if isinstance(joblib.parallel.get_active_backend()[0], joblib.parallel.LokyBackend):
        with _interrupts_put_off():
            answers([joblib.delayed(int)()])  # This starts the workers.
    # joblib reads its input ahead without limit, so it gets one round at a time.
    workers = joblib.effective_n_jobs(jobs)
    calls = []
    for item in items:
        calls.append(joblib.delayed(work)(item))
        if len(calls) == workers or is_awaited(item):
            yield from answers(calls)
            calls = []
    yield from answers(calls)


def _ignore_interrupts() -> None:
    """Ctrl+C reaches the workers too, and each would print a traceback. Their parent stops them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _interrupts_put_off() -> Iterator[None]:
    """Ctrl+C waits until the block ends. Processes that start in it are deaf to it from birth."""
    if os.name != "posix" or current_thread() is not main_thread():
        yield
        return
    from multiprocessing import resource_tracker

    pressed = []
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    resource_tracker.ensure_running()  # Starting it would lift the block.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)


class _BlasLimit:
    """Keeps BLAS to one thread while any of ours run, as its own would only compete with them.

    The limit is process-wide, so the first to come sets it and the last to leave lifts it.
    """

    def __init__(self) -> None:
        self._lock, self._holders = Lock(), 0
        self._limits: Any = None

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock:
            if not self._holders and os.environ.get(_BLAS_THREADS) != "1":
                from threadpoolctl import threadpool_limits

                self._limits = threadpool_limits(1, "blas")
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders and self._limits:
                    self._limits.restore_original_limits()
                    self._limits = None

    def forget_other_threads(self) -> None:
        """A forked child has none of its parent's threads, which may hold the lock."""
        self._lock, self._holders = Lock(), 0


_blas_limit = _BlasLimit()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_blas_limit.forget_other_threads)
