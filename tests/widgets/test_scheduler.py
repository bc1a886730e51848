import asyncio
import threading
import time

import pytest

import lucie_widget as lucie
from lucie_widget.widgets import coach, pauses
from lucie_widget.widgets.scheduler import Scheduler
from tests.widgets.page import send, wait_for_jobs, wait_until


def endless(steps):
    while True:
        steps.append(1)
        yield


def once(action):
    action()
    yield


@pytest.fixture
def no_threads(monkeypatch):
    """A scheduler for which no thread will start, in use by every board."""

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    scheduler = Scheduler()
    monkeypatch.setattr(threading.Thread, "start", refuse)
    for module in coach, pauses:
        monkeypatch.setattr(module, "SCHEDULER", scheduler)
    return scheduler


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


def test_a_long_job_neither_starves_another_nor_outlives_its_cancelling():
    scheduler, steps, done = Scheduler(), [], threading.Event()
    scheduler.start("long", endless(steps))
    wait_until(lambda: steps)
    scheduler.start("short", once(done.set))
    assert done.wait(60)
    scheduler.cancel("long")
    wait_until(lambda: scheduler.idle)


def test_a_job_waits_for_its_delay_and_replaces_its_owners_last():
    scheduler, ran, start = Scheduler(), [], time.monotonic()
    scheduler.start("owner", once(lambda: ran.append("first")), delay=1000)
    scheduler.start("owner", once(lambda: ran.append(time.monotonic())), delay=0.05)
    wait_until(lambda: scheduler.idle)
    [when] = ran
    assert when >= start + 0.05


def test_a_failing_job_is_logged_and_stops_no_other(caplog):
    scheduler, done = Scheduler(), threading.Event()
    scheduler.start("bad", once(lambda: 1 / 0))
    scheduler.start("good", once(done.set))
    assert done.wait(60)
    assert "ZeroDivisionError" in caplog.text


def test_with_no_threads_jobs_share_the_event_loop(no_threads):
    async def play():
        game, steps = lucie.Game(13), []
        no_threads.start("long", endless(steps))
        send(game, "ask", question="hint")
        assert (game.widget.coach["text"], steps) == ("Thinking…", [])
        while game.widget.coach["text"] == "Thinking…":
            await asyncio.sleep(0)
        assert game.widget.coach["text"].startswith("Hint:")
        no_threads.cancel("long")
        game.play("TD-JD")
        while not no_threads.idle:
            await asyncio.sleep(0.01)
        assert "TD-JD" in game.widget.move_list["code"]

    asyncio.run(asyncio.wait_for(play(), 60))


def test_with_no_threads_and_no_loop_the_answer_comes_at_once(no_threads):
    game = lucie.Game(13)
    send(game, "chances", live=True)
    game.play("TD-JD")
    assert game.widget.coach["chance"]["win"] == lucie.odds(game).win
    send(game, "ask", question="deal")
    assert "can be won" in game.widget.coach["text"]


def test_a_long_search_on_another_thread_holds_up_neither_a_hint_nor_a_look_at_its_progress():
    hold, is_held, may_go_on = [], threading.Event(), threading.Event()

    def heuristic(position):
        if hold:
            is_held.set()
            may_go_on.wait(120)
        return 0

    search, game = lucie.Search(lucie.Game(13), heuristic=heuristic, budget=50), lucie.Game(13)
    send(search, "step", by=1)  # which leaves its picture to be renewed at the next pause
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
