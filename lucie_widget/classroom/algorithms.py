"""The textbook searches, each written once as a generator of events."""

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
    return -node.depth


def bfs(problem: Problem, duplicates: bool = True) -> Events:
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
    root = SearchNode(problem)
    stack, reached = [root], Reached(root, duplicates)
    yield Event(Kind.GENERATE, root)
    while stack:
        node = stack.pop()
        if node.is_goal:
            yield Event(Kind.SOLUTION, node)
            return
        stack += reversed((yield from expand(node, reached, deepest_first, "it is the deepest")))
    yield Event(Kind.EXHAUSTED, root)


def best_first(root: SearchNode, reached: Reached, priority: Measure, why: str) -> Events:
    heap, order = [(priority(root), 0, root)], count(1)
    yield Event(Kind.GENERATE, root, priority=priority(root))
    while heap:
        node = heappop(heap)[2]
        if reached.bettered(node):
            yield Event(Kind.DUPLICATE, node, "a cheaper way to it has been found since")
        elif node.is_goal:
            yield Event(Kind.SOLUTION, node)
            return
        else:
            for child in (yield from expand(node, reached, priority, why)):
                heappush(heap, (priority(child), next(order), child))
    yield Event(Kind.EXHAUSTED, root)


def greedy(problem: Problem, duplicates: bool = True) -> Events:
    root = SearchNode(problem)
    return best_first(root, Reached(root, duplicates), lambda n: n.h, "it has the lowest h")


def astar(problem: Problem, duplicates: bool = True) -> Events:
    root = SearchNode(problem)
    reached = Reached(root, duplicates, lambda n: n.g)
    return best_first(root, reached, lambda n: (n.f, n.h), "it has the lowest f")


def deepening(
    problem: Problem, duplicates: bool, cost: Measure, need: Measure, name: str
) -> Events:
    """Search depth first, again and again, cutting off nodes whose `need` is beyond a bound."""
    bound = need(SearchNode(problem))
    while True:
        root = SearchNode(problem)
        stack, reached, beyond = [root], Reached(root, duplicates, cost), []
        yield Event(Kind.GENERATE, root, f"the {name} is {bound:g}")
        while stack:
            node = stack.pop()
            if need(node) > bound:
                beyond.append(need(node))
                yield Event(Kind.PRUNE, node, name)
            elif node.is_goal:
                yield Event(Kind.SOLUTION, node)
                return
            else:
                why = f"it is the deepest, and within the {name} of {bound:g}"
                stack += reversed((yield from expand(node, reached, deepest_first, why)))
        if not beyond:
            yield Event(Kind.EXHAUSTED, root)
            return
        bound = min(beyond)


def iddfs(problem: Problem, duplicates: bool = True) -> Events:
    def need(node: SearchNode) -> int:
        return node.depth if node.is_goal else node.depth + 1

    return deepening(problem, duplicates, lambda n: n.depth, need, "depth limit")


def idastar(problem: Problem, duplicates: bool = True) -> Events:
    return deepening(problem, duplicates, lambda n: n.g, lambda n: n.f, "bound on f")


def beam(problem: Problem, duplicates: bool = True, width: int = 3) -> Events:
    """It never reports EXHAUSTED: a solution may have lain outside the beam."""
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


ALGORITHMS: dict[str, Callable[..., Events]] = {
    search.__name__: search for search in (dfs, bfs, iddfs, greedy, astar, idastar, beam)
}
