"""The trials of a student's branch and bound or expectimax, on endings from the smallest up.

A cause is named only if it accounts for the function's answer on every ending tried.
"""

from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean
from typing import Any, cast

from lucie_widget.classroom.attempt import (
    Attempt,
    SearchFunction,
    error_text,
    path_text,
    states_along,
)
from lucie_widget.classroom.calls import LEAST_LINES, Calls
from lucie_widget.classroom.check_results import SearchCheck
from lucie_widget.classroom.endings import ending
from lucie_widget.classroom.most_cards import MostCards
from lucie_widget.classroom.problem import Problem
from lucie_widget.classroom.redeals import WithRedeals
from lucie_widget.classroom.search_trial import StateSpace
from lucie_widget.coach.solve import solve
from lucie_widget.core.fans import fans_text
from lucie_widget.core.formatting import counted
from lucie_widget.core.position import Position
from lucie_widget.core.rules import CLASSIC

_BUDGET = 30_000  # room for a function that remembers no state
# By cards, the seeds of endings whose lines of play end with different numbers of cards up.
_FORKS = {
    7: (42, 102, 145, 150, 321),
    8: (26, 129, 156, 197),
    9: (9, 111, 172, 182, 294),
    10: (9, 48, 91, 127, 148),
    11: (9, 82, 102, 129, 150, 266),
    12: (70, 91, 118, 129),
}
# Fans, redeals, and whether Kings go to the bottom, which makes some layouts likelier than others.
_REDEALS = (
    ("KC", 0, False),
    ("QC KC", 0, False),
    ("QC KC", 1, False),
    ("QC KC", 2, False),
    ("QC KC | KD", 1, False),
    ("JC QC | KC", 1, False),
    ("JC KC QC", 1, False),
    ("JC KC QC", 2, False),
    ("QC KS KC | KD", 1, False),
    ("KC TC QC | JC", 1, True),
    ("KC TC JC | QC", 1, True),
    ("KC JC QC | KD QD", 1, False),
    ("KC 9C QC | TC JC", 1, True),
)

Pairs = list[tuple[float, float]]  # the probability and the value of each outcome


def _weighted(pairs: Pairs) -> float:
    return sum(probability * value for probability, value in pairs)


# Ways to go wrong: what is taken of a choice's values, and what of a chance node's. The
# minimum and the first action are left out, since to pass over the redeal gives the same answers.
_SLIPS: dict[str, tuple[Callable[[list[float]], float], Callable[[Pairs], float]]] = {
    "the maximum at a chance node": (max, lambda pairs: max(v for _, v in pairs)),
    "a mean that ignores the probabilities": (max, lambda pairs: fmean(v for _, v in pairs)),
    "a sum that ignores the probabilities": (max, lambda pairs: sum(v for _, v in pairs)),
    "the mean at a choice": (fmean, _weighted),
}
_RULE = "A choice is worth its best action, and an action the sum of probability times value."


def _check_branch_and_bound(function: SearchFunction) -> SearchCheck:
    """It must return a best path, and must prune somewhere."""
    runs = []
    for position in _endings():
        runs.append(run := _attempt(function, MostCards(position)))
        best, fault = solve(position), _failure(run)
        if not fault:
            path = run.path or []
            states = states_along(run.problem, path)
            if len(states) <= len(path) or states[-1].cards_up < best.cards_up:
                fault = run.why_not_best()
        if fault:
            right = f"Here {path_text(best.moves)} is best, with {best.cards_up} cards up."
            return _failed(run, f"Not branch and bound: {fault}.\n{right}", len(runs))
    lost = [run for run in runs if solve(run.problem.start).cards_up < 52]
    if all(map(_never_prunes, lost)):
        text = (
            "Not branch and bound: its answers are right, but where there is no win it prunes"
            " nothing, or only as if its best value had stayed that of the start.\nPrune a state"
            " whose bound is no more than the best value found so far."
        )
        shown = next((run for run in lost if _could_prune(run)), lost[-1])
        return _failed(shown, text, len(runs))
    return _passed("branch and bound", runs, "It found the most cards up in each, and it prunes")


def _check_expectimax(function: SearchFunction) -> SearchCheck:
    """It must return the exact chance to win."""
    runs, faults = [], []
    for fans, redeals, kings in _REDEALS:
        rules = CLASSIC.but(kings_to_bottom=kings)
        problem = WithRedeals(Position.parse(fans, rules=rules, redeals_left=redeals))
        runs.append(run := _attempt(function, problem))
        exact = _value(problem, max, _weighted)
        if fault := _failure(run):
            faults.append((f"{fault}.\nHere the chance to win is {exact:.6g}", run))
            break
        if not run.is_near(exact):
            fault = f"it returned {run.value:.6g}, but the chance to win is {exact:.6g}"
            faults.append((fault, run))
    if not faults:
        return _passed("expectimax", runs, "It found the exact chance to win in each")
    fault, shown = faults[0]
    text = f"Not expectimax: {fault}."
    for slip, ways in _SLIPS.items():
        if all(r.is_near(_value(r.problem, *ways)) for r in runs):
            text += f"\nOn every ending tried, its answer is that of taking {slip}. {_RULE}"
    return _failed(shown, text, len(runs))


VALUE_CHECKS = {"branch_and_bound": _check_branch_and_bound, "expectimax": _check_expectimax}


def _endings() -> list[Position]:
    seeds = dict.fromkeys(range(1, 7), range(4)) | _FORKS
    return list(dict.fromkeys(ending(cards, seed) for cards in seeds for seed in seeds[cards]))


def _attempt(function: SearchFunction, problem: Problem) -> Attempt:
    return Attempt(function, problem, Calls(problem.start, _BUDGET, LEAST_LINES))


def _failure(run: Attempt) -> str:
    if run.stopped:
        return f"it had to be stopped: {run.stopped}"
    return error_text(run.error) if run.error else ""


def _promising(run: Attempt) -> list[Position]:
    """The states with an action whose bound beats the start."""
    problem, successors = run.problem, StateSpace(run.problem).successors
    least = problem.value(problem.start)
    return [state for state in successors if successors[state] and problem.bound(state) > least]


def _never_prunes(run: Attempt) -> bool:
    visits = run.calls.visits
    return all(state in visits and visits[state].ever_tried for state in _promising(run))


def _could_prune(run: Attempt) -> bool:
    best = solve(run.problem.start).cards_up
    return any(run.problem.bound(state) < best for state in _promising(run))


def _value(
    problem: Any, of_choice: Callable[[list[float]], float], of_chance: Callable[[Pairs], float]
) -> float:
    """The start's value, if choices and chance are valued in these ways."""

    @cache
    def value(state: Position) -> float:
        each = (problem.outcomes(state, action) for action in problem.actions(state))
        values = [of_chance([(p, value(after)) for p, after in outcomes]) for outcomes in each]
        return of_choice(values) if values else problem.value(state)

    return value(problem.start)


def _failed(run: Attempt, text: str, tried: int) -> SearchCheck:
    problem = cast("MostCards | WithRedeals", run.problem)
    if isinstance(run.error, NotImplementedError):
        return SearchCheck("This function is not written yet.", 0, problem)
    start = problem.position
    text += f"\nThe cards: {fans_text(start.fans)}"
    if start.redeals_left:
        text += f", with {counted(start.redeals_left, 'redeal')} left, under {start.rules} rules"
    return SearchCheck(f"{text}.", tried, problem, tuple(map(str, run.path or ())))


def _passed(title: str, runs: Sequence[Attempt], found: str) -> SearchCheck:
    most = 52 - min(run.problem.start.cards_up for run in runs)
    text = f"It looks like {title}: no fault on {len(runs)} endings of up to {most} cards."
    return SearchCheck(f"{text} {found}. That is evidence, not proof.", len(runs))
