"""The small weighted graphs that a search is checked on. Unit costs would hide several slips."""

from __future__ import annotations

from ast import literal_eval
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from math import ceil
from random import Random
from typing import Any

from lucie_widget.classroom.problem import Problem
from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.formatting import listed
from lucie_widget.svg.document import as_img
from lucie_widget.svg.graph import graph_svg

Edges = Mapping[tuple[str, str], float]  # the cost from one state to another

_RANDOM_GRAPHS = 120
_LONG_WAY = "SABCDEFHIJKLMNOPQRTUVWXYG"
_serial_numbers = count()


@dataclass(frozen=True, repr=False)
class State:
    """Like a Position, it can be hashed but not ordered.

    It equals no state of another graph, so that what a function wrongly remembers of one graph
    does not spoil its run on the next.
    """

    name: str
    graph: int

    def __hash__(self) -> int:
        return ord(self.name)  # the same in every run, and so is the order of a set of states

    def __repr__(self) -> str:
        return self.name


class Graph(Problem):
    """Get from S to one of the `goals`. Each state is a letter, and an action reads "S→A"."""

    def __init__(
        self, edges: Edges, goals: Collection[str] = "G", estimates: Mapping[str, int] | None = None
    ) -> None:
        self.edges, self.goals = dict(edges), tuple(goals)
        self.names = tuple(dict.fromkeys(["S", *(name for e in edges for name in e), *goals]))
        self.estimates = {name: (estimates or {}).get(name, 0) for name in self.names}
        number = next(_serial_numbers)
        self.start = State("S", number)
        self._ways: dict[str, dict[str, State]] = {name: {} for name in self.names}
        for a, b in edges:
            self._ways[a][f"{a}→{b}"] = State(b, number)

    def actions(self, state: State) -> list[str]:
        return list(self._ways[state.name])

    def result(self, state: State, action: str) -> State:
        ways = self._ways[state.name]
        if not (isinstance(action, str) and action in ways):
            raise ArgumentError(
                f"{quoted(action)} is not one of problem.actions({state}): problem.result and"
                " problem.cost take the state that an action starts from, and then that action"
            )
        return ways[action]

    def is_goal(self, state: State) -> bool:
        return state.name in self.goals

    def cost(self, state: State, action: str) -> float:
        return self.edges[state.name, self.result(state, action).name]

    def h(self, state: State) -> int:
        return self.estimates[state.name]

    @property
    def is_consistent(self) -> bool:
        """Whether h is 0 at each goal, and falls along no edge by more than its cost."""
        h = self.estimates
        falls_gently = all(h[a] <= cost + h[b] for (a, b), cost in self.edges.items())
        return falls_gently and not any(h[goal] for goal in self.goals)

    def afresh(self) -> Graph:
        """The same graph, with states that no function has seen."""
        return Graph(self.edges, self.goals, self.estimates)

    def simpler(self) -> Iterator[Graph]:
        """Graphs that are each a little simpler than this one, the boldest changes first."""
        edges, goals, h = self.edges, self.goals, self.estimates
        for name in self.names[1:]:
            if others := [goal for goal in goals if goal != name]:
                rest = {edge: cost for edge, cost in edges.items() if name not in edge}
                yield Graph(rest, others, h)
                around = {
                    (a, d): first + second
                    for (a, b), first in edges.items()
                    for (c, d), second in edges.items()
                    if b == c == name and name not in (a, d)
                }
                if around:
                    yield Graph(around | rest, others, h)
        for edge in edges:
            yield Graph({each: cost for each, cost in edges.items() if each != edge}, goals, h)
        if any(h.values()):
            yield Graph(edges, goals)
        if self._has_costs:
            yield Graph(dict.fromkeys(edges, 1), goals, h)
        for name in self.names:
            for lower in _below(h[name], 0):
                yield Graph(edges, goals, {**h, name: lower})
        for edge, cost in edges.items():
            for lower in _below(cost, 1):
                yield Graph({**edges, edge: lower}, goals, h)

    def picture(self, path: Sequence[Any] = ()) -> str:
        """The graph as an HTML image, with the edges of `path` in bold."""
        has_h = any(self.estimates.values())
        notes = {name: f"h={h}" if has_h else "" for name, h in self.estimates.items()}
        arrows = [
            (*edge, str(cost) if self._has_costs else "") for edge, cost in self.edges.items()
        ]
        taken = list(map(str, path))
        lit = [(a, b) for a, b in self.edges if f"{a}→{b}" in taken]
        return as_img(graph_svg(notes, arrows, self.goals, lit, str(self)), str(self))

    @property
    def _has_costs(self) -> bool:
        return any(cost != 1 for cost in self.edges.values())

    def __str__(self) -> str:
        goals = f"goal{'s' if len(self.goals) > 1 else ''} {listed(self.goals)}"
        edges = [
            f"{a}→{b} (cost {cost})" if self._has_costs else f"{a}→{b}"
            for (a, b), cost in self.edges.items()
        ]
        parts = [f"start S, {goals}", f"edges {', '.join(edges)}" if edges else "no edges"]
        if any(self.estimates.values()):
            parts.append(", ".join(f"h({name}) = {h}" for name, h in self.estimates.items()))
        return "; ".join(parts)

    def __repr__(self) -> str:
        return f"<Graph of {len(self.names)} states>"

    def _repr_html_(self) -> str:
        return self.picture()


def straight_graph() -> Graph:
    """A graph with no choice in it."""
    return _graph("SA1 AG1")


def misleading_graph() -> Graph:
    """Its h is admissible but not consistent: A* must reopen B to find the cheapest path."""
    return _graph("SA1 SB3 AB1 BG3", A=4)


def all_graphs() -> Iterator[Graph]:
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


def _below(number: float, least: int) -> list[int]:
    """A few numbers to try in place of this one."""
    return sorted({n for n in (least, int(number / 2), ceil(number) - 1) if least <= n < number})
