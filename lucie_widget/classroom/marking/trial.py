"""One run of a search function on one case, and the first thing that was wrong with it."""

from collections import Counter
from enum import IntEnum, auto
from itertools import groupby
from typing import Any, NamedTuple

from lucie_widget.classroom.marking import turns
from lucie_widget.classroom.marking.cases import Case
from lucie_widget.classroom.marking.graphs import Graph
from lucie_widget.classroom.own.attempt import Algorithm, Attempt
from lucie_widget.classroom.own.claims import (
    path_fault,
    place,
    spelt,
    states_along,
    what_was_missed,
)
from lucie_widget.classroom.problem import Kind
from lucie_widget.core.errors import LucieError
from lucie_widget.core.frames import place_of
from lucie_widget.core.prose import counted

_LEAST_BUDGET, _NODES_TO_ONE_OF_THE_TREE = 300, 4
_LINES = 50_000  # that a function may run between one new node and the next


class Standard(NamedTuple):
    """What an algorithm guarantees: an `order`, and perhaps a path of the `least` of something."""

    title: str
    order: turns.Order
    least: str = ""


STANDARDS = {
    "dfs": Standard("depth-first search", turns.DEEPEST),
    "bfs": Standard("breadth-first search", turns.BY_DEPTH, "actions"),
    "ucs": Standard("uniform-cost search", turns.BY_G, "cost"),
    "greedy": Standard("greedy best-first search", turns.BY_H),
    "astar": Standard("A*", turns.BY_F, "cost"),
}


class Flaw(IntEnum):
    """The kinds of fault, the plainest first."""

    ERROR = auto()
    ENDLESS = auto()
    BAD_PATH = auto()
    GAVE_UP = auto()
    NOT_BEST = auto()
    UNSEARCHED = auto()
    OUT_OF_TURN = auto()


class Fault(NamedTuple):
    """A kind of fault, and what happened, as the middle of a sentence."""

    flaw: Flaw
    text: str


class Trial:
    """Runs `function` on a `case`, and holds it to a `standard`. `fault` is None if it passes."""

    def __init__(self, function: Algorithm, case: Case, standard: Standard) -> None:
        self.case, self.standard = case, standard
        self.budget = _LEAST_BUDGET + _NODES_TO_ONE_OF_THE_TREE * case.tree_size
        self.attempt = Attempt(function, case.problem, self.budget, _LINES)
        self.attempt.finish()
        self.best = case.best_path(by_cost=standard.least != "actions")
        self.fault = self._failure() or self._wrong_answer() or self._wrong_work()

    @property
    def expanded(self) -> list[Any]:
        """The states that it expanded, in order."""
        return [call.state for call in self.attempt.calls.log if call.kind is Kind.EXPAND]

    def name(self, state: Any) -> str:
        """What a sentence calls this state."""
        if isinstance(self.case.problem, Graph):
            return str(state)
        return f"the position {place(self.attempt.calls, state)}"

    def _failure(self) -> Fault | None:
        attempt = self.attempt
        if attempt.stopped:
            states = counted(len(self.case.steps), "state")
            text = f"it had to be stopped, though it can reach only {states}: {attempt.stopped}"
            return Fault(Flaw.ENDLESS, text)
        return Fault(Flaw.ERROR, _told(attempt.error)) if attempt.error else None

    def _wrong_answer(self) -> Fault | None:
        problem, path, best = self.case.problem, self.attempt.path, self.best
        if path is None:
            if best is None:
                return None
            missed = what_was_missed(problem, self.attempt.calls)
            return Fault(Flaw.GAVE_UP, f"{missed}.\n{_expected(best)}")
        if fault := path_fault(problem, path):
            return Fault(Flaw.BAD_PATH, f"{fault}.\n{_expected(best)}")
        if self.standard.least and best is not None and self._length(path) > self._length(best):
            found = f"it returned {spelt(path)}, which {self._measured(path)}"
            return Fault(Flaw.NOT_BEST, f"{found}, but {spelt(best)} {self._measured(best)}")
        return None

    def _wrong_work(self) -> Fault | None:
        calls = self.attempt.calls
        for state in states_along(self.case.problem, self.attempt.path or ())[:-1]:
            if state not in calls.visits or calls.visits[state].offered is None:
                text = f"its path passes {self.name(state)}, whose actions it never asked for"
                return Fault(Flaw.UNSEARCHED, text)
        if jump := turns.first_jump(self.case, calls, self.standard.order):
            state, due = self.name(jump.state), self.name(jump.due)
            if jump.keys:
                key = self.standard.order.name
                state, due = f"{state} ({key} = {jump.keys[0]})", f"{due} ({key} = {jump.keys[1]})"
            return Fault(Flaw.OUT_OF_TURN, f"it expanded {state} when {due} was due first")
        return None

    def waste(self) -> str:
        """A state that it expanded again for nothing, in words, if there is one. That is no fault.

        A search may expand a state once for each edge into it: it may leave outdated entries in
        the queue, or ask everything twice.
        """
        calls, steps = self.attempt.calls, self.case.steps
        searching = calls.log[: calls.goal_seen_at]
        in_turn = groupby(call.state for call in searching if call.kind is Kind.EXPAND)
        ways_in = Counter(child for each in steps.values() for _, child, _ in each)
        for state, times in Counter(state for state, _ in in_turn).items():
            allowed = 1 if state == calls.start else max(ways_in[state], 2)
            if times > allowed and steps.get(state):
                return f"it expanded {self.name(state)} {times} times, where once is enough"
        return ""

    def _length(self, path: list[Any]) -> float:
        problem = self.case.problem
        if self.standard.least == "actions":
            return len(path)
        return sum(map(problem.cost, states_along(problem, path), path))

    def _measured(self, path: list[Any]) -> str:
        if self.standard.least == "actions":
            return f"has {counted(len(path), 'action')}"
        return f"costs {self._length(path):g}"


def _expected(best: list[Any] | None) -> str:
    if best is None:
        return "Here there is no solution, so the answer is None"
    return f"Here {spelt(best)} is a solution" if best else "Here the start is a goal, so return []"


def _told(error: Exception) -> str:
    """An error in words, with the line of the student's code that it came from."""
    text = str(error)
    if not isinstance(error, LucieError):
        text = f"it raised {type(error).__name__}: {text}".removesuffix(": ")
    place = place_of(error.__cause__ or error)
    return f"{text} ({place})" if place else text
