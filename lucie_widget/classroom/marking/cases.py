"""The problems that a search function is tried on, and the truth about each."""

from ast import literal_eval
from collections.abc import Iterator
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import count, pairwise
from random import Random
from typing import Any

from lucie_widget.classroom.endings import POSITIONS, ending
from lucie_widget.classroom.lucie_problem import LucieProblem
from lucie_widget.classroom.marking.graphs import Graph
from lucie_widget.classroom.problem import Problem
from lucie_widget.core.position import Position

Steps = dict[Any, list[tuple[Any, Any, float]]]  # from each state: an action, its result, its cost

_RANDOM_GRAPHS = 120
_LARGEST_TREE = 1500  # a correct DFS that avoids only its own path may walk the whole tree
_LONG_WAY = "SABCDEFHIJKLMNOPQRTUVWXYG"


class Case:
    """A `problem` small enough to know whole."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.steps: Steps = {}
        waiting = [problem.start]
        while waiting:
            state = waiting.pop()
            if state not in self.steps:
                self.steps[state] = [
                    (action, problem.result(state, action), problem.cost(state, action))
                    for action in problem.actions(state)
                ]
                waiting += [child for _, child, _ in self.steps[state]]

    def best_path(self, by_cost: bool) -> list[Any] | None:
        """A solution of least cost, or else of fewest actions; None if there is no solution."""
        order, done = count(1), set()
        heap: list[tuple[float, int, Any, list[Any]]] = [(0, 0, self.problem.start, [])]
        while heap:
            length, _, state, path = heappop(heap)
            if self.problem.is_goal(state):
                return path
            if state not in done:
                done.add(state)
                for action, child, cost in self.steps[state]:
                    further = length + (cost if by_cost else 1)
                    heappush(heap, (further, next(order), child, [*path, action]))
        return None

    @cached_property
    def tree_size(self) -> int:
        """How many nodes a search makes if it avoids only the states on its own path, or so."""
        size, stack = 1, [[self.problem.start]]
        while stack and size <= _LARGEST_TREE:
            way = stack.pop()
            size += len(self.steps[way[-1]])
            stack += [[*way, child] for _, child, _ in self.steps[way[-1]] if child not in way]
        return size


def straight_graph() -> Graph:
    """A graph with no choice in it."""
    return _graph("SA1 AG1")


def misleading_graph() -> Graph:
    """Its h is admissible but not consistent: A* must reopen B to find the cheapest path."""
    return _graph("SA1 SB3 AB1 BG3", A=4)


def graphs() -> Iterator[Graph]:
    """Graphs that each set one trap, then random ones. Every h is consistent."""
    yield straight_graph()
    yield _graph("SG1")
    yield _graph("SA1", goals="S")
    yield _graph("SA1")  # no solution
    yield _graph("SA1 SB1 BG1")  # a dead end, on either side
    yield _graph("SA1 SB1 AG1")
    yield _graph("SA1 AS1")  # cycles
    yield _graph("SS1 SA1 AA1 AG1")
    yield _graph("SA1 AB1 BA1")
    yield _graph("SA1 AS1 AB1 BA1 BS1 BG1")
    yield _graph("SG3 SA1 AG1", S=2, A=1)  # the first goal to be generated is not the cheapest
    yield _graph("SB3 SA1 AB1 BG1")  # a cheaper way to a state that is waiting
    yield _graph("SB1 SA1 AB3 BG3")  # and a dearer one
    yield _graph("SA1 SB1 AB1 BG1")
    yield _graph("SA1 SB1 BA1 AG1")
    yield _graph("SG5 SA1 AH1", goals="GH")  # the nearer goal is the dearer
    yield _graph("SA1 SB1 AC1 BC1 CD1 CE1 DF1 EF1 FH1 FI1 HJ1 IJ1 JK1 KG1")  # many ways, all alike
    yield _graph("SB101 SA1 AB99 BG1", A=100, B=1)  # a little too much weight on h shows
    yield _graph("SG100 SA2 AG99", A=99)  # and a little too little
    yield _graph("SB1.25 SA0.75 AC0.75 BG9 CG9")  # costs must not be rounded, in any way
    yield _graph("SB1.75 SA0.25 AC0.25 CD0.25 BG9 DG9")
    yield _graph("SB1.25 SA0.5 AC0.5 CD0.5 BG9 DG9")
    yield Graph(dict.fromkeys(pairwise(_LONG_WAY), 1))
    for seed in range(_RANDOM_GRAPHS):
        yield _random_graph(Random(seed), inner=2 + seed * 6 // _RANDOM_GRAPHS)


@cache
def card_cases() -> tuple[Case, ...]:
    """Endings from the smallest up, won and lost. Their h is `must_build`."""
    endings = [ending(cards, seed) for cards in range(2, 11) for seed in range(4)]
    positions: list[Position] = [*endings, POSITIONS["tempting-build"]]
    cases = (Case(LucieProblem(position)) for position in dict.fromkeys(positions))
    return tuple(case for case in cases if case.tree_size <= _LARGEST_TREE)


def _graph(edges: str, goals: str = "G", **estimates: int) -> Graph:
    """A graph from edges such as "SA3", which leads from S to A at a cost of 3."""
    costs = {(edge[0], edge[1]): literal_eval(edge[2:]) for edge in edges.split()}
    return Graph(costs, goals, estimates)


def _random_graph(rng: Random, inner: int) -> Graph:
    """A tree with extra edges, which make cycles and second ways. One in six has no solution."""
    names = ["S", *"ABCDEFI"[:inner]]
    pairs = [(rng.choice(names[:n][-3:]), names[n]) for n in range(1, len(names))]
    pairs += [(rng.choice(names), rng.choice(names)) for _ in range(inner + 1)]
    goals = "GH" if rng.random() < 0.2 else "G"
    if rng.random() > 1 / 6:
        pairs += [(rng.choice(names[-3:]), goal) for goal in goals for _ in range(2)]
        pairs += [("G", rng.choice(names))] if rng.random() < 0.3 else []
    rng.shuffle(pairs)
    dearest = rng.choice([2, 5, 9])
    edges = {pair: rng.randint(1, dearest) for pair in pairs}
    h = {name: rng.randint(0, 3 * dearest) for name in names} | dict.fromkeys(goals, 0)
    for _ in names:  # lower h until it is consistent
        for (a, b), cost in edges.items():
            h[a] = min(h[a], cost + h[b])
    return Graph(edges, goals, h)
