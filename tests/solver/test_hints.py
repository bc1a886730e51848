import pytest

import lucie_widget as lucie
from lucie_widget.coach.hints import solution_job
from lucie_widget.core.jobs import finish
from lucie_widget.solver.budget import Budget
from tests.helpers import board
from tests.solver.brute import most_up, small_positions

CLASSIC, SHAMROCKS, OPEN = (lucie.RULES[name] for name in ("classic", "shamrocks", "open"))


def follow_hints(game, **budget):
    """Play every hint, each asked for afresh. None may circle."""
    seen = set()
    while True:
        assert game.position not in seen
        seen.add(game.position)
        move, reason = lucie.hint(game, **budget)
        assert reason
        if move is None:
            return
        game.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("rules", lucie.RULES)
def test_following_hints_wins_a_winnable_deal_in_one_pass(rules):
    game = lucie.Game({"shamrocks": 1, "trefoil": 1}.get(rules, 13), rules=rules)
    follow_hints(game)
    assert (game.status, game.position.redeals_left) == ("won", game.rules.redeals)


@pytest.mark.parametrize("rules", ["classic", "strict", "three-shuffles", CLASSIC.but(redeals=3)])
def test_hints_redeal_when_a_pass_is_lost(rules):
    game = lucie.Game(4, rules=rules)
    follow_hints(game)
    assert "redeal" in map(str, game.history)
    assert game.status == "won" or game.position.redeals_left == 0


def test_hints_do_not_circle_when_the_budget_is_small():
    game = lucie.Game(14, rules="shamrocks")
    follow_hints(game, positions=200)
    assert game.ply > 0


def test_hints_do_not_circle_where_the_solvers_first_moves_would():
    game = lucie.Game(board("JD TD|-|JS|9S QD KS|KD QS|TS", "shamrocks"))
    most = lucie.solve(game).cards_up
    follow_hints(game)
    assert game.position.cards_up == most > game.line[0].position.cards_up


@pytest.mark.parametrize(
    "rules", [SHAMROCKS, OPEN, SHAMROCKS.but(gaps="kings"), OPEN.but(merci=True, fan_limit=3)]
)
def test_hints_put_up_the_most_cards_without_circling(rules):
    for position in small_positions(rules, 40, 12, seed=5):
        game = lucie.Game(position)
        follow_hints(game)
        assert game.position.cards_up == lucie.solve(position).cards_up


@pytest.mark.parametrize("rules", [OPEN, OPEN.but(redeal_only_when_stuck=True)])
def test_hints_do_not_circle_on_the_way_to_a_redeal(rules):
    redeals = 0
    for position in small_positions(rules, 60, 12, seed=6, redeals_left=1):
        game = lucie.Game(position, seed=1)
        follow_hints(game)
        redeals += game.history.count(lucie.Move.parse("redeal"))
    assert redeals


def test_strict_rules_get_a_card_move_where_others_get_the_redeal():
    text = "TS KS JS|QS"
    assert str(lucie.hint(board(text, "three-shuffles", redeals_left=1)).move) == "redeal"
    move, reason = lucie.hint(board(text, "strict", redeals_left=1))
    assert (str(move), "redeal" in reason) == ("JS-QS", True)


def test_no_move_is_offered_in_a_dead_position():
    position = board("TS KS JS|QS")
    assert position.card_moves
    move, reason = lucie.hint(position)
    assert (move, "cannot be won" in reason) == (None, True)
    assert lucie.odds(position).best is None


@pytest.mark.parametrize("rules", ["classic", "strict", "fan"])
def test_a_hint_says_when_its_budget_was_spent(rules):
    move, reason = lucie.hint(lucie.Game(13, rules=rules), positions=0)
    assert move is None
    assert "budget" in reason


def test_the_solution_holds_back_what_the_hint_does():
    position = board("QC KS KC|KD", redeals_left=1)
    line, text = finish(solution_job(position, Budget()))
    assert (line, "KD" in text) == ((), True)


def test_where_no_table_fits_a_hint_plays_for_the_most_cards():
    for position in small_positions(CLASSIC.but(kings_to_bottom=True), 20, 12, redeals_left=1):
        most = most_up(position)
        while (move := lucie.hint(position).move) and move.card:
            position = position.play(move)
        assert position.cards_up == most


def test_advice_never_sets_a_figure_against_itself():
    held = 0
    for number in range(1, 120):
        reason = lucie.hint(lucie.Game(number)).reason
        figures = [word for word in reason.split() if word.endswith("%")]
        assert len(set(figures)) == len(figures)
        held += "holding back" in reason
    assert held


def test_a_hint_says_when_no_dead_end_can_be_reached():
    position = board("JS KS QS|-", OPEN.but(redeal_only_when_stuck=True), redeals_left=1)
    move, reason = lucie.hint(position)
    assert move is None
    assert "cannot be won" in reason
    assert "budget" not in reason


def test_a_spent_budget_does_not_rule_out_a_win_before_a_sure_redeal():
    _, text = finish(solution_job(board("KS|KH", redeals_left=1), Budget(0)))
    assert "cannot be won" not in text
