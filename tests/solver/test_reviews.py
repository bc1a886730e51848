"""Which moves a review marks, and how."""

import pytest

import lucie_widget as lucie
from tests.helpers import board


def step_for(position, move):
    game = lucie.Game(position, seed=1)
    game.play(move)
    [step] = lucie.review(game).steps
    return step


def test_the_mark_follows_the_cost():
    for text, move, cost, mark in [
        ("QC KS KC|KD", "KD", 0.25, "??"),
        ("QH KH|TH 9H JH|KD QD", "QD", 0.11, "?"),
        ("TH KS QH|JH|TC KD KC|JS QD QC|JC KH QS", "JH-QH", 0.035, "?!"),
    ]:
        step = step_for(board(text, redeals_left=1), move)
        assert (step.cost, step.mark) == (pytest.approx(cost, abs=0.005), mark)


def test_a_cost_within_the_tables_noise_is_no_error():
    step = step_for(board("KH JS|QD QS KS|JD KD QH", redeals_left=1), "JS")
    assert 0 < step.cost < 0.003
    assert (step.mark, step.better) == ("", ())


def steps_of_redeals(rules, redeals_left):
    steps = []
    for seed in range(20):
        game = lucie.Game(board("QS KS", rules, redeals_left), seed=seed)
        game.redeal()
        steps += lucie.review(game).steps
    return {(round(step.before, 1), step.cost, round(step.luck, 1), step.mark) for step in steps}


def test_a_lucky_redeal_is_not_taken_to_have_kept_a_win():
    assert steps_of_redeals("strict", 1) == {(0.5, 0, -0.5, ""), (0.5, 0, 0.5, "")}
    assert steps_of_redeals("classic with 3 redeals", 3) == {(50, 0, 0, ""), (50, 0, 2, "")}


def test_a_review_counts_cards_until_a_table_fits():
    game = lucie.Game(board("QC KS KC|KD", "classic with 3 redeals", 3), seed=1)
    game.play("redeal", "redeal")
    first, second = lucie.review(game).steps
    assert (first.in_cards, first.mark, first.cost) == (True, "?!", 1)
    assert (second.in_cards, second.before <= 1) == (False, True)


def test_a_review_names_what_it_could_not_judge_and_what_to_do():
    game = lucie.Game(1, rules="shamrocks")
    game.play(game.legal_moves[0])
    review = lucie.review(game, positions=5)
    assert (review.errors, review.unjudged) == ((), (1,))
    assert "move 1. To judge them, raise positions or seconds." in str(review)


def test_a_review_speaks_of_luck_only_after_a_shuffle():
    game = lucie.Game(4)
    game.play("AD")
    assert "luck" not in str(lucie.review(game))
    game.play("redeal")
    assert "luck" in str(lucie.review(game))


def test_errors_counted_in_cards_are_not_said_to_cost_no_points():
    game = lucie.Game(4, rules="classic with 3 redeals")
    game.play("redeal", "redeal")
    review = lucie.review(game)
    assert review.errors[0].in_cards
    assert "instead. In points of the chance to win, later errors cost" in str(review)


@pytest.mark.parametrize(("redeals", "in_cards"), [(2, False), (3, True)])
def test_a_step_unpacks_into_eight_values_whatever_it_counts(redeals, in_cards):
    game = lucie.Game(13, rules=lucie.Rules(redeals=redeals))
    game.play("TD-JD")
    [step] = lucie.review(game).steps
    assert (len(step), step.in_cards) == (8, in_cards)
