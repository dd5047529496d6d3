import os
import subprocess
import sys
import threading

import pytest

from core.basics.workers import spread

FORK_WHILE_RESTORING = """
import os, threading, core
from core.restorer import decider as module
module.PIECE = 50
restorer, text = core.Restorer(personal_words=False), "koszonom szepen, jo reggelt " * 20
inside, leave, decide = threading.Event(), threading.Event(), restorer.decider._decide_piece
def stuck(*piece):
    inside.set(); leave.wait()
    return decide(*piece)
restorer.decider._decide_piece = stuck
busy = threading.Thread(target=restorer.restore, args=[text]); busy.start(); inside.wait()
if (child := os.fork()) == 0:
    import signal; signal.alarm(30)
    del restorer.decider._decide_piece
    os._exit(not restorer.restore(text).startswith("köszönöm"))
leave.set(); busy.join()
raise SystemExit(os.waitpid(child, 0)[1] != 0)
"""


@pytest.mark.parametrize("count", [0, 1, 2, 30])
def test_results_come_in_order(count):
    assert list(spread(str, range(count))) == [str(number) for number in range(count)]


def test_only_a_few_items_are_read_ahead():
    items = iter(range(100))
    assert next(spread(str, items)) == "0"
    assert next(items) <= 5


def test_an_awaited_item_is_answered_before_the_next_is_read():
    items = iter(range(100))
    results = spread(str, items, is_awaited=lambda item: item == 4)
    assert [next(results) for _ in range(5)] == list("01234")
    assert next(items) == 5


def test_the_reading_thread_takes_over_what_a_stuck_helper_has_not_begun():
    helper_is_stuck, others_are_done = threading.Event(), threading.Event()

    def items():
        yield 0
        yield 1
        assert helper_is_stuck.wait(30)
        yield 2

    def work(item):
        if item == 0:
            helper_is_stuck.set()
            assert others_are_done.wait(30)
        elif item == 2:
            others_are_done.set()
        return item

    assert list(spread(work, items())) == [0, 1, 2]


@pytest.mark.parametrize("bad", [0, 1, 7, 9])
def test_an_error_reaches_the_caller_from_either_thread(bad):
    with pytest.raises(ZeroDivisionError):
        list(spread(lambda item: 1 / (item - bad), range(10)))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_during_a_large_restore_can_restore(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    subprocess.run([sys.executable, "-c", FORK_WHILE_RESTORING], check=True, timeout=60)
