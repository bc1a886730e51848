"""Checking what a Search is asked for, and filling in what is left out."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from lucie_widget.classroom.algorithms import ALGORITHMS
from lucie_widget.classroom.lucie_problem import LucieProblem
from lucie_widget.classroom.problem import Event, Problem
from lucie_widget.core.errors import ArgumentError, unknown, whole_number
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Gaps, builds_once

DEFAULT_BUDGET = 200_000
# A classic ending of 16 cards has at most 2**16 positions, so duplicate detection bounds it.
_ENDING_CARDS, _ENDING_BUDGET = 16, 20_000_000


def check_problem(problem: Problem) -> Problem:
    """The problem, provided that it has a start that can be hashed."""
    if not hasattr(problem, "start") or not isinstance(problem.start, Hashable):
        raise ArgumentError("a Problem needs a `start`, and hashable states: tuples, not lists")
    return problem


def choose_algorithm(
    algorithm: str | Callable[[Problem], Iterator[Event]],
    problem: Problem,
    duplicates: bool,
    width: int | None,
) -> Callable[[Problem], Iterator[Event]]:
    """A function from a problem to events: the user's own, or ours with its options set."""
    if width is not None and algorithm != "beam":
        raise ArgumentError("only a beam has a width")
    if callable(algorithm):
        if not duplicates:
            raise ArgumentError("your own algorithm decides for itself about duplicates")
        return algorithm
    if not isinstance(algorithm, str) or algorithm not in ALGORITHMS:
        raise unknown("algorithm", algorithm, ALGORITHMS)
    if (
        not duplicates
        and isinstance(problem, LucieProblem)
        and not builds_once(problem.start.rules)
    ):
        raise ArgumentError(
            f"duplicates=False is unsound under {problem.start.rules} rules: positions come round"
            " again, so the search could circle for ever"
        )
    options = {} if width is None else {"width": whole_number(width, "width", 1)}
    return partial(ALGORITHMS[algorithm], duplicates=duplicates, **options)


def default_budget(problem: Problem, duplicates: bool) -> int:
    """The usual budget, or a far larger one for an ending that is sure to be small."""
    start = problem.start
    if duplicates and isinstance(start, Position) and 52 - start.cards_up <= _ENDING_CARDS:
        rules = start.rules
        if rules.gaps is Gaps.NONE and builds_once(rules) and not start.can_draw:
            return _ENDING_BUDGET
    return DEFAULT_BUDGET
