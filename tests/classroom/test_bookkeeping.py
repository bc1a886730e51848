"""Counts, budgets and guarantees, on graphs small enough to work out by hand."""

import pytest

import lucie_widget as lucie
from lucie_widget.classroom import Problem


class Roads(Problem):
    """Get from S to G. `roads` maps each town to its neighbours and their distances."""

    start = "S"

    def __init__(self, **roads):
        self.roads = roads

    def actions(self, state):
        return list(self.roads.get(state, {}))

    def result(self, state, action):
        return action

    def is_goal(self, state):
        return state == "G"

    def cost(self, state, action):
        return self.roads[state][action]


FORK = Roads(S={"A": 1, "B": 1, "G": 1})  # four nodes in all
DETOUR = Roads(S={"B": 5, "A": 1}, A={"B": 1}, B={"G": 10})  # the way round to B is shorter


def finished(problem, algorithm, **options):
    search = lucie.Search(problem, algorithm, **options)
    search.run()
    return search


def test_the_peak_is_the_largest_frontier_so_far():
    search = finished(FORK, "bfs")
    sizes = []
    for step in range(search.steps + 1):
        search.goto(step)
        sizes.append(len(search.frontier))
        assert search.counts.peak_frontier == max(sizes)
    assert max(sizes) == 3


@pytest.mark.parametrize(("budget", "verdict"), [(3, "unknown"), (4, "winnable")])
def test_a_budget_allows_exactly_so_many_nodes(budget, verdict):
    search = finished(FORK, "bfs", budget=budget)
    assert (search.verdict, search.counts.generated) == (verdict, budget)


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_the_cheapest_way_is_found_though_a_dearer_one_comes_first(algorithm):
    search = finished(Roads(S={"G": 9, "A": 1}, A={"G": 1}), algorithm)
    assert (search.path, search.node.g) == (("A", "G"), 2)


def test_astar_does_not_expand_a_node_that_a_cheaper_one_has_overtaken():
    search = finished(DETOUR, "astar")
    assert search.path == ("A", "B", "G")
    assert (search.counts.expanded, search.counts.duplicates) == (3, 1)
