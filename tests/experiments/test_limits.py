"""The limit under which every user's function runs."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from queue import Empty, PriorityQueue

import pytest

from lucie_widget.core.limits import WAITS_FOR_EVER, Limit, LimitError, line_of

LOOPS = {
    "on one line": "def f():\n while True: pass",
    "on two lines": "def f():\n while True:\n  pass",
    "except inside": "def f():\n while True:\n  try: 1 / 0\n  except: pass",
    "except round it": "def f():\n try:\n  while True: pass\n except: return 1",
    "both": "def f():\n while True:\n  try:\n   while True: pass\n  except: pass",
    "in the handler": "def f():\n try:\n  while True: pass\n except:\n  while True: pass",
    "tries again": "def f():\n try:\n  while True: pass\n except: f()",
    "in finally": "def f():\n try:\n  while True: pass\n finally:\n  while True: pass",
    "keeps the stop": "def f(kept=[]):\n while True:\n  try:\n   while True: pass\n"
    "  except BaseException as stop: kept.append(stop)",
    "in a with": "def f():\n import contextlib\n while True:\n"
    "  with contextlib.suppress(BaseException):\n   while True: pass",
    "a generator": "def f():\n import itertools\n return sum(n for n in itertools.count())",
}


def written(source):
    exec(source, names := {})
    return names["f"]


def stopped(limit, function):
    before = sys.gettrace(), signal.getsignal(signal.SIGALRM)
    with pytest.raises(LimitError) as caught:
        limit.run(function)
    assert (sys.gettrace(), signal.getsignal(signal.SIGALRM)) == before
    assert sys.exception() is None  # else every later traceback would begin with the stop
    return caught.value


@pytest.mark.parametrize("source", LOOPS.values(), ids=LOOPS)
def test_a_loop_is_stopped_by_lines_by_a_timer_and_with_no_timer(source):
    assert "500 lines" in stopped(Limit(lines=500), written(source)).reason
    assert "0.01 s" in stopped(Limit(seconds=0.01), written(source)).reason
    with ThreadPoolExecutor(1) as pool:
        assert (
            "0.01 s" in pool.submit(stopped, Limit(seconds=0.01), written(source)).result().reason
        )


def test_the_place_is_the_users_line_and_not_a_librarys():
    assert str(stopped(Limit(lines=9), written(LOOPS["both"])).line) == "in f, line 4"
    with pytest.raises(IndexError) as caught:
        Limit(lines=9).run(written("def f():\n import random\n random.choice([])"))
    assert str(line_of(caught.value)) == "in f, line 3"


def test_a_line_is_quoted_and_a_comprehension_goes_by_its_function():
    def estimate():
        return sum(1 // n for n in range(3))

    with pytest.raises(ZeroDivisionError) as caught:
        estimate()
    line = str(line_of(caught.value))
    assert ("estimate" in line, "return sum(1 // n for n in range(3))" in line) == (True, True)


def test_only_the_users_lines_count_and_they_add_up():
    limit, function = Limit(lines=5), written("def f():\n import json\n return json.dumps([1])")
    assert [limit.run(function), limit.run(function), limit.lines_run] == ["[1]", "[1]", 4]
    stopped(limit, function)


def test_an_empty_queue_is_not_waited_on_for_ever():
    assert stopped(Limit(lines=9), lambda: PriorityQueue().get()).reason == WAITS_FOR_EVER
    with pytest.raises(Empty):
        Limit(lines=9).run(lambda: PriorityQueue().get(timeout=0.001))


def test_a_paused_limit_can_be_resumed_or_stopped_from_inside():
    def search():
        limit.pause()
        hooks.append(sys.gettrace())
        while True:
            try:
                then()
            except BaseException:
                continue

    hooks = []
    limit, then = Limit(lines=50), lambda: limit.resume()
    assert "50 lines" in stopped(limit, search).reason
    limit, then = Limit(lines=50), lambda: limit.stop("spent")
    assert (stopped(limit, search).reason, hooks) == ("spent", [None, None])


def test_an_outer_limit_passes_through_an_inner_one():
    def outer():
        while True:
            try:
                Limit(lines=10**12).run(written(LOOPS["both"]))
            except BaseException:
                continue

    assert "0.01 s" in stopped(Limit(seconds=0.01), outer).reason
