"""A student's own search as events, with counts and an ending that can be believed.

A generator gives its own events, which are checked. A plain function's are read from its calls.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf
from typing import Any

from lucie_widget.classroom.attempt import (
    Attempt,
    SearchFunction,
    check_search_function,
    error_text,
    states_along,
    why_no_solution,
)
from lucie_widget.classroom.call_tree import CallTree, Located
from lucie_widget.classroom.calls import LEAST_LINES, Calls
from lucie_widget.classroom.history import Counts, Entry, History
from lucie_widget.classroom.problem import Aim, Event, Kind, Problem, SearchNode, aim_of
from lucie_widget.classroom.redeals import for_expectimax
from lucie_widget.classroom.value_algorithms import expectimax
from lucie_widget.core.errors import FunctionError, LucieError, warn
from lucie_widget.core.limits import SourceLine

_LINES_TO_A_NODE = 25  # a function may run so many with no new node, for each node of its budget
_WATCHED_CALLS = 2000  # counting lines is slow, so a long search for a path goes on without it
_MOST_EXACT_STEPS = 1_000_000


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

    @property
    def is_generator(self) -> bool:
        """Whether the function gives its own events."""
        return bool(self._attempt and self._attempt.events)

    def line_at(self, step: int) -> SourceLine | None:
        """The line of the student's source that made a step, if one did."""
        return self._lines.get(step)

    def knows_turn(self, entry: Entry) -> bool:
        """Whether a waiting node's place in the frontier is known.

        It is if a generator gave the node a priority, or if a plain function later took it.
        """
        return bool(entry.priority != 0 if self.is_generator else entry.priority[0] < inf)

    def counts(self, history: History) -> Counts:
        """The work done up to the current step, by the calls that the function made."""
        assert self._attempt is not None  # a history begins with a step
        told, total = history.counts, self._attempt.calls.counts
        if self._attempt.aim is not Aim.PATH:
            return told
        if self.is_generator:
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
            watched = _WATCHED_CALLS if aim_of(problem) is Aim.PATH else inf
            calls = Calls(problem.start, self._budget, lines, watched)
            attempt = self._attempt = Attempt(self.function, problem, calls)
        if attempt.error and not attempt.calls.log:
            raise attempt.error
        if attempt.events:
            return self._reported(attempt)
        return _path_events(attempt) if attempt.aim is Aim.PATH else _value_events(attempt)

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


def _path_events(attempt: Attempt) -> Iterator[Located]:
    """The calls of a plain function that seeks a path, and then what its answer is worth."""
    problem, calls, path = attempt.problem, attempt.calls, attempt.path
    fault = attempt.stopped or ("" if path is None else why_no_solution(problem, path))
    tree = CallTree(attempt, () if fault else path or ())
    yield from tree.events()
    if fault:
        yield Event(Kind.UNKNOWN, tree.root, fault), None
    elif path is None:
        yield _giving_up(attempt, tree.root), None
    else:
        node = tree.furthest
        rest, visit = path[node.depth :], calls.visits.get(node.state)
        if rest and not (visit and rest[0] in visit.ever_tried):
            warn(
                "your function made moves without problem.result, so its counts leave out that"
                " work, and no switch applied to it"
            )
        for action in rest:
            yield Event(Kind.EXPAND, node, "on the path"), None
            node = SearchNode(problem, node, action)
        yield Event(Kind.SOLUTION, node), calls.goal_line


def _value_events(attempt: Attempt) -> Iterator[Located]:
    """The calls of a branch and bound or an expectimax, and then what its answer is worth."""
    path: Sequence[Any] = ()
    value, fault = None, attempt.stopped
    if not (attempt.stopped or attempt.error):
        path, value, fault = _best_line(attempt)
    tree = CallTree(attempt, path)
    yield from tree.events()
    node = tree.incumbent if attempt.stopped else tree.furthest
    for action in path[node.depth :]:
        node = type(node)(attempt.problem, node, action)
        yield Event(Kind.SELECT, node), None
    yield Event(Kind.UNKNOWN if fault else Kind.OPTIMUM, node, fault, value=value), None


def _best_line(attempt: Attempt) -> tuple[Sequence[Any], float | None, str]:
    """The line that goes with a function's answer, the value, and any fault in that answer."""
    problem, path = attempt.problem, attempt.path or ()
    if attempt.aim is Aim.BEST:
        states = states_along(problem, path)
        return path[: len(states) - 1], problem.value(states[-1]), attempt.why_not_best()
    returned = f"it returned {attempt.value:.6g}"
    if (exact := _exact_end(problem)) is None:
        return (), attempt.value, f"{returned}, but expectimax cannot value this problem to test it"
    if attempt.is_near(exact.value):
        return exact.node.path, exact.value, ""
    return (), attempt.value, f"{returned}, but the exact value is {exact.value:.6g}"


def _exact_end(problem: Problem) -> Event | None:
    """The last event of our own expectimax, unless states come round again or are too many."""
    events = islice(expectimax(for_expectimax(problem)), _MOST_EXACT_STEPS)
    try:
        return next((event for event in events if event.kind is Kind.OPTIMUM), None)
    except (FunctionError, RecursionError):
        return None


def _giving_up(attempt: Attempt, node: SearchNode) -> Event:
    missed = attempt.what_was_missed()
    return Event(Kind.UNKNOWN if missed else Kind.EXHAUSTED, node, missed)
