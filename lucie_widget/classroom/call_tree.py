"""The search tree behind the calls of a student's plain function, as events for the stepper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from math import inf
from typing import Any

from lucie_widget.classroom.attempt import Attempt
from lucie_widget.classroom.calls import BEGIN_AGAIN, Call
from lucie_widget.classroom.problem import Aim, Event, Kind, SearchNode
from lucie_widget.classroom.value_algorithms import BoundedNode, GameNode, choices
from lucie_widget.core.limits import SourceLine

Located = tuple[Event, SourceLine | None]  # an event, and the student's line that made it

_NODE_TYPES = {Aim.PATH: SearchNode, Aim.BEST: BoundedNode, Aim.EXPECTATION: GameNode}
_ROOT = -1  # a node is known by the number of the call that made it, and the first root by this


class CallTree:
    """The tree that lies behind the calls of a function that returned this legal `path`, or none.

    Calls name states, but a tree has nodes, and one state may be reached in several ways. The calls
    do not show which way the function kept. It is taken to be the way of the path that it returned;
    else the latest, if the whole search went depth first; else the cheapest.

    As `events` are taken, `furthest` goes along the path, and in branch and bound `incumbent` is
    the best node whose value the function has asked for.
    """

    def __init__(self, attempt: Attempt, path: Sequence[Any]) -> None:
        self._attempt, self._path = attempt, list(path)
        self._problem, self._calls = attempt.problem, attempt.calls
        self._new_node: Any = partial(_NODE_TYPES[attempt.aim], attempt.problem)
        root: Any = self._new_node()
        self.root, self.furthest, self.incumbent = root, root, root
        self._nodes: dict[int, Any] = {_ROOT: self.root}  # by number, unless dropped at once
        self._latest = {self.root.state: _ROOT}  # for each state, its node last made or expanded
        self._waiting = {self.root: None}  # a set that keeps its order
        self._chance: Any = None  # the last chance node, whose outcomes come in a row
        self._is_depth_first = _is_depth_first(self._calls.log)
        self._parents: dict[int, int] = {}
        self._expanded_at: dict[int, int] = {}  # when each node is expanded, if it ever is
        self._on_path = {_ROOT: 0}  # with the depth of each
        self._match_calls_to_nodes()
        # If a function that mostly repeats itself is stopped, its duplicates were still to come.
        repeats_itself = self._calls.counts.expanded > 2 * len(self._calls.visits)
        self._duplicates_wait = repeats_itself and bool(attempt.stopped)

    def events(self) -> Iterator[Located]:
        """Yield the events of each call. Then raise the function's error, if it had one."""
        expands = {when: number for number, when in self._expanded_at.items()}
        value = getattr(self.root, "value", None)
        yield Event(Kind.GENERATE, self.root, priority=self._turn(_ROOT), value=value), None
        calls = self._calls
        for number, (call, line) in enumerate(zip(calls.log, calls.lines, strict=False)):
            events = []
            if call is BEGIN_AGAIN:
                events = self._begin_again(number)
            elif call.kind is Kind.VALUE:
                events = self._compare_with_incumbent(call)
            elif number in expands:
                events = [self._expand(expands[number])]
            if number in self._parents:
                events += self._add_child(number, call)
            for event in events:
                yield event, line
        if self._attempt.error:
            raise self._attempt.error

    def _begin_again(self, number: int) -> list[Event]:
        left = [Event(Kind.PRUNE, node, "left behind") for node in self._waiting]
        self._nodes[number] = self.furthest = root = self._new_node()
        self._latest, self._waiting = {root.state: number}, {root: None}
        return [*left, Event(Kind.GENERATE, root, BEGIN_AGAIN.why, self._turn(number))]

    def _expand(self, number: int) -> Event:
        node = self._nodes[number]
        self._waiting.pop(node, None)
        self._latest[node.state] = number
        if isinstance(node, GameNode) and not choices(self._problem, node.state):
            return Event(Kind.VALUE, node, value=self._problem.value(node.state))
        return Event(Kind.EXPAND, node)

    def _add_child(self, number: int, call: Call) -> list[Event]:
        parent, events = self._nodes[self._parents[number]], []
        if call.probability is None:
            node = self._new_node(parent, call.action)
        else:
            chance = self._chance
            if not (chance and chance.parent is parent and chance.action == call.action):
                chance = self._chance = self._new_node(parent, call.action)
                events.append(Event(Kind.EXPAND, chance))
                if parent is self.furthest and self._path[parent.depth :] == [call.action]:
                    self.furthest = chance
            node = chance.outcome(call.child, call.probability)
        if number in self._on_path and node.depth > self.furthest.depth:
            self.furthest = node
        is_used = number in self._expanded_at or number in self._on_path
        if call.kind is Kind.PRUNE:
            return [Event(Kind.PRUNE, node, call.why)]
        if node.state in self._latest and not (is_used or self._duplicates_wait):
            return [*events, Event(Kind.DUPLICATE, node)]
        self._nodes[number], self._latest[node.state], self._waiting[node] = node, number, None
        priority = self._turn(number, is_answer=node is self.furthest)
        return [*events, Event(Kind.GENERATE, node, priority=priority)]

    def _compare_with_incumbent(self, call: Call) -> list[Event]:
        """A higher value improves on it. A bound no higher prunes a node that is never expanded."""
        if (number := self._latest.get(call.state)) is None:
            return []  # the function came by this state without the problem
        node, best = self._nodes[number], self.incumbent.value
        if call.why == "value" and node.value > best:
            self.incumbent = node
            return [Event(Kind.IMPROVE, node, value=node.value)]
        is_left = node in self._waiting and number not in self._expanded_at
        if call.why == "bound" and node.bound <= best and is_left:
            del self._waiting[node]
            return [Event(Kind.PRUNE, node, "bound")]
        return []

    def _turn(self, number: int, is_answer: bool = False) -> tuple[float, int]:
        """A node's priority: when it is taken, which is last for the goal, and `inf` for never.

        Those that are never taken are listed as a stack would hold them, or else as a queue would.
        """
        is_goal = is_answer and self._attempt.aim is Aim.PATH
        when = self._expanded_at.get(number, len(self._calls.log) if is_goal else inf)
        return when, -number if self._is_depth_first else number

    def _match_calls_to_nodes(self) -> None:
        """Decide which node each call expands, or makes a child of."""
        start = self._problem.start
        # For each state, a heap of its unexpanded nodes, and the node that was expanded last.
        ways: dict[Any, list[tuple[bool, float, int]]] = defaultdict(list)
        opened: dict[Any, int] = {}
        costs: dict[int, float] = {_ROOT: 0}
        ways[start].append((False, 0, _ROOT))
        for number, call in enumerate(self._calls.log):
            if call is BEGIN_AGAIN:
                ways.clear()
                ways[start].append((False, 0, number))
                costs[number] = self._on_path[number] = 0
                continue
            if call.kind is Kind.VALUE:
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
            if self._path[depth : depth + 1] == [call.action] and call.probability is None:
                self._on_path[number] = depth + 1
            rank = -number if self._is_depth_first else costs[number]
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
        elif call.kind is not Kind.VALUE:
            while branch and branch[-1][0] != call.state:
                branch.pop()
            if not branch:
                return False
            branch[-1][1].add(call.child)
    return True
