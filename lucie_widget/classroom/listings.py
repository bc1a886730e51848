"""An algorithm's lines as the stepper lists them, and which of them ran at a step.

A student's lines are their own source. So are ours, unless `_OUTLINES` puts them in words.
"""

import inspect
import textwrap
from functools import partial
from types import CodeType
from typing import NamedTuple

from lucie_widget.classroom.history import SearchStep
from lucie_widget.classroom.lucie_problem import can_prune
from lucie_widget.classroom.playback import Playback
from lucie_widget.classroom.problem import NO_GOAL, Aim, Kind, budget_is_spent
from lucie_widget.core.limits import SourceLine

# Every line of an outline, in the order of the code in algorithms.py.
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
_OUTLINES: dict[str, tuple[str, tuple[str, ...], dict[str, str]]] = {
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
_NOT_IN_ALL = {key for _, keys, _ in _OUTLINES.values() for key in keys}

# The outlines of the searches for a value. Each line has the cases of `_case` that light it.
_VALUE_OUTLINES: dict[str, dict[str, tuple[str, ...]]] = {
    "branch_and_bound": {
        "The start waits, and is the incumbent": ("start",),
        "While any wait, take the deepest node:": (),
        "    If it beats the incumbent, it takes its place": (Kind.IMPROVE,),
        "    If its bound is no better than that, prune it": ("bound",),
        "    Else expand it. For each child:": (Kind.EXPAND,),
        "        If reached before or ruled out, drop it": (Kind.DUPLICATE, Kind.PRUNE),
        "        Else put it on the frontier": (Kind.GENERATE,),
        "None wait: the incumbent is the best": (Kind.OPTIMUM,),
    },
    "expectimax": {
        "The answer is the value of the start": (Kind.OPTIMUM,),
        "To value a node:": (),
        "    If it was valued before, use that": (Kind.DUPLICATE,),
        "    If the game is over, score it": ("leaf",),
        "    At a choice, value each action": (Kind.EXPAND,),
        "        and take the maximum": (Kind.VALUE,),
        "    At a chance node, value each outcome": ("chance expand",),
        "        and add up probability \N{MULTIPLICATION SIGN} value": ("chance value",),
    },
    "mcts": {
        "While the budget lasts:": (),
        "    Select: go down by the highest UCB": (Kind.SELECT,),
        "    Expand: add one new child": (Kind.EXPAND,),
        "    Play out: one quick game from there": (Kind.PLAYOUT,),
        "    Back up: add its score to all above": (Kind.BACKUP,),
        "Choose the move with most visits": (Kind.ESTIMATE,),
    },
}


class Listing(NamedTuple):
    """The `current` line made this step, after those `passed` had run. Both count from 0."""

    heading: str
    lines: list[str]
    current: int | None
    passed: list[int]
    is_source: bool


def listing(playback: Playback) -> Listing:
    """The lines of a search's algorithm, at the step where it stands."""
    algorithm, step, at = playback.algorithm, playback.history.current, playback.history.at
    is_over_budget = step.event.why == budget_is_spent(playback.budget)  # no line of its own ran
    if own := playback.own:
        code = _code_of(own.function)
        first = SourceLine(code, code.co_firstlineno) if code and at == 0 else None
        line = None if is_over_budget else own.line_at(at) or first
        return _source("Your code", code, line)
    if outline := _VALUE_OUTLINES.get(playback.name):
        case = _case(playback)
        lit = next((n for n, cases in enumerate(outline.values()) if case in cases), None)
        return Listing("Algorithm", list(outline), lit, [], False)
    if playback.name not in _OUTLINES:
        return _source("Algorithm", _code_of(algorithm), None)
    detects = isinstance(algorithm, partial) and "duplicates" not in algorithm.keywords
    lines = _outline(playback.name, detects, can_prune(playback.problem))
    keys = list(lines)
    ran = [keys.index(key) for key in _lines_run(step, at, keys) if key in keys]
    ran = [] if is_over_budget else ran
    return Listing("Algorithm", list(lines.values()), ran[-1] if ran else None, ran[:-1], False)


def _case(playback: Playback) -> str:
    """The kind of the current step of a search for a value, or a finer name for it."""
    (kind, node, why, *_), entry, _, _ = playback.history.current
    if playback.aim is Aim.BEST:
        return "start" if playback.history.at == 0 else why if why == "bound" else kind
    if playback.aim is Aim.EXPECTATION and kind in (Kind.EXPAND, Kind.VALUE):
        if getattr(node, "is_chance", False):
            return f"chance {kind}"
        return "leaf" if kind is Kind.VALUE and not entry.children else kind
    return kind


def _outline(name: str, detects_duplicates: bool, prunes: bool) -> dict[str, str]:
    """The lines by key, without those that cannot run in this search."""
    taken, extra, wordings = _OUTLINES[name]
    absent = _NOT_IN_ALL.difference(extra)
    if not detects_duplicates:
        absent |= {"stale", "duplicate"}
    if not prunes:
        absent.add("prune")
    lines = {key: text.format(taken) for key, text in (_LINES | wordings).items()}
    if absent >= {"prune", "duplicate"}:
        lines["generate"] = lines["generate"].replace("Else put", "Put")
    return {key: text for key, text in lines.items() if key not in absent}


def _lines_run(step: SearchStep, at: int, keys: list[str]) -> tuple[str, ...]:
    """The lines that lead from the last event to this one, in order."""
    event = step.event
    if event.kind in NO_GOAL:
        return ("give up",)
    if event.kind is Kind.GENERATE and event.node.parent is None:
        return ("give up", "raise") if at else ("start",)
    if step.status_before is None:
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


def _code_of(function: object) -> CodeType | None:
    """A function's code, if it is written in Python."""
    while isinstance(function, partial):
        function = function.func
    return getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None


def _source(heading: str, function: CodeType | None, lit: SourceLine | None) -> Listing:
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
            return Listing(heading, lines, current, [], True)
    return Listing(heading, ["Its source cannot be found."], None, [], False)
