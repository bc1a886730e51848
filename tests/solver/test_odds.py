import random
import re

import pytest

import lucie_widget as lucie
from lucie_widget.coach.hints import solution_job
from lucie_widget.core.cards import DECK
from lucie_widget.core.fans import lay_out
from lucie_widget.core.jobs import finish
from lucie_widget.experiments.playing import current_game
from lucie_widget.solver import engines
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.tables import builder
from tests.helpers import board
from tests.solver.brute import most_up, reachable, small_positions

CLASSIC = lucie.RULES["classic"]


def brute_chance(position):
    ends = reachable(position)
    if any(end.cards_up == 52 for end in ends):
        return 1
    stops = {tuple(end.foundations.values()) for end in ends if "redeal" in end.legal_moves}
    after = position.redeals_left - 1
    return max((lucie.worth(heights, position.rules, after) for heights in stops), default=0)


@pytest.mark.parametrize(
    ("rules", "redeals_left", "count", "cards"),
    [
        *[("classic", left, 50, 17) for left in range(3)],
        *[("strict", left, 50, 17) for left in range(3)],
        *[("trefoil", left, 10, 15) for left in range(3)],
        *[("three-shuffles", left, 30, 15 if left else 10) for left in range(3)],
        *[("open", left, 25, 6) for left in range(3)],
        ("fan", 0, 40, 9),
        ("shamrocks", 0, 30, 8),
        (CLASSIC.but(redeals=5, merci=True, redeal_only_when_stuck=True), 1, 30, 15),
        (CLASSIC.but(kings_to_bottom=True, fan_limit=3, merci=True), 0, 20, 9),
    ],
)
@pytest.mark.parametrize(
    "share", [pytest.param(0.4, marks=pytest.mark.slow), pytest.param(1, marks=pytest.mark.large)]
)
def test_every_moves_chance_agrees_with_brute_force(rules, redeals_left, count, cards, share):
    for position in small_positions(rules, int(count * share), cards, 2, redeals_left):
        odds = lucie.odds(position)
        assert (odds.win, odds.is_decided, odds.undecided) == (brute_chance(position), True, ())
        assert tuple(odds.moves) == position.legal_moves
        assert all(odds.moves[m] == brute_chance(position.play(m)) for m in position.card_moves)
        if odds.best:
            assert odds.moves[odds.best] == odds.win == max(odds.moves.values())
        else:
            assert most_up(position) == position.cards_up


def chance_with_most_cards(position):
    end = position.play(*lucie.solve(position).moves)
    return lucie.worth(end.foundations, position.rules)


@pytest.mark.slow
def test_lost_passes_with_open_gaps_agree_with_brute_force():
    cards, held = [card for card in DECK if card.rank > (6, 10, 11, 13)["CDHS".index(card.suit)]], 0
    for seed in range(150):
        fans = lay_out(random.Random(seed).sample(cards, len(cards)))
        position = lucie.Position(fans, rules="open", redeals_left=1)
        odds = lucie.odds(position)
        if odds.win < 1:
            assert odds.win == brute_chance(position)
            assert all(odds.moves[m] == brute_chance(position.play(m)) for m in position.card_moves)
            held += chance_with_most_cards(position) < odds.win
    assert held


def test_three_shuffles_holds_a_king_back_for_the_last_pass():
    fans = [[rank + suit for rank in "456789TJQK"] for suit in "CDH"]
    position = lucie.Position([*fans, ["KS"]], rules="three-shuffles", redeals_left=1)
    odds = lucie.odds(position)
    assert str(odds.best) == "redeal"
    assert odds.moves["redeal"] == pytest.approx(0.375, abs=0.01)
    assert odds.moves["KS"] == pytest.approx(0.275, abs=0.01)
    game = lucie.Game(position, seed=1)
    game.redeal()
    assert not lucie.review(game).errors


def test_the_merci_says_which_draws_win_and_whether_one_can_wait():
    odds = lucie.odds(board("QS KS", "three-shuffles"))
    assert ("cannot wait" in odds.reason, "QS" in odds.reason) == (True, True)
    odds = lucie.odds(board("QS KS|KH", "three-shuffles"))
    assert ("can wait" in odds.reason, "QS" in odds.reason) == (True, True)
    odds = lucie.odds(board("JS QS KS|QH KH|KD", "three-shuffles"))
    assert set(odds.moves.values()) == {0}


@pytest.mark.parametrize(
    ("rules", "number"),
    [("classic", 25), ("strict", 25), ("fan", 15), ("open", 1), ("shamrocks", 1)],
)
@pytest.mark.slow
def test_what_the_budget_cannot_judge_is_undecided_and_never_lost(rules, number):
    game = lucie.Game(number, rules=rules)
    exact = lucie.odds(game, positions=20_000)
    for positions in 0, 1, 30, 300:
        odds = lucie.odds(game, positions=positions)
        assert odds.win == exact.win if odds.is_decided else odds.win <= exact.win
        for move, chance in odds.moves.items():
            if move in odds.undecided:
                assert chance <= exact.moves[move] or move in exact.undecided
                assert f"<td>{move}</td><td>undecided" in re.sub(
                    " style=.*?>", ">", odds._repr_html_()
                )
            else:
                assert chance == exact.moves[move]
    none = lucie.odds(game, positions=0)
    assert "undecided" in str(none)
    assert "cannot be won" not in str(none)
    assert none.undecided


@pytest.mark.slow
def test_the_default_budget_is_enough_for_a_hard_classic_deal():
    assert lucie.odds(lucie.Game(206)).undecided == ()


def test_worth_is_what_a_redeal_is_worth():
    position = board("QC KS KC|KD", "strict", redeals_left=2).play("KD")
    assert lucie.worth(position.foundations, "strict", 1) == lucie.odds(position).moves["redeal"]
    assert lucie.worth((13, 13, 13, 11), "open") == 0.5


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (((3, 3, 3),), "four heights"),
        (((3, 3, 3, 14),), "four heights"),
        (((3, 3, 3, -1),), "height.*-1"),
        (((3, 3, 3, 3), "fan"), "gaps.*Kings"),
        (((3, 3, 3, 3), "classic", 2), "last 2 passes"),
        (((3, 3, 3, 3), "classic", 3), "allow 2 redeals"),
    ],
)
def test_worth_says_what_it_cannot_give(arguments, words):
    with pytest.raises(lucie.LucieError, match=words):
        lucie.worth(*arguments)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["strict", "three-shuffles"])
def test_best_play_keeps_its_odds_and_is_the_same_when_compiled(rules, monkeypatch):
    def moves_played(number, engine):
        monkeypatch.setattr(current_game, "engine", engine)
        game = lucie.Game(number, rules=rules)
        while move := lucie.experiments.best_play(game):
            game.play(move)
        return game

    for number in range(1, 6):
        game = moves_played(number, engines.PLAIN)
        assert game.history == moves_played(number, engines.fastest()).history
        assert {step.cost for step in lucie.review(game).steps} == {0}


@pytest.mark.slow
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
            held += chance_with_most_cards(position) < odds.win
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
    assert all(fact in odds.reason for fact in ("4C", "37 cards", "single"))


def test_with_no_chance_left_the_best_move_still_puts_cards_up():
    odds = lucie.odds(board("JD QD|KD|QS KS"))
    assert (odds.win, str(odds.best)) == (0, "QD-KD")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"redeals": 3}, "last 2 passes"),
        ({"kings_to_bottom": True}, "Kings.*bottom"),
        ({"fan_limit": 4}, "limit"),
        ({"gaps": "kings"}, "gaps.*Kings"),
        ({"build_any_suit": True}, "any suit"),
        ({"gaps": "any", "merci": True}, "gaps.*merci"),
        ({"merci": True, "redeal_only_when_stuck": True}, "last pass;"),
    ],
)
def test_where_no_table_fits_odds_says_why_until_the_last_pass(change, words):
    rules = CLASSIC.but(**change)
    with pytest.raises(lucie.LucieError, match=words):
        lucie.odds(lucie.Game(1, rules=rules))
    assert lucie.odds(board("KS QS", rules)).win == 1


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
        assert [child.move for child in node.parent.children] == [step.move, step.better[0]]
        assert odds.moves[step.better[0]] == odds.moves[odds.best] == odds.win
    assert [str(step.move) for step in review.steps if step.luck] == ["redeal"] * 2
    assert review.steps[0].before + sum(s.luck - s.cost for s in review.steps) == pytest.approx(0)
    assert str(lucie.review(review.game).game) == str(review.game)
    assert "luck" in review._repr_svg_()


def test_a_review_of_a_game_with_one_pass():
    game = lucie.Game(board("QS KS|-|QH KH", "fan"))
    game.play("KS-gap", "QS", "KS")
    assert not lucie.review(game).errors
    game = lucie.Game(board("KH|QH KS|QS", "shamrocks"))
    game.play("KS-QS", "QH", "KH")
    [error] = lucie.review(game).errors
    assert (error.mark, error.before, error.cost) == ("??", 1, 1)


def test_a_win_now_beats_a_redeal_that_cannot_fail():
    assert str(lucie.odds(board("KH", redeals_left=2)).best) == "KH"


def test_the_error_is_that_of_the_tables_sample():
    odds = lucie.odds(board("QC KS KC|KD", redeals_left=1))
    shuffles = builder.RECIPES["last_pass"].shuffles
    assert odds.error == pytest.approx((0.75 * 0.25 / shuffles) ** 0.5, abs=1e-5)
    assert lucie.odds(board("KD", redeals_left=1)).error == 0


def test_a_sure_win_is_decided_though_other_moves_are_not():
    found = lucie.odds(board("KD QH|-|KS QD KH", "open", redeals_left=1), positions=0)
    assert (found.win, found.is_decided, found.moves[found.best]) == (1, True, 1)
    assert found.undecided


def test_among_heights_that_are_sure_to_win_hints_keep_to_one_plan():
    position = board("JC|JS|QC KC|KD KS QS", "three-shuffles", 1)
    line, _ = finish(solution_job(position, Budget()))
    shown = position.play(*line)
    while not (move := lucie.hint(position).move).is_redeal:
        position = position.play(move)
    assert position.foundations == shown.foundations
