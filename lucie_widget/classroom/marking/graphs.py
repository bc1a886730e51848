"""Small weighted graphs as search problems. Unit costs would hide several slips."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import Any

from lucie_widget.classroom.problem import Problem
from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.prose import listed
from lucie_widget.svg.board import as_img
from lucie_widget.svg.graph import graph_svg

Edges = Mapping[tuple[str, str], float]  # the cost from one state to another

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


def _below(number: float, least: int) -> list[int]:
    """A few numbers to try in place of this one."""
    return sorted({n for n in (least, int(number / 2), ceil(number) - 1) if least <= n < number})
