import csv
import random

import pytest

import lucie_widget as lucie
from lucie_widget.core.cards import DECK
from lucie_widget.core.fans import lay_out
from lucie_widget.solver import engines, kernel, tables
from lucie_widget.solver.tables import builder
from lucie_widget.solver.translation import cards_at
from tests.helpers import board
from tests.solver.brute import reachable, small_positions


def brute_chance(position):
    values = tables.after_pass(position.redeals_left).values
    ends = {tuple(sorted(end.foundations.values())) for end in reachable(position)}
    return max(values[tables.CASES.index(heights)] for heights in ends)


@pytest.mark.parametrize("redeals_left", [0, 1, 2])
def test_every_moves_chance_agrees_with_brute_force(redeals_left):
    for position in small_positions("classic", 50, 17, seed=2, redeals_left=redeals_left):
        odds = lucie.odds(position)
        assert odds.win == brute_chance(position)
        assert tuple(odds.moves) == position.legal_moves
        assert all(odds.moves[m] == brute_chance(position.play(m)) for m in position.card_moves)
        if position.legal_moves:
            assert odds.moves[odds.best] == odds.win == max(odds.moves.values())
        else:
            assert odds.best is None


def test_holding_back_agrees_with_brute_force_on_long_passes():
    held = 0
    for seed in range(80):
        cards = [card for card in DECK if card.rank > 3 + (seed + "CDHS".index(card.suit)) % 3]
        position = lucie.Position(
            lay_out(random.Random(seed).sample(cards, len(cards))), redeals_left=1
        )
        if len(position.card_moves) <= 3:
            odds = lucie.odds(position)
            assert odds.win == brute_chance(position)
            held += "holding back" in odds.reason
    assert held


def test_advice_to_hold_a_card_back_says_why():
    fans = "4C|5C KC|5D KD|5H KH|5S KS|" + "|".join(
        f"6{s} 7{s} 8{s} 9{s} T{s} J{s} Q{s}" for s in "CDHS"
    )
    fans = fans.replace("5C KC|5D KD|5H KH|5S KS", "5C KC KD|5D 5H 5S KH KS")
    position = lucie.Position(map(str.split, fans.split("|")), redeals_left=1)
    odds = lucie.odds(position)
    assert str(odds.best) == "redeal"
    assert odds.moves[lucie.Move.parse("4C")] < odds.win - 0.005
    assert "holding back 4C: 37 cards are redealt with a free single card" in odds.reason


def test_with_no_chance_left_the_best_move_still_puts_cards_up():
    odds = lucie.odds(board("JD QD|KD|QS KS"))
    assert (odds.win, str(odds.best)) == (0, "QD-KD")


def test_other_rules_are_sent_to_solve():
    with pytest.raises(lucie.LucieError, match=r"lucie\.solve"):
        lucie.odds(lucie.Game(1, rules="strict"))


def test_cases_are_in_the_kernels_order_and_the_files():
    assert [kernel.case_of(cards_at(h[::-1])) for h in tables.CASES] == list(range(2380))
    with tables.FILE.open() as file:
        assert [tuple(map(int, row[:4])) for row in list(csv.reader(file))[1:]] == tables.CASES


@pytest.mark.parametrize("name", builder.RECIPES)
def test_the_shipped_table_is_what_its_seed_gives(name):
    recipe = builder.RECIPES[name]
    shipped, following = tables.column(name), tables.column(recipe.following)
    for case in 0, 700, 2000:
        heights, expected = tables.CASES[case], (shipped.values[case], shipped.errors[case])
        assert builder.sample(heights, recipe, following, builder.SEED) == expected
        few = recipe._replace(shuffles=30)
        plain = builder.sample(heights, few, following, 5, engines.PLAIN)
        assert builder.sample(heights, few, following, 5, engines.fastest()) == plain


def test_a_review_annotates_a_copy():
    game = lucie.Game(13)
    while game.legal_moves:
        game.play(game.legal_moves[0])
        game.annotate("Mine.")
    before = str(game)
    review = lucie.review(game)
    assert (str(game), review.game.history) == (before, game.history)
    assert review.errors
    for step in review.errors:
        node = review.game.line[step.ply]
        assert (node.mark, node.comment) == (step.mark, f"Mine.\n{step.comment}")
        odds = lucie.odds(node.parent)
        assert step.cost == pytest.approx(odds.win - odds.moves[step.move])
        assert [child.move for child in node.parent.children] == [step.move, odds.best]
    assert [str(step.move) for step in review.steps if step.luck] == ["redeal"] * 2
    assert review.steps[0].before + sum(s.luck - s.cost for s in review.steps) == pytest.approx(0)
    assert str(lucie.review(review.game).game) == str(review.game)
    assert "luck of the shuffle" in review._repr_svg_()


def test_a_review_under_rules_with_no_odds():
    game = lucie.Game(board("QS KS|-|QH KH", "fan"))
    game.play("KS-gap", "QS", "KS")
    assert not lucie.review(game).errors
    game = lucie.Game(board("KH|QH KS|QS", "shamrocks"))
    game.play("KS-QS", "QH", "KH")
    [error] = lucie.review(game).errors
    assert (error.mark, error.comment.split(";")[0]) == ("??", "This gives up a win")


def test_a_win_now_beats_a_redeal_that_cannot_fail():
    assert str(lucie.odds(board("KH", redeals_left=2)).best) == "KH"


def test_the_error_is_that_of_the_tables_sample():
    odds = lucie.odds(board("QC KS KC|KD", redeals_left=1))
    shuffles = builder.RECIPES["last_pass"].shuffles
    assert odds.error == pytest.approx((0.75 * 0.25 / shuffles) ** 0.5, abs=1e-5)
    assert lucie.odds(board("KD", redeals_left=1)).error == 0
