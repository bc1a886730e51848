"""Users' callbacks, and threads."""

import threading
import time

import ipywidgets
import pytest
import traitlets

import lucie_widget as lucie
from lucie_widget.records import node
from tests.helpers import WINNING_MOVES, WON_DEAL

INDEPENDENT_MOVES = ["2S-3S", "TD-JD", "9C-TC", "5D-6D", "2H-3H", "7S-8S"]


def in_threads(*actions):
    """Run these at once. None may raise, and all must end."""
    errors = []

    def guarded(action):
        try:
            action()
        except Exception as error:
            errors.append(error)

    threads = [threading.Thread(target=guarded, args=[each], daemon=True) for each in actions]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(30)
    assert not any(thread.is_alive() for thread in threads), "deadlock"
    assert errors == []


def won_game():
    game = lucie.Game(WON_DEAL)
    game.play(*WINNING_MOVES)
    game.restart()
    return game


def a_search(algorithm="bfs"):
    return lucie.Search(lucie.classroom.POSITIONS["transpositions"], algorithm)


def test_moves_from_several_threads_are_all_kept_and_told_in_order(monkeypatch):
    game, successor, told = lucie.Game(13), node.successor, []

    def slowly(*arguments):  # with no lock, every thread would now go on from the same node
        time.sleep(0.01)
        return successor(*arguments)

    def observer(change):
        time.sleep(0.03 if change.new == 1 else 0)
        told.append((change.old, change.new))

    monkeypatch.setattr(node, "successor", slowly)
    game.observe(observer, "ply")
    in_threads(*(lambda move=move: game.play(move) for move in INDEPENDENT_MOVES))
    assert sorted(map(str, game.history)) == sorted(INDEPENDENT_MOVES)
    assert told == [(ply, ply + 1) for ply in range(6)]


@pytest.mark.parametrize(("make", "trait"), [(won_game, "ply"), (a_search, "steps")])
@pytest.mark.parametrize("by_link", [False, True])
def test_two_that_mirror_each_other_do_not_deadlock(make, trait, by_link):
    one, two = make(), make()
    both_inside, met = threading.Barrier(2), set()

    def meet(change):  # the worst moment: each thread is in its own object's observer
        if change.owner not in met:
            met.add(change.owner)
            both_inside.wait(30)

    for each in one, two:
        each.observe(meet, trait)
    if by_link:
        traitlets.link((one, trait), (two, trait))
    else:
        one.observe(lambda change: setattr(two, trait, change.new), trait)
        two.observe(lambda change: setattr(one, trait, change.new), trait)
    in_threads(lambda: setattr(one, trait, 3), lambda: setattr(two, trait, 5))
    setattr(one, trait, 9)
    assert getattr(two, trait) == 9


def test_an_observer_may_wait_for_a_thread_that_uses_the_game():
    game, records = lucie.Game(13), []
    viewer = game.replay()
    game.observe(lambda _: in_threads(lambda: records.append(str(game)), viewer.redo), "position")
    game.play("TD-JD")
    assert (records, viewer.ply) == ([str(game)], 1)


def test_a_stopping_test_may_wait_for_a_thread_that_uses_the_search():
    search = a_search()

    def until(search):
        in_threads(lambda: search.frontier)
        return search.steps == 3

    search.run(until)
    assert search.steps == 3


def test_a_change_made_by_an_observer_is_told_after_the_one_before_it():
    game, told = lucie.Game(13), []
    game.observe(lambda change: game.ply == 1 and game.play("AD"), "position")
    game.observe(lambda change: told.append(change.new.cards_up), "position")
    game.play("TD-JD")
    assert told == [0, 1]


@pytest.mark.parametrize("error", [RuntimeError, traitlets.TraitError, KeyboardInterrupt])
def test_a_failing_observer_stops_no_later_news(error):
    game, plies = lucie.Game(13), []

    def fail(change):
        raise error

    game.observe(fail, "position")
    game.observe(lambda change: plies.append(change.new), "ply")
    with pytest.raises(error):
        game.play("TD-JD")
    assert plies == ([] if error is KeyboardInterrupt else [1])
    game.unobserve(fail, "position")
    game.play("AD")
    assert plies == [1, 2]


def test_a_viewers_observers_hear_when_its_move_is_deleted():
    game, plies = won_game(), []
    viewer = game.replay(5)
    viewer.observe(lambda change: plies.append(change.new), "ply")
    game.delete(3)
    assert plies == [2]


def test_two_searches_step_side_by_side():
    short, long, slider = a_search("dfs"), a_search("bfs"), ipywidgets.IntSlider(max=10_000)
    traitlets.link((long, "steps"), (short, "steps"))
    traitlets.link((long, "steps"), (slider, "value"))
    short.step(4)
    assert (long.steps, slider.value) == (4, 4)
    slider.value = 100
    assert (long.steps, long.verdict, short.verdict) == (100, None, "winnable")
    long.back(98)
    assert short.steps == short.widget.view["step"] == 2


def test_a_run_is_one_change():
    search, told = a_search(), []
    search.observe(lambda change: told.append((change.old, change.new)), "steps")
    search.run(lambda search: search.steps == 7)
    search.goto(7)
    assert told == [(0, 7)]


def test_a_stopping_test_that_fails_leaves_the_search_where_it_began():
    search = a_search()
    with pytest.raises(ZeroDivisionError):
        search.run(lambda search: 1 / (10 - search.steps) < 0)
    assert search.steps == 0


def test_notifications_can_be_held():
    game, told = won_game(), []
    game.observe(lambda change: told.append(change.new), ["ply", "position"])
    with game.hold_trait_notifications():
        game.redo()
        game.redo()
    assert told == [game.position, 2]


def test_an_observers_own_trait_error_is_not_taken_for_a_links():
    game = won_game()

    def observer(change):
        if change.new == 1:
            game.redo()
            ipywidgets.IntSlider().value = "x"

    game.observe(observer, "ply")
    with pytest.raises(traitlets.TraitError, match="expected an int"):
        game.redo()
