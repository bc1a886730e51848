"""A search that can be stepped forward and back."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from lucie_widget.classroom import narration
from lucie_widget.classroom.conclusion import conclude
from lucie_widget.classroom.figure import figure
from lucie_widget.classroom.guards import Heuristic, MoveOrder, PruningRule
from lucie_widget.classroom.interface import check_problem
from lucie_widget.classroom.lucie_problem import LucieProblem
from lucie_widget.classroom.problem import Event, Kind, Problem, SearchNode
from lucie_widget.classroom.progress import Progress
from lucie_widget.classroom.settings import choose_algorithm, default_budget, name_of
from lucie_widget.classroom.tape import Counts
from lucie_widget.coach.solution import Solution, Verdict
from lucie_widget.core.display import Widget, viewer
from lucie_widget.core.errors import ArgumentError, unknown, whole_number
from lucie_widget.core.position import HasPosition, Position
from lucie_widget.game_view import position_to_analyse
from lucie_widget.observed import Observed, live_trait

if TYPE_CHECKING:
    from lucie_widget.svg.diagram import Diagram

_VERDICTS = {Kind.SOLUTION: Verdict.WINNABLE, Kind.EXHAUSTED: Verdict.UNWINNABLE}


class Search(Observed[Progress]):
    """A textbook search of one pass. As the last line of a cell, it is the stepper.

    `start` is a Position, a Game or your own Problem. `algorithm` is one of dfs, bfs, ucs,
    iddfs, greedy, astar, idastar and beam, or your own function of a Problem. Yours returns a list
    of actions or None, or else yields events; its counts and verdict come from the calls that it
    makes. `width` is a beam's, and `budget` bounds the nodes generated. `duplicates=False` searches
    the tree, not the graph. The other arguments are for cards, and docs/teaching.md says where each
    is sound:

    - `heuristic(position)` estimates the moves to a win; the default is `must_build`.
    - `force_foundations` sends a card up whenever one can go.
    - `safe_builds` makes at once any build that cannot hurt.
    - `dead_ends` drops positions whose cards are deadlocked.
    - `order` sorts the moves: "fans", "foundations-first", "builds-first" or `key(position, move)`.
    - `prune(position, move)` is true, or a reason, for a move to drop.

    >>> import lucie_widget as lucie
    >>> search = lucie.Search(lucie.classroom.POSITIONS["greedy-detour"], "astar")
    >>> search.run()
    >>> print(search.verdict, len(search.path))
    winnable 13
    """

    def __init__(
        self,
        start: Position | HasPosition | Problem,
        algorithm: str | Callable[[Any], object] = "astar",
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
            start = LucieProblem(position_to_analyse(start), **switches)
        elif given := [name for name, value in switches.items() if value]:
            raise ArgumentError(f"{given[0]} is for card positions; a Problem has its own methods")
        self.problem = check_problem(start)
        self.name = name_of(algorithm)
        self.budget = (
            default_budget(start, duplicates and isinstance(algorithm, str))
            if budget is None
            else whole_number(budget, "budget", 1)
        )
        chosen = choose_algorithm(algorithm, start, duplicates, width, self.budget)
        self._made_again = partial(
            Search, start, algorithm, duplicates=duplicates, width=width, budget=self.budget
        )
        self._last_told = 0
        super().__init__(Progress(chosen, start, self.budget))

    def _get_steps(self) -> int:
        """How many steps lie between the start and here. Set it, or link it to another's."""
        return self._state.tape.at

    def _set_steps(self, steps: int) -> None:
        self.goto(steps)

    steps: int = live_trait(_get_steps, _set_steps)

    @property
    def event(self) -> Event:
        """What has just happened."""
        return self._state.tape.frame.event

    @property
    def node(self) -> SearchNode:
        """The node that it happened to."""
        return self.event.node

    @property
    def path(self) -> tuple[Any, ...]:
        """The moves from the start to the current node."""
        return self.node.path

    @property
    def frontier(self) -> tuple[SearchNode, ...]:
        """The nodes that wait, the next one first. Each has `g`, `h` and `f`."""
        with self._state.lock:
            tape = self._state.tape
            return tuple(tape.entries[number].node for _, number in tape.frontier)

    @property
    def counts(self) -> Counts:
        """How many nodes have been expanded, generated, dropped and kept waiting so far."""
        return self._state.counts

    @property
    def verdict(self) -> Verdict | None:
        """The answer, once the search is at its end; None before."""
        tape = self._state.tape
        if not (tape.complete and tape.at == len(tape.frames) - 1):
            return None
        return _VERDICTS.get(Kind(tape.frames[-1].event.kind), Verdict.UNKNOWN)

    @property
    def solution(self) -> Solution | None:
        """Like `lucie.solve`'s, once the search is at its end; None before."""
        with self._state.lock:
            verdict = self.verdict
            return None if verdict is None else conclude(self._state.tape, verdict, self.counts)

    def step(self, n: int = 1) -> None:
        """Go forward `n` steps, or to the end."""
        with self._state.lock:
            self.goto(self.steps + whole_number(n, "n"))

    def back(self, n: int = 1) -> None:
        """Go back `n` steps, or to the start."""
        with self._state.lock:
            self.goto(max(self.steps - whole_number(n, "n"), 0))

    def goto(self, step: int) -> None:
        """Go to a `step`, or to the end if the search has fewer."""
        self._state.goto(whole_number(step, "a step"))

    def run(self, until: str | Callable[[Search], object] = "solution") -> None:
        """Go to the end, or `until` a "backtrack", or until a function of this search is true.

        An interrupt, or an error in a heuristic or rule, keeps the steps so far. The search can
        go on afterwards.
        """
        if callable(until):
            self._state.run(partial(until, self))
        elif until == "backtrack":
            self._state.travel(self._state.way_to_backtrack())
        elif until == "solution":
            self._state.goto(sys.maxsize)
        else:
            raise unknown("stop", until, ["solution", "backtrack", "a function"])

    def diagram(self, caption: str | None = None) -> Diagram:
        """The tree so far as a figure for a slide, 16:9. `run()` first, for the whole search.

        `caption` replaces the summary underneath. A large tree is folded, and the figure says how.

        >>> import lucie_widget as lucie
        >>> search = lucie.Search(lucie.classroom.POSITIONS["greedy-detour"], "astar")
        >>> search.run()
        >>> search.diagram().save("astar.svg")
        >>> "Solved in 13 moves" in str(search.diagram())
        True
        """
        with self._state.lock:
            return figure(self._state, self.name, None if caption is None else str(caption))

    def _make_widget(self) -> Widget:
        return viewer("widgets.stepper.Stepper")(self)

    def _note_change(self) -> None:
        old, new = self._last_told, self.steps
        self._last_told = new
        if new != old:
            self._queue("steps", old, new)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle is the same search made again, and run to the same step."""
        return _resumed, (self._made_again, self.steps)

    def __str__(self) -> str:
        return narration.sentence(self.event)

    def __repr__(self) -> str:
        return f"<Search {self.name}, step {self.steps}, {self.verdict or 'under way'}>"


def _resumed(make: Callable[[], Search], step: int) -> Search:
    search = make()
    search.goto(step)
    return search
