"""The vocabulary of search: a problem, a node of its search tree, and an event."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from lucie_widget.core.errors import FunctionError, quoted


class Problem:
    """Something to search. Subclass it: set `start`, and define the first three methods.

    States must be hashable.
    """

    start: Any
    complete = False  # set it if your `prune` never drops the last solution; with none, no need

    def actions(self, state: Any) -> Iterable[Any]:
        raise NotImplementedError

    def result(self, state: Any, action: Any) -> Any:
        raise NotImplementedError

    def is_goal(self, state: Any) -> bool:
        raise NotImplementedError

    def cost(self, state: Any, action: Any) -> float:
        return 1

    def h(self, state: Any) -> float:
        """An estimate of the cost from here to a goal."""
        return 0

    def prune(self, node: SearchNode) -> str | None:
        """A reason to drop this node, if there is one."""
        return None


class SearchNode:
    """One way to reach a state. `SearchNode(problem)` is a root."""

    __slots__ = ("action", "depth", "g", "h", "parent", "problem", "state")

    def __init__(
        self, problem: Problem, parent: SearchNode | None = None, action: Any = None
    ) -> None:
        self.problem, self.parent, self.action = problem, parent, action
        self.state: Any = problem.result(parent.state, action) if parent else problem.start
        self.depth: int = parent.depth + 1 if parent else 0
        step = _number(problem.cost(parent.state, action), "cost", self.state, 0) if parent else 0
        self.g: float = parent.g + step if parent else 0
        self.h = _number(problem.h(self.state), "h", self.state, -inf)

    @property
    def f(self) -> float:
        return self.g + self.h

    @property
    def is_goal(self) -> bool:
        return self.problem.is_goal(self.state)

    def children(self) -> list[SearchNode]:
        """A new node for each action."""
        return [SearchNode(self.problem, self, a) for a in self.problem.actions(self.state)]

    def lineage(self) -> list[SearchNode]:
        """The nodes from the root to here."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def path(self) -> tuple[Any, ...]:
        """The actions from the root to here."""
        return tuple(node.action for node in self.lineage()[1:])

    def __repr__(self) -> str:
        name = self.action if self.parent else "start"
        return f"<SearchNode {name}: g={self.g:g}, h={self.h:g}, f={self.f:g}>"


def _number(value: float, method: str, state: object, least: float) -> float:
    if not ((type(value) is int or isinstance(value, Real)) and value >= least):  # NaN fails too
        wanted = "a number from 0 up" if least == 0 else "a number"
        raise FunctionError(f"the problem's {method} returned {quoted(value)}, not {wanted}", state)
    return value


class Kind(StrEnum):
    GENERATE = "generate"  # the node joins the frontier
    EXPAND = "expand"  # it leaves the frontier, and its children come next
    DUPLICATE = "duplicate"  # it is dropped, as its state was reached before
    PRUNE = "prune"  # it is dropped, for a reason
    SOLUTION = "solution"  # it is a goal, and the search ends
    EXHAUSTED = "exhausted"  # no solution exists, and the search ends
    UNKNOWN = "unknown"  # the search ends with no answer


class Event(NamedTuple):
    """One step of a search. An algorithm is a generator of these.

    `why` is a short reason. `priority` places a generated node in the frontier: lowest first, and
    equals in the order in which they came.
    """

    kind: Kind | str
    node: SearchNode
    why: str = ""
    priority: Any = 0
