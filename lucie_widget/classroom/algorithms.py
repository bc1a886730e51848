"""The textbook searches, each written once as a generator of events.

A search is *complete* if it finds a solution whenever there is one, and *optimal* if what it finds
is a cheapest one. The guarantees below take it that states are finite in number, that `prune`
spares a cheapest solution, and that the budget lasts. With `duplicates` true, a search drops a
node whose state it has already reached by a way that is no worse. catalog.py lists them all.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from lucie_widget.classroom.problem import Event, Kind, Problem, SearchNode

Events = Iterator[Event]
Measure = Callable[[SearchNode], Any]


class Reached:
    """The states reached so far, each with the least `measure` of a node that reached it."""

    def __init__(self, root: SearchNode, detect: bool, measure: Measure = lambda node: 0) -> None:
        self._detect, self._measure = detect, measure
        self._least = {root.state: measure(root)}

    def admit(self, node: SearchNode) -> bool:
        """Note a node, unless it is no better than one before it."""
        if not self._detect:
            return True
        if self._least.get(node.state, inf) <= self._measure(node):
            return False
        self._least[node.state] = self._measure(node)
        return True

    def bettered(self, node: SearchNode) -> bool:
        """Whether a better node has reached this one's state since it was admitted."""
        return bool(self._detect and self._least[node.state] < self._measure(node))


def expand(
    node: SearchNode, reached: Reached, priority: Measure, why: str
) -> Generator[Event, None, list[SearchNode]]:
    """Tell what becomes of each of a node's children, and return those for the frontier."""
    yield Event(Kind.EXPAND, node, why)
    kept = []
    for child in node.children():
        if reason := node.problem.prune(child):
            yield Event(Kind.PRUNE, child, reason)
        elif not reached.admit(child):
            yield Event(Kind.DUPLICATE, child)
        else:
            kept.append(child)
            yield Event(Kind.GENERATE, child, priority=priority(child))
    return kept


def deepest_first(node: SearchNode) -> int:
    """The priority that lists a frontier in the order of a stack."""
    return -node.depth


def bfs(problem: Problem, duplicates: bool = True) -> Events:
    """Breadth-first search: expand the node that has waited longest.

    It is complete, and its solution has the fewest actions, so it is optimal when all cost the
    same. It holds a whole level of the tree at once.
    """
    root = SearchNode(problem)
    queue, reached = deque([root]), Reached(root, duplicates)
    yield Event(Kind.GENERATE, root)
    while queue:
        node = queue.popleft()
        if node.is_goal:
            yield Event(Kind.SOLUTION, node)
            return
        queue += yield from expand(node, reached, lambda _: 0, "it has waited longest")
    yield Event(Kind.EXHAUSTED, root)


def dfs(problem: Problem, duplicates: bool = True) -> Events:
    """Depth-first search: expand the deepest node.

    It is complete if it detects duplicates, or if no state can come round again. It is not
    optimal. Its frontier is small: the siblings along one path.
    """
    root = SearchNode(problem)
    stack, reached = [root], Reached(root, duplicates)
    yield Event(Kind.GENERATE, root)
    while stack:
        node = stack.pop()
        if node.is_goal:
            yield Event(Kind.SOLUTION, node)
            return
        children = yield from expand(node, reached, deepest_first, "it is the deepest")
        stack += reversed(children)  # so that the first child is on top
    yield Event(Kind.EXHAUSTED, root)


def best_first(root: SearchNode, reached: Reached, priority: Measure, why: str) -> Events:
    """Expand the node of lowest `priority`; among equals, the one that has waited longest.

    What it guarantees depends on the priority: see `ucs`, `greedy` and `astar`.
    """
    heap, order = [(priority(root), 0, root)], count(1)
    yield Event(Kind.GENERATE, root, priority=priority(root))
    while heap:
        _, _, node = heappop(heap)
        if reached.bettered(node):
            yield Event(Kind.DUPLICATE, node, "a cheaper way to it has been found since")
        elif node.is_goal:
            yield Event(Kind.SOLUTION, node)
            return
        else:
            children = yield from expand(node, reached, priority, why)
            for child in children:
                heappush(heap, (priority(child), next(order), child))
    yield Event(Kind.EXHAUSTED, root)


def ucs(problem: Problem, duplicates: bool = True) -> Events:
    """Uniform-cost search: expand the node of lowest g, the cost so far.

    It is complete and optimal, whatever the costs. It must test for the goal as a node leaves the
    frontier: a cheaper way to a goal may be found after the first. It makes no use of h.
    """
    root = SearchNode(problem)
    reached = Reached(root, duplicates, lambda n: n.g)
    return best_first(root, reached, lambda n: n.g, "it has the lowest g")


def greedy(problem: Problem, duplicates: bool = True) -> Events:
    """Greedy best-first search: expand the node that looks nearest to a goal, by h.

    It is complete if it detects duplicates, or if no state can come round again. It is not
    optimal, since it ignores the cost so far.
    """
    root = SearchNode(problem)
    return best_first(root, Reached(root, duplicates), lambda n: n.h, "it has the lowest h")


def astar(problem: Problem, duplicates: bool = True) -> Events:
    """A*: expand the node of lowest f = g + h; among equals, that of lowest h.

    It is complete, and optimal if h is admissible: never above the true cost, and 0 at a goal.
    If h is also consistent, and duplicates are detected, no state is expanded twice.
    """
    root = SearchNode(problem)
    reached = Reached(root, duplicates, lambda n: n.g)
    return best_first(root, reached, lambda n: (n.f, n.h), "it has the lowest f")


def deepening(
    problem: Problem, duplicates: bool, cost: Measure, need: Measure, name: str
) -> Events:
    """Search depth first, again and again, cutting off nodes whose `need` is beyond a bound.

    Each new bound is the least need that was cut off, so no solution is passed over. Within one
    round, a state is searched again only if it is reached at a lower `cost`.
    """
    bound = need(SearchNode(problem))
    while True:
        root = SearchNode(problem)
        stack, reached, beyond = [root], Reached(root, duplicates, cost), []
        yield Event(Kind.GENERATE, root, f"the {name} is {float(bound):g}")
        while stack:
            node = stack.pop()
            if need(node) > bound:
                beyond.append(need(node))
                yield Event(Kind.PRUNE, node, name)
            elif node.is_goal:
                yield Event(Kind.SOLUTION, node)
                return
            else:
                why = f"it is the deepest, and within the {name} of {float(bound):g}"
                children = yield from expand(node, reached, deepest_first, why)
                stack += reversed(children)
        if not beyond:
            yield Event(Kind.EXHAUSTED, root)
            return
        bound = min(beyond)


def iddfs(problem: Problem, duplicates: bool = True) -> Events:
    """Iterative deepening: depth-first search to a limit that rises by one each round.

    Like `bfs`, it is complete and finds the fewest actions. Like `dfs`, it has a small frontier.
    The price is that each round repeats the work of the last.
    """

    def need(node: SearchNode) -> int:
        # A node at the limit may be a goal, but may not be expanded.
        return node.depth if node.is_goal else node.depth + 1

    return deepening(problem, duplicates, lambda n: n.depth, need, "depth limit")


def idastar(problem: Problem, duplicates: bool = True) -> Events:
    """IDA*: depth-first search within a bound on f = g + h, which rises each round.

    Like `astar`, it is complete, and optimal if h is admissible. Like `dfs`, it has a small
    frontier.
    """
    return deepening(problem, duplicates, lambda n: n.g, lambda n: n.f, "bound on f")


def beam(problem: Problem, duplicates: bool = True, width: int = 3) -> Events:
    """Beam search: go level by level, keeping only the `width` nodes of lowest h in each.

    It is neither complete nor optimal. So it never reports EXHAUSTED: a solution may have lain
    outside the beam.
    """
    root = SearchNode(problem)
    level, reached = [root], Reached(root, duplicates)
    yield Event(Kind.GENERATE, root, priority=(0, root.h))
    while level:
        children = []
        for node in level:
            if node.is_goal:
                yield Event(Kind.SOLUTION, node)
                return
            children += yield from expand(
                node, reached, lambda n: (n.depth, n.h), "it is in the beam"
            )
        children.sort(key=lambda n: n.h)
        level = children[:width]
        for node in children[width:]:
            yield Event(Kind.PRUNE, node, "outside the beam")
