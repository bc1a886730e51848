"""The working parts of a Search: an algorithm, the history of its events, and moves through it.

An error or an interrupt ends the algorithm's generator, but the history keeps every step so far. To
go beyond them, the algorithm is run again into a second history, which takes over once it is ahead.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, NamedTuple

from lucie_widget.classroom.attempt import error_text
from lucie_widget.classroom.catalog import Algorithm
from lucie_widget.classroom.history import Counts, Entry, History
from lucie_widget.classroom.lucie_problem import can_prune
from lucie_widget.classroom.most_cards import MostCards
from lucie_widget.classroom.own_algorithm import OwnAlgorithm
from lucie_widget.classroom.problem import Aim, Event, Kind, Problem, SearchNode, budget_is_spent
from lucie_widget.classroom.redeals import WithRedeals
from lucie_widget.coach.solve import Verdict
from lucie_widget.core.changes import Announcer, ChangeLock
from lucie_widget.core.errors import ArgumentError, FunctionError
from lucie_widget.core.jobs import Job, finish

_MOST_STEPS_TO_A_NODE = 10  # bounds an algorithm that goes round without making nodes


class Failure(NamedTuple):
    """An error in words, with the `state` at which it came if that is known."""

    text: str
    state: object = None


class Playback:
    """Moves forward and back through a search. It asks the algorithm for events only as needed.

    Its jobs pause after every step, and must be resumed inside `moving`.
    """

    def __init__(
        self,
        name: str,
        algorithm: Algorithm,
        options: dict[str, Any],
        problem: Problem,
        budget: int,
    ) -> None:
        self.name, self.algorithm, self.options = name, algorithm, options
        self.aim, self.problem, self.budget = algorithm.aim, problem, budget
        self.own = algorithm.function if isinstance(algorithm.function, OwnAlgorithm) else None
        self.lock, self.changed = ChangeLock(), Announcer()
        self.history = History()
        self._run: tuple[History, Iterator[Event]] | None = None  # a history, and its next events
        self._failure: Failure | None = None
        self._before_change: tuple[int, int] | None = None  # the history's length and step
        finish(self._record())

    @property
    def entry(self) -> Entry:
        """The entry of the current node."""
        return self.history.current.entry

    @property
    def value(self) -> float | None:
        """The answer so far of a search for a value."""
        return self.history.answers[-1].event.value if self.history.answers else None

    @property
    def verdict(self) -> Verdict | None:
        """Whether a goal can be reached, once the search is at its end."""
        if not self.history.is_at_end:
            return None
        kind, problem = self.history.current.event.kind, self.problem
        if isinstance(problem, MostCards) and self.aim is Aim.BEST:
            is_won, is_lost = self.value == 52, kind is Kind.OPTIMUM and problem.complete
        elif isinstance(problem, WithRedeals) and kind is Kind.OPTIMUM:
            is_won, is_lost = self.value == 1, self.value == 0
        else:
            is_won, is_lost = kind is Kind.SOLUTION, kind is Kind.EXHAUSTED
        return Verdict.WINNABLE if is_won else Verdict.UNWINNABLE if is_lost else Verdict.UNKNOWN

    @property
    def furthest(self) -> int:
        """The furthest step that has been reached."""
        return len(self.history.steps) - 1

    @property
    def failure(self) -> Failure | None:
        """The error that keeps the search from going beyond the current step, if one does."""
        return self._failure if self.history.at == self.furthest else None

    @property
    def caught_up(self) -> int | None:
        """How many steps the second history has, while there is one."""
        return len(self._run[0].steps) if self._run and self._run[0] is not self.history else None

    @property
    def counts(self) -> Counts:
        """The work done so far. A student's algorithm is measured, not believed."""
        return self.own.counts(self.history) if self.own else self.history.counts

    def entry_numbered(self, number: int) -> Entry:
        """The entry of a node that is in the tree at the current step."""
        entries = self.history.entries
        if number not in range(len(entries)) or entries[number].status is None:
            raise ArgumentError("that node is not in the tree at this step")
        return entries[number]

    def waiting(self, most: int) -> tuple[list[Entry], bool]:
        """Some entries of the frontier, and whether they are known to be taken next, in order."""
        entries = self.history.frontier(most)
        if self.own is None or len(entries) < 2:
            return entries, True
        in_order = list(takewhile(self.own.knows_turn, entries))
        return in_order or entries, bool(in_order)

    def move(self, job: Job[None]) -> None:
        """Do the whole of one of the jobs below, as one change."""
        with self.moving():
            self.announce()
            finish(job)

    def goto_job(self, step: int) -> Job[None]:
        """Go to a step, or to the end if the search has fewer."""
        while self.history.at > step:
            self._change(self.history.backward)
            yield
        while self.history.at < step and (yield from self._advance()):
            yield

    def backtrack_job(self) -> Job[None]:
        """Go to the next expansion of a node that is no child of the last one expanded."""
        earlier = reversed(self.history.steps[: self.history.at + 1])
        last = next((step.entry.number for step in earlier if step.event.kind is Kind.EXPAND), None)
        while (yield from self._advance()):
            event, entry, _, _ = self.history.current
            if event.kind is Kind.EXPAND:
                if last is not None and (entry.parent is None or entry.parent.number != last):
                    return
                last = entry.number
            yield

    def run_until(self, stop: Callable[[], object]) -> None:
        """Go on until `stop()` is true after a step, or to the end. It counts as one change.

        `stop` may be a user's function, so it is called outside the lock. If it fails, the search
        goes back to where it began.
        """
        began = self.history.at
        try:
            while True:
                with self.moving():
                    has_stepped = finish(self._advance())
                try:
                    if not has_stepped or stop():
                        return
                except Exception:
                    self.move(self.goto_job(began))
                    raise
        finally:
            self.announce()

    def announce(self) -> None:
        """Tell the subscribers where the search stands, at the end of the present change."""
        with self.lock:
            self.lock.before_release(self.changed.announce)

    @contextmanager
    def moving(self) -> Iterator[None]:
        """Hold the lock. If an error comes in the middle of a step, undo what there is of it."""
        with self.lock:
            try:
                yield
            finally:
                if self._before_change:
                    self.history = self.history.rebuilt(*self._before_change)
                    self._run = self._before_change = None

    def _change(self, change: Callable[..., None], *arguments: Event) -> None:
        self._before_change = len(self.history.steps), self.history.at
        change(*arguments)
        self._before_change = None

    def _advance(self) -> Job[bool]:
        """Take one step, unless the search is at its end."""
        history = self.history
        if history.at + 1 < len(history.steps):
            self._change(history.forward)
        elif history.is_at_end:
            return False
        else:
            yield from self._record()
        return True

    def _record(self) -> Job[None]:
        """Add a step to the history, after catching up with it if the algorithm must run again."""
        wanted, self._failure = len(self.history.steps), None
        while True:
            run, self._run = self._run or self._new_run(), None  # it is lost if anything goes wrong
            history, events = run
            try:
                if history is self.history:
                    self._change(history.record, next(events))
                else:
                    history.record(next(events))
            except Exception as error:
                state = error.position if isinstance(error, FunctionError) else None
                self._failure = Failure(error_text(error), state)
                raise
            self._run = run
            if history.at >= wanted or history.is_at_end:
                self.history = history
                return
            yield

    def _new_run(self) -> tuple[History, Iterator[Event]]:
        history, events = History(), self.algorithm.function(self.problem, **self.options)
        return history, _to_an_end(events, self.problem, self.budget, history)


def _to_an_end(
    events: Iterator[Event], problem: Problem, budget: int, history: History
) -> Iterator[Event]:
    """The events that the budget allows. The last is a solution, a proof of none, or UNKNOWN."""
    why = "the algorithm stopped without having tried everything"
    for event in events:
        is_one_too_many = len(history.entries) >= budget and event.node not in history.entry_of
        if is_one_too_many or len(history.steps) > _MOST_STEPS_TO_A_NODE * budget:
            why = budget_is_spent(budget)
            break
        if event.kind is Kind.EXHAUSTED and can_prune(problem) and not problem.complete:
            why = "the frontier is empty, but your pruning rule may have dropped a solution"
            break
        yield event
    latest = history.answers or history.steps
    yield Event(Kind.UNKNOWN, latest[-1].event.node if latest else SearchNode(problem), why)
