"""Long runs, interrupts and faults in a search, as the page and a cell meet them."""

import asyncio
import threading

import pytest

import lucie_widget as lucie
from lucie_widget.classroom import POSITIONS, must_build
from lucie_widget.classroom.history import History
from lucie_widget.observed import state_of
from lucie_widget.widgets import stepper, task
from tests.widgets.page import send, wait_for_jobs, wait_until

SMALL = POSITIONS["greedy-detour"]


@pytest.fixture(autouse=True)
def every_move_is_a_job(monkeypatch):
    monkeypatch.setattr(stepper, "SECONDS_AT_ONCE", -1)
    monkeypatch.setattr(task, "_PROGRESS_SECONDS", 0.001)


def endless():
    return lucie.Search(lucie.Game(13), "bfs", budget=10**9)


def facts(search):
    return search.steps, str(search), search.counts, [node.path for node in search.frontier]


def at_step(step):
    search = lucie.Search(SMALL)
    search.goto(step)
    return search


def failing_at(call, error):
    """A heuristic that fails once."""
    calls = []

    def heuristic(position):
        calls.append(position)
        if len(calls) == call:
            raise error
        return must_build(position)

    return heuristic


@pytest.mark.parametrize("ending", ["stop", "inspect", "cell", "close"])
def test_a_run_shows_its_counts_as_it_goes_until_something_ends_it(ending):
    search = endless()
    widget = search.widget
    send(search, "run", until="solution")
    assert widget.view["running"]
    wait_until(lambda: widget.view["counts"]["expanded"] > 20)
    if ending == "cell":
        search.goto(7)
    elif ending == "close":
        widget.close()
    else:
        assert "refused" not in send(search, ending, node=1)
    stopped_at = search.steps
    wait_for_jobs()
    assert search.steps == stopped_at
    assert stopped_at == 7 if ending == "cell" else stopped_at > 20
    if ending != "close":
        assert (widget.view["running"], widget.view["step"]) == ("", stopped_at)


def test_with_no_threads_a_run_leaves_the_event_loop_free_for_stop(monkeypatch):
    wait_for_jobs()
    monkeypatch.setattr(task, "SCHEDULER", task.Scheduler(has_threads=False))

    async def page():
        search = endless()
        send(search, "seek", to=10**9)
        while search.widget.view["step"] < 200:
            await asyncio.sleep(0)
        send(search, "stop")
        search.widget.close()
        return task.SCHEDULER.idle

    outcome = []  # on a thread of its own, as this one may be running a browser's loop
    thread = threading.Thread(target=lambda: outcome.append(asyncio.run(page())))
    thread.start()
    thread.join()
    assert outcome == [True]


def test_a_job_arrives_where_a_cell_would():
    search, model = lucie.Search(SMALL), lucie.Search(SMALL)
    for until in "backtrack", "solution":
        send(search, "run", until=until)
        wait_for_jobs()
        model.run(until)
        assert facts(search) == facts(model)
    send(search, "seek", to=3)
    wait_for_jobs()
    assert (search.widget.view["step"], search.widget.view["running"]) == (3, "")


@pytest.mark.parametrize("seconds_at_once", [-1, 3600])
def test_a_heuristic_that_raises_keeps_the_steps_and_shows_where(seconds_at_once, monkeypatch):
    monkeypatch.setattr(stepper, "SECONDS_AT_ONCE", seconds_at_once)
    search = lucie.Search(SMALL, heuristic=failing_at(12, ValueError("oh dear")))
    send(search, "run", until="solution")
    wait_for_jobs()
    view, kept = search.widget.view, search.steps
    assert "ValueError: oh dear" in view["failure"]
    assert (bool(view["board"]), view["path"], view["running"]) == (True, "", "")
    assert kept > 12
    assert facts(search) == facts(at_step(kept))
    search.back()
    assert (search.widget.view["failure"], facts(search)) == ("", facts(at_step(kept - 1)))
    send(search, "run", until="solution")
    wait_for_jobs()
    assert (search.widget.view["failure"], facts(search)) == ("", facts(at_step(1000)))


def test_an_observer_that_fails_stops_a_run_and_is_named():
    search = endless()
    search.observe(lambda change: change.new > 50 and 1 / 0, "steps")
    send(search, "run", until="solution")
    wait_for_jobs()
    assert "ZeroDivisionError" in search.widget.view["failure"]
    assert not search.widget.view["running"]


@pytest.mark.parametrize("until", ["solution", lambda search: False])
def test_an_interrupt_in_a_cell_keeps_the_steps_so_far(until):
    search = lucie.Search(SMALL, heuristic=failing_at(20, KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        search.run(until)
    kept = search.steps
    assert kept > 20
    assert facts(search) == facts(at_step(kept))
    search.step()
    assert facts(search) == facts(at_step(kept + 1))


@pytest.mark.parametrize("step", [0, 1000])
def test_an_interrupt_in_the_middle_of_a_step_leaves_none_of_it(step, monkeypatch):
    search = at_step(20)
    expected = facts(search)

    def interrupt(*_arguments):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(History, "_count", interrupt)
    with pytest.raises(KeyboardInterrupt):
        search.goto(step)
    assert facts(search) == expected
    search.goto(step)
    assert facts(search) == facts(at_step(step))


def test_a_run_to_the_next_backtrack_that_is_sent_again_goes_no_further():
    search, steps = lucie.Search(SMALL), []
    for again in False, True:
        send(search, "run", until="backtrack", again=again, **{"from": 0})
        wait_for_jobs()
        steps.append(search.steps)
    assert steps[0] == steps[1] > 0


def test_frontier_rows_differ_though_their_moves_are_the_same():
    view = at_step(19).widget.view
    assert {row[2] for row in view["frontier"]} == {"QH-KH"}
    assert len({row[1] for row in view["frontier"]}) == 5


def test_two_searches_step_together_however_often_they_are_shown():
    long, short = lucie.Search(SMALL, "bfs"), lucie.Search(SMALL, "astar")
    for pair in (long, short), (short, long):
        box = lucie.classroom.side_by_side(*pair)
    assert box.children == (short.widget, long.widget)
    send(long, "seek", to=100)
    wait_for_jobs()
    assert (long.steps, short.verdict) == (100, "winnable")
    short.goto(5)
    assert long.widget.view["step"] == 5
    for other in long, "astar":
        with pytest.raises(lucie.LucieError, match="side_by_side"):
            lucie.classroom.side_by_side(long, other)


def test_play_at_speed_is_sent_the_views_on_its_way_once(monkeypatch):
    monkeypatch.setattr(stepper, "SECONDS_AT_ONCE", 60)
    search = at_step(2)
    send(search, "seek", to=14, views=4)
    earlier = search.widget.view["earlier"]
    assert earlier == [stepper.step_view(state_of(at_step(step))) for step in (5, 8, 11)]
    send(search, "seek", to=14, views=4, again=True)
    assert (search.steps, search.widget.view["earlier"]) == (14, [])
    send(search, "seek", to=10**6, views=4)
    assert search.widget.view["verdict"]
    assert search.widget.view["earlier"] == []
