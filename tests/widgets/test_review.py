"""The review mode, driven as the page drives it."""

import re

import pytest

import lucie_widget as lucie
from lucie_widget.coach.exercises import Feedback
from lucie_widget.widgets.review import mode, retry
from tests.helpers import LOSING_MOVES, board
from tests.widgets.page import send, wait_for_jobs, wait_until


def click(game, *moves):
    for move in moves:
        fields = {} if move == "redeal" else {"move": move, "autoUp": False}
        assert "refused" not in send(game, "play" if fields else "redeal", **fields)
    return game


def act(game, action):
    """Press one of the review's buttons, and return the view once the work is done."""
    assert "refused" not in send(game, "review", action=action)
    return settled(game)


def settled(game):
    def is_working():
        view = game.widget.view
        return view.get("advice", {}).get("text", "").startswith("Judging")

    wait_until(lambda: not is_working())
    return game.widget.view


def short_game():
    """Deal 13 after its one error, with the review open."""
    game = click(lucie.Game(13), "TD-JD", "AD")
    act(game, "open")
    return game


def endless(*arguments):
    while True:
        yield


def test_it_opens_at_the_costliest_error_and_leaves_the_game_alone():
    game = click(lucie.Game(13), "2S-3S", "TD-JD", "redeal")
    seen = []
    game.observe(seen.append, "position")
    view = act(game, "open")
    record, error = str(game), lucie.review(game).errors[0]
    assert (error.ply, view["ply"], view["moves"]) == (2, 1, {})
    assert view["advice"]["text"] == f"{error.why} {error.clue}"
    assert view["advice"]["arrows"] == ["TD-JD"]
    assert view["advice"]["highlights"] == [str(card) for card in error.cards]
    assert [each["at"] for each in view["review"]["errors"]] == [1, 2]
    assert send(game, "review", action="previous")["refused"] == "there is no earlier error"
    assert act(game, "next")["stateOfPlay"].startswith("3. redeal")
    send(game, "seek", to=-5)
    assert game.widget.view["advice"]["text"] == "1. 2S-3S was no error. Chance to win: 100%."
    assert "go to an error" in send(game, "review", action="retry")["refused"]
    assert "this is a review" in send(game, "play", move="2H-3H", autoUp=False)["refused"]
    assert game.widget.review_code["script"]
    view = act(game, "close")
    assert ("review" in view, view["ply"], game.widget.review_code) == (False, 3, {})
    assert (str(game), seen) == (record, [])


def test_a_retry_is_judged_and_changes_the_record_only_if_it_is_played_on():
    game = click(lucie.Game(13), *LOSING_MOVES)
    record = str(game)
    act(game, "open")
    view = act(game, "retry")
    assert (view["advice"]["arrows"], view["advice"]["highlights"]) == ([], [])
    assert send(game, "try", card="KS")["refused"] == "KS is under 6S"
    assert "KS is under" in send(game, "play", move="KS", autoUp=False)["refused"]
    view = settled(click(game, "redeal"))
    assert (view["review"]["verdict"], view["moves"]) == ("wrong", {})
    assert send(game, "review", action="playOn")["refused"] == "find a good move first"
    [answer] = act(game, "answer")["advice"]["arrows"]
    assert settled(click(game, answer))["review"]["verdict"] == "right"
    assert (str(game), game.unaided) == (record, True)
    assert "review" not in act(game, "playOn")
    assert [str(move) for move in game.history] == [answer]
    assert [str(node.move) for node in game.line[0].children] == ["TD-JD", answer]
    assert game.unaided is False
    assert "follows the variation" in act(game, "open")["review"]["judged"]


def test_from_one_try_to_the_next_the_reason_waits_until_a_move_is_found():
    game = click(lucie.Game(13), "TD-JD", "redeal")
    first, second = lucie.review(game).errors
    act(game, "open")
    act(game, "retry")
    view = settled(click(game, "JD-QD"))
    assert (view["review"]["urged"], first.why in view["advice"]["text"]) == ("next", True)
    view = act(game, "next")
    assert (view["ply"], view["advice"]["highlights"]) == (1, [])
    assert view["advice"]["text"] == "You redealt here. Find a better move."
    assert send(game, "review", action="next")["refused"] == "there is no later error"
    view = settled(click(game, "AD"))
    assert (view["review"]["urged"], second.why in view["advice"]["text"]) == ("playOn", True)


@pytest.mark.parametrize(
    ("cards", "move", "clue"),
    [
        ("KH TS QS|JS|KS|QH", "JS-QS", "The 2 good moves both leave QS uncovered."),
        ("TS QS|JS|KS", "JS-QS", "There was only one good move."),
    ],
)
def test_what_the_good_moves_share_is_said_without_naming_them(cards, move, clue):
    game = click(lucie.Game(board(cards)), move)
    assert act(game, "open")["advice"]["text"].endswith(clue)


def test_an_unsure_verdict_says_so(monkeypatch):
    def outcome_job(*arguments):
        yield
        return Feedback(None, "Too short.")

    monkeypatch.setattr(retry, "outcome_job", outcome_job)
    game = short_game()
    act(game, "retry")
    view = settled(click(game, "2S-3S"))
    assert (view["review"]["verdict"], view["advice"]["text"]) == ("unsure", "Too short.")


def test_a_try_can_be_taken_back_while_it_is_judged(monkeypatch):
    monkeypatch.setattr(retry, "outcome_job", endless)
    game = short_game()
    act(game, "retry")
    click(game, "2S-3S")
    send(game, "undo")
    wait_for_jobs()
    assert (game.widget.view["stateOfPlay"], game.ply) == ("Your move", 2)


def test_it_shows_progress_and_can_be_cancelled(monkeypatch):
    def review_job(game, positions, clock, on_progress):
        on_progress(1, 4)
        yield from endless()

    monkeypatch.setattr(mode, "review_job", review_job)
    game = click(lucie.Game(13), "TD-JD")
    send(game, "review", action="open")
    wait_until(lambda: game.widget.view["review"]["progress"] == 0.25)
    assert send(game, "seek", to=0)["refused"] == "the review is not ready yet"
    assert "review" not in act(game, "close")
    wait_for_jobs()
    assert send(game, "review", action="next")["refused"] == "the review has been closed"


def test_a_failure_is_shown(monkeypatch):
    monkeypatch.setattr(mode, "review_job", lambda *arguments: (1 / 0 for _ in "x"))
    game = click(lucie.Game(13), "TD-JD")
    assert "ZeroDivisionError" in act(game, "open")["advice"]["text"]


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.undo(),
        lambda game: game.play("2S-3S"),
        lambda game: game.delete(1),
        lambda game: send(game, "newDeal", number="7", rules="classic"),
    ],
)
def test_a_change_to_the_game_ends_it_but_a_note_does_not(change):
    game = short_game()
    act(game, "retry")
    game.annotate("Hm.")
    assert game.widget.view["review"]["stage"] == "trying"
    change(game)
    view = game.widget.view
    assert ("review" in view, view["ply"], bool(view["moves"])) == (False, game.ply, True)


def test_live_chances_give_nothing_away_and_come_back():
    game = click(lucie.Game(13), "TD-JD")
    send(game, "chances", live=True)
    act(game, "open")
    act(game, "retry")
    assert "Show answer" in send(game, "ask", question="hint")["refused"]
    assert game.widget.coach == {}
    act(game, "close")
    assert game.widget.coach["live"]
    game.widget.close()


@pytest.mark.parametrize(
    ("cards", "moves", "words"),
    [
        ("JS QS KS|KH", ["KH"], "lost to the cards. No play could have won it."),
        ("KS|KH", ["KH", "KS"], "You won, with no errors."),
        ("KS|KH", ["KH"], "No errors so far."),
    ],
)
def test_a_game_with_no_errors_says_how_it_went(cards, moves, words):
    view = act(click(lucie.Game(board(cards)), *moves), "open")
    assert view["advice"]["text"].endswith(words)
    assert (view["review"]["actions"], view["isOwnWin"]) == ({}, False)


def test_where_no_table_fits_cards_are_counted():
    view = act(click(lucie.Game(13, rules="classic with 3 redeals"), "TD-JD"), "open")
    assert "cards that can be up in this pass fall from 52" in view["stateOfPlay"]
    assert "Cards in reach" in view["review"]["chart"]


def test_the_solvers_moves_are_labelled_and_not_reviewed():
    game = lucie.Game(board("KS QS|KH"))
    send(game, "ask", question="solution")
    wait_for_jobs()
    send(game, "seek", to=99)
    view = game.widget.view
    assert (view["status"], view["isOwnWin"]) == ("won", False)
    assert view["said"].startswith("Solver: ")
    assert [row[5] for row in game.widget.move_list["nodes"]] == [False, True, True, True]
    assert "no move of yours" in send(game, "review", action="open")["refused"]


@pytest.mark.parametrize(
    "intent",
    [
        *({"kind": "ask", "question": name} for name in ("hint", "why", "solution", "deal")),
        {"kind": "chances", "live": True},
        {"kind": "review", "action": "open"},
    ],
)
def test_clicks_are_unaided_until_the_coach_is_asked(intent):
    game = click(lucie.Game(13), "2S-3S")
    assert game.unaided is True
    send(game, **intent)
    wait_for_jobs()
    assert game.unaided is False
    assert game.previous is None or game.previous.unaided


def test_in_a_cell_each_error_is_a_paragraph():
    """A notebook sets a table's cells flush right, which is no way to read sentences."""
    page = lucie.review(click(lucie.Game(13), "TD-JD"))._repr_html_()
    assert re.search(r"<p [^>]*>1\. TD-JD\?\? The chance to win falls[^<]*pinned", page)
