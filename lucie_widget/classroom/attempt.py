"""One run of a student's own search, and what its answer is worth.

Nothing is taken on trust. A path is replayed. "No solution" is believed only if the calls show that
every action of every state in reach was tried, and "this is best" only if a bound rules out each
one that was not. Each sentence here says only what was seen.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from math import isclose, nan
from numbers import Real
from types import GeneratorType
from typing import Any, TypeVar

from lucie_widget.classroom.calls import Calls, WatchedProblem
from lucie_widget.classroom.problem import (
    ENDINGS,
    METHODS,
    PATH_KINDS,
    Aim,
    Event,
    Kind,
    Problem,
    SearchNode,
    aim_of,
    takes,
)
from lucie_widget.core.errors import ArgumentError, FunctionError, LucieError, quoted, unknown
from lucie_widget.core.formatting import counted, listed
from lucie_widget.core.limits import LimitError, SourceLine, failure_of, in_brackets, line_of

T = TypeVar("T")
SearchFunction = Callable[[Any], object]  # from a Problem to a path, None, a value or events

_MOST_ACTIONS_SHOWN = 60
_ANSWERS = {
    Aim.PATH: "an algorithm returns a list of actions or None, or else yields events",
    Aim.BEST: "branch and bound returns a list of actions, which is [] if the start is best",
    Aim.EXPECTATION: "expectimax returns a number, the value of the start",
}


class Attempt:
    """Calls `function` on a watched `problem`, and records its `calls`, which also limit it.

    A plain function runs to its end at once. It leaves a `path` (None for no solution), or under
    chance a `value`; or else an `error`, or why it was `stopped`. A generator that seeks a path
    leaves `events`, and runs only as they are taken.
    """

    def __init__(self, function: SearchFunction, problem: Problem, calls: Calls) -> None:
        self.problem, self.calls, self.aim = problem, calls, aim_of(problem)
        self.path: list[Any] | None = None
        self.value = nan
        self.events: Iterator[Event] | None = None
        self.error: BaseException | None = None
        self.stopped = ""
        self._generator: object = None  # the student's own, of which `events` is the checked copy
        self._watched = WatchedProblem(problem, calls)
        try:
            self._run(lambda: self._read(function(self._watched)))
        except (Exception, SystemExit) as error:
            self.error = error

    def finish(self) -> None:
        """Run a generator to its end, so that it leaves what a plain function would."""
        try:
            end = next((event for event in self.events or () if event.kind in ENDINGS), None)
        except (Exception, SystemExit) as error:
            self.error = error
        else:
            if end and end.kind is Kind.SOLUTION:
                self.path = list(end.node.path)

    def what_was_missed(self) -> str:
        """Why its calls do not show that there is no solution; nothing, if they do show it."""
        calls, visits = self.calls, self.calls.visits
        gave_up = "it gave up" if self.events else "it returned None"
        last = self._last_step()
        for state, visit in visits.items():
            if self.problem.is_goal(state):
                tested = "and is_goal said so" if visit.tested else "which it never tested"
                return f"{gave_up}, though it reached a goal {self.where(state)}, {tested}{last}"
        if not calls.log:
            return f"{gave_up} without asking for problem.actions(problem.start)"
        for state, visit in visits.items():
            if untried := visit.untried:
                return f"{gave_up}, but never tried {listed(untried[:4])} {self.where(state)}{last}"
        if left := [state for state, visit in visits.items() if visit.offered is None]:
            states = f"{counted(len(left), 'state')} that it had reached"
            which = f"{states}, such as the one" if len(left) > 1 else "the state"
            return f"{gave_up}, but never expanded {which} {self.where(left[0])}{last}"
        return ""

    def why_not_best(self) -> str:
        """Why its calls do not show that its path is a best one; nothing, if they do show it."""
        problem, path, visits = self.problem, self.path or [], self.calls.visits
        states = states_along(problem, path)
        if len(states) <= len(path):
            return why_no_solution(problem, path)
        best = problem.value(states[-1])
        returned = f"it returned {path_text(path)}, whose value is {best}"
        for state in visits:
            if (value := problem.value(state)) > best:
                return f"{returned}, though it had reached a value of {value} {self.where(state)}"
        for state, visit in visits.items():
            untried = [*problem.actions(state)] if visit.offered is None else visit.untried
            if untried and (bound := problem.bound(state)) > best:
                missed = f"{untried[0]} {self.where(state)}"
                return f"{returned}, but never tried {missed}, where the bound is {bound}"
        return ""

    def is_near(self, exact: Any) -> bool:
        """Whether its `value` differs from this by no more than rounding."""
        return isclose(self.value, exact, abs_tol=1e-9)

    def where(self, state: Any) -> str:
        """Where a state is, by the actions that first reached it."""
        first = {each.child: each for each in self.calls.log[::-1] if each.kind is Kind.GENERATE}
        path = []
        while state != self.problem.start and state in first:
            call = first.pop(state)
            path.append(call.action)
            state = call.state
        return f"after {path_text(path[::-1])}" if path else "at the start"

    def line_of_yield(self) -> SourceLine | None:
        """The line at which its generator has paused, inside any others that it yields from."""
        generator, line = self._generator, None
        while isinstance(generator, GeneratorType) and generator.gi_frame:
            line = SourceLine(generator.gi_code, generator.gi_frame.f_lineno)
            generator = generator.gi_yieldfrom
        return line

    def _last_step(self) -> str:
        line = self.calls.last_line
        return f" (its last step was {line})" if line else ""

    def _run(self, code: Callable[[], T]) -> T | None:
        """Run some of the student's code under the limit. If it is stopped, return None."""
        self._watched.is_watching = True
        try:
            return self.calls.limit.run(code)
        except LimitError as error:
            self.stopped = str(error)
            return None
        except TypeError as error:
            if text := _clearer(error):
                raise ArgumentError(text) from error
            raise
        finally:
            self._watched.is_watching = False

    def _read(self, answer: object) -> None:
        if self.aim is Aim.EXPECTATION and isinstance(answer, Real):
            self.value = float(answer)
        elif self.aim is not Aim.EXPECTATION and isinstance(answer, list | tuple | deque):
            self.path = list(answer)
        elif self.aim is Aim.PATH and isinstance(answer, SearchNode):
            self.path = list(answer.path)
        elif self.aim is Aim.PATH and isinstance(answer, Iterator):
            self._read_iterator(answer)
        elif self.aim is not Aim.PATH or answer is not None:
            returned = f"it returned {quoted(answer)}{self._last_step()}"
            raise LucieError(f"{returned}, but {_ANSWERS[self.aim]}")

    def _read_iterator(self, items: Iterator[Any]) -> None:
        """It may hold events, or it may be a path, such as `reversed(actions)`."""
        problem = self.problem
        try:
            first = next(items)
        except StopIteration as end:
            self._read([] if end.value is None and problem.is_goal(problem.start) else end.value)
            return
        tried = (call.action for call in self.calls.log if call.kind is Kind.GENERATE)
        if not isinstance(first, Event) and first in chain(problem.actions(problem.start), tried):
            self.path = [first, *self._limited(items)]
        else:
            self._generator = items
            events = map(self._checked, self._limited(chain([first], items)))
            self.events = iter(lambda: self._run(lambda: next(events, None)), None)

    def _checked(self, event: object) -> Event:
        """The event with its kind as a Kind, or an error that says what is wrong with it."""
        if not (isinstance(event, Event) and isinstance(event.node, SearchNode)):
            raise LucieError(
                f"it yielded {quoted(event)}{in_brackets(self.line_of_yield())}, but an algorithm"
                " yields Event(kind, node), with SearchNode(problem) or one of its children()"
            )
        if event.kind not in PATH_KINDS:
            raise unknown("kind of event", event.kind, PATH_KINDS)
        return Event(Kind(event.kind), event.node, str(event.why or ""), event.priority)

    def _limited(self, items: Iterator[T]) -> Iterator[T]:
        """Each item counts as a call, so that an endless supply is stopped."""
        for item in items:
            self.calls.note_call()
            yield item


def check_search_function(function: SearchFunction) -> None:
    """Refuse a function that cannot be called with a problem and nothing else."""
    if not takes(function, ("problem",)):
        raise ArgumentError(
            "a search is a function of one argument, def my_search(problem), and its heuristic is"
            f" problem.h; {getattr(function, '__name__', None) or quoted(function)} is not one"
        )


def states_along(problem: Problem, path: Sequence[Any]) -> list[Any]:
    """The start, and the state after each action of `path` for as long as they are legal."""
    states = [problem.start]
    for action in path:
        if action not in list(problem.actions(states[-1])):
            break
        states.append(problem.result(states[-1], action))
    return states


def why_no_solution(problem: Problem, path: Sequence[Any]) -> str:
    """The `path` that a function returned, and where it breaks; nothing, if it is a solution."""
    states = states_along(problem, path)
    legal, returned = len(states) - 1, f"it returned {path_text(path)}"
    if legal == len(path):
        if problem.is_goal(states[-1]):
            return ""
        if not path:
            return f"{returned}, which says that the start is a goal, but it is not"
        return f"{returned}, which is legal but does not end at a goal"
    where = f"after {path[legal - 1]}" if legal else "at the start"
    actions = [str(action) for action in problem.actions(states[-1])]
    choice = f"it can take only {listed(actions)}" if actions else "there is no action"
    text = f"{returned}, which breaks at item {legal + 1}, {_item_text(path[legal])}"
    if isinstance(path[legal], str) and path[legal] in actions:
        return f"{text}: that is the text of an action, and not the action itself"
    text += f": {where} {choice}" if len(actions) <= 8 else f": that is no action {where}"
    backwards = states_along(problem, path[::-1])
    if len(backwards) > len(path) and problem.is_goal(backwards[-1]):
        text += ". In reverse order it is a solution"
    return text


def path_text(path: Sequence[Any]) -> str:
    """A path as a list, with the middle of a very long one left out."""
    half = _MOST_ACTIONS_SHOWN // 2
    shown = [*path[:half], "…", *path[-half:]] if len(path) > 2 * half else path
    return f"[{', '.join(map(_item_text, shown))}]"


def error_text(error: BaseException) -> str:
    """An error in words, with the line of the student's code that it came from."""
    if isinstance(error, FunctionError):
        return str(error.args[0])
    if not isinstance(error, LucieError):
        return f"it {failure_of(error)}"
    return f"{error}{in_brackets(line_of(error) or line_of(error.__cause__))}"


def _item_text(item: object) -> str:
    return path_text(item) if isinstance(item, list) else " ".join(str(item).split())[:40]


def _clearer(error: TypeError) -> str:
    """A plainer message for the errors of Python's own that a beginner cannot read."""
    if found := re.search(r"not supported between instances of '(\w+)' and '\1'", str(error)):
        return (
            f"one {found[1]} was compared with another, but they have no order. Tuples that tie are"
            " compared by their next items, so in a heap or a sort put a tie-break counter second:"
            " (priority, next(counter), state), where counter = itertools.count()"
        )
    if found := re.match(r"WatchedProblem\.(\w+)\(\)", str(error)):
        arguments = ", ".join(METHODS.get(found[1], ("node",)))
        return f"{found[1]} is called as problem.{found[1]}({arguments})"
    return ""
