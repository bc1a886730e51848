"""A search that can be stepped forward and back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, Any

from lucie_widget import display_hooks
from lucie_widget.analysis.solution import Solution, Verdict
from lucie_widget.classroom import narration
from lucie_widget.classroom.conclusion import conclude
from lucie_widget.classroom.event_checks import checked_events
from lucie_widget.classroom.guards import Heuristic, MoveOrder, PruningRule
from lucie_widget.classroom.lucie_problem import LucieProblem
from lucie_widget.classroom.problem import Event, Kind, Problem, SearchNode
from lucie_widget.classroom.settings import check_problem, choose_algorithm, default_budget
from lucie_widget.classroom.tape import Counts, Tape
from lucie_widget.core.errors import ArgumentError, unknown, whole_number
from lucie_widget.core.position import HasPosition, Position, position_of

if TYPE_CHECKING:
    from lucie_widget.display_hooks import Stepper

_VERDICTS = {Kind.SOLUTION: Verdict.WINNABLE, Kind.EXHAUSTED: Verdict.UNWINNABLE}


class Search:
    """A textbook search of one pass. As the last line of a cell, it is the stepper.

    `algorithm` is one of dfs, bfs, iddfs, greedy, astar, idastar and beam, or your own function
    from a Problem to events. `start` may be your own Problem. `budget` counts generated nodes.
    docs/teaching.md describes the switches.
    """

    def __init__(
        self,
        start: Position | HasPosition | Problem,
        algorithm: str | Callable[[Problem], Iterator[Event]] = "astar",
        *,
        heuristic: Heuristic | None = None,
        duplicates: bool = True,
        force_foundations: bool = False,
        safe_builds: bool = False,
        dead_ends: bool = False,
        order: str | MoveOrder | None = None,
        prune: PruningRule | None = None,
        width: int | None = None,
        budget: int | None = None,
    ) -> None:
        switches: dict[str, Any] = {
            "heuristic": heuristic,
            "force_foundations": force_foundations,
            "safe_builds": safe_builds,
            "dead_ends": dead_ends,
            "order": order,
            "prune": prune,
        }
        if isinstance(start, type):
            raise ArgumentError(f"give an instance, {start.__name__}(), rather than the class")
        if not isinstance(start, Problem):
            start = LucieProblem(position_of(start), **switches)
        elif given := [name for name, value in switches.items() if value]:
            raise ArgumentError(f"{given[0]} is for card positions; a Problem has its own methods")
        self.problem = check_problem(start)
        self.name = (
            algorithm if isinstance(algorithm, str) else getattr(algorithm, "__name__", "yours")
        )
        self.budget = (
            default_budget(start, duplicates)
            if budget is None
            else whole_number(budget, "budget", 1)
        )
        self._algorithm = choose_algorithm(algorithm, start, duplicates, width)
        self._built_in = isinstance(algorithm, str)
        self._lock = RLock()
        self._watchers: list[Callable[[], None]] = []
        self._widget: Stepper | None = None
        self._begin(0)

    @property
    def steps(self) -> int:
        """How many steps lie between the start and here."""
        return self._tape.at

    @property
    def event(self) -> Event:
        """What has just happened."""
        return self._tape.frame.event

    @property
    def node(self) -> SearchNode:
        return self.event.node

    @property
    def path(self) -> tuple[Any, ...]:
        """The moves from the start to the current node."""
        return self.node.path

    @property
    def frontier(self) -> tuple[SearchNode, ...]:
        """The nodes that wait, the next one first. Each has `g`, `h` and `f`."""
        with self._lock:
            return tuple(self._tape.entries[number].node for _, number in self._tape.frontier)

    @property
    def counts(self) -> Counts:
        return self._tape.counts

    @property
    def verdict(self) -> Verdict | None:
        """The answer, once the search stands at its end; None before."""
        if not (self._tape.complete and self.steps == len(self._tape.frames) - 1):
            return None
        return _VERDICTS.get(Kind(self.event.kind), Verdict.UNKNOWN)

    @property
    def solution(self) -> Solution | None:
        """Like `lucie.solve`'s, once the search stands at its end; None before."""
        if (verdict := self.verdict) is None:
            return None
        return conclude(self._tape, verdict)

    @property
    def widget(self) -> Stepper:
        """The stepper, as an ipywidget."""
        with self._lock:
            if self._widget is None or self._widget.comm is None:
                self._widget = display_hooks.stepper_widget(self)
            return self._widget

    def step(self, n: int = 1) -> None:
        """Go forward `n` steps, or to the end."""
        with self._lock:
            self.goto(self.steps + whole_number(n, "n"))

    def back(self, n: int = 1) -> None:
        """Go back `n` steps, or to the start."""
        with self._lock:
            self.goto(max(self.steps - whole_number(n, "n"), 0))

    def goto(self, step: int) -> None:
        """Go to a step, or to the end if the search has fewer."""
        step = whole_number(step, "a step")
        with self._moving():
            self._seek(step)

    def run(self, until: str | Callable[[Search], object] = "solution") -> None:
        """Go to the end, or `until` a "backtrack", or until a function of this search is true."""
        if until == "backtrack":
            until = _backtrack_test(self)
        elif until != "solution" and not callable(until):
            raise unknown("stop", until, ["solution", "backtrack", "a function"])
        with self._moving():
            while self._advance() and not (callable(until) and until(self)):
                pass

    def _begin(self, step: int) -> None:
        self._tape = Tape()
        self._events = checked_events(
            self._algorithm, self.problem, self.budget, self._tape, self._built_in
        )
        self._seek(step)

    def _seek(self, step: int) -> None:
        while self.steps > step:
            self._tape.backward()
        while self.steps < step and self._advance():
            pass

    def _advance(self) -> bool:
        tape = self._tape
        if tape.at + 1 < len(tape.frames):
            tape.forward()
        elif tape.complete:
            return False
        else:
            tape.record(next(self._events))
        return True

    @contextmanager
    def _moving(self) -> Iterator[None]:
        with self._lock:
            began = self.steps
            try:
                yield
            except BaseException:  # an error or an interrupt ends a generator: start a new one
                self._begin(began)
                raise
            finally:
                for watcher in tuple(self._watchers):
                    watcher()

    def __str__(self) -> str:
        return narration.sentence(self.event)

    def __repr__(self) -> str:
        return f"<Search {self.name}, step {self.steps}, {self.verdict or 'under way'}>"

    def _ipython_display_(self) -> None:
        self.widget._ipython_display_()

    def _display_(self) -> Stepper:  # marimo's hook
        return self.widget


def _backtrack_test(search: Search) -> Callable[[Search], bool]:
    """True at the next expansion of a node that is no child of the one expanded before it."""
    earlier = (search._tape.frames[n].event for n in range(search.steps, -1, -1))
    last = next((event.node for event in earlier if event.kind is Kind.EXPAND), None)

    def backtracked(search: Search) -> bool:
        nonlocal last
        if search.event.kind is not Kind.EXPAND:
            return False
        previous, last = last, search.node
        return previous is not None and last.parent is not previous

    return backtracked
