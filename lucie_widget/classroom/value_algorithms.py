"""The textbook searches for a best value, with or without chance, as generators of events."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from math import fsum, inf, isclose, log, sqrt
from random import Random
from typing import Any

from lucie_widget.classroom.algorithms import Events, Reached, deepest_first, expand
from lucie_widget.classroom.problem import (
    Event,
    Kind,
    Problem,
    SearchNode,
    checked_number,
    defines,
)
from lucie_widget.core.errors import FunctionError
from lucie_widget.core.moves import Move, Moves

LONGEST_PLAYOUT = 300  # actions
EXPLORATION = 0.7  # the c of UCB, which suits values from 0 to 1


class BoundedNode(SearchNode):
    """A node with its state's `value`, and a `bound` on the best value in reach."""

    __slots__ = ("bound", "value")

    def __init__(self, problem: Problem, parent: SearchNode | None = None, action: Any = None):
        super().__init__(problem, parent, action)
        self.value = checked_number(problem.value(self.state), "value", self.state)
        self.bound = checked_number(problem.bound(self.state), "bound", self.state)

    def children(self) -> list[SearchNode]:
        return [BoundedNode(self.problem, self, a) for a in self.problem.actions(self.state)]


def branch_and_bound(problem: Problem, duplicates: bool = True) -> Events:
    """Branch and bound: search depth first, and prune what cannot beat the best found so far.

    That best is the *incumbent*. The last incumbent is optimal if no bound is too low. The lower
    the bounds, and the sooner a good incumbent is found, the more is pruned.
    """
    incumbent = root = BoundedNode(problem)
    stack: list[Any] = [root]
    reached = Reached(root, duplicates)
    yield Event(Kind.GENERATE, root, value=root.value)
    while stack:
        node = stack.pop()
        if node.value > incumbent.value:
            incumbent = node
            yield Event(Kind.IMPROVE, node, value=node.value)
        if node.bound <= incumbent.value:
            yield Event(Kind.PRUNE, node, "bound")
        else:
            children = yield from expand(node, reached, deepest_first, "")
            stack += reversed(children)
    yield Event(Kind.OPTIMUM, incumbent, value=incumbent.value)


class GameNode(SearchNode):
    """A node of a tree with chance in it. At one that `is_chance`, its action is yet to fall.

    The children of such a node are its outcomes. Each has a name in place of an action, and its
    `probability` if that is known.
    """

    __slots__ = ("is_chance", "probability", "total", "tried", "visits")

    def __init__(self, problem: Problem, parent: Any = None, action: Any = None):
        self.problem, self.parent, self.action = problem, parent, action
        self.state = parent.state if parent else problem.start
        self.g = self.depth = parent.depth + 1 if parent else 0
        self.h, self.is_chance = 0, False
        if parent and not parent.is_chance:
            self.is_chance = problem.is_chance(parent.state, action)
            if not self.is_chance:
                [(_, self.state)] = problem.outcomes(parent.state, action)
        self.probability: float | None = None
        self.visits, self.total = 0, 0.0  # these three are for `mcts`
        self.tried: dict[Any, GameNode] = {}  # by number, or by state under a chance node

    def outcome(self, state: Any, probability: float | None = None) -> GameNode:
        """A new child of this chance node."""
        name = f"sample {len(self.tried) + 1}"
        if probability is not None:
            is_one_in_n = probability and isclose(1 / probability, round(1 / probability))
            name = f"p=1/{1 / probability:.0f}" if is_one_in_n else f"p={probability:.3g}"
        child = GameNode(self.problem, self, name)
        child.state, child.probability = state, probability
        return child

    @property
    def is_outcome(self) -> bool:
        """Whether chance led here, and not an action."""
        return isinstance(self.parent, GameNode) and self.parent.is_chance

    @property
    def path(self) -> tuple[Any, ...]:
        nodes: list[Any] = self.lineage()[1:]
        actions = tuple(node.action for node in nodes if not node.is_outcome)
        return Moves(actions) if actions and isinstance(actions[0], Move) else actions


def choices(problem: Problem, state: Any) -> Sequence[Any]:
    """The actions in a state. The game is over where there are none, as at a goal."""
    is_won = defines(problem, "is_goal") and problem.is_goal(state)
    return () if is_won else tuple(problem.actions(state))


def expectimax(problem: Problem) -> Events:
    """Expectimax: a choice is worth its best action, and chance the weighted mean of its outcomes.

    It is exact, provided that no state can come round again. Each state, and each set of outcomes,
    is valued only once. A choice is over as soon as an action reaches the problem's bound.
    """
    known: dict[Any, float | None] = {}  # None while a value is being worked out

    def search(node: GameNode) -> Generator[Event, None, tuple[float, GameNode]]:
        """Return the node's value, and the end of its best line."""
        outcomes = problem.outcomes(node.state, node.action) if node.is_chance else ()
        key = outcomes if isinstance(outcomes, tuple) else tuple(map(tuple, outcomes))
        key = (node.is_chance, key or node.state)
        if key in known:
            if (value := known[key]) is None:
                raise FunctionError("expectimax came back to a state; use mcts", node.state)
            yield Event(Kind.DUPLICATE, node, value=value)
            return value, node
        known[key], end = None, node
        if node.is_chance:
            whole = fsum(checked_number(p, "outcomes", node.state, 0) for p, _ in outcomes)
            if not isclose(whole, 1):
                raise FunctionError(f"the probabilities add up to {whole:g}, not 1", node.state)
            yield Event(Kind.EXPAND, node, getattr(outcomes, "note", ""))
            shares = []
            for probability, state in outcomes:
                worth, _ = yield from search(node.outcome(state, probability))
                shares.append(probability * worth)
            value = fsum(shares) / whole
        elif actions := choices(problem, node.state):
            yield Event(Kind.EXPAND, node)
            value = -inf
            for action in actions:
                worth, line = yield from search(GameNode(problem, node, action))
                is_more_direct = worth == value and line.is_chance and line.depth < end.depth
                if worth > value or is_more_direct:
                    value, end = worth, line
                if value >= problem.bound(node.state):
                    break
        else:
            value = checked_number(problem.value(node.state), "value", node.state)
        known[key] = value
        yield Event(Kind.VALUE, node, value=value)
        return value, end

    value, end = yield from search(GameNode(problem))
    yield Event(Kind.OPTIMUM, end, value=value)


def mcts(problem: Problem, seed: int = 0, budget: int = 2000) -> Events:
    """Monte Carlo tree search (UCT): grow a tree towards the actions whose playouts do best.

    Each of `budget` rounds selects a leaf, expands it by one child, plays a game out from there and
    backs the result up. It chooses the action with most visits, whose mean is its estimate. That
    tends to the exact value as the tree fills out, but it proves nothing.
    """
    rng, root = Random(seed), GameNode(problem)
    for _ in range(budget):
        node = root
        while (child := _next_child(node, rng)) and child.visits:
            node = child
        yield Event(Kind.SELECT, node)
        if child:
            node = child
            yield Event(Kind.EXPAND, node)
        result = _playout(node, rng)
        yield Event(Kind.PLAYOUT, node, value=result)
        above: Any = node
        while above:
            above.visits, above.total, above = above.visits + 1, above.total + result, above.parent
        chosen = _most_visited(root)
        yield Event(Kind.BACKUP, node, value=chosen.total / chosen.visits)
    end = chosen
    while end.tried and not end.is_chance:
        end = _most_visited(end)
    yield Event(Kind.ESTIMATE, end, value=chosen.total / chosen.visits)


def ucb(total: float, visits: int, parent_visits: int) -> float:
    """The upper confidence bound: a mean, and a bonus for having been tried little."""
    return total / visits + EXPLORATION * sqrt(log(parent_visits) / visits)


def _next_child(node: GameNode, rng: Random) -> GameNode | None:
    """A sampled outcome; else an action not yet tried; else the child of highest UCB, if any."""
    problem, tried = node.problem, node.tried
    if not node.visits:
        return None
    if node.is_chance:
        state = problem.sample(node.state, node.action, rng)
        return tried.get(state) or tried.setdefault(state, node.outcome(state))
    if untried := choices(problem, node.state)[len(tried) :]:
        return tried.setdefault(len(tried), GameNode(problem, node, untried[0]))
    return max(tried.values(), key=lambda n: ucb(n.total, n.visits, node.visits), default=None)


def _playout(node: GameNode, rng: Random) -> float:
    """The value at the end of one quick game from a node."""
    problem, state = node.problem, node.state
    if node.is_chance:
        state = problem.sample(state, node.action, rng)
    for _ in range(LONGEST_PLAYOUT):
        if not (actions := choices(problem, state)):
            break
        state = problem.sample(state, problem.playout_action(state, actions, rng), rng)
    return checked_number(problem.value(state), "value", state)


def _most_visited(node: GameNode) -> GameNode:
    return max(node.tried.values(), key=lambda child: (child.visits, child.total), default=node)
