"""An algorithm's lines as the stepper lists them, and which of them ran at a step.

A student's lines are their own source. Ours are the outlines in catalog.py.
"""

import inspect
import textwrap
from collections.abc import Sequence
from functools import partial
from types import CodeType
from typing import NamedTuple

from lucie_widget.classroom.history import SearchStep
from lucie_widget.classroom.lucie_problem import can_prune
from lucie_widget.classroom.playback import Playback
from lucie_widget.classroom.problem import NO_GOAL, Kind, budget_is_spent
from lucie_widget.core.limits import SourceLine

# The keys of an outline's lines that a node, or a child, goes through in turn.
_TESTS_OF_A_NODE = ("take", "stale", "improve", "bound", "goal", "limit", "expand")
_TESTS_OF_A_CHILD = ("prune", "duplicate", "generate")


class Listing(NamedTuple):
    """The `current` line made this step, after those `passed` had run. Both count from 0."""

    heading: str
    lines: list[str]
    current: int | None
    passed: list[int]
    is_source: bool


def listing(playback: Playback) -> Listing:
    """The lines of a search's algorithm, at the step where it stands."""
    step, at = playback.history.current, playback.history.at
    is_over_budget = step.event.why == budget_is_spent(playback.budget)  # no line of its own ran
    if own := playback.own:
        code = _code_of(own.function)
        first = SourceLine(code, code.co_firstlineno) if code and at == 0 else None
        return _source(code, None if is_over_budget else own.line_at(at) or first)
    lines = _lines_that_can_run(playback)
    keys = list(lines)
    run = _lines_run(step, at, keys) if "take" in keys else [_line_of_event(step, keys)]
    ran = [keys.index(key) for key in run if key in keys and not is_over_budget]
    return Listing("Algorithm", list(lines.values()), ran[-1] if ran else None, ran[:-1], False)


def _lines_that_can_run(playback: Playback) -> dict[str, str]:
    absent = set() if playback.options.get("duplicates", True) else {"stale", "duplicate"}
    if not can_prune(playback.problem):
        absent.add("prune")
    lines = {key: text for key, text in playback.algorithm.outline.items() if key not in absent}
    if absent >= {"prune", "duplicate"}:
        return {key: text.replace("Else put", "Put") for key, text in lines.items()}
    return lines


def _line_of_event(step: SearchStep, keys: list[str]) -> str:
    """The line for this kind of event, or any that is for a chance node or a leaf alone."""
    kind, node, *_ = step.event
    sort = "chance" if getattr(node, "is_chance", False) else "" if step.entry.children else "leaf"
    return f"{sort} {kind}" if f"{sort} {kind}" in keys else kind


def _lines_run(step: SearchStep, at: int, keys: list[str]) -> Sequence[str]:
    """The lines of a loop that lead from the last event to this one, in order."""
    event = step.event
    if event.kind in (*NO_GOAL, Kind.OPTIMUM):
        return ("end",)
    if event.kind is Kind.GENERATE and event.node.parent is None:
        return ("end", "again") if at else ("start",)
    if step.status_before is None:
        return _up_to(event.kind, _TESTS_OF_A_CHILD)
    if event.kind is Kind.PRUNE and "narrow" in keys:
        return ("narrow",)
    last = {
        Kind.DUPLICATE: "stale",
        Kind.IMPROVE: "improve",
        Kind.PRUNE: "limit" if "limit" in keys else "bound",
        Kind.SOLUTION: "goal",
    }
    return _up_to(last.get(Kind(event.kind), "expand"), _TESTS_OF_A_NODE)


def _up_to(key: str, tests: tuple[str, ...]) -> tuple[str, ...]:
    return tests[: tests.index(key) + 1]


def _code_of(function: object) -> CodeType | None:
    """A function's code, if it is written in Python."""
    while isinstance(function, partial):
        function = function.func
    return getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None


def _source(function: CodeType | None, lit: SourceLine | None) -> Listing:
    """The function's source or, while the `lit` line is in a helper, that of the helper."""
    for code in filter(None, (function, lit.code if lit else None)):
        try:
            source, first = inspect.getsourcelines(code)
        except (OSError, TypeError):
            continue
        current = lit.number - first if lit else None
        is_here = lit and lit.code.co_filename == code.co_filename
        if current is None or (is_here and 0 <= current < len(source)):
            lines = textwrap.dedent("".join(source).expandtabs(4)).split("\n")[: len(source)]
            return Listing("Your code", lines, current, [], True)
    return Listing("Your code", ["Its source cannot be found."], None, [], False)
