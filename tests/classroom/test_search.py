from itertools import product

import networkx
import pytest

import lucie_widget as lucie
from lucie_widget import Search
from lucie_widget.classroom import POSITIONS, Event, Problem, SearchNode, catalog, ending
from lucie_widget.classroom.algorithms import Reached, best_first
from lucie_widget.classroom.problem import Aim
from lucie_widget.observed import state_of
from tests.helpers import board
from tests.solver.brute import reachable, small_positions

ALGORITHMS = {name: each for name, each in catalog.ALGORITHMS.items() if each.aim is Aim.PATH}
SHORTEST = ("bfs", "iddfs", "astar", "idastar")
SWITCHES = ("duplicates", "force_foundations", "safe_builds", "dead_ends")
SOUND_SETS = {"three-shuffles": 4, "open": 4, "shamrocks": 1}  # of 16
SMALL = POSITIONS["greedy-detour"]


def ran(*arguments, **keywords):
    search = Search(*arguments, **keywords)
    search.run()
    return search


def shortest(position):
    graph = networkx.DiGraph()
    graph.add_node("won")
    for here in reachable(position):
        for move in here.card_moves:
            there = here.play(move)
            graph.add_edge(here, "won" if there.status == "won" else there)
    if position in graph and networkx.has_path(graph, position, "won"):
        return networkx.shortest_path_length(graph, position, "won")
    return None


def sound_switches(position):
    for values in product([False, True], repeat=len(SWITCHES)):
        switches = dict(zip(SWITCHES, values, strict=True))
        try:
            Search(position, **switches)
        except lucie.LucieError as error:
            assert str(position.rules) in str(error)  # noqa: PT017 (only some sets are refused)
        else:
            yield switches


@pytest.mark.slow
@pytest.mark.parametrize("rules", lucie.RULES)
@pytest.mark.parametrize("fewer", [2, pytest.param(0, marks=pytest.mark.large)])
def test_every_complete_search_agrees_with_solve_and_networkx(rules, fewer):
    cards = (6 if rules in ("open", "fan") else 7) - fewer
    verdicts = set()
    for position in small_positions(rules, 14, cards, seed=3):
        verdict, length = lucie.solve(position).verdict, shortest(position)
        verdicts.add(verdict)
        sets = list(sound_switches(position))
        assert len(sets) == SOUND_SETS.get(rules, 16)
        for algorithm, switches in product(ALGORITHMS.keys() - {"beam"}, sets):
            solution = ran(position, algorithm, **switches).solution
            assert solution.verdict == verdict
            assert position.play(*solution.moves).cards_up == solution.cards_up
            if length and algorithm in SHORTEST and not switches["safe_builds"]:
                assert len(solution.moves) == length
    assert "winnable" in verdicts
    assert "unwinnable" in verdicts or rules in ("open", "three-shuffles")


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", pytest.param("fan", marks=pytest.mark.studies)])
def test_larger_endings_with_all_switches_and_with_none(rules):
    every = {"force_foundations": True, "safe_builds": True, "dead_ends": True}
    for position in small_positions(rules, 60, 12, seed=5):
        assert ran(position, "dfs", **every).verdict == lucie.solve(position).verdict
        found = ran(position, "idastar")
        assert (len(found.path) if found.verdict == "winnable" else None) == shortest(position)


def state(search):
    frontier = [(node.path, node.g, node.h) for node in search.frontier]
    return search.steps, str(search), search.path, frontier, search.counts, search.verdict


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_forward_back_and_forward_again(algorithm):
    search = Search(POSITIONS["transpositions"], algorithm)
    states = [state(search)]
    while search.verdict is None:
        waiting = search.frontier
        search.step()
        states.append(state(search))
        assert search.event.kind != "expand" or search.node is waiting[0]
    for expected in reversed(states):
        assert state(search) == expected
        search.back()
    for expected in states:
        assert state(search) == expected
        search.step()
    assert states[-1] == state(ran(POSITIONS["transpositions"], algorithm))
    assert search.counts.peak_frontier == max(len(each[3]) for each in states)


def test_an_incomplete_search_never_claims_unwinnable():
    lost = board("QS KS|KH")
    assert ran(lost, "bfs").verdict == "unwinnable"
    assert ran(lost, "beam").verdict == "unknown"
    assert ran(lost, "bfs", prune=lambda position, move: False).verdict == "unknown"
    spent = ran(lucie.Game(13), "bfs", budget=50)
    assert (spent.verdict, spent.counts.generated) == ("unknown", 50)


@pytest.mark.studies
def test_the_default_budget_is_ample_for_endings_of_16_cards():
    assert {ran(ending(16, seed), "iddfs").verdict for seed in range(8)} == {
        "winnable",
        "unwinnable",
    }


def test_running_until_something():
    search = Search(POSITIONS["tempting-build"], "dfs")
    search.run("backtrack")
    assert (search.event.kind, search.verdict) == ("expand", None)
    before = [
        step.event.node
        for step in state_of(search).history.steps[: search.steps]
        if step.event.kind == "expand"
    ]
    assert search.node.parent is not before[-1]
    search.run(lambda s: s.node.depth == 5)
    assert len(search.path) == 5


def test_move_order_and_counts_by_reason():
    position = board("KS QS|KH|QH")
    search = Search(position, "dfs", order="builds-first", force_foundations=True)
    search.step(2)
    assert (str(search.node.action), search.counts.pruned) == (
        "QH-KH",
        {"foundation move forced": 1},
    )


def test_an_interrupt_leaves_the_search_usable():
    calls = []

    def heuristic(position):
        calls.append(position)
        if len(calls) == 9:
            raise KeyboardInterrupt
        return lucie.classroom.must_build(position)

    search = Search(SMALL, heuristic=heuristic)
    with pytest.raises(KeyboardInterrupt):
        search.run()
    search.run()
    assert state(search) == state(ran(SMALL))


class Doubling(Problem):
    start = 1

    def actions(self, state):
        return ["+1", "*2"]

    def result(self, state, action):
        return state + 1 if action == "+1" else state * 2

    def is_goal(self, state):
        return state == 10


def hill_climbing(problem):
    node = SearchNode(problem)
    while not node.is_goal:
        yield Event("expand", node)
        node = node.children()[0]
    yield Event("solution", node)


def test_a_students_problem_and_algorithm_plug_in():
    assert ran(Doubling(), "bfs").solution.moves == ("+1", "*2", "+1", "*2")
    search = ran(Doubling(), hill_climbing)
    assert (search.widget.view["text"], len(search.path)) == ("10", 9)


@pytest.mark.parametrize(
    ("algorithm", "message"),
    [
        (lambda problem: 3, "returned 3"),
        (lambda problem: iter([3]), "yielded 3"),
        (lambda problem: iter([Event("solution", SearchNode(problem))]), "SearchNode start"),
        ("bogosort", "bogosort.*astar"),
    ],
)
def test_a_faulty_algorithm_is_named(algorithm, message):
    with pytest.raises(lucie.LucieError, match=message):
        ran(SMALL, algorithm)


def test_a_students_claim_that_nothing_was_missed_is_not_taken_on_trust():
    class Hasty(Doubling):
        def prune(self, node):
            return "too big"

    assert ran(Hasty(), "bfs").verdict == "unknown"
    assert "cards" not in str(ran(Hasty(), "bfs").solution)
    assert (
        ran(SMALL, lambda problem: iter([Event("exhausted", SearchNode(problem))])).verdict
        == "unknown"
    )


@pytest.mark.parametrize("budget", [None, 2])
def test_a_problem_may_start_at_a_position_and_go_on_to_other_states(budget):
    class Counted(Problem):
        start = SMALL

        def actions(self, state):
            return [] if state == (SMALL, 2) else ["on"]

        def result(self, state, action):
            return (SMALL, 1 if state == SMALL else 2)

        def is_goal(self, state):
            return False

    search = ran(Counted(), "bfs", budget=budget)
    assert search.solution.verdict == ("unknown" if budget else "unwinnable")
    assert (search.solution.moves, search.solution.cards_up) == ((), SMALL.cards_up)
    assert search.budget == (budget or 200_000)  # its states need not be as few as an ending's


def test_a_new_algorithm_is_one_function_and_one_entry(monkeypatch):
    def weighted(problem, weight=2):
        root = SearchNode(problem)
        return best_first(root, Reached(root, True), lambda n: n.g + weight * n.h, "it is lowest")

    score = {"g+wh": lambda node, options: node.g + options["weight"] * node.h}
    entry = catalog.Algorithm(weighted, Aim.PATH, score, catalog.loop("the lowest g+wh"))
    monkeypatch.setitem(catalog.ALGORITHMS, "weighted", entry)
    for options, priority in ({}, "24"), ({"weight": 3}, "36"):
        view = Search(SMALL, "weighted", heuristic=lambda position: 12, **options).widget.view
        assert (view["columns"][-1], view["frontier"][0][-1]) == ("g+wh", priority)
        assert f"g+wh={priority}" in view["tree"]
        assert (view["listing"]["current"], "g+wh" in view["listing"]["lines"][1]) == (0, True)
    [row] = lucie.classroom.compare(SMALL, {"1": {"algorithm": "weighted", "weight": 1}}).rows
    assert row.length == 13
    with pytest.raises(lucie.LucieError, match="width"):
        Search(SMALL, "weighted", width=2)


@pytest.mark.parametrize(("method", "value"), [("h", float("nan")), ("h", None), ("cost", -1)])
def test_a_problems_numbers_are_checked(method, value):
    problem = Doubling()
    setattr(problem, method, lambda *arguments: value)
    with pytest.raises(lucie.LucieError, match=f"{method} .*{value}"):
        ran(problem)
