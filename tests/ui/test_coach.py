from threading import Event

import lucie_widget as lucie
from lucie_widget.ui import coach
from tests.ui.page import send


def answer(game, kind, **fields):
    send(game, kind, **fields)
    game.widget._coach.worker.join()
    return game.widget.coach


def test_nothing_is_worked_out_until_asked():
    game = lucie.Game(13)
    send(game, "redeal")
    assert (game.widget.coach, game.widget._coach.worker) == ({}, None)


def test_play_goes_on_during_analysis_and_the_late_answer_is_dropped(monkeypatch):
    game, moved = lucie.Game(2, rules="fan"), Event()
    solve_pass = coach.solve_pass
    monkeypatch.setattr(coach, "solve_pass", lambda *args: moved.wait(60) and solve_pass(*args))
    send(game, "ask", question="solution")
    assert game.widget.coach["text"] == "Thinking…"
    send(game, "play", move=str(game.legal_moves[0]), autoUp=False)
    moved.set()
    game.widget._coach.worker.join()
    assert (game.widget.coach, len(game.line)) == ({}, 2)


def test_live_chances_follow_the_game():
    game = lucie.Game(13)
    answer(game, "chances", live=True)
    shown = answer(game, "play", move="TD-JD", autoUp=False)
    assert (shown["chance"]["win"], shown["rev"]) == (lucie.odds(game).win, game.widget.view["rev"])
    assert answer(game, "chances", live=False) == {}


def test_a_winnable_deal_and_its_solution():
    game = lucie.Game(1)
    assert "can be won without a redeal" in answer(game, "ask", question="deal")["text"]
    answer(game, "ask", question="solution")
    assert (game.ply, game.line[-1].position.status, game.previous.deal) == (0, "won", 1)


def test_a_closed_board_changes_nothing():
    game = lucie.Game(1)
    widget = game.widget
    with game._lock:  # which holds the worker back
        send(game, "ask", question="deal")
        widget.close()
    widget._coach.worker.join()
    assert game.deal == 1
