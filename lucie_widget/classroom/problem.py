"""The vocabulary of search: a problem, a node of its search tree, and an event."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from inspect import isroutine, signature
from math import inf
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from lucie_widget.core.errors import ArgumentError, FunctionError, quoted, warn
from lucie_widget.core.formatting import counted
from lucie_widget.core.moves import Move, Moves


class Problem:
    """Something to search. Subclass it: set `start`, and define `actions`, `result` and `is_goal`.

    States must be hashable. For branch and bound, define `value` and `bound` in place of `is_goal`.
    For a game of chance, define `outcomes` in place of `result`.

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

    def value(self, state: Any) -> float:
        """What it is worth to end in `state`. More is better."""
        return 1.0 if self.is_goal(state) else 0.0

    def bound(self, state: Any) -> float:
        """At least the best value in reach of `state`."""
        return inf

    def outcomes(self, state: Any, action: Any) -> Sequence[tuple[float, Any]]:
        """Each state that `action` may lead to from `state`, as (probability, state)."""
        return ((1.0, self.result(state, action)),)

    def is_chance(self, state: Any, action: Any) -> bool:
        """Whether `action` has several outcomes in `state`."""
        return len(self.outcomes(state, action)) > 1

    def sample(self, state: Any, action: Any, rng: Random) -> Any:
        """One outcome of `action` in `state`, drawn by `rng`, a `random.Random`."""
        probabilities, states = zip(*self.outcomes(state, action), strict=True)
        return rng.choices(states, probabilities)[0]

    def playout_action(self, state: Any, actions: Sequence[Any], rng: Random) -> Any:
        """Which of the `actions` in `state` a playout of `mcts` takes, with the help of `rng`."""
        return rng.choice(actions)


class Aim(StrEnum):
    """What a search is for."""

    PATH = "path"  # a way to a goal
    BEST = "best"  # the state of highest value
    EXPECTATION = "expectation"  # the start's exact value, under chance
    ESTIMATE = "estimate"  # an estimate of that


def defines(problem: Problem, method: str) -> bool:
    """Whether a problem has something of its own by this name."""
    return getattr(getattr(problem, method), "__func__", None) is not getattr(Problem, method)


def aim_of(problem: Problem) -> Aim:
    """What a student's function is taken to be for, by the methods of its problem."""
    if defines(problem, "outcomes") and takes(problem.outcomes, METHODS["outcomes"]):
        return Aim.EXPECTATION
    has_both = (defines(problem, m) and callable(getattr(problem, m)) for m in ("value", "bound"))
    return Aim.BEST if all(has_both) else Aim.PATH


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
    # The rest are for the searches for a value.
    IMPROVE = "improve"  # it is the best so far
    VALUE = "value"  # its exact value is known
    SELECT = "select"  # a round of `mcts` has come down the tree to it
    PLAYOUT = "playout"  # a game is played out from it
    BACKUP = "backup"  # that game's result is added to it, and to all above it
    OPTIMUM = "optimum"  # it ends a best line, and the search ends
    ESTIMATE = "estimate"  # it ends the line that looks best, and the search ends


NO_GOAL = (Kind.EXHAUSTED, Kind.UNKNOWN)
ENDINGS = (Kind.SOLUTION, *NO_GOAL, Kind.OPTIMUM, Kind.ESTIMATE)
PATH_KINDS = (Kind.GENERATE, Kind.EXPAND, Kind.DUPLICATE, Kind.PRUNE, Kind.SOLUTION, *NO_GOAL)


class Event(NamedTuple):
    """One step of a search: a `kind` of thing happens to a `node`. An algorithm yields these.

    `why` is a short reason. `priority` places a generated node in the frontier: lowest first, and
    equals in the order in which they came. `value` is any that the step has found.
    """

    kind: Kind | str
    node: SearchNode
    why: str = ""
    priority: Any = 0
    value: float | None = None


def budget_is_spent(budget: int) -> str:
    """The `why` of the event with which a budget ends a search."""
    return f"the budget of {counted(budget, 'node')} is spent"


PATH_METHODS = {
    "actions": ("state",),
    "result": ("state", "action"),
    "is_goal": ("state",),
    "cost": ("state", "action"),
    "h": ("state",),
}
METHODS = PATH_METHODS | {
    "value": ("state",),
    "bound": ("state",),
    "outcomes": ("state", "action"),
}
# What other courses call the methods that have a default, which would be used without a word.
_OTHER_NAMES = {"h": "heuristic|estimate", "cost": "(step|path|action)_?cost|cost_?of_?actions"}


def check_problem(problem: Problem, aim: Aim = Aim.PATH) -> None:
    """Refuse a problem that lacks a start, or a method that a search with this aim needs."""
    owner = type(problem).__name__
    if not hasattr(problem, "start"):
        raise ArgumentError(f"{owner} needs a `start`")
    if isroutine(problem.start):
        raise ArgumentError(f"{owner}'s `start` must be a state, not a method: write start = ...")
    try:
        hash(problem.start)
    except TypeError:
        wanted = "a Problem needs hashable states: tuples, not lists"
        raise ArgumentError(f"{wanted}, but its `start` is {quoted(problem.start)}") from None
    needed = {"actions", "result", "value" if aim is Aim.BEST else "is_goal"}
    if aim in (Aim.EXPECTATION, Aim.ESTIMATE):
        needed -= {"result"} if defines(problem, "outcomes") else set()
        needed -= {"is_goal"} if defines(problem, "value") else set()
    for name, arguments in (PATH_METHODS if aim is Aim.PATH else METHODS).items():
        form = f"{name}(self, {', '.join(arguments)})"
        if defines(problem, name):
            if not takes(getattr(problem, name), arguments):
                raise ArgumentError(f"{owner}'s `{name}` must be a method: def {form}")
        elif name in needed:
            raise ArgumentError(f"{owner} needs a method {form}")
        elif name in _OTHER_NAMES:
            pattern = re.compile(f"(get_?)?({_OTHER_NAMES[name]})s?", re.IGNORECASE)
            for other in filter(pattern.fullmatch, dir(problem)):
                if callable(getattr(problem, other)):
                    warn(f"{owner} has no method {form}, and no search will call its `{other}`")


def takes(method: object, arguments: tuple[str, ...]) -> bool:
    """Whether `method` can be called with so many `arguments`."""
    if not callable(method):
        return False
    try:
        signature(method).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # a function written in C may not say what it takes
        pass
    return True
