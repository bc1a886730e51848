"""The calls that a plain function made, replayed as the events of a search.

Calls name states, but a tree has nodes, and one state may be reached in several ways. The calls do
not show which way the function kept. It is taken to be the way of the path that it returned; else
the latest, if the whole search went depth first; else the cheapest.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import Any

from lucie_widget.classroom.own.calls import BEGIN_AGAIN, Call, Calls
from lucie_widget.classroom.problem import Inferred, Kind, Problem, SearchNode

_ROOT = -1  # stands for the first root where a node is known by the number of the call that made it


class Replay:
    """The `calls` made to `problem` by a function that returned this legal `path`, or none."""

    def __init__(self, problem: Problem, calls: Calls, path: Sequence[Any] = ()) -> None:
        self._problem, self._log, self._path = problem, calls.log, path
        self._parents: dict[int, int] = {}
        self._expanded_at: dict[int, int] = {}  # when each node is expanded, if it ever is
        self._on_path = {_ROOT: 0}  # with the depth of each
        self._match_calls_to_nodes()
        # If a function that mostly repeats itself is stopped, its duplicates were still to come.
        repeats_itself = calls.counts.expanded > 2 * len(calls.visits)
        self._duplicates_wait = repeats_itself and bool(calls.brake.why)
        self.call: int | None = None  # the number of the call that gave the latest event
        self.root = SearchNode(problem)
        self.furthest = self.root  # of the nodes so far, along the path

    def events(self) -> Iterator[Inferred]:
        """An event for each call. The frontier is in the order in which its nodes are expanded."""
        expands = {when: number for number, when in self._expanded_at.items()}
        nodes, reached = {_ROOT: self.root}, {self.root.state}
        waiting = {self.root: None}  # a set that keeps its order
        yield Inferred(Kind.GENERATE, self.root)
        for number, call in enumerate(self._log):
            self.call = number
            if call is BEGIN_AGAIN:
                yield from (Inferred(Kind.PRUNE, node, "left behind") for node in waiting)
                nodes[number] = self.furthest = root = SearchNode(self._problem)
                reached, waiting = {root.state}, {root: None}
                yield Inferred(Kind.GENERATE, root, call.why)
            elif number in expands:
                node = nodes[expands[number]]
                waiting.pop(node, None)
                yield Inferred(Kind.EXPAND, node)
            if number not in self._parents:
                continue
            node = SearchNode(self._problem, nodes[self._parents[number]], call.action)
            if number in self._on_path and node.depth > self.furthest.depth:
                self.furthest = node
            is_used = number in self._expanded_at or number in self._on_path
            if call.kind is Kind.PRUNE:
                yield Inferred(Kind.PRUNE, node, call.why)
            elif node.state in reached and not (is_used or self._duplicates_wait):
                yield Inferred(Kind.DUPLICATE, node)
            else:
                nodes[number], waiting[node] = node, None
                reached.add(node.state)
                yield Inferred(Kind.GENERATE, node, priority=self._expanded_at.get(number, inf))

    def _match_calls_to_nodes(self) -> None:
        """Decide which node each call expands, or makes a child of."""
        start, latest_first = self._problem.start, _is_depth_first(self._log)
        # For each state, a heap of its unexpanded nodes, and the node that was expanded last.
        ways: dict[Any, list[tuple[bool, float, int]]] = defaultdict(list)
        opened: dict[Any, int] = {}
        costs: dict[int, float] = {_ROOT: 0}
        ways[start].append((False, 0, _ROOT))
        for number, call in enumerate(self._log):
            if call is BEGIN_AGAIN:
                ways.clear()
                ways[start].append((False, 0, number))
                costs[number] = self._on_path[number] = 0
                continue
            is_unopened = call.kind is Kind.EXPAND or call.state not in opened
            if is_unopened and ways[call.state]:
                opened[call.state] = heappop(ways[call.state])[-1]
                self._expanded_at[opened[call.state]] = number
            if call.kind is Kind.EXPAND or call.state not in opened:
                continue
            parent = self._parents[number] = opened[call.state]
            if call.kind is Kind.PRUNE:
                continue
            costs[number] = costs[parent] + self._problem.cost(call.state, call.action)
            depth = self._on_path.get(parent, len(self._path))
            if depth < len(self._path) and self._path[depth] == call.action:
                self._on_path[number] = depth + 1
            rank = -number if latest_first else costs[number]
            heappush(ways[call.child], (number not in self._on_path, rank, number))


def _is_depth_first(log: Sequence[Call]) -> bool:
    """Whether each state expanded was a child of one on the branch that led to the last."""
    branch: list[tuple[Any, set[Any]]] = []  # states, each with its children so far
    for call in log:
        if call is BEGIN_AGAIN:
            branch.clear()
        elif call.kind is Kind.EXPAND:
            is_root = not branch
            while branch and call.state not in branch[-1][1]:
                branch.pop()
            if not (branch or is_root):
                return False
            branch.append((call.state, set()))
        else:
            while branch and branch[-1][0] != call.state:
                branch.pop()
            if not branch:
                return False
            branch[-1][1].add(call.child)
    return True
