import pytest

import lucie_widget as lucie
from lucie_widget.analysis.hints import Hinter
from lucie_widget.core.jobs import finish
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget
from tests.helpers import board


def hint(position, positions=DEFAULT_POSITIONS):
    return finish(Hinter().hint_job(position, Budget(positions)))


def follow_hints(game, positions=DEFAULT_POSITIONS):
    """Play every hint, and return their reasons."""
    hinter, reasons = Hinter(), []
    while True:
        move, reason = finish(hinter.hint_job(game.position, Budget(positions)))
        reasons.append(reason)
        if move is None:
            return reasons
        game.play(move)
        assert game.ply < 400


@pytest.mark.parametrize("rules", lucie.RULES)
def test_following_hints_wins_a_winnable_deal_in_one_pass(rules):
    game = lucie.Game({"shamrocks": 1, "trefoil": 1}.get(rules, 13), rules=rules)
    reasons = follow_hints(game)
    assert (game.status, game.position.redeals_left) == ("won", game.rules.redeals)
    assert reasons[-1] == "The game is won."


@pytest.mark.parametrize("rules", ["classic", "strict", "three-shuffles"])
def test_hints_redeal_when_a_pass_is_lost(rules):
    game = lucie.Game(4, rules=rules)
    follow_hints(game)
    assert "redeal" in map(str, game.history)
    assert game.status == "won" or game.position.redeals_left == 0


def test_a_hint_counts_down_the_moves_to_a_win():
    reasons = follow_hints(lucie.Game(board("QS KS|-", "fan")))
    assert reasons[:3] == [f"It leads to a win in {n}." for n in ("3 moves", "2 moves", "1 move")]


def test_hints_do_not_circle_when_the_budget_is_small():
    game = lucie.Game(14, rules="shamrocks")
    follow_hints(game, positions=200)
    assert game.position.cards_up > 0
    assert len({node.position for node in game.line}) == len(game.line)


def test_hints_keep_to_a_line_where_solving_afresh_would_circle():
    game = lucie.Game(board("JD TD|-|JS|9S QD KS|KD QS|TS", "shamrocks"))
    most = lucie.solve(game).cards_up
    follow_hints(game)
    assert game.position.cards_up == most > game.line[0].position.cards_up


def test_strict_rules_get_a_card_move_where_others_get_the_redeal():
    text = "TS KS JS|QS"
    assert str(hint(board(text, "three-shuffles", redeals_left=1)).move) == "redeal"
    move, reason = hint(board(text, "strict", redeals_left=1))
    assert (str(move), "redeal only once no card moves" in reason) == ("JS-QS", True)
    assert hint(board(text, "strict")) == (None, "No more cards can go up in this pass.")


@pytest.mark.parametrize("rules", ["classic", "fan"])
def test_a_hint_says_when_its_budget_was_spent(rules):
    move, reason = hint(lucie.Game(13, rules=rules).position, positions=0)
    assert move is None
    assert "budget was spent" in reason
