"""The names that a Problem has, and a sentence for a student who has used others."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from inspect import isroutine, signature
from typing import Any

from lucie_widget.classroom.problem import Problem
from lucie_widget.core.errors import ArgumentError, LucieError, quoted, warn

_ARGUMENTS = {
    "actions": ("state",),
    "result": ("state", "action"),
    "is_goal": ("state",),
    "cost": ("state", "action"),
    "h": ("state",),
}
_NEEDED = ("actions", "result", "is_goal")
# What other courses call each, in lower case, and with no "get" or underscore.
_OTHER_NAMES = {
    "start": ("initial", "initialstate", "startstate", "init", "root"),
    "actions": ("successors", "neighbors", "neighbours", "children", "moves", "legalmoves"),
    "result": ("successor", "nextstate", "apply", "transition", "move"),
    "is_goal": ("goaltest", "isgoalstate", "goal", "issolved", "iswon", "isend"),
    "cost": ("stepcost", "pathcost", "actioncost", "costofactions"),
    "h": ("heuristic", "estimate"),
}
_ALL = "start, " + ", ".join(f"{name}({', '.join(each)})" for name, each in _ARGUMENTS.items())


class NoSuchNameError(LucieError, AttributeError):
    """A function asked its problem for something that a Problem does not have."""


def no_such_name(name: str) -> NoSuchNameError:
    """The error for `problem.name`, which says what to write instead."""
    meant = _meant_by(name)
    advice = f"; use problem.{meant}" if meant else ""
    if meant == "actions":
        advice += "(state), and problem.result(state, action) for where each leads"
    return NoSuchNameError(f"a problem has no `{name}`{advice}. It has {_ALL}")


def misuse(error: Exception, problem: Problem) -> LucieError | None:
    """A clearer error, if this one comes of using the problem or its states in the wrong way."""
    if not isinstance(error, TypeError) or isinstance(error, LucieError):
        return None
    if str(error) == f"'{type(problem.start).__name__}' object is not callable":
        return ArgumentError("a state is not a function: write problem.start, with no brackets")
    if found := re.search(r"not supported between instances of '(\w+)' and '\1'", str(error)):
        return ArgumentError(
            f"one {found[1]} was compared with another, but they have no order. When two priorities"
            " tie, a heap compares whatever comes next. Put a tie-break counter second:"
            " (priority, next(counter), state), where counter = itertools.count()"
        )
    if found := re.match(r"Watched\.(\w+)\(\)", str(error)):
        arguments = ", ".join(_ARGUMENTS.get(found[1], ("node",)))
        return ArgumentError(f"{found[1]} is called as problem.{found[1]}({arguments})")
    return None


def check_problem(problem: Problem) -> Problem:
    """The problem, provided that it has a start and the methods that a search needs."""
    owner = type(problem).__name__
    if not hasattr(problem, "start"):
        raise ArgumentError(f"{owner} needs a `start`{_rename(problem, 'start')}")
    if isroutine(problem.start):
        raise ArgumentError(f"{owner}'s `start` must be a state, not a method: write start = ...")
    try:
        hash(problem.start)
    except TypeError:
        wanted = "a Problem needs hashable states: tuples, not lists"
        raise ArgumentError(f"{wanted}, but its `start` is {quoted(problem.start)}") from None
    for name, arguments in _ARGUMENTS.items():
        method, form = getattr(problem, name), f"{name}(self, {', '.join(arguments)})"
        if getattr(method, "__func__", None) is not getattr(Problem, name):
            if not takes(method, arguments):
                raise ArgumentError(f"{owner}'s `{name}` must be a method: def {form}")
        elif name in _NEEDED:
            raise ArgumentError(f"{owner} needs a method {form}{_rename(problem, name)}")
        elif advice := _rename(problem, name):
            warn(f"{owner} has no method {form}, so the default is used{advice}")
    return problem


def checked_function(function: Callable[[Any], object]) -> Callable[[Any], object]:
    """The function, provided that it can be called with a problem and nothing else."""
    if not takes(function, ("problem",)):
        raise ArgumentError(
            "a search is a function of one argument, def my_search(problem), and its heuristic is"
            f" problem.h; {getattr(function, '__name__', None) or quoted(function)} is not one"
        )
    return function


def takes(method: object, arguments: tuple[str, ...]) -> bool:
    """Whether `method` can be called with so many `arguments`."""
    if not callable(method):
        return False
    try:
        signature(method).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # a function written in C may not say what it takes
        pass
    return True


def _rename(problem: Problem, wanted: str) -> str:
    """The end of a sentence, if the problem seems to have `wanted` under another name."""
    for name in dir(problem):
        if name.startswith("_") or hasattr(Problem, name) or _meant_by(name) != wanted:
            continue
        if wanted == "start" or callable(getattr(problem, name)):
            return f"; it has `{name}`, which no search looks for"
    return ""


def _meant_by(name: str) -> str | None:
    """Which of a Problem's names this one probably stands for."""
    meanings = {other: ours for ours, others in _OTHER_NAMES.items() for other in others}
    meanings |= {ours.replace("_", ""): ours for ours in _OTHER_NAMES}
    plain = name.lower().replace("_", "").removeprefix("get")
    close = get_close_matches(plain, meanings, n=1, cutoff=0.8)
    return meanings[close[0]] if close else None
