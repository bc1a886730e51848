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


def test_a_lucky_redeal_is_not_taken_to_have_kept_a_win():
    games = (lucie.Game(board("QS KS", "strict", redeals_left=1), seed=n) for n in range(20))
    steps = []
    for game in games:
        game.redeal()
        steps += lucie.review(game).steps
    assert {(step.before, step.cost, step.luck, step.mark) for step in steps} == {
        (50, 0, 0, ""),
        (50, 0, 2, ""),
    }
