"""A search that can be stepped forward and back, alone or beside another."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from inspect import signature
from itertools import chain
from typing import Any
from weakref import WeakSet

import traitlets

from lucie_widget.classroom.attempt import SearchFunction
from lucie_widget.classroom.catalog import ALGORITHMS, Algorithm, F
from lucie_widget.classroom.figures import slide
from lucie_widget.classroom.guards import Heuristic, MoveOrder, PruningRule
from lucie_widget.classroom.history import Counts
from lucie_widget.classroom.lucie_problem import LucieProblem
from lucie_widget.classroom.most_cards import MostCards
from lucie_widget.classroom.narration import step_sentence
from lucie_widget.classroom.own_algorithm import OwnAlgorithm
from lucie_widget.classroom.playback import Playback
from lucie_widget.classroom.problem import (
    Aim,
    Event,
    Problem,
    SearchNode,
    aim_of,
    check_problem,
)
from lucie_widget.classroom.redeals import WithRedeals, for_expectimax
from lucie_widget.coach.solve import Scope, Solution, Verdict
from lucie_widget.core.display import Widget, lazy_import
from lucie_widget.core.errors import ArgumentError, quoted, unknown, whole_number
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.core.rules import Gaps, builds_once
from lucie_widget.game import note_analysis
from lucie_widget.observed import Observed, live_trait
from lucie_widget.svg.document import Diagram

DEFAULT_BUDGET = 200_000
# A classic ending of 16 cards has at most 2**16 positions, so duplicate detection bounds it.
_ENDING_CARDS, _ENDING_BUDGET = 16, 20_000_000
_LINKS: WeakSet[traitlets.link] = WeakSet()  # each lives as long as its two searches do


@dataclass(frozen=True, repr=False)
class SearchSolution(Solution):
    """A Solution that tells, in the search's own words, how it ended."""

    text: str

    def __str__(self) -> str:
        return self.text


class Search(Observed[Playback]):
    """A textbook search. As the last line of a cell, it is the stepper.

    `start` is a Position, a Game or your own Problem. `algorithm` is the name of a built-in one,
    such as "bfs" or "astar", or your own function of a Problem. Yours returns a list of actions or
    None, or else yields events; its counts and verdict come from the calls that it makes. `budget`
    bounds the nodes generated. `duplicates=False` searches the tree, not the graph. That, a beam's
    `width` and any other `options` go to the algorithm. These arguments are for cards, and
    docs/teaching.md says where each is sound:

    - `heuristic(position)` estimates the moves to a win; the default is `must_build`.
    - `force_foundations` sends a card up whenever one can go.
    - `safe_builds` makes at once any build that cannot hurt.
    - `dead_ends` drops positions whose cards are deadlocked.
    - `order` sorts the moves: "fans", "foundations-first", "builds-first" or `key(position, move)`.
    - `prune(position, move)` is true, or a reason, for a move to drop.

    Some algorithms find a `value`: see docs/bounds-and-chance.md. branch_and_bound finds the
    most cards up in this pass, and `bound(position)` is at least that. expectimax finds the chance
    to win through the redeals. mcts estimates it, from a `seed` and a `budget` of playouts.

    >>> import lucie_widget as lucie
    >>> search = lucie.Search(lucie.classroom.POSITIONS["greedy-detour"], "astar")
    >>> search.run()
    >>> print(search.verdict, len(search.path))
    winnable 13
    """

    def __init__(
        self,
        start: Position | HasPosition | Problem,
        algorithm: str | SearchFunction = "astar",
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
        bound: Heuristic | None = None,
        seed: int | None = None,
        **options: Any,
    ) -> None:
        switches: dict[str, Any] = {
            "heuristic": heuristic,
            "force_foundations": force_foundations or None,
            "safe_builds": safe_builds or None,
            "dead_ends": dead_ends or None,
            "order": order,
            "prune": prune,
            "bound": bound,
        }
        _check_keywords(options)
        if not duplicates:
            options["duplicates"] = False
        if width is not None:
            options["width"] = whole_number(width, "width", 1)
        if seed is not None:
            options["seed"] = whole_number(seed, "seed")
        self.name = name_of(algorithm)
        if callable(algorithm):
            if options:
                raise ArgumentError(f"your own algorithm decides for itself about {min(options)}")
            self.problem = problem = _problem(start, None, switches)
            self.budget = whole_number(DEFAULT_BUDGET if budget is None else budget, "budget", 1)
            chosen = Algorithm(OwnAlgorithm(algorithm, self.budget), aim_of(problem), F, {})
            defaults = {}
        else:
            chosen = _built_in(algorithm, options)
            defaults = chosen.options
            self.problem = problem = _problem(start, algorithm, switches)
            if not duplicates:
                _check_no_cycles(problem)
            if budget is None:
                budget = defaults.get("budget") or _default_budget(problem, duplicates)
            self.budget = whole_number(budget, "budget", 1)
        self._made_again = partial(Search, problem, algorithm, budget=self.budget, **options)
        self._last_told = 0
        if "budget" in defaults:
            options["budget"] = self.budget
        super().__init__(Playback(self.name, chosen, defaults | options, problem, self.budget))
        note_analysis(start)

    def _get_steps(self) -> int:
        """How many steps lie between the start and here. Set it, or link it to another's."""
        return self._state.history.at

    def _set_steps(self, steps: int) -> None:
        self.goto(steps)

    steps: int = live_trait(_get_steps, _set_steps)

    @property
    def event(self) -> Event:
        """What has just happened."""
        return self._state.history.current.event

    @property
    def node(self) -> SearchNode:
        """The node that it happened to."""
        return self.event.node

    @property
    def path(self) -> tuple[Any, ...]:
        """The moves from the start to the current node. At the end, that is the line found."""
        return self.node.path

    @property
    def value(self) -> float | None:
        """The best value so far, the exact value under chance, or the estimate of it so far.

        It is None in a search for a path, and until expectimax has ended.
        """
        return self._state.value

    @property
    def frontier(self) -> tuple[SearchNode, ...]:
        """The nodes that wait, the next one first. Each has `g`, `h` and `f`.

        Your own function's queue cannot be seen. Those of its nodes that it never takes come last,
        and their order is not known.
        """
        with self._state.lock:
            return tuple(entry.node for entry in self._state.history.frontier())

    @property
    def counts(self) -> Counts:
        """How many nodes have been expanded, generated, dropped and kept waiting so far."""
        return self._state.counts

    @property
    def verdict(self) -> Verdict | None:
        """The answer, once the search is at its end; None before."""
        return self._state.verdict

    @property
    def solution(self) -> Solution | None:
        """Like `lucie.solve`'s, once the search is at its end; None before.

        If it sought a win and found none, its moves lead to the most cards up that were seen.
        """
        with self._state.lock:
            verdict = self.verdict
            if verdict is None:
                return None
            won, node = verdict is Verdict.WINNABLE, self.node
            aim = self._state.aim
            if aim is Aim.PATH and not won:
                seen = (entry.node for entry in self._state.history.entries)
                node = max(seen, key=lambda each: _cards_up(each.state))
            can_redeal = isinstance(node.state, Position) and node.state.redeals_left
            return SearchSolution(
                verdict=verdict,
                scope=Scope.PASS if can_redeal and aim in (Aim.PATH, Aim.BEST) else Scope.GAME,
                moves=node.path,
                cards_up=_cards_up(node.state),
                is_best=verdict is not Verdict.UNKNOWN
                if aim is Aim.BEST
                else won and aim is Aim.PATH,
                peeked=False,
                positions=self.counts.generated,
                text=str(self),
            )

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
        self._state.move(self._state.goto_job(whole_number(step, "a step")))

    def run(self, until: str | Callable[[Search], object] = "solution") -> None:
        """Go to the end, or `until` a "backtrack", or until a function of this search is true.

        An interrupt, or an error in a heuristic or rule, keeps the steps so far. The search can
        go on afterwards.
        """
        if callable(until):
            self._state.run_until(partial(until, self))
        elif until == "backtrack":
            self._state.move(self._state.backtrack_job())
        elif until == "solution":
            self.goto(sys.maxsize)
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
            return slide(self._state, None if caption is None else str(caption))

    def _make_widget(self) -> Widget:
        return lazy_import("widgets.stepper.Stepper")(self)

    def _note_change(self) -> None:
        old, new = self._last_told, self.steps
        self._last_told = new
        if new != old:
            self._queue("steps", old, new)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle is the same search made again, and run to the same step."""
        return _resumed, (self._made_again, self.steps)

    def __str__(self) -> str:
        with self._state.lock:
            return step_sentence(self._state)

    def __repr__(self) -> str:
        return f"<Search {self.name}, step {self.steps}, {self.verdict or 'under way'}>"


def side_by_side(left: Search, right: Search) -> Widget:
    """A widget with the steppers of `left` and `right`. A step in either is a step in both.

    `right` begins by going to the step of `left`. The one that ends first waits at its end.

    >>> import lucie_widget as lucie
    >>> position = lucie.classroom.POSITIONS["greedy-detour"]
    >>> blind, informed = lucie.Search(position, "bfs"), lucie.Search(position, "astar")
    >>> both = lucie.classroom.side_by_side(blind, informed)
    >>> blind.step(20)
    >>> informed.steps
    20
    """
    for search in left, right:
        if not isinstance(search, Search):
            raise ArgumentError(f"side_by_side takes two Searches, not {quoted(search)}")
    if left is right:
        raise ArgumentError("side_by_side takes two different Searches")
    # With a second link, the search that has ended would pull the other back.
    if not any({link.source[0], link.target[0]} == {left, right} for link in _LINKS):
        _LINKS.add(traitlets.link((left, "steps"), (right, "steps")))
    return lazy_import("widgets.stepper.SideBySide")([left.widget, right.widget])


def name_of(algorithm: object) -> str:
    """What to call an algorithm in a heading or a table."""
    while isinstance(algorithm, partial):
        algorithm = algorithm.func
    if isinstance(algorithm, str):
        return algorithm
    name = getattr(algorithm, "__name__", type(algorithm).__name__)
    return "yours" if name == "<lambda>" else name


def _check_keywords(options: dict[str, Any]) -> None:
    """Refuse a keyword that no algorithm takes."""
    for option in options:
        _start, *ours, _options = signature(Search).parameters
        known = dict.fromkeys(chain(ours, *(each.options for each in ALGORITHMS.values())))
        if option not in known:
            raise unknown("keyword", option, known)


def _built_in(name: object, options: dict[str, Any]) -> Algorithm:
    """The algorithm of this name, provided that it takes these options."""
    if not isinstance(name, str) or name not in ALGORITHMS:
        raise unknown("algorithm", name, ALGORITHMS)
    for option in options:
        if option not in ALGORITHMS[name].options:
            raise ArgumentError(f"{name} has no option {option}=")
    return ALGORITHMS[name]


def _problem(start: Any, name: str | None, switches: dict[str, Any]) -> Problem:
    """The problem for the algorithm of this `name`, or for a user's own function if it is None."""
    if isinstance(start, type):
        raise ArgumentError(f"give an instance, {start.__name__}(), rather than the class")
    given = {switch: value for switch, value in switches.items() if value is not None}
    aim = ALGORITHMS[name].aim if name else Aim.BEST if "bound" in given else Aim.PATH
    problem: Problem
    if isinstance(start, Problem):
        if given:
            raise ArgumentError(
                f"{min(given)} is for card positions; a Problem has its own methods"
            )
        problem = start
    elif aim is Aim.BEST:
        problem = MostCards(position_of(start), **given)
    elif aim is Aim.PATH and "bound" not in given:
        problem = LucieProblem(position_of(start), **given)
    elif given:
        raise ArgumentError(f"{name} has no option {[*given][-1]}=")
    else:
        problem = WithRedeals(position_of(start))
    aim = aim if name else aim_of(problem)
    check_problem(problem, aim)
    exact = for_expectimax(problem) if aim is Aim.EXPECTATION else problem
    return exact if name else problem


def _check_no_cycles(problem: Problem) -> None:
    if isinstance(problem, LucieProblem) and not builds_once(problem.start.rules):
        raise ArgumentError(
            f"duplicates=False is unsound under {problem.start.rules} rules: positions come round"
            " again, so the search could circle for ever"
        )


def _default_budget(problem: Problem, duplicates: bool) -> int:
    """The usual budget, or a far larger one for a small ending, if `duplicates` are detected."""
    start = problem.start
    if duplicates and isinstance(problem, LucieProblem) and 52 - start.cards_up <= _ENDING_CARDS:
        rules = start.rules
        if rules.gaps is Gaps.NONE and builds_once(rules) and not start.can_draw:
            return _ENDING_BUDGET
    return DEFAULT_BUDGET


def _cards_up(state: object) -> int:
    return state.cards_up if isinstance(state, Position) else 0


def _resumed(make: Callable[[], Search], step: int) -> Search:
    search = make()
    search.goto(step)
    return search
