import asyncio
import threading
import time

import pytest

import lucie_widget as lucie
from lucie_widget.core.changes import ChangeLock
from lucie_widget.widgets import task as tasks
from lucie_widget.widgets.task import Scheduler, Task
from tests.widgets.page import send, wait_for_jobs, wait_until


def endless(steps):
    while True:
        steps.append(1)
        yield


def answer(function):
    yield
    return function()


def test_a_hundred_changes_start_one_thread_at_most(monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda t: (started.append(t), start(t)))
    game = lucie.Game(13)
    send(game, "chances", live=True)
    for _ in range(50):
        game.play("TD-JD")
        game.undo()
    wait_for_jobs()
    assert len(started) <= 1
    assert game.widget.coach["chance"]["win"] == 1


def test_a_long_job_reports_progress_starves_no_other_and_ends_when_cancelled():
    seen, results = [], []

    def counting():
        while True:
            long.report(1, 2)
            yield

    long = Task(ChangeLock(), on_progress=lambda: seen.append(long.progress))
    long.start(counting())
    wait_until(lambda: seen)
    Task(ChangeLock()).start(answer(lambda: 7), results.append)
    wait_until(lambda: results)
    assert (seen[0], results, long.is_running) == ((1, 2), [7], True)
    long.cancel()
    wait_for_jobs()
    assert not long.is_running


def test_a_job_waits_for_its_delay_and_replaces_the_last():
    task, results, start = Task(ChangeLock()), [], time.monotonic()
    task.start(answer(lambda: "first"), results.append, delay=1000)
    task.start(answer(time.monotonic), results.append, delay=0.05)
    wait_for_jobs()
    [when] = results
    assert when >= start + 0.05


@pytest.mark.parametrize("outcome", [lambda: 7, lambda: 1 / 0])
def test_a_job_that_is_cancelled_after_its_end_is_never_heard_of(outcome):
    lock, heard, ended = ChangeLock(), [], threading.Event()
    task = Task(lock, on_error=heard.append)
    with lock:
        task.start(answer(lambda: (ended.set(), outcome())), heard.append)
        assert ended.wait(60)
        task.cancel()
    wait_for_jobs()
    assert heard == []


@pytest.mark.parametrize("failing", ["job", "callback", "observer"])
def test_an_error_is_logged_and_handed_on(failing, caplog):
    lock, errors = ChangeLock(), []
    task = Task(lock, on_error=errors.append)

    def fail_as(name):
        return 1 / (name != failing)

    def on_result(_):
        fail_as("callback")
        lock.after_release(lambda: fail_as("observer"))

    task.start(answer(lambda: fail_as("job")), on_result)
    wait_for_jobs()
    assert [type(error) for error in errors] == [ZeroDivisionError]
    assert "ZeroDivisionError" in caplog.text
    assert not task.is_running


def test_a_deferred_action_runs_once_however_it_is_reached():
    lock, calls = ChangeLock(), []
    task = Task(lock)
    with lock:
        for n in range(3):
            task.defer(lambda n=n: calls.append(n))
        task.flush()
        task.flush()
        task.defer(lambda: calls.append("later"))
    wait_for_jobs()
    assert calls == [2, "later"]


def test_with_no_threads_jobs_share_the_event_loop(monkeypatch):
    scheduler, steps, results = Scheduler(has_threads=False), [], []
    monkeypatch.setattr(tasks, "SCHEDULER", scheduler)

    async def page():
        long = Task(ChangeLock())
        long.start(endless(steps))
        Task(ChangeLock()).start(answer(threading.current_thread), results.append)
        assert steps == results == []
        while not results:
            await asyncio.sleep(0)
        long.cancel()

    # On a thread of its own, as this one may be running a browser's loop.
    thread = threading.Thread(target=lambda: asyncio.run(page()))
    thread.start()
    thread.join()
    assert (results, bool(steps), scheduler.idle) == ([thread], True, True)


def test_a_long_search_on_another_thread_holds_up_neither_a_hint_nor_a_look_at_its_progress():
    hold, is_held, may_go_on = [], threading.Event(), threading.Event()

    def heuristic(position):
        if hold:
            is_held.set()
            may_go_on.wait(120)
        return 0

    search, game = lucie.Search(lucie.Game(13), heuristic=heuristic, budget=50), lucie.Game(13)
    send(search, "seek", to=1)  # which leaves its picture to be renewed at the next pause
    hold.append(True)
    threading.Thread(target=search.run, daemon=True).start()
    try:
        assert is_held.wait(60)
        assert (search.steps, search.verdict, search.counts.expanded) == (1, None, 1)
        time.sleep(0.4)
        send(game, "ask", question="hint")
        wait_until(lambda: game.widget.coach["text"].startswith("Hint:"))
    finally:
        may_go_on.set()
