"""The solver under house rules, against a brute force that takes no shortcut."""

import pytest

import lucie_widget as lucie
from lucie_widget import RULES, IllegalMoveError
from lucie_widget.core.cards import DECK
from lucie_widget.core.jobs import finish
from lucie_widget.solver import passes
from lucie_widget.solver.any_rules import AnyRules
from lucie_widget.solver.blockers import Blockers
from lucie_widget.solver.budget import Budget
from tests.mixes import mixed_positions, with_all_in_reach
from tests.solver.brute import small_positions


def cards_up_without(position, line, n):
    try:
        return position.play(*line[:n], *line[n + 1 :]).cards_up
    except IllegalMoveError:
        return -1


@pytest.mark.parametrize(
    "count",
    [pytest.param(100, marks=pytest.mark.slow), pytest.param(300, marks=pytest.mark.large)],
)
def test_solve_and_explain_equal_a_brute_force_under_random_house_rules(count):
    lost = 0
    for position, everywhere in with_all_in_reach(mixed_positions(count, cards=12)):
        most = max(there.cards_up for there in everywhere)
        solution = lucie.solve(position)
        assert (position.play(*solution.moves).cards_up, solution.is_best) == (most, True), position
        assert solution.verdict == ("winnable" if most == 52 else "unwinnable")
        why = lucie.explain(position)
        assert bool(why) == (most < 52), position
        if why:
            lost += 1
            ever_up = {c for c in DECK if any(p.foundations[c.suit] >= c.rank for p in everywhere)}
            assert set(why.never_up) == set(DECK) - ever_up, position
            blockers = Blockers(position)
            assert ever_up.isdisjoint(blockers.buried_by(blockers.largest())), position
    assert lost > count / 10


@pytest.mark.parametrize(
    "rules",
    [
        "shamrocks with Kings in gaps",
        "shamrocks with at most 4 to a fan",
        "shamrocks with the merci",
        "open with builds in any suit",
        "open with at most 3 to a fan",
        "open with the merci",
        "fan with the merci",
        "classic with at most 3 to a fan",
    ],
)
def test_one_change_from_a_fast_search_is_solved_rightly(rules):
    cases = list(with_all_in_reach(small_positions(rules, 20, cards=7), most=300))
    assert len(cases) >= 5
    for position, everywhere in cases:
        most = max(there.cards_up for there in everywhere)
        assert lucie.solve(position).cards_up == most, position


@pytest.mark.parametrize("name", RULES)
def test_the_search_for_any_rules_agrees_with_the_fast_ones_on_larger_endings(name):
    for position in small_positions(name, 15, cards=10 if name == "shamrocks" else 20):
        outcome = finish(AnyRules(position, Budget()).most_cards())
        assert outcome.proved
        assert position.play(*outcome.moves).cards_up == lucie.solve(position).cards_up, position


@pytest.mark.slow
def test_no_move_of_its_line_can_be_dropped():
    for position in mixed_positions(60, cards=16, seed=1):
        line = finish(AnyRules(position, Budget(2000)).most_cards()).moves
        reached = position.play(*line).cards_up
        assert all(cards_up_without(position, line, n) < reached for n in range(len(line)))


@pytest.mark.parametrize("positions", [0, 1, 30])
def test_a_spent_budget_claims_nothing(positions):
    start = lucie.Game(1, rules="open with builds in any suit").position
    solution = lucie.solve(start, positions=positions)
    assert (solution.verdict, solution.is_best, solution.positions) == ("unknown", False, positions)
    assert start.play(*solution.moves).cards_up == solution.cards_up


@pytest.mark.parametrize("rules", ["open with the merci", "shamrocks with the merci"])
def test_the_search_for_a_win_alone_uses_a_merci_that_the_fast_search_lacks(rules):
    position = lucie.Position.parse("QS KS", rules=rules, redeals_left=0)
    assert (
        position.play(*finish(passes.solver_for(position, Budget()).find_win()).line()).cards_up
        == 52
    )
