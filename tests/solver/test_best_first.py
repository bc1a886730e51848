"""The search of `open` and `shamrocks`, against a brute force."""

from functools import cache
from itertools import combinations

import pytest

from lucie_widget import Game, IllegalMoveError, Move
from lucie_widget.core.jobs import finish
from lucie_widget.solver import packing, passes, shamrocks
from lucie_widget.solver.budget import Budget
from tests.helpers import board
from tests.solver.brute import most_up, small_positions

both = pytest.mark.parametrize("rules", ["open", "shamrocks"])


def search(position, budget):
    return finish(passes.solver_for(position, budget).most_cards())


@cache
def endings(rules):
    """Small positions, each with the most cards that can go up."""
    count, cards = (60, 7) if rules == "open" else (200, 10)
    return [(position, most_up(position)) for position in small_positions(rules, count, cards)]


def cards_up(position, moves):
    try:
        return position.play(*moves).cards_up
    except IllegalMoveError:
        return -1


def check_line(position, moves):
    """The line is legal as listed, and holds no needless move."""
    visited = [position]
    for move in moves:
        assert move in visited[-1].card_moves
        visited.append(visited[-1].play(move))
    assert len(set(visited)) == len(visited)
    assert not moves or moves[-1].goes_up
    best = visited[-1].cards_up
    for i, move in enumerate(moves):
        assert move.goes_up or cards_up(visited[i], moves[i + 1 :]) < best
    for (i, first), (j, second) in combinations(enumerate(moves), 2):
        if first.card == second.card:
            rest = moves[i + 1 : j] + moves[j + 1 :]
            assert cards_up(visited[i], rest) < best
            assert cards_up(visited[i], (second, *rest)) < best


@both
@pytest.mark.slow
def test_search_agrees_with_brute_force(rules):
    assert {best == 52 for _, best in endings(rules)} == {True, False}
    for position, best in endings(rules):
        moves, proved, lost = search(position, Budget())
        assert (proved, lost) == (True, best < 52)
        assert position.play(*moves).cards_up == best, position
        check_line(position, moves)


@both
@pytest.mark.slow
def test_pruned_moves_lose_nothing(rules):
    for position, best in endings(rules):
        solver = passes.solver_for(position, Budget())
        seen, waiting = {solver.start}, [solver.start]
        while waiting:
            new = {child for child, _ in solver.successors(waiting.pop())} - seen
            seen |= new
            waiting += new
        assert 52 - min(map(solver.cards_left, seen)) == best


def ceiling(position, budget):
    solver = shamrocks.Shamrocks(position, budget)
    return 52 - finish(solver.floor(solver.start))


@pytest.mark.slow
def test_the_ceiling_is_never_too_low():
    ceilings = [(ceiling(position, Budget()), best) for position, best in endings("shamrocks")]
    assert all(top >= best for top, best in ceilings)
    assert any(top < 52 for top, _ in ceilings)


@pytest.mark.slow
def test_the_close_ceiling_is_never_too_low_and_sometimes_lower(monkeypatch):
    rough = [ceiling(position, Budget()) for position, _ in endings("shamrocks")]
    monkeypatch.setattr(shamrocks, "LONG_SEARCH", 0)
    close = [ceiling(position, Budget()) for position, _ in endings("shamrocks")]
    bests = [best for _, best in endings("shamrocks")]
    assert all(best <= c <= r for best, c, r in zip(bests, close, rough, strict=True))
    assert close.count(52) < rough.count(52)


@pytest.mark.parametrize("layouts", [0, 3])
@pytest.mark.slow
def test_search_agrees_with_brute_force_whenever_the_close_bound_joins(layouts, monkeypatch):
    monkeypatch.setattr(shamrocks, "LONG_SEARCH", layouts)
    for position, best in endings("shamrocks"):
        moves, proved, lost = search(position, Budget())
        assert (proved, lost) == (True, best < 52)
        assert position.play(*moves).cards_up == best, position


@pytest.mark.slow
def test_the_close_bound_rules_out_a_deal_that_the_rough_one_cannot(monkeypatch):
    position = Game(5, rules="shamrocks").position
    assert not search(position, Budget(1000)).lost
    monkeypatch.setattr(shamrocks, "LONG_SEARCH", 500)
    assert search(position, Budget(1000)).lost


def test_the_ceiling_counts_places_and_ranks():
    assert ceiling(board("JS KS QS", "shamrocks"), Budget()) == 49
    assert ceiling(board("9S KS\nTS JS\nQS", "shamrocks"), Budget()) == 48
    assert ceiling(board("QS KS\nKD", "shamrocks"), Budget()) == 50


@pytest.mark.slow
def test_a_shamrocks_foundation_move_can_lose():
    losing = [
        start
        for start, best in endings("shamrocks")
        for move in start.card_moves
        if best == 52 and move.goes_up and start.cards_up > 44 and most_up(start.play(move)) < 52
    ]
    assert losing
    assert all(start.play(*search(start, Budget()).moves).cards_up == 52 for start in losing)


@pytest.mark.parametrize(("rules", "deal"), [("open", 1), ("open", 2), ("shamrocks", 1)])
@pytest.mark.slow
def test_whole_deals_are_won_the_same_way_each_time(rules, deal):
    position = Game(deal, rules=rules).position
    outcome = search(position, Budget())
    assert outcome.proved
    assert position.play(*outcome.moves).cards_up == 52
    assert outcome == search(position, Budget())
    check_line(position, outcome.moves)


@both
@pytest.mark.parametrize("positions", [0, 1, 50])
def test_a_spent_budget_proves_nothing(rules, positions):
    position, budget = Game(1, rules=rules).position, Budget(positions)
    moves, proved, lost = search(position, budget)
    assert (proved, lost) == (False, False)
    assert budget.used == positions
    check_line(position, moves)


@both
def test_a_search_with_no_time_stores_nothing(rules):
    budget = Budget(seconds=0)
    assert not search(Game(1, rules=rules).position, budget).proved
    assert budget.used == 0


@both
def test_a_won_position_needs_no_budget(rules):
    won = board("KS", rules).play("KS")
    assert search(won, Budget(0)) == ((), True, False)


def test_a_gap_is_named_by_its_number():
    moves = search(board("QS KS\n-", "open"), Budget()).moves
    assert moves == tuple(map(Move.parse, ["KS-gap2", "QS", "KS"]))


@pytest.mark.parametrize("long_search", [0, 1], ids=["close", "rough"])
@pytest.mark.slow
def test_a_ceiling_found_with_no_patience_is_never_too_low(long_search, monkeypatch):
    monkeypatch.setattr(shamrocks, "LONG_SEARCH", long_search)
    monkeypatch.setattr(packing, "PATIENCE", 1)
    assert all(ceiling(position, Budget()) >= best for position, best in endings("shamrocks"))


def test_once_a_win_is_ruled_out_a_tenth_of_the_budget_is_used():
    position = board(": JH KS|: QD QC JD|: TH|: QH 8H TD KC 9H|: 7H KD 6H|: 9D KH", "shamrocks")
    budget = Budget(500)
    _, proved, lost = search(position, budget)
    assert (proved, lost, budget.used) == (False, True, 50)
