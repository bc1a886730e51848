import random
import re
from functools import cache

import pytest

import lucie_widget as lucie
from lucie_widget.core.jobs import finish
from lucie_widget.solver import engines, kernel, merci, tables
from lucie_widget.solver.acyclic import Acyclic
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.card_sets import cards_in, cards_up_at, setup_of
from tests.helpers import board
from tests.solver.brute import most_up, reachable, small_positions

SIZES = {"three-shuffles": 13, "fan": 13, "open": 7, "shamrocks": 8}
# Each check against the brute force runs on a few endings, and on many in `make test-large`.
COUNTS = [pytest.param(40, marks=pytest.mark.slow), pytest.param(250, marks=pytest.mark.large)]
few_and_many = pytest.mark.parametrize("count", COUNTS)


@cache
def endings(rules, count):
    """Small positions, each with the most cards up and the dead cards, by the brute force."""
    found = []
    for position in small_positions(rules, count, SIZES.get(rules, 20), seed=4):
        ends = reachable(position)
        cards = sorted(card for fan in position.fans for card in fan)
        dead = [c for c in cards if all(end.foundations[c.suit] < c.rank for end in ends)]
        found.append((position, max(end.cards_up for end in ends), dead))
    return found


def is_as_good(position, moves, cards_up):
    try:
        return position.play(*moves).cards_up >= cards_up
    except lucie.IllegalMoveError:
        return False


def assert_no_needless_move(position, solution):
    moves = solution.moves
    assert position.play(*moves).cards_up == solution.cards_up
    for n in range(len(moves)):
        assert not is_as_good(position, moves[:n] + moves[n + 1 :], solution.cards_up)


@pytest.mark.parametrize("rules", lucie.RULES)
@few_and_many
def test_solve_agrees_with_brute_force(rules, count):
    for position, most, _ in endings(rules, count):
        solution = lucie.solve(position)
        assert (solution.cards_up, solution.is_best) == (most, True)
        assert solution.verdict == ("winnable" if most == 52 else "unwinnable")
        assert_no_needless_move(position, solution)
    assert {most == 52 for _, most, _ in endings(rules, count)} == {True, False}


@pytest.mark.parametrize("rules", ["classic", "fan"])
@few_and_many
def test_each_of_the_kernels_shortcuts_is_sound(rules, count):
    forced_moves = 0
    for position, most, _ in endings(rules, count):
        setup = setup_of(position)
        state = setup, setup[kernel.MOVED], setup[kernel.FREE], kernel.ALL
        assert kernel.in_reach(*state).bit_count() >= most
        for card in cards_in(kernel.moves(*state)[0]):
            move = next(move for move in position.card_moves if move.card == card)
            assert most_up(position.play(move)) == most
            forced_moves += 1
    assert forced_moves > 0.4 * count


@few_and_many
def test_the_compilable_merci_verdicts_agree_with_brute_force(count):
    room, cases = [0] * kernel.SETUP_SIZE, endings("three-shuffles", count)
    found = [merci.can_win_with_draw(setup_of(each), tables.WINS, room) for each, _, _ in cases]
    assert found == [most == 52 for _, most, _ in cases]
    assert set(found) == {True, False}


def test_the_card_that_builds_on_a_drawn_one_is_not_safe_to_cover():
    fans = "9S 8C TH|KD JC JD|QS JH TS|QH 9H 6S|JS 7C QC|TC KC 9C|QD 8H 7S|KS KH TD|8S"
    moves = [str(move) for move in lucie.solve(board(fans, "three-shuffles")).moves]
    assert moves.index("draw TC-JC") < moves.index("9C-TC")
    assert board(fans, "three-shuffles").play(*moves).status == "won"


@few_and_many
def test_the_best_dead_end_agrees_with_brute_force_whatever_the_table(count):
    rng = random.Random(1)
    for n, position in enumerate(small_positions("strict", 2 * count, 20, seed=7, redeals_left=1)):
        if n % 20 == 0:
            table = tables.table_of([*(rng.random() for _ in tables.CASES[1:]), 1.0], tables.WINS)
        ends = [end for end in reachable(position) if not end.card_moves]
        worth = {end: table.at(cards_up_at(end)).chance for end in ends}
        goal = finish(Acyclic(position, Budget()).best_ending(table, enough=2))
        assert (goal.chance, goal.proved) == (max(worth.values()), True)
        assert worth[position.play(*goal.line())] == table.at(goal.up).chance


def test_the_merci_can_pull_a_receiver_from_under_a_built_card():
    text = "KH 8C QS|7C 9C QC|QH TC KS|KC JC"
    assert lucie.solve(board(text, "three-shuffles")).verdict == "winnable"
    assert lucie.solve(board(text)).verdict == "unwinnable"


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "fan"])
def test_lines_of_whole_deals_and_batches_of_verdicts(rules, monkeypatch):
    starts = [lucie.Game(number, rules=rules).position for number in range(1, 61)]
    solutions = [lucie.solve(start) for start in starts]
    for start, solution in zip(starts[:10], solutions, strict=False):
        assert_no_needless_move(start, solution)
    assert engines.fastest().name == "compiled"
    compiled = lucie.verdicts(range(1, 61), rules=rules)
    monkeypatch.setattr(engines, "fastest", lambda: engines.PLAIN)
    assert compiled == lucie.verdicts(range(1, 61), rules=rules) == [s.verdict for s in solutions]


@pytest.mark.parametrize("rules", ["classic", "three-shuffles", "fan", "open", "shamrocks"])
@pytest.mark.parametrize("budget", [{"positions": 1}, {"seconds": 0}])
def test_a_spent_budget_gives_unknown_and_a_legal_line(rules, budget):
    position = board(str(lucie.Game(13).position), rules)
    solution = lucie.solve(position, **budget)
    assert solution.verdict == "unknown"
    assert position.play(*solution.moves).cards_up == solution.cards_up


def test_a_lost_pass_is_not_called_a_lost_game():
    first, last = lucie.solve(board("QS KS", redeals_left=1)), lucie.solve(board("QS KS"))
    assert (first.scope, last.scope) == ("pass", "game")
    for shown in str(first), repr(first), first._repr_html_():
        assert "redeal" in shown
    assert "redeal" not in str(last)


@pytest.mark.parametrize("rules", ["classic", "strict", "three-shuffles", "trefoil"])
def test_peeking_wins_through_the_real_redeals(rules):
    game = lucie.Game(1, rules=rules)
    solution = lucie.solve(game, peek=True)
    assert (solution.scope, game.ply) == ("game", 0)
    assert solution.peeked
    assert "shuffles" in str(solution)
    game.play(*solution.moves)
    assert game.status == "won"


def can_win_by_any_shuffle(game):
    """Try a redeal from every position there is."""
    if not game.position.redeals_left:
        return most_up(game.position) == 52
    return any(
        here.cards_up == 52 or can_win_by_any_shuffle(redealt(here, game.seed))
        for here in reachable(game.position)
    )


def redealt(position, seed):
    game = lucie.Game(position, seed=seed)
    game.redeal()
    return game


@pytest.mark.slow
def test_peeking_agrees_with_brute_force():
    games = [lucie.Game(p, seed=n) for n, p in enumerate(small_positions("classic", 150, 12, 1, 1))]
    expected = ["winnable" if can_win_by_any_shuffle(game) else "unwinnable" for game in games]
    assert [lucie.solve(game, peek=True).verdict for game in games] == expected
    assert len(set(expected)) == 2
    with pytest.raises(lucie.LucieError, match="needs a Game"):
        lucie.solve(games[0].position, peek=True)


@pytest.mark.parametrize("rules", lucie.RULES)
@few_and_many
def test_only_a_lost_pass_is_explained_and_its_dead_cards_are_exact(rules, count):
    for position, most, dead in endings(rules, count):
        explanation = lucie.explain(position)
        assert bool(explanation) == (most < 52)
        assert list(explanation.never_up) == dead


def cards_named(text):
    return " ".join(re.findall(r"\b[A2-9TJQK][CDHS]\b", text))


@pytest.mark.parametrize(
    ("text", "cause", "named"),
    [
        ("QS KS", "blocker", "KS QS QS KS"),  # the blocker, what it buries, and the dead cards
        ("KS JS QS", "blocker", "QS KS JS JS KS"),  # its receiver too
        ("QS KH|QH KS", "cycle", "KH KS KH QH KS KS QS KH QH KH QS KS"),  # and who buries each
    ],
)
def test_an_explanation_names_the_cards_of_its_deadlock(text, cause, named):
    explanation = lucie.explain(board(text, redeals_left=1))
    assert (explanation.cause, cards_named(explanation.text)) == (cause, named)
    assert "redeal" in explanation.text


def test_a_long_cycle_is_summed_up():
    text = lucie.explain(lucie.Game(13).position.play("TD-JD")).text
    cycle, lower, receivers = "KS KC TD 6C JH QD JC", "5C 8D 8H JS", "7C QC JD KD QH"
    assert cards_named(text).startswith(f"{cycle} {lower} {receivers}")


def test_where_only_search_shows_it_the_explanation_gives_the_most_cards():
    explanations = (lucie.explain(lucie.Game(number)) for number in range(1, 50))
    why = next(each for each in explanations if each.cause == "search")
    assert why.cards == ()
    assert f" {lucie.solve(why.position).cards_up} card" in why.text


def test_a_win_that_is_ruled_out_needs_no_budget():
    solution = lucie.solve(board("QS KS|KH"), positions=0)
    assert (solution.verdict, solution.is_best) == ("unwinnable", False)


def test_with_no_budget_a_deadlock_still_names_its_dead_cards():
    explanation = lucie.explain(board("QS KS|KH"), positions=0)
    assert list(map(str, explanation.never_up)) == ["QS", "KS"]


def test_a_peek_that_the_budget_cuts_short_is_unknown():
    assert lucie.solve(lucie.Game(52), peek=True, positions=300).verdict == "unknown"


def test_a_merci_search_that_the_budget_cuts_short_is_unknown():
    position = board("QS KS", "three-shuffles")  # plainly lost, but for the draw
    assert lucie.solve(position).verdict == "winnable"
    assert lucie.solve(position, positions=0).verdict == "unknown"


def test_it_matters_which_king_gets_a_gap_first():
    position = board(": JD KS JC KC|: 8D TD KD|: QH QC|: 7D 9H|: TH QD 9D KH JH", "fan")
    assert position.play(*lucie.solve(position).moves).cards_up == 52
