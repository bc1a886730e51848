"""The vocabulary of search: a problem, a node of its search tree, and an event."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from lucie_widget.core.errors import ArgumentError, FunctionError, quoted
from lucie_widget.core.moves import Move
from lucie_widget.core.spelt import Moves


class Problem:
    """Something to search. Subclass it: set `start`, and define `actions`, `result` and `is_goal`.

    States must be hashable.

    >>> import lucie_widget as lucie
    >>> class Doubling(lucie.classroom.Problem):
    ...     start = 1
    ...
    ...     def actions(self, state):
    ...         return ["+1", "*2"]
    ...
    ...     def result(self, state, action):
    ...         return state + 1 if action == "+1" else state * 2
    ...
    ...     def is_goal(self, state):
    ...         return state == 6
    >>> search = lucie.Search(Doubling(), "bfs")
    >>> search.run()
    >>> search.path
    ('+1', '+1', '*2')
    """

    start: Any
    complete = False  # set it if your `prune` never drops the last solution; with none, no need

    def actions(self, state: Any) -> Iterable[Any]:
        """What can be done in `state`, in the order in which to try it."""
        raise NotImplementedError(f"{type(self).__name__} needs a method actions(self, state)")

    def result(self, state: Any, action: Any) -> Any:
        """The state that `action` leads to from `state`."""
        owner = type(self).__name__
        raise NotImplementedError(f"{owner} needs a method result(self, state, action)")

    def is_goal(self, state: Any) -> bool:
        """Whether `state` solves the problem."""
        raise NotImplementedError(f"{type(self).__name__} needs a method is_goal(self, state)")

    def cost(self, state: Any, action: Any) -> float:
        """The cost of taking `action` in `state`: a number from 0 up."""
        return 1

    def h(self, state: Any) -> float:
        """An estimate of the cost from `state` to a goal."""
        return 0

    def prune(self, node: SearchNode) -> str | None:
        """A reason to drop this `node`, if there is one."""
        return None


class SearchNode:
    """One way to reach a state of `problem`: from the node `parent`, by `action`.

    `SearchNode(problem)` is a root. `g` is the cost so far, and `h` the estimate of the rest.
    """

    __slots__ = ("action", "depth", "g", "h", "parent", "problem", "state")

    def __init__(
        self, problem: Problem, parent: SearchNode | None = None, action: Any = None
    ) -> None:
        self.problem, self.parent, self.action = problem, parent, action
        self.state: Any
        self.depth: int
        self.g: float
        if parent:
            self.state = problem.result(parent.state, action)
            self.depth = parent.depth + 1
            cost = problem.cost(parent.state, action)
            self.g = parent.g + checked_number(cost, "cost", self.state, 0)
        elif not hasattr(problem, "start"):
            raise ArgumentError(f"expected a Problem with a `start`, not {quoted(problem)}")
        else:
            self.state, self.depth, self.g = problem.start, 0, 0
        self.h = checked_number(problem.h(self.state), "h", self.state)

    @property
    def f(self) -> float:
        """The estimated cost of a solution through this node: g + h."""
        return self.g + self.h

    @property
    def is_goal(self) -> bool:
        """Whether this node's state solves the problem."""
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
        actions = tuple(node.action for node in self.lineage()[1:])
        return Moves(actions) if isinstance(self.action, Move) else actions

    def __repr__(self) -> str:
        name = self.action if self.parent else "start"
        g, h, f = map(float, (self.g, self.h, self.f))  # a Fraction has no format of its own
        return f"<SearchNode {name}: g={g:g}, h={h:g}, f={f:g}>"


def checked_number(value: float, method: str, state: object, least: float = -inf) -> float:
    """The value that a problem's method gave, provided that it is a number from `least` up."""
    is_number = type(value) is int or isinstance(value, Real)  # the first test is the faster
    if not (is_number and value >= least):  # NaN fails too
        wanted = "a number from 0 up" if least == 0 else "a number"
        raise FunctionError(f"the problem's {method} returned {quoted(value)}, not {wanted}", state)
    return value


class Kind(StrEnum):
    """What an event says has happened to its node."""

    GENERATE = "generate"  # the node joins the frontier
    EXPAND = "expand"  # it leaves the frontier, and its children come next
    DUPLICATE = "duplicate"  # it is dropped, as its state was reached before
    PRUNE = "prune"  # it is dropped, for a reason
    SOLUTION = "solution"  # it is a goal, and the search ends
    EXHAUSTED = "exhausted"  # no solution exists, and the search ends
    UNKNOWN = "unknown"  # the search ends with no answer


class Event(NamedTuple):
    """One step of a search: a `kind` of thing happens to a `node`. An algorithm yields these.

    `why` is a short reason. `priority` places a generated node in the frontier: lowest first, and
    equals in the order in which they came.
    """

    kind: Kind | str
    node: SearchNode
    why: str = ""
    priority: Any = 0


class Inferred(Event):
    """An event that no algorithm reported: it is read from the calls that a function made."""

    __slots__ = ()
