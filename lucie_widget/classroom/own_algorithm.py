"""A student's own search as events, with counts and an ending that can be believed.

A generator gives its own events, which are checked. A plain function's are read from its calls.
"""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import Any

from lucie_widget.classroom.attempt import (
    Attempt,
    SearchFunction,
    check_search_function,
    error_text,
    why_no_solution,
)
from lucie_widget.classroom.calls import BEGIN_AGAIN, Call, Calls
from lucie_widget.classroom.history import Counts, Entry, History
from lucie_widget.classroom.problem import Event, Inferred, Kind, Problem, SearchNode
from lucie_widget.core.errors import LucieError, warn
from lucie_widget.core.limits import SourceLine

# A function may run so many lines with no new node, for each node of its budget.
_LINES_TO_A_NODE, LEAST_LINES = 25, 1_000_000
_WATCHED_CALLS = 2000  # counting lines is slow, so a long search goes on without it
_ROOT = -1  # a node is known by the number of the call that made it, and the first root by this

Located = tuple[Event, SourceLine | None]  # an event, and the student's line that made it


class OwnAlgorithm:
    """Called with a problem, it gives the events of `function`, within a `budget` of nodes.

    A plain function is run only once, however often its events are asked for.
    """

    def __init__(self, function: SearchFunction, budget: int) -> None:
        check_search_function(function)
        self.function, self._budget = function, budget
        self._attempt: Attempt | None = None
        self._lines: dict[int, SourceLine | None] = {}  # by step
        self._counts: dict[int, Counts] = {}  # by step, for a generator

    def __call__(self, problem: Problem) -> Iterator[Event]:
        try:
            for step, (event, line) in enumerate(self._located(problem)):
                self._lines[step] = line
                yield event
        except Exception as error:
            note = f"Your search failed: {error_text(error)}."
            if note not in getattr(error, "__notes__", ()):  # the same error may be raised again
                error.add_note(note)
            raise

    def line_at(self, step: int) -> SourceLine | None:
        """The line of the student's source that made a step, if one did."""
        return self._lines.get(step)

    def knows_turn(self, entry: Entry) -> bool:
        """Whether a waiting node's place in the frontier is known.

        It is if a generator gave the node a priority, or if a plain function later took it.
        """
        if self._attempt and self._attempt.events:
            return bool(entry.priority != 0)
        return bool(entry.priority[0] < inf)

    def counts(self, history: History) -> Counts:
        """The work done up to the current step, by the calls that the function made."""
        assert self._attempt is not None  # a history begins with a step
        told, total = history.counts, self._attempt.calls.counts
        if self._attempt.events:
            measured = self._counts.get(history.at, total)
            return measured._replace(pruned=dict(Counter(told.pruned) + Counter(measured.pruned)))
        if history.is_at_end:
            return told._replace(expanded=total.expanded, generated=total.generated)
        # The tree may have to be filled in along a path that was made with no calls.
        return told._replace(
            expanded=min(told.expanded, total.expanded),
            generated=min(told.generated, total.generated),
        )

    def _located(self, problem: Problem) -> Iterator[Located]:
        attempt = self._attempt
        if attempt is None or attempt.events:
            lines = max(_LINES_TO_A_NODE * self._budget, LEAST_LINES)
            calls = Calls(problem.start, self._budget, lines, _WATCHED_CALLS)
            attempt = self._attempt = Attempt(self.function, problem, calls)
        return self._reported(attempt) if attempt.events else _inferred(attempt)

    def _reported(self, attempt: Attempt) -> Iterator[Located]:
        """A generator's events, with its work noted at each."""
        for step, event in enumerate(_completed(attempt)):
            counts = attempt.calls.counts
            if event.kind is Kind.EXPAND and event.node.state != attempt.calls.last_expanded:
                counts = counts._replace(expanded=counts.expanded + 1)  # the call comes next
            self._counts[step] = counts
            yield event, attempt.line_of_yield()


def _completed(attempt: Attempt) -> Iterator[Event]:
    """A generator's own events, with any ancestors that it left out, and its ending tested."""
    named: set[SearchNode] = set()
    for event in attempt.events or ():
        node = event.node
        if event.kind is Kind.SOLUTION and why_no_solution(attempt.problem, node.path):
            raise LucieError(f"the algorithm calls {node} a solution, but it is no goal")
        if node.parent and node.parent not in named:
            unnamed = [each for each in node.lineage()[:-1] if each not in named]
            yield from (Event(Kind.EXPAND, each, "a later node comes of it") for each in unnamed)
            named.update(unnamed)
        named.add(node)
        yield _giving_up(attempt, node) if event.kind is Kind.EXHAUSTED else event
    why = attempt.stopped or "it ended with neither a `solution` nor an `exhausted` event"
    yield Event(Kind.UNKNOWN, node if named else SearchNode(attempt.problem), why)


def _inferred(attempt: Attempt) -> Iterator[Located]:
    """An event for each call of a plain function, and then for what its answer is worth."""
    problem, calls, path = attempt.problem, attempt.calls, attempt.path
    if attempt.error and not calls.log:
        raise attempt.error
    fault = attempt.stopped or ("" if path is None else why_no_solution(problem, path))
    root, node = yield from _CallTree(attempt, () if fault else path or ()).events()
    if attempt.error:
        raise attempt.error
    if fault:
        yield Inferred(Kind.UNKNOWN, root, fault), None
    elif path is None:
        yield _giving_up(attempt, root), None
    else:
        rest, visit = path[node.depth :], calls.visits.get(node.state)
        if rest and not (visit and rest[0] in visit.ever_tried):
            warn(
                "your function made moves without problem.result, so its counts leave out that"
                " work, and no switch applied to it"
            )
        for action in rest:
            yield Inferred(Kind.EXPAND, node, "on the path"), None
            node = SearchNode(problem, node, action)
        yield Inferred(Kind.SOLUTION, node), calls.goal_line


def _giving_up(attempt: Attempt, node: SearchNode) -> Event:
    missed = attempt.what_was_missed()
    return Inferred(Kind.UNKNOWN if missed else Kind.EXHAUSTED, node, missed)


class _CallTree:
    """The tree that lies behind the calls of a function that returned this legal `path`, or none.

    Calls name states, but a tree has nodes, and one state may be reached in several ways. The calls
    do not show which way the function kept. It is taken to be the way of the path that it returned;
    else the latest, if the whole search went depth first; else the cheapest.
    """

    def __init__(self, attempt: Attempt, path: Sequence[Any]) -> None:
        self._problem, self._calls, self._path = attempt.problem, attempt.calls, path
        self._is_depth_first = _is_depth_first(self._calls.log)
        self._parents: dict[int, int] = {}
        self._expanded_at: dict[int, int] = {}  # when each node is expanded, if it ever is
        self._on_path = {_ROOT: 0}  # with the depth of each
        self._match_calls_to_nodes()
        # If a function that mostly repeats itself is stopped, its duplicates were still to come.
        repeats_itself = self._calls.counts.expanded > 2 * len(self._calls.visits)
        self._duplicates_wait = repeats_itself and bool(attempt.stopped)

    def events(self) -> Generator[Located, None, tuple[SearchNode, SearchNode]]:
        """Yield an event for each call. Return the root, and the furthest node along the path."""
        problem, calls = self._problem, self._calls
        expands = {when: number for number, when in self._expanded_at.items()}
        first_root = furthest = SearchNode(problem)
        nodes, reached = {_ROOT: first_root}, {problem.start}
        waiting = {first_root: None}  # a set that keeps its order
        yield Inferred(Kind.GENERATE, first_root, priority=self._turn(_ROOT)), None
        for number, (call, line) in enumerate(zip(calls.log, calls.lines, strict=False)):
            if call is BEGIN_AGAIN:
                yield from ((Inferred(Kind.PRUNE, node, "left behind"), line) for node in waiting)
                nodes[number] = furthest = root = SearchNode(problem)
                reached, waiting = {root.state}, {root: None}
                yield Inferred(Kind.GENERATE, root, call.why, self._turn(number)), line
            elif number in expands:
                node = nodes[expands[number]]
                waiting.pop(node, None)
                yield Inferred(Kind.EXPAND, node), line
            if number not in self._parents:
                continue
            node = SearchNode(problem, nodes[self._parents[number]], call.action)
            if number in self._on_path and node.depth > furthest.depth:
                furthest = node
            is_used = number in self._expanded_at or number in self._on_path
            if call.kind is Kind.PRUNE:
                yield Inferred(Kind.PRUNE, node, call.why), line
            elif node.state in reached and not (is_used or self._duplicates_wait):
                yield Inferred(Kind.DUPLICATE, node), line
            else:
                nodes[number], waiting[node] = node, None
                reached.add(node.state)
                priority = self._turn(number, is_answer=node is furthest)
                yield Inferred(Kind.GENERATE, node, priority=priority), line
        return first_root, furthest

    def _turn(self, number: int, is_answer: bool = False) -> tuple[float, int]:
        """A node's priority: when it is taken, which is last for the goal, and `inf` for never.

        Those that are never taken are listed as a stack would hold them, or else as a queue would.
        """
        when = self._expanded_at.get(number, len(self._calls.log) if is_answer else inf)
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
        else:
            while branch and branch[-1][0] != call.state:
                branch.pop()
            if not branch:
                return False
            branch[-1][1].add(call.child)
    return True
