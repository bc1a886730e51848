"""One run of a student's own algorithm, be it a plain function or a generator of events."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, TypeVar

from lucie_widget.classroom.interface import misuse
from lucie_widget.classroom.own.calls import Calls
from lucie_widget.classroom.own.loop_brake import LoopBrake
from lucie_widget.classroom.own.watched import Watched
from lucie_widget.classroom.problem import Event, Kind, Problem, SearchNode
from lucie_widget.core.errors import LucieError, quoted, unknown

T = TypeVar("T")
Algorithm = Callable[[Any], object]  # from a Problem to a path, to None, or to events

_TWO_FORMS = "an algorithm returns a list of actions or None, or else yields events"


class Attempt:
    """Calls `function` on a watched `problem`, with a `budget` of nodes, and of `lines` to a node.

    A plain function runs to its end at once. It leaves a `path` (None for no solution), or an
    `error`, or was `stopped`. A generator leaves `events`, and runs only as they are taken.
    """

    def __init__(self, function: Algorithm, problem: Problem, budget: int, lines: int) -> None:
        self.problem = problem
        self.calls = Calls(problem.start, budget, LoopBrake(lines))
        self.path: list[Any] | None = None
        self.events: Iterator[Event] | None = None
        self.generator: object = None  # the student's own, of which `events` are the checked copy
        self.error: Exception | None = None
        self._watched = Watched(problem, self.calls)
        try:
            self._run(lambda: self._read(function(self._watched)))
        except Exception as error:
            self.error = error

    @property
    def stopped(self) -> str:
        """Why the function was stopped, if it was."""
        return self.calls.brake.why

    def finish(self) -> None:
        """Run a generator to its end, so that it leaves what a plain function would."""
        try:
            for event in self.events or ():
                if event.kind is Kind.SOLUTION:
                    self.path = list(event.node.path)
                if event.kind in (Kind.SOLUTION, Kind.EXHAUSTED, Kind.UNKNOWN):
                    return
        except Exception as error:
            self.error = error

    def _run(self, code: Callable[[], T]) -> T | None:
        """Run some of the student's code, under watch."""
        self._watched.is_watching = True
        try:
            return self.calls.brake.run(code)
        except TypeError as error:
            if clearer := misuse(error, self.problem):
                raise clearer from error
            raise
        finally:
            self._watched.is_watching = False

    def _read(self, answer: object) -> None:
        if isinstance(answer, Iterator):
            self._read_iterator(answer)
        elif isinstance(answer, list | tuple | deque):
            self.path = list(answer)
        elif isinstance(answer, SearchNode):
            self.path = list(answer.path)
        elif answer is not None:
            raise LucieError(f"{_TWO_FORMS}, but this one returned {quoted(answer)}")

    def _read_iterator(self, items: Iterator[Any]) -> None:
        """It may hold events, or it may be a path, such as `reversed(actions)`."""
        try:
            first = next(items)
        except StopIteration as end:
            if end.value is None and self.problem.is_goal(self.problem.start):
                self.path = []
            else:
                self._read(end.value)
            return
        if not isinstance(first, Event) and first in self._known_actions():
            self.path = [first]
            for action in items:
                self.calls.note_call()  # so that an endless path is stopped
                self.path.append(action)
        else:
            self.generator = items
            self.events = self._checked(chain([_as_event(first)], items))

    def _known_actions(self) -> list[Any]:
        tried = (call.action for call in self.calls.log if call.kind is Kind.GENERATE)
        return [*self.problem.actions(self.problem.start), *tried]

    def _checked(self, items: Iterator[object]) -> Iterator[Event]:
        def take() -> Event | None:
            for item in items:
                self.calls.note_call()  # so that endless events are stopped
                return _as_event(item)
            return None

        while (event := self._run(take)) and not self.stopped:
            yield event


def _as_event(event: object) -> Event:
    """The event with its kind as a Kind, or an error that says what is wrong with it."""
    if not isinstance(event, Event):
        raise LucieError(
            f"an algorithm yields Event(kind, node), not {quoted(event)};"
            " or it may yield nothing, and return a list of actions"
        )
    if not isinstance(event.node, SearchNode):
        raise LucieError(
            f"an algorithm yields Event(kind, node), where the node is SearchNode(problem) or one"
            f" of a node's children(), not {quoted(event.node)}"
        )
    if event.kind not in tuple(Kind):
        raise unknown("kind of event", event.kind, Kind)
    return event._replace(kind=Kind(event.kind), why=str(event.why or ""))
