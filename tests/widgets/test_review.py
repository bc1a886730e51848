"""The review on a game's board, driven as the page drives it."""

import re

import pytest

import lucie_widget as lucie
from lucie_widget.observed import state_of
from lucie_widget.widgets import review_board
from tests.helpers import LOSING_MOVES, board
from tests.widgets.page import send, wait_for_jobs, wait_until


def played(game, *moves):
    with state_of(game).by_hand():
        game.play(*moves)
    return game


def act(game, action, **fields):
    """Send one of the review's intents, and return its sheet once the work is done."""
    assert "refused" not in send(game, "review", action=action, **fields)
    wait_for_jobs()
    return game.widget.review_sheet


def test_it_opens_at_the_costliest_error_and_leaves_the_game_alone():
    game = played(lucie.Game(13), "2S-3S", "TD-JD", "redeal")
    seen = []
    game.observe(seen.append, "position")
    sheet = act(game, "open")
    record, errors = str(game), lucie.review(game).errors
    assert game.widget.review["place"] == {"at": 1, "index": 0}
    assert [(each["at"], each["why"]) for each in sheet["errors"]] == [
        (error.ply - 1, error.why) for error in errors
    ]
    assert [each.get("move") for each in sheet["positions"]] == ["2S-3S", "TD-JD", "redeal", None]
    assert "100%" in sheet["positions"][0]["text"]
    assert sheet["positions"][1]["text"] == errors[0].clue  # and not the reason
    assert act(game, "open") == sheet  # as by a second view
    for _ in range(2):
        assert (act(game, "close"), game.widget.review) == ({}, {})
    assert act(game, "place", place={"index": 0}) == {}
    assert (str(game), seen) == (record, [])


def test_each_error_is_an_exercise_and_the_record_changes_only_if_one_is_played_on():
    game = played(lucie.Game(13), *LOSING_MOVES)
    record = str(game)
    [choice] = act(game, "open")["exercises"]["0"]["choices"]
    verdicts = {move: each["verdict"] for move, each in choice["feedback"].items()}
    assert [verdicts[move] for move in ("JD-QD", "TD-JD", "redeal")] == ["right", "wrong", "wrong"]
    assert "6S" in choice["refusals"]["KS"]
    assert "6S" in send(game, "review", action="playOn", at=0, move="KS")["refused"]
    assert (str(game), game.unaided) == (record, True)
    for _ in range(2):  # a repeat does no harm
        assert act(game, "playOn", at=0, move="JD-QD") == {}
    assert [str(move) for move in game.history] == ["JD-QD"]
    assert [str(node.move) for node in game.line[0].children] == ["TD-JD", "JD-QD"]
    assert game.unaided is False
    assert "1. JD-QD" in act(game, "open")["judged"]


def test_it_shows_progress_and_can_be_cancelled(monkeypatch):
    def review_job(game, budget, on_progress):
        on_progress(1, 4)
        while True:
            yield

    monkeypatch.setattr(review_board, "review_job", review_job)
    game = played(lucie.Game(13), "TD-JD")
    send(game, "review", action="open")
    wait_until(lambda: game.widget.review["progress"] == 0.25)
    assert act(game, "close") == {}


def test_a_failure_is_shown(monkeypatch):
    monkeypatch.setattr(review_board, "review_job", lambda *arguments: (1 / 0 for _ in "x"))
    game = played(lucie.Game(13), "TD-JD")
    assert "ZeroDivisionError" in act(game, "open")["positions"][0]["text"]


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.undo(),
        lambda game: game.play("2S-3S"),
        lambda game: game.delete(1),
        lambda game: game.new_deal(7),
    ],
)
def test_a_change_to_the_game_ends_it_but_a_note_does_not(change):
    game = played(lucie.Game(13), "TD-JD", "AD")
    act(game, "open")
    game.annotate("Hm.")
    assert game.widget.review
    change(game)
    assert (game.widget.review, game.widget.review_sheet) == ({}, {})


@pytest.mark.parametrize(
    ("cards", "moves", "word"),
    [("JS QS KS|KH", ["KH"], "lost"), ("KS|KH", ["KH", "KS"], "won"), ("KS|KH", ["KH"], "so far")],
)
def test_a_game_with_no_errors_opens_at_its_end_and_says_how_it_went(cards, moves, word):
    game = played(lucie.Game(board(cards)), *moves)
    sheet = act(game, "open")
    assert (sheet["errors"], game.widget.review["place"]["at"]) == ([], len(moves))
    assert word in sheet["positions"][-1]["text"]


def test_where_no_table_fits_cards_are_counted():
    sheet = act(played(lucie.Game(13, rules="classic with 3 redeals"), "TD-JD"), "open")
    assert re.search("cards.* 52", sheet["positions"][0]["heading"])
    assert ">52<" in sheet["chart"]


def after_the_solution(start):
    """As after Show solution and Play."""
    game = lucie.Game(start)
    state_of(game).lay_ahead(lucie.solve(game).moves)
    game.goto(game.line[-1])
    return game


def test_the_solvers_moves_are_labelled_and_get_no_review():
    game = after_the_solution(board("KS QS|KH"))
    assert (game.widget.view["status"], game.widget.view["isOwnWin"]) == ("won", False)
    assert [row[5] for row in game.widget.move_list["nodes"]] == [False, True, True, True]
    assert "refused" in send(game, "review", action="open")
    assert game.widget.review == {}


def test_the_players_moves_after_the_solvers_are_reviewed():
    game = after_the_solution(5)
    by_solver = game.ply
    while game.legal_moves:
        played(game, game.legal_moves[0])
    assert 0 < by_solver < game.ply
    assert game.status == "lost"
    review = lucie.review(game)
    assert [step.ply for step in review.steps] == list(range(by_solver + 1, game.ply + 1))
    assert review.unjudged == ()
    positions = act(game, "open")["positions"]
    assert ["solver" in each["text"] for each in positions[:-1]] == [
        ply < by_solver for ply in range(game.ply)
    ]
    assert "to the cards" not in positions[-1]["text"]


def test_promoting_a_winning_retry_leaves_the_lost_line_its_errors():
    game = played(lucie.Game(13), *LOSING_MOVES)
    end, errors = game.node, lucie.review(game).errors
    game.goto(0)
    played(game, *lucie.solve(game).moves)
    game.promote()
    game.goto(end)
    assert lucie.review(game).errors == errors != ()


@pytest.mark.parametrize(
    "intent",
    [
        *({"kind": "ask", "question": name} for name in ("hint", "why", "solution", "deal")),
        {"kind": "chances", "live": True},
        {"kind": "review", "action": "open"},
    ],
)
def test_clicks_are_unaided_until_the_coach_is_asked(intent):
    game = played(lucie.Game(13), "2S-3S")
    assert game.unaided is True
    send(game, **intent)
    wait_for_jobs()
    assert game.unaided is False
    assert game.previous is None or game.previous.unaided


def test_in_a_cell_each_error_is_a_paragraph():
    """A notebook sets a table's cells flush right, which is no way to read sentences."""
    page = lucie.review(played(lucie.Game(13), "TD-JD"))._repr_html_()
    assert re.search(r"<p [^>]*>1\. TD-JD\?\?[^<]*34\.9%[^<]*8D", page)
