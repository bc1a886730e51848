"""The checks catch what is wrong, pass what is right, and show only real counterexamples."""

from contextlib import suppress
from itertools import count, islice
from math import inf

import pytest

import lucie_widget as lucie
from lucie_widget.classroom import (
    POSITIONS,
    cards_left,
    check_admissible,
    check_consistent,
    check_pruning,
    ending,
    guards,
    must_build,
    zero,
)
from lucie_widget.classroom.check_boards import more_samples
from lucie_widget.classroom.oracle import Oracle
from lucie_widget.core import limits
from lucie_widget.core.cards import DECK
from tests.classroom import homework
from tests.classroom.homework import (
    ADMISSIBLE,
    CONSISTENT,
    INCONSISTENT,
    OVERESTIMATES,
    SAFE,
    UNSAFE,
)

NOTEBOOK = 2000  # the least budget that examples/02 gives a check
BUDGETS = [
    pytest.param({"positions": NOTEBOOK}, id="notebook"),
    pytest.param({}, marks=pytest.mark.studies, id="default"),
]
CORRECT = CONSISTENT | ADMISSIBLE | SAFE
RIGHT = [
    *((check_admissible, name) for name in CONSISTENT | ADMISSIBLE),
    *(
        (check_consistent, name)
        for name in ("a Fraction", "infinite when dead", "floats that round")
    ),
    *((check_pruning, name) for name in SAFE),
]


def fewest_moves(start, drops=lambda position, move: False):
    """By breadth-first search, with nothing of the checks' own."""
    layer, seen = [start], {start}
    for depth in count():
        if not layer or any(position.status == "won" for position in layer):
            return depth if layer else inf
        layer = {p.play(move) for p in layer for move in p.card_moves if not drops(p, move)} - seen
        seen |= layer
    return None


def wins(position, line):
    return position.play(*line).status == "won"


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize("name", OVERESTIMATES)
def test_a_heuristic_that_is_not_admissible_is_caught(name, budget):
    h = OVERESTIMATES[name]
    check = check_admissible(h, **budget)
    assert not check
    board = check.counterexample
    assert h(board) < 0 or (wins(board, check.win) and h(board) > len(check.win))
    if check.win and cards_left(board) <= 15:
        assert len(check.win) == fewest_moves(board)
        assert f" {len(check.win)} move" in check.text


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize("name", [*INCONSISTENT, "100 for each Ace", "one more on a full deal"])
def test_a_heuristic_that_is_not_consistent_is_caught(name, budget):
    h = (INCONSISTENT | OVERESTIMATES)[name]
    check = check_consistent(h, **budget)
    assert h(check.counterexample) > 1 + h(check.counterexample.play(*check.moves))


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize("name", UNSAFE)
def test_an_unsafe_rule_is_caught(name, budget):
    check = check_pruning(UNSAFE[name], **budget)
    assert not check
    board = check.counterexample
    assert wins(board, check.win)
    assert check.moves == check.win[:1]
    assert UNSAFE[name](board, check.win[0])
    assert fewest_moves(board, UNSAFE[name]) == inf


@pytest.mark.slow
@pytest.mark.parametrize(("check", "name"), [*RIGHT[::3], (check_pruning, "a list for False")])
def test_correct_work_passes(check, name):
    assert check(CORRECT[name], positions=NOTEBOOK)


@pytest.mark.studies
@pytest.mark.parametrize(("check", "name"), RIGHT)
def test_all_correct_work_passes_at_the_default_budget(check, name):
    """The positions of a smaller budget are the first of these."""
    assert check(CORRECT[name])


@pytest.mark.parametrize(
    ("check", "function", "cards"),
    [
        (check_admissible, OVERESTIMATES["100 for each Ace"], 13),
        (check_admissible, OVERESTIMATES["dead with a Queen over her suit"], 3),
        (check_admissible, OVERESTIMATES["pairs, not cards"], 4),
        (check_admissible, OVERESTIMATES["rounded up from 2% more"], 50),
        (check_pruning, UNSAFE["never an Ace"], 13),
        (check_pruning, UNSAFE["only the first move"], 4),
    ],
)
def test_a_counterexample_is_shrunk_to_the_fewest_cards(check, function, cards):
    assert cards_left(check(function).counterexample) == cards


@pytest.mark.parametrize("check", [check_admissible, check_consistent])
def test_an_estimate_is_0_at_a_win_and_never_negative(check):
    for value in -5, 0.5:
        found = check(lambda position, value=value: value)
        assert (found.counterexample.status, str(value) in found.text) == ("won", True)
    assert cards_left(check(lambda position: -cards_left(position)).counterexample) == 1
    assert check(lambda position: -(position.status == "lost")).counterexample.status == "lost"


def test_the_least_budget_covers_every_size_and_rank_and_says_so():
    asked = set()
    check = check_admissible(lambda position: asked.add(position) or 0, positions=1)
    assert check.tried == len(asked) < 150
    assert check.sizes == tuple(sorted(set(map(cards_left, asked)))) == tuple(range(53))
    assert check.ranks == tuple(range(1, 14))
    assert "0 to 52" in check.text
    trefoil = check_admissible(zero, rules="trefoil", positions=1)
    assert (trefoil.sizes[-1], trefoil.ranks[0], "0 to 48" in trefoil.text) == (48, 2, True)
    assert 500 <= check_admissible(zero, positions=500).tried < 600


def test_what_could_not_be_decided_is_counted_and_the_same_each_time():
    check = check_admissible(ADMISSIBLE["one crossing"], positions=600)
    assert check
    assert f" {check.undecided} " in check.text
    assert check == check_admissible(ADMISSIBLE["one crossing"], positions=600)


def test_a_teachers_own_boards_are_tried_with_what_they_lead_to():
    board = POSITIONS["greedy-detour"]
    further = board.play(*lucie.solve(board).moves[:4])

    def h(position):
        return 99 if position == further else 0

    assert check_admissible(h, positions=1)
    for boards in board, [lucie.Game(board)], POSITIONS:
        assert check_admissible(h, positions=1, boards=boards).counterexample == further
    mine = check_admissible(zero, positions=1, boards=[board, ending(5, rules="fan")])
    assert all(fact in mine.text for fact in ("classic", "fan", "2 boards"))
    for wrong in 13, "KS QS", [13], None:
        with pytest.raises(lucie.LucieError, match="Position"):
            check_admissible(zero, boards=wrong)


def test_a_rule_is_followed_to_the_end_of_a_teachers_full_deal():
    deal = lucie.Game(13).position

    def rule(position, move):  # it takes a path of its own, and fails only late on that path
        is_late = len(position.fans) == 18 and position.redeals_left and position.cards_up == 40
        return bool(is_late) or homework.up_first(position, move)

    assert check_pruning(rule, positions=1)
    assert check_pruning(rule, positions=1, boards=deal).counterexample.cards_up == 40


@pytest.mark.parametrize("card", DECK[::4], ids=str)
def test_a_rule_that_forbids_one_move_of_one_card_is_caught(card):
    assert not check_pruning(lambda _, move: move.card == card and move.goes_up, positions=300)
    never_builds = check_pruning(
        lambda _, move: move.card == card and bool(move.onto), positions=300
    )
    assert bool(never_builds) == (card.rank in (1, 13))


def test_a_rule_that_goes_round_in_circles_is_unsafe():
    rule = UNSAFE["builds before foundations"]
    check = check_pruning(rule, rules="shamrocks")
    assert fewest_moves(check.counterexample, rule) == inf > fewest_moves(check.counterexample)


def test_a_function_that_raises_is_shown_a_small_board_on_which_it_does():
    def h(position):
        return 0 // (position.foundations["H"] != 2)

    with pytest.raises(lucie.LucieError, match="ZeroDivisionError") as error:
        check_admissible(h)
    assert cards_left(error.value.position) == 11
    assert isinstance(error.value.__cause__, ZeroDivisionError)


def test_the_board_from_which_a_long_fan_must_grow_is_tried_at_a_small_budget():
    rule = UNSAFE["never onto a fan of 7 or more"]
    assert fewest_moves(lucie.Position.parse("KS QS JS TS 9S 8S 7S | 5S 6S"), rule) == inf
    assert max(map(len, check_pruning(rule, positions=400).counterexample.fans)) == 7


@pytest.mark.parametrize("check", [check_admissible, check_consistent, check_pruning])
@pytest.mark.parametrize("has_timer", [True, False])
def test_a_function_that_never_returns_is_stopped_at_its_line(check, has_timer, monkeypatch):
    def loops(position, move=None):
        while cards_left(position) == 1:
            with suppress(BaseException):
                while True: pass  # fmt: skip  # noqa: E701
        return 0

    monkeypatch.setattr(guards, "LINES_A_CALL", 1000)
    monkeypatch.setattr(limits, "_has_free_timer", lambda: has_timer)
    with pytest.raises(lucie.LucieError, match="1,000 lines") as error:
        check(loops)
    assert f"line {loops.__code__.co_firstlineno + 3}" in str(error.value)
    assert cards_left(error.value.position) == 1


def test_a_fault_that_does_not_come_again_is_no_counterexample():
    calls = count()
    with pytest.raises(lucie.LucieError, match="same answer"):
        check_admissible(lambda position: 99 * (next(calls) == 0))


def test_a_counterexample_shows_its_cards_and_its_win():
    check = check_pruning(UNSAFE["no builds"])
    assert str(check.counterexample) in str(check)
    for shown in str(check), check._repr_html_():
        assert " ".join(map(str, check.win)) in shown
    assert "<img" in check._repr_html_()


@pytest.mark.parametrize("rules", [*lucie.RULES, "classic with Kings to the bottom"])
def test_the_oracle_agrees_with_breadth_first_search(rules):
    for seed in range(12):
        board = ending(6, seed, rules=rules)
        oracle, fewest = Oracle(10**6), fewest_moves(board)
        line, shortest = oracle.win(board), oracle.shortest_win(board, under=99)
        if fewest == inf:
            assert line is shortest is None
        else:
            assert wins(board, line)
            assert wins(board, shortest)
            assert len(shortest) == fewest
            assert oracle.shortest_win(board, under=fewest) is None
    for sample in islice(more_samples(lucie.Rules.parse(rules)), 50, 66):
        for position in sample.positions[-2:]:
            line = sample.oracle.known_win(position)
            assert line is None or (wins(position, line) and must_build(position) <= len(line))
