"""One run of a student's search on one small problem, judged by what its algorithm guarantees."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, groupby
from typing import Any, NamedTuple

from lucie_widget.classroom.attempt import (
    Attempt,
    SearchFunction,
    error_text,
    path_text,
    states_along,
    why_no_solution,
)
from lucie_widget.classroom.calls import Calls
from lucie_widget.classroom.graphs import Graph
from lucie_widget.classroom.problem import Kind, Problem
from lucie_widget.core.formatting import counted

LARGEST_TREE = 1500  # a correct DFS that avoids only its own path may walk the whole tree
_LEAST_BUDGET, _NODES_TO_ONE_OF_THE_TREE = 300, 4
_LINES = 50_000  # that a function may run between one new node and the next

Successors = dict[Any, list[tuple[Any, Any, float]]]  # by state: an action, its result, its cost


class Guarantee(NamedTuple):
    """What an algorithm guarantees: an order of expansion, and perhaps a best path."""

    title: str
    rule: str  # which state it expands, in words
    key: Callable[[int, float, float], float] | None = None  # of depth, g and h; least goes first
    key_name: str = ""
    least: str = ""  # what its path has least of, if anything: "actions" or "cost"


GUARANTEES = {
    "dfs": Guarantee("depth-first search", "a child of the deepest state that has one waiting"),
    "bfs": Guarantee(
        "breadth-first search", "a state of least depth", lambda d, g, h: d, "depth", "actions"
    ),
    "ucs": Guarantee(
        "uniform-cost search",
        "a state of least g, the whole cost from the start",
        lambda d, g, h: g,
        "g",
        "cost",
    ),
    "greedy": Guarantee("greedy best-first search", "a state of least h", lambda d, g, h: h, "h"),
    "astar": Guarantee(
        "A*",
        "a state of least f = g + h, where g is the whole cost from the start",
        lambda d, g, h: g + h,
        "f",
        "cost",
    ),
}


class StateSpace:
    """A `problem` small enough to know whole."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.successors: Successors = {}
        waiting = [problem.start]
        while waiting:
            state = waiting.pop()
            if state not in self.successors:
                self.successors[state] = [
                    (action, problem.result(state, action), problem.cost(state, action))
                    for action in problem.actions(state)
                ]
                waiting += [child for _, child, _ in self.successors[state]]

    def best_path(self, by_cost: bool) -> list[Any] | None:
        """A solution of least cost, or else of fewest actions; None if there is no solution."""
        order, done = count(1), set()
        heap: list[tuple[float, int, Any, list[Any]]] = [(0, 0, self.problem.start, [])]
        while heap:
            length, _, state, path = heappop(heap)
            if self.problem.is_goal(state):
                return path
            if state not in done:
                done.add(state)
                for action, child, cost in self.successors[state]:
                    further = length + (cost if by_cost else 1)
                    heappush(heap, (further, next(order), child, [*path, action]))
        return None

    @cached_property
    def tree_size(self) -> int:
        """How many nodes a search makes if it avoids only the states on its own path, or so."""
        size, stack = 1, [[self.problem.start]]
        while stack and size <= LARGEST_TREE:
            way = stack.pop()
            children = [child for _, child, _ in self.successors[way[-1]]]
            size += len(children)
            stack += [[*way, child] for child in children if child not in way]
        return size

    @cached_property
    def without_dead_ends(self) -> Successors:
        """The successors that are goals, or have successors of their own."""
        every = self.successors
        live = {state for state in every if every[state] or self.problem.is_goal(state)}
        return {state: [each for each in every[state] if each[1] in live] for state in every}


class FaultKind(IntEnum):
    """The ways in which a search can be wrong, the plainest first."""

    ERROR = auto()
    ENDLESS = auto()
    BAD_PATH = auto()
    GAVE_UP = auto()
    NOT_BEST = auto()
    UNSEARCHED = auto()
    OUT_OF_TURN = auto()


class Fault(NamedTuple):
    """A kind of fault, and what happened, as the middle of a sentence."""

    kind: FaultKind
    text: str


class OutOfTurn(NamedTuple):
    """A `state` was expanded while another was `due`. Each has its key, if the order has keys."""

    state: Any
    due: Any
    keys: tuple[float, float] | None = None


class Trial:
    """Runs `function` on a `space`, and holds it to a `guarantee`. `fault` is None if it passes."""

    def __init__(self, function: SearchFunction, space: StateSpace, guarantee: Guarantee) -> None:
        self.space, self.problem, self.guarantee = space, space.problem, guarantee
        budget = _LEAST_BUDGET + _NODES_TO_ONE_OF_THE_TREE * space.tree_size
        self.calls = Calls(self.problem.start, budget, _LINES)
        self.attempt = Attempt(function, self.problem, self.calls)
        self.attempt.finish()
        self.best = space.best_path(by_cost=guarantee.least != "actions")
        self.fault = self._wrong_answer() or self._wrong_work()

    @property
    def expanded(self) -> list[Any]:
        """The states that it expanded, in order."""
        return [call.state for call in self.calls.log if call.kind is Kind.EXPAND]

    def needless_work(self) -> str:
        """A state that it expanded again for nothing, in words, if there is one.

        A search may expand a state once for each edge into it: it may leave outdated entries in
        the queue, or ask everything twice.
        """
        calls, successors = self.calls, self.space.successors
        searching = calls.log[: calls.goal_seen_at]
        in_turn = groupby(call.state for call in searching if call.kind is Kind.EXPAND)
        ways_in = Counter(child for each in successors.values() for _, child, _ in each)
        for state, times in Counter(state for state, _ in in_turn).items():
            allowed = 1 if state == calls.start else max(ways_in[state], 2)
            if times > allowed and successors.get(state):
                return f"expanded {self._name(state)} {times} times, where once is enough"
        return ""

    def goes_round(self) -> str:
        """A state that it reached and expanded again and again, in words, if there is one."""
        reached = Counter(call.child for call in self.calls.log)
        for state, times in (Counter(self.expanded) & reached).most_common(1):
            if times > 2:
                return f"came back to {self._name(state)} and expanded it, over and over"
        return ""

    def out_of_turn(self, guarantee: Guarantee, first_way_only: bool = False) -> OutOfTurn | None:
        """The first expansion that `guarantee` forbids under any tie-break, if there is one.

        A function may ask for a state's actions early and their results late, or the other way
        about. So either kind of call may show its turns; but results never show a dead end's turn.
        With `first_way_only`, a state keeps the key of the first way by which it was reached.
        """
        problem, space, found = self.problem, self.space, []
        for kind in Kind.EXPAND, Kind.GENERATE:
            successors = space.successors if kind is Kind.EXPAND else space.without_dead_ends
            states = dict.fromkeys(call.state for call in self.calls.log if call.kind is kind)
            turns = [state for state in states if state in successors]
            if guarantee.key:
                found.append(_best_first(problem, successors, turns, guarantee.key, first_way_only))
            else:  # a state may be marked as it is expanded, or as it is first reached
                found += [
                    _depth_first(problem, successors, turns, early) for early in (False, True)
                ]
            if not all(found):
                return None
        return found[0]

    def _wrong_answer(self) -> Fault | None:
        attempt, path, best = self.attempt, self.attempt.path, self.best
        if attempt.stopped:
            states = counted(len(self.space.successors), "state")
            text = f"it had to be stopped, though it can reach only {states}: {attempt.stopped}"
            return Fault(FaultKind.ENDLESS, text)
        if attempt.error:
            return Fault(FaultKind.ERROR, error_text(attempt.error))
        if path is None:
            return None if best is None else Fault(FaultKind.GAVE_UP, attempt.what_was_missed())
        if text := why_no_solution(self.problem, path):
            return Fault(FaultKind.BAD_PATH, text)
        if self.guarantee.least and best is not None:
            (length, theirs), (least, ours) = self._measured(path), self._measured(best)
            if length > least:
                text = (
                    f"it returned {path_text(path)}, which {theirs}, but {path_text(best)} {ours}"
                )
                return Fault(FaultKind.NOT_BEST, text)
        return None

    def _wrong_work(self) -> Fault | None:
        for state in states_along(self.problem, self.attempt.path or ())[:-1]:
            if self.calls.actions_offered(state) is None:
                text = f"its path passes {self._name(state)}, whose actions it never asked for"
                return Fault(FaultKind.UNSEARCHED, text)
        if wrong := self.out_of_turn(self.guarantee):
            state, due = self._name(wrong.state), self._name(wrong.due)
            if wrong.keys:
                key = self.guarantee.key_name
                state += f" ({key} = {wrong.keys[0]:g})"
                due += f" ({key} = {wrong.keys[1]:g})"
            goal = ", a goal at which to stop," if self.problem.is_goal(wrong.due) else ""
            text = f"it expanded {state} when {due}{goal} was due first"
            return Fault(FaultKind.OUT_OF_TURN, text)
        return None

    def _measured(self, path: list[Any]) -> tuple[float, str]:
        """How much the path has of what should be least, as a number and in words."""
        if self.guarantee.least == "actions":
            return len(path), f"has {counted(len(path), 'action')}"
        cost = sum(map(self.problem.cost, states_along(self.problem, path), path))
        return cost, f"costs {cost:g}"

    def _name(self, state: Any) -> str:
        is_graph = isinstance(self.problem, Graph)
        return str(state) if is_graph else f"the position {self.attempt.where(state)}"


def _best_first(
    problem: Problem,
    successors: Successors,
    turns: Sequence[Any],
    key: Callable[[int, float, float], float],
    first_way_only: bool,
) -> OutOfTurn | None:
    """The first of the `turns` that does not take a waiting state of least key."""
    waiting = {problem.start: (key(0, 0, problem.h(problem.start)), 0, 0.0)}  # key, depth and g
    done = set()
    for state in turns:
        if not waiting:
            break
        due = min(waiting, key=lambda each: waiting[each][0])
        if state not in waiting:
            return OutOfTurn(state, due)
        rank, depth, g = waiting[state]
        if rank > waiting[due][0]:
            return OutOfTurn(state, due, (rank, waiting[due][0]))
        if problem.is_goal(state):
            continue  # it stays due, since the search should end here
        done.add(state)
        del waiting[state]
        for _, child, cost in successors[state]:
            if child not in done:
                rank = key(depth + 1, g + cost, problem.h(child))
                if child not in waiting or (rank < waiting[child][0] and not first_way_only):
                    waiting[child] = rank, depth + 1, g + cost
    return None


def _depth_first(
    problem: Problem, successors: Successors, turns: Sequence[Any], marks_early: bool
) -> OutOfTurn | None:
    """The first of the `turns` that takes no child of the deepest state that has one waiting."""
    done: set[Any] = set()
    reached = {problem.start}
    branch = [[problem.start]]  # the children of each state on the branch
    for state in turns:
        while branch and done.issuperset(branch[-1]):
            branch.pop()
        if not branch:
            break
        if state not in branch[-1]:
            return OutOfTurn(state, next(child for child in branch[-1] if child not in done))
        if problem.is_goal(state):
            continue
        done.add(state)
        children = [child for _, child, _ in successors[state]]
        branch.append([child for child in children if not (marks_early and child in reached)])
        reached.update(children)
    return None
