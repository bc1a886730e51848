"""Checking what a Search is asked for, and filling in what is left out."""

from collections.abc import Callable, Iterator
from functools import partial

from lucie_widget.classroom.algorithms import ALGORITHMS
from lucie_widget.classroom.interface import checked_function
from lucie_widget.classroom.lucie_problem import LucieProblem
from lucie_widget.classroom.own.algorithm import OwnAlgorithm
from lucie_widget.classroom.own.attempt import Algorithm
from lucie_widget.classroom.problem import Event, Problem
from lucie_widget.core.errors import ArgumentError, unknown, whole_number
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Gaps, builds_once

DEFAULT_BUDGET = 200_000
# A classic ending of 16 cards has at most 2**16 positions, so duplicate detection bounds it.
_ENDING_CARDS, _ENDING_BUDGET = 16, 20_000_000


def choose_algorithm(
    algorithm: str | Algorithm, problem: Problem, duplicates: bool, width: int | None, budget: int
) -> Callable[[Problem], Iterator[Event]]:
    """A function from a problem to events: the user's own, or ours with its options set."""
    if width is not None and algorithm != "beam":
        raise ArgumentError("only a beam has a width")
    if callable(algorithm):
        if not duplicates:
            raise ArgumentError("your own algorithm decides for itself about duplicates")
        return OwnAlgorithm(checked_function(algorithm), budget)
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


def name_of(algorithm: object) -> str:
    """What to call an algorithm in a heading or a table."""
    while isinstance(algorithm, partial):
        algorithm = algorithm.func
    if isinstance(algorithm, str):
        return algorithm
    name = getattr(algorithm, "__name__", type(algorithm).__name__)
    return "yours" if name == "<lambda>" else name


def default_budget(problem: Problem, duplicates: bool) -> int:
    """The usual budget, or a far larger one for a small ending, if `duplicates` are detected."""
    start = problem.start
    if duplicates and isinstance(start, Position) and 52 - start.cards_up <= _ENDING_CARDS:
        rules = start.rules
        if rules.gaps is Gaps.NONE and builds_once(rules) and not start.can_draw:
            return _ENDING_BUDGET
    return DEFAULT_BUDGET
