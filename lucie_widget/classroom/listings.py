"""An algorithm's lines as the stepper lists them, and which of them ran at a step.

Ours are in words, in the order of the code in algorithms.py. A student's are their own source.
"""

import inspect
import textwrap
from functools import partial
from typing import NamedTuple

from lucie_widget.classroom.event_checks import is_out_of_budget
from lucie_widget.classroom.lucie_problem import can_prune
from lucie_widget.classroom.own.algorithm import OwnAlgorithm
from lucie_widget.classroom.own.sites import Site
from lucie_widget.classroom.problem import Kind
from lucie_widget.classroom.progress import Progress
from lucie_widget.classroom.tape import Frame

_LINES = {
    "start": "Put the start on the frontier",
    "take": "While any wait, take {}:",
    "stale": "    If reached more cheaply since, drop it",
    "bound": "    If its f is over the bound, cut it off",
    "goal": "    If it is a goal, stop",
    "limit": "    If it is at the depth limit, cut it off",
    "expand": "    Expand it. For each child:",
    "prune": "        If a rule prunes it, drop it",
    "duplicate": "        If reached before, drop it",
    "generate": "        Else put it on the frontier",
    "narrow": "After each level, keep the best few by h",
    "give up": "The frontier is empty: give up",
    "raise": "",
}
_TESTS_OF_A_NODE = ("take", "stale", "bound", "goal", "limit", "expand")
_TESTS_OF_A_CHILD = ("prune", "duplicate", "generate")
_AS_CHEAPLY = "        If reached as cheaply before, drop it"
_IN_ROUNDS = "None wait: if none was cut off, give up"

# For each algorithm: the node that it takes, its lines that others lack, and its own wordings.
_ALGORITHMS: dict[str, tuple[str, tuple[str, ...], dict[str, str]]] = {
    "dfs": ("the deepest node", (), {}),
    "bfs": ("the oldest node", (), {}),
    "ucs": ("the node of lowest g", ("stale",), {"duplicate": _AS_CHEAPLY}),
    "greedy": ("the node of lowest h", (), {}),
    "astar": ("the node of lowest f", ("stale",), {"duplicate": _AS_CHEAPLY}),
    "iddfs": (
        "the deepest node",
        ("limit", "raise"),
        {
            "start": "Put the start on the frontier; limit = 1",
            "duplicate": "        If reached as soon before, drop it",
            "give up": _IN_ROUNDS,
            "raise": "Else raise the limit by 1; start again",
        },
    ),
    "idastar": (
        "the deepest node",
        ("bound", "raise"),
        {
            "start": "Put the start on the frontier; bound = its f",
            "duplicate": _AS_CHEAPLY,
            "give up": _IN_ROUNDS,
            "raise": "Else bound = least f cut off; start again",
        },
    ),
    "beam": (
        "",
        ("narrow",),
        {
            "take": "Level by level, take each node in turn:",
            "generate": "        Else put it in the next level",
            "give up": "A level is empty: give up",
        },
    ),
}
_NOT_IN_ALL = {key for _, keys, _ in _ALGORITHMS.values() for key in keys}

_CALLS = {
    "problem.start": (),
    "problem.actions(state)": (Kind.EXPAND, Kind.PRUNE),
    "problem.result(state, action)": (Kind.GENERATE, Kind.DUPLICATE),
    "problem.is_goal(state)": (Kind.SOLUTION,),
    "return None": (Kind.EXHAUSTED,),
}


class Listing(NamedTuple):
    """The `current` line made this step, after those `passed` had run. Both count from 0."""

    heading: str
    lines: list[str]
    current: int | None
    passed: list[int]
    is_source: bool


def listing(progress: Progress, name: str) -> Listing:
    """The lines of the algorithm so named, at the step where it stands."""
    algorithm, tape = progress.algorithm, progress.tape
    if isinstance(algorithm, OwnAlgorithm):
        return _source(algorithm.definition, algorithm.site(tape)) or _calls(tape.frame)
    detects = isinstance(algorithm, partial) and algorithm.keywords["duplicates"]
    lines = _outline(name, detects, can_prune(tape.frame.event.node.problem))
    keys = list(lines)
    ran = [keys.index(key) for key in _lines_run(tape.frame, tape.at, keys) if key in keys]
    return Listing("Algorithm", list(lines.values()), ran[-1] if ran else None, ran[:-1], False)


def _outline(name: str, detects_duplicates: bool, prunes: bool) -> dict[str, str]:
    """The lines by key, without those that cannot run in this search."""
    taken, extra, wordings = _ALGORITHMS[name]
    absent = _NOT_IN_ALL.difference(extra)
    if not detects_duplicates:
        absent |= {"stale", "duplicate"}
    if not prunes:
        absent.add("prune")
    lines = {key: text.format(taken) for key, text in (_LINES | wordings).items()}
    if absent >= {"prune", "duplicate"}:
        lines["generate"] = lines["generate"].replace("Else put", "Put")
    return {key: text for key, text in lines.items() if key not in absent}


def _lines_run(frame: Frame, step: int, keys: list[str]) -> tuple[str, ...]:
    """The lines that lead from the last event to this one, in order."""
    event = frame.event
    if event.kind in (Kind.EXHAUSTED, Kind.UNKNOWN):
        return () if is_out_of_budget(event) else ("give up",)  # a budget stops it from outside
    if event.kind is Kind.GENERATE and event.node.parent is None:
        return ("give up", "raise") if step else ("start",)
    if frame.before is None:
        return _up_to(event.kind, _TESTS_OF_A_CHILD)
    if event.kind is Kind.PRUNE and "narrow" in keys:
        return ("narrow",)
    last = {
        Kind.DUPLICATE: "stale",
        Kind.PRUNE: "limit" if "limit" in keys else "bound",
        Kind.SOLUTION: "goal",
    }
    return _up_to(last.get(Kind(event.kind), "expand"), _TESTS_OF_A_NODE)


def _up_to(key: str, tests: tuple[str, ...]) -> tuple[str, ...]:
    return tests[: tests.index(key) + 1]


def _source(definition: Site | None, site: Site | None) -> Listing | None:
    """The student's function or, while the call comes from a helper of theirs, that helper."""
    for code in [each.code for each in (definition, site) if each]:
        try:
            source, first = inspect.getsourcelines(code)
        except (OSError, TypeError):
            continue
        current = site.line - first if site else None
        is_here = site and site.code.co_filename == code.co_filename
        if current is None or (is_here and 0 <= current < len(source)):
            lines = textwrap.dedent("".join(source).expandtabs(4)).split("\n")[: len(source)]
            return Listing("Your code", lines, current, [], True)
    return None


def _calls(frame: Frame) -> Listing:
    """What stands in for a function whose source cannot be found."""
    kind, is_root = frame.event.kind, frame.event.node.parent is None
    if kind is Kind.GENERATE and is_root:
        current: int | None = 0
    else:
        current = next((n for n, kinds in enumerate(_CALLS.values()) if kind in kinds), None)
    return Listing("Your calls", list(_CALLS), current, [], True)
