"""Searches for a value, against the solver and a brute force over every shuffle."""

import pickle
import re
from collections import Counter
from functools import cache
from itertools import permutations
from random import Random
from xml.etree import ElementTree

import pytest

import lucie_widget as lucie
from lucie_widget import classroom
from lucie_widget.classroom import (
    POSITIONS,
    Marker,
    MostCards,
    Problem,
    WithRedeals,
    check_bound,
    check_search,
    ending,
    king_bound,
    no_bound,
    solver_bound,
)
from lucie_widget.observed import state_of
from lucie_widget.widgets.stepper import step_view
from tests.classroom import value_solutions as solutions

HOLD_BACK, FORK = POSITIONS["hold-back"], ending(11, 9)
BOUNDS = no_bound, king_bound, solver_bound


def ran(start, algorithm, **options):
    search = lucie.Search(start, algorithm, **options)
    search.run()
    return search


def few_or_many(few, many):
    return pytest.mark.parametrize("seeds", [few, pytest.param(many, marks=pytest.mark.large)])


def with_redeals(cards, seed, redeals=1, rules="classic"):
    return lucie.Position(ending(cards, seed, rules=rules).fans, rules=rules, redeals_left=redeals)


def plain(position):
    return [[(card.suit, card.rank) for card in fan] for fan in position.fans]


def brute_force(fans, redeals):
    """The chance to win by the classic rules. It shares no code with the package."""
    return _brute(frozenset(tuple(fan) for fan in fans if fan), redeals)


@cache
def _brute(fans, redeals):
    cards = frozenset(card for fan in fans for card in fan)
    if not cards:
        return 1
    values = [_shuffled(cards, redeals - 1) if redeals else 0]
    for fan in fans:
        (suit, rank), rest = fan[-1], fans - {fan}
        if (suit, rank - 1) not in cards:
            values.append(brute_force([*rest, fan[:-1]], redeals))
        for onto in rest:
            if onto[-1] == (suit, rank + 1):
                values.append(brute_force([*rest - {onto}, fan[:-1], (*onto, fan[-1])], redeals))
    return max(values)


@cache
def _shuffled(cards, redeals):
    deals = ([order[n : n + 3] for n in range(0, len(cards), 3)] for order in permutations(cards))
    values = [brute_force(fans, redeals) for fans in deals]
    return sum(values) / len(values)


@few_or_many(12, 200)
def test_branch_and_bound_finds_the_most_cards(seeds):
    for seed in range(seeds):
        position = ending(8 + seed % (9 if seeds < 100 else 13), seed)
        best, searches = (
            lucie.solve(position),
            [ran(position, "branch_and_bound", bound=b) for b in BOUNDS],
        )
        for search in searches:
            assert search.value == best.cards_up == position.play(*search.path).cards_up
            assert (search.verdict, search.solution.is_best) == (best.verdict, True)
        none, weak, strong = (search.counts.generated for search in searches)
        assert none >= weak >= strong


@pytest.mark.parametrize("rules", ["three-shuffles", "fan", "open", "shamrocks"])
def test_the_bounds_hold_under_other_rules(rules):
    for seed in range(4):
        position = ending(7, seed, rules=rules)
        most = lucie.solve(position).cards_up
        assert ran(position, "branch_and_bound").value == most <= king_bound(position)


def test_a_pruning_gives_the_bound_and_the_incumbent():
    search = lucie.Search(FORK, "branch_and_bound")
    search.run(lambda search: search.event.kind == "prune")
    bound = solver_bound(search.node.state)
    assert re.search(rf"\b{bound}\b.*\b{search.value}\b", str(search))
    assert bound <= search.value


def test_nothing_is_proved_by_a_bound_of_ones_own_or_a_spent_budget():
    low = ran(FORK, "branch_and_bound", bound=lambda position: position.cards_up)
    assert (low.value, low.verdict, low.solution.is_best) == (FORK.cards_up, "unknown", False)
    cut = ran(ending(20, 3), "branch_and_bound", budget=40)
    assert cut.verdict == "unknown"
    assert cut.value == ending(20, 3).play(*cut.path).cards_up > 32


@pytest.mark.slow
def test_a_bound_that_never_returns_is_stopped():
    def bound(position):
        while True:
            pass

    with pytest.raises(lucie.LucieError, match=r"stopped.*in bound, line"):
        lucie.Search(FORK, "branch_and_bound", bound=bound)


@few_or_many(12, 100)
def test_expectimax_equals_a_brute_force(seeds):
    sizes = [(3, 2), (4, 2), (5, 1), (6, 1), (5, 2), (6, 2), (7, 1), (8, 1)][
        : 4 if seeds < 100 else 8
    ]
    lost = (n for n in range(10**4))
    for n in range(seeds):
        cards, redeals = sizes[n % len(sizes)]
        positions = (with_redeals(cards, seed, redeals) for seed in lost)
        position = next(each for each in positions if brute_force(plain(each), 0) == 0)
        search = ran(position, "expectimax")
        assert search.value == pytest.approx(brute_force(plain(position), redeals))
        *moves, last = search.path
        left = frozenset(card for fan in plain(position.play(*moves)) for card in fan)
        assert last.is_redeal
        assert _shuffled(left, redeals - 1) == pytest.approx(search.value)


@pytest.mark.parametrize("rules", ["strict", "three-shuffles", "classic with Kings to the bottom"])
def test_grouped_layouts_are_worth_what_the_plain_ones_are(rules):
    position = lucie.Position.parse("KC 9C QC | KD TC JC", rules=rules, redeals_left=1)
    exact = solutions.expectimax(WithRedeals(position))
    assert ran(position, "expectimax").value == pytest.approx(exact)


def test_an_action_may_be_given_and_the_redeal_known_by_its_text():
    problem, redeal = WithRedeals(HOLD_BACK), lucie.Move.parse("redeal")
    actions = problem.actions(HOLD_BACK)
    assert [(a == "redeal", a != "redeal", a == redeal) for a in actions] == [
        (False, True, False),
        (True, False, True),
    ]
    assert set(actions) == set(HOLD_BACK.legal_moves)
    assert "redeal" not in problem.actions(lucie.Position(HOLD_BACK.fans, redeals_left=0))
    assert problem.result(HOLD_BACK, "KD") == HOLD_BACK.play("KD")
    outcomes = [state for _, state in problem.outcomes(HOLD_BACK, "redeal")]
    assert problem.sample(HOLD_BACK, "redeal", Random(1)) in outcomes
    game = lucie.Game(HOLD_BACK, seed=1)
    game.play(*pickle.loads(pickle.dumps(ran(HOLD_BACK, "expectimax").path)))
    assert game.position.redeals_left == 0


def test_it_pays_to_hold_a_card_back():
    search = ran(HOLD_BACK, "expectimax")
    assert (search.value, search.path) == (0.75, (lucie.Move.parse("redeal"),))
    assert ran(HOLD_BACK.play("KD"), "expectimax").value == 0.5


@pytest.mark.parametrize("rules", ["classic", "classic with Kings to the bottom"])
def test_outcomes_are_the_shuffles_merged_and_samples_are_among_them(rules):
    position = lucie.Position.parse("KC 9C QC | KD TC JC", rules=rules, redeals_left=1)

    class Stacked:
        def __init__(self, order):
            self.order = order

        def shuffle(self, cards):
            cards[:] = self.order

    orders = permutations(card for fan in position.fans for card in fan)
    counts = Counter(frozenset(position.redealt(Stacked(order)).fans) for order in orders)
    problem, rng = WithRedeals(position), Random(1)
    outcomes = problem.outcomes(position, "redeal")
    assert len(outcomes) == len(counts)
    assert {frozenset(state.fans): round(p * 720) for p, state in outcomes} == counts
    assert {problem.sample(position, "redeal", rng) for _ in range(50)} <= {s for _, s in outcomes}


@pytest.mark.parametrize(
    ("start", "algorithm", "options", "facts"),
    [
        (with_redeals(9, 1), "expectimax", {}, "8 cards.*mcts"),
        (with_redeals(7, 1, redeals=2), "expectimax", {}, "6 with more.*mcts"),
        (WithRedeals(lucie.Game(4)), solutions.expectimax, {}, "52 cards.*mcts"),
        (with_redeals(4, 1, rules="open"), "expectimax", {}, "open rules.*mcts"),
        (FORK, "branch_and_bound", {"dead_ends": True}, "dead_ends"),
        (FORK, "branch_and_bound", {"bound": 0}, "function"),
        (WithRedeals(HOLD_BACK), lambda p: p.result(p.start, "redeal"), {}, "outcomes"),
        (FORK, "astar", {"bound": king_bound}, "bound="),
        (FORK, "astar", {"seed": 1}, "seed="),
        (FORK, "mcts", {"safe_builds": True}, "safe_builds="),
        (FORK, solutions.stacked, {}, "MostCards"),
        (HOLD_BACK, solutions.expectimax, {}, "WithRedeals"),
        (WithRedeals(HOLD_BACK), "bfs", {}, "outcomes"),
    ],
)
def test_what_cannot_be_searched_is_refused(start, algorithm, options, facts):
    with pytest.raises(lucie.LucieError, match=facts):
        ran(start, algorithm, **options)


def test_mcts_closes_on_the_exact_value_and_proves_nothing():
    search = ran(HOLD_BACK, "mcts", seed=1)
    assert search.value == pytest.approx(0.75, abs=0.04)
    assert search.path == search.solution.moves == (lucie.Move.parse("redeal"),)
    assert search.counts.duplicates == 0
    sure = ran(ending(1), "mcts", budget=5)
    assert (sure.value, sure.verdict, sure.solution.is_best) == (1, "unknown", False)
    texts = list(ElementTree.fromstring(str(classroom.plot_estimates(search))).itertext())
    assert [text for text in texts if "exact" in text and "0.75" in text]


def test_mcts_goes_by_its_seed_and_not_by_the_games_shuffle():
    def told(start, seed):
        search = ran(start, "mcts", seed=seed, budget=25)
        assert search.counts.generated <= 25
        return [step.event.node.state for step in state_of(search).history.steps]

    position = lucie.Game(4).position
    assert told(lucie.Game(4), 1) == told(lucie.Game(position, seed=9), 1) != told(position, 2)


class Knapsack(Problem):
    """A state is how many items have been decided, and the weight and worth of those taken."""

    start, items = (0, 0, 0), ((5, 10), (4, 40), (6, 30), (3, 50))

    def actions(self, state):
        n, weight, _ = state
        return [] if n == 4 else ["take", "leave"][weight + self.items[n][0] > 10 :]

    def result(self, state, action):
        weight, worth = self.items[state[0]] if action == "take" else (0, 0)
        return state[0] + 1, state[1] + weight, state[2] + worth

    def value(self, state):
        return state[2]

    def bound(self, state):
        return state[2] + sum(worth for _, worth in self.items[state[0] :])


class Die(Problem):
    """Up to two throws, of which the last counts. A state is the throws left and the face."""

    start = (2, 0)

    def actions(self, state):
        return ["keep", "throw"] if state[0] else []

    def outcomes(self, state, action):
        throws = [(1 / 6, (state[0] - 1, face)) for face in range(1, 7)]
        return [(1, (0, state[1]))] if action == "keep" else throws

    def value(self, state):
        return state[1] / 6


def test_problems_with_no_cards():
    assert (
        ran(Knapsack(), "branch_and_bound").value == ran(Knapsack(), solutions.stacked).value == 90
    )
    assert ran(Die(), "expectimax").value == pytest.approx(4.25 / 6)
    assert ran(Die(), "mcts").value == pytest.approx(4.25 / 6, abs=0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "algorithm", "budget"),
    [
        (FORK, "branch_and_bound", None),
        (FORK, "branch_and_bound", 9),
        (HOLD_BACK, "expectimax", None),
        (HOLD_BACK, "expectimax", 9),
        (HOLD_BACK, "mcts", 30),
        (Die(), "expectimax", None),
        (MostCards(FORK), solutions.stacked, None),
        (WithRedeals(HOLD_BACK), solutions.expectimax, None),
    ],
)
def test_each_step_looks_the_same_on_the_way_back(start, algorithm, budget):
    search, views = lucie.Search(start, algorithm, budget=budget), []

    def view():
        return {**step_view(state_of(search)), "furthest": 0, "value": search.value}

    while not search.verdict:
        views.append(view())
        search.step()
    assert ElementTree.fromstring(str(search.diagram())) is not None
    assert pickle.loads(pickle.dumps(search)).value == search.value
    assert None not in [each["listing"]["current"] for each in views]
    for earlier in reversed(views):
        search.back()
        assert view() == earlier


@pytest.mark.parametrize(("like", "function"), solutions.RIGHT)
def test_a_right_function_steps_to_the_answer(like, function):
    problem = MostCards(FORK) if like == "branch_and_bound" else WithRedeals(HOLD_BACK)
    theirs, ours = ran(problem, function), ran(problem, like)
    assert (theirs.event.kind, theirs.verdict) == ("optimum", ours.verdict)
    assert theirs.value == pytest.approx(ours.value)


@pytest.mark.slow
@pytest.mark.parametrize(("like", "function"), solutions.RIGHT)
def test_a_right_function_passes(like, function):
    check = check_search(function, like)
    assert check, check.text


@pytest.mark.parametrize(("like", "function", "fact"), solutions.WRONG)
def test_a_slip_is_caught_on_a_small_ending(like, function, fact):
    check = check_search(function, like)
    assert not check
    assert fact in check.text
    assert check.text.count("\n") <= 2  # the fault, at most one cause or answer, and the cards
    assert classroom.cards_left(check.counterexample) <= 9
    assert "<img" in check._repr_html_()


@pytest.mark.parametrize(
    "moves",
    [lambda state: state.card_moves, lambda state: state.card_moves or state.legal_moves],
    ids=["never redeals", "redeals only when stuck"],
)
def test_to_pass_over_the_redeal_is_given_no_other_name(moves):
    def expectimax(problem):
        def value(state):
            each = (problem.outcomes(state, move) for move in moves(state))
            means = [sum(p * value(after) for p, after in outcomes) for outcomes in each]
            return max(means, default=problem.value(state))

        return value(problem.start)

    check = check_search(expectimax, "expectimax")
    assert not check
    assert check.text.count("\n") == 1  # the two values, and the cards


def test_an_answer_that_is_right_but_for_rounding_has_the_exact_value_and_verdict():
    search = ran(WithRedeals(ending(1)), lambda problem: 1 - 1e-15)
    assert (search.value, search.verdict) == (1, "winnable")


def test_a_function_that_is_stopped_ends_at_the_best_node_that_it_saw():
    def goes_on(problem):
        solutions.stacked(problem)
        solutions.endless(problem)

    search = ran(MostCards(ending(1)), goes_on, budget=50)
    assert (search.event.kind, search.verdict) == ("unknown", "winnable")
    assert ending(1).play(*search.solution.moves).cards_up == search.value == 52


@pytest.mark.parametrize("faces", [lambda n: (0, 1), lambda n: (n + 1, n + 2)])
def test_an_expectimax_may_look_a_little_way_into_a_game_with_no_end(faces):
    class Endless(Problem):
        start = 0

        def actions(self, state):
            return ["throw"]

        def outcomes(self, state, action):
            return [(0.5, face) for face in faces(state)]

        def value(self, state):
            return state

    search = ran(Endless(), lambda problem: solutions.weighted(problem.outcomes(0, "throw")))
    assert (search.verdict, search.value) == ("unknown", sum(faces(0)) / 2)


def test_a_students_branch_and_bound_obeys_the_switches():
    forced = ran(MostCards(FORK, force_foundations=True), solutions.stacked)
    assert (forced.value, forced.verdict) == (49, "unwinnable")
    assert forced.counts.expanded < ran(MostCards(FORK), solutions.stacked).counts.expanded


class Wide(Problem):
    """Sixty choices, each with a bound that takes 30,000 lines."""

    start = 0

    def actions(self, state):
        return [] if state else range(1, 61)

    def result(self, state, action):
        return action

    def value(self, state):
        return min(state, 1)

    def bound(self, state):
        for _ in range(15_000):
            pass
        return 1


def test_a_function_that_prunes_a_long_frontier_is_not_taken_for_endless():
    answers = []

    def search(problem):
        answers.append(solutions.stacked(problem))
        return answers[0]

    ran(Wide(), search, budget=1000)
    assert answers == [[60]]


def test_a_wrong_or_endless_function_ends_as_unknown_with_a_note():
    comparison = classroom.compare(
        MostCards(FORK),
        {"ours": "branch_and_bound", "lazy": lambda problem: [], "endless": solutions.endless},
        budget=200,
    )
    assert [row.verdict for row in comparison.rows] == ["unwinnable", "unknown", "unknown"]
    assert [row.value for row in comparison.rows[:2]] == [49, FORK.cards_up]
    assert len(comparison.notes) == 2
    assert ">49" in comparison._repr_html_()
    wrong = ran(WithRedeals(HOLD_BACK), lambda problem: 1)
    assert wrong.verdict == "unknown"
    assert "0.75" in str(wrong)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "three-shuffles", "fan"])
@pytest.mark.parametrize("positions", [300, pytest.param(5000, marks=pytest.mark.large)])
def test_our_bounds_pass(rules, positions):
    for bound in king_bound, solver_bound:
        assert check_bound(bound, rules=rules, positions=positions)


@pytest.mark.parametrize(
    ("bound", "most_cards"),
    [
        (lambda position: 51, 1),
        (lambda position: solver_bound(position) - (solver_bound(position) < 52), 2),
        (lambda position: 52 - classroom.must_build(position) + classroom.cards_left(position), 3),
    ],
)
def test_a_low_bound_is_caught_on_a_small_board(bound, most_cards):
    position = check_bound(bound).counterexample
    assert bound(position) < lucie.solve(position).cards_up
    assert classroom.cards_left(position) <= most_cards


@pytest.mark.slow
def test_marks():
    boards = [(11, 9, 1000), (11, 9, 1)]
    assert Marker.bound(king_bound, boards, each=2) == 2
    assert Marker.bound(solver_bound, boards, each=2) == Marker.bound(lambda p: 51, boards, 2) == 0
    assert Marker.search(solutions.stacked, "branch_and_bound", 3) == 3
    assert Marker.search(solutions.expectimax, "expectimax", 3) == 3
    assert Marker.search(lambda p: ran(p.start, "expectimax").value, "expectimax", 3) == 0
