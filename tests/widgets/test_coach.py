import threading

import pytest

import lucie_widget as lucie
from lucie_widget.coach.odds import Odds
from lucie_widget.observed import state_of
from lucie_widget.widgets import advice
from tests.helpers import board
from tests.widgets.page import send, wait_for_jobs, wait_until


def answer(game, kind, **fields):
    send(game, kind, **fields)
    wait_for_jobs()
    return game.widget.coach


@pytest.fixture
def endless_odds(monkeypatch):
    """Make the odds take for ever. The list holds the positions still being worked on."""
    under_way = []

    def odds_job(position, *budget):
        under_way.append(position)
        try:
            while True:
                yield
        finally:
            under_way.remove(position)

    monkeypatch.setattr(advice, "odds_job", odds_job)
    return under_way


def test_nothing_is_worked_out_until_asked(endless_odds):
    game = lucie.Game(13)
    assert (answer(game, "redeal"), endless_odds) == ({}, [])


def test_play_goes_on_during_analysis_and_the_late_answer_is_dropped(monkeypatch):
    game, began, moved = lucie.Game(2, rules="fan"), threading.Event(), threading.Event()
    solution = lucie.solve(game)

    def solution_job(position, budget):  # its last stretch, with no pause to be cancelled at
        yield
        began.set()
        moved.wait(60)
        return solution.moves, str(solution)

    monkeypatch.setattr(advice, "solution_job", solution_job)
    send(game, "ask", question="solution")
    assert began.wait(60)
    assert game.widget.coach["text"]
    send(game, "play", move=str(solution.moves[0]))
    moved.set()
    wait_for_jobs()
    assert (game.widget.coach, len(game.line)) == ({}, 2)


def test_live_chances_follow_the_game():
    game = lucie.Game(13)
    answer(game, "chances", live=True)
    shown = answer(game, "play", move="TD-JD")
    assert (shown["chance"]["win"], shown["rev"]) == (lucie.odds(game).win, game.widget.view["rev"])
    assert answer(game, "chances", live=False) == {}


def test_an_undecided_move_is_not_shown_as_lost(monkeypatch):
    monkeypatch.setattr(advice, "_SECONDS", 0)
    chance = answer(lucie.Game(13, rules="fan"), "chances", live=True)["chance"]
    assert chance["undecided"]
    assert "undecided" in chance["text"]
    assert {figure for each in chance["figures"].values() for figure in each} <= {"?", "↑?"}
    assert (bool(chance["figures"]), chance["best"]) == (True, [])


def test_chances_that_a_glance_leaves_undecided_are_filled_in(monkeypatch):
    monkeypatch.setattr(advice, "_POSITIONS_AT_A_GLANCE", 0)
    chance = answer(lucie.Game(13, rules="fan"), "chances", live=True)["chance"]
    assert (chance["win"], chance["undecided"]) == (1, False)


def test_a_cards_figures_say_where_it_goes_only_when_that_matters(monkeypatch):
    def odds_job(position, budget):
        yield
        chances = {move: float(str(move) != "KH-QH") for move in position.legal_moves}
        return Odds(1.0, chances, None, "", 0.0)

    monkeypatch.setattr(advice, "odds_job", odds_job)
    game = lucie.Game(board("JH QS KH|QH|QD|KS|KD", "shamrocks"))
    shown = answer(game, "chances", live=True)["chance"]["figures"]
    assert (shown["KH"], shown["KS"]) == (["QD 100%", "QH 0%"], ["100%"])


def test_the_draws_that_win_are_named_since_a_buried_card_cannot_show_a_figure():
    game = lucie.Game(board("QS KS|KH", "three-shuffles"))
    chance = answer(game, "chances", live=True)["chance"]
    assert (chance["win"], "QS" in chance["text"]) == (1, True)
    assert chance["figures"] == {"KH": ["↑100%"]}


def test_the_boards_hint_is_the_cells():
    game = lucie.Game(4, rules="strict")
    assert answer(game, "ask", question="hint")["text"] == str(lucie.hint(game))


def test_quick_moves_leave_only_the_last_analysis_running(endless_odds):
    game = lucie.Game(206)
    send(game, "chances", live=True)
    for move in game.legal_moves[:4]:
        for step in (lambda move=move: game.play(move)), game.undo:
            step()
            wait_until(lambda: endless_odds == [game.position])
    send(game, "chances", live=False)
    wait_until(lambda: endless_odds == [])


def test_a_winnable_deal_and_its_solution():
    game = lucie.Game(1)
    text = answer(game, "ask", question="deal")["text"]
    assert str(game.deal) in text
    answer(game, "ask", question="solution")
    assert (game.ply, game.line[-1].position.status, game.previous.deal) == (0, "won", 1)


def test_a_closed_board_changes_nothing():
    game = lucie.Game(1)
    widget = game.widget
    with state_of(game).lock:  # which holds the answer back
        send(game, "ask", question="deal")
        widget.close()
    wait_for_jobs()
    assert game.deal == 1


def test_a_failure_in_the_analysis_or_in_an_observer_is_shown(monkeypatch):
    game = lucie.Game(1)
    monkeypatch.setattr(advice, "explain_job", lambda position, budget: 1 / 0)
    assert "ZeroDivisionError" in answer(game, "ask", question="why")["text"]
    game.observe(lambda change: [][0], "position")
    text = answer(game, "ask", question="deal")["text"]
    assert str(game.deal) in text
    assert "IndexError" in text
