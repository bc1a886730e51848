"""Testing what a student's function claims: that a path wins, or that none does."""

from collections.abc import Sequence
from typing import Any

from lucie_widget.classroom.own.calls import Calls
from lucie_widget.classroom.problem import Kind, Problem
from lucie_widget.core.errors import quoted
from lucie_widget.core.prose import counted, listed


def states_along(problem: Problem, path: Sequence[Any]) -> list[Any]:
    """The start, and the state after each action of `path` for as long as they are legal."""
    states = [problem.start]
    for action in path:
        if action not in list(problem.actions(states[-1])):
            break
        states.append(problem.result(states[-1], action))
    return states


def path_fault(problem: Problem, path: Sequence[Any]) -> str:
    """What is wrong with `path` as a solution, if anything."""
    states = states_along(problem, path)
    legal = len(states) - 1
    if legal == len(path):
        if problem.is_goal(states[-1]):
            return ""
        if path:
            fault = f"the path that it returned, {spelt(path)}, is legal but does not end at a goal"
        else:
            fault = "it returned an empty path, but the start is no goal"
        if any(_wins(problem, [*path, last]) for last in problem.actions(states[-1])):
            return f"{fault}; it stops one action short"
        return fault if path else f"{fault}; for no solution, use None"
    wrong = path[legal]
    if isinstance(wrong, type(problem.start)) and wrong in _near_the_start(problem):
        return "it returned states, but a path is a list of actions"
    if isinstance(wrong, list | tuple) and _wins(problem, wrong):
        return "it returned a solution inside something else; return the path alone"
    where = f"after {spelt(path[:legal])}" if legal else "at the start"
    shown = quoted(wrong) if isinstance(wrong, str | list | tuple) else str(wrong)[:40]
    fault = f"the path that it returned is not legal: {shown} is not an action {where}"
    if _wins(problem, path[::-1]):
        return f"{fault}; the path is backwards"
    if _wins(problem, path[1:]):
        return f"{fault}; the start has no action, so leave that first item out"
    if any(_wins(problem, [first, *path]) for first in problem.actions(problem.start)):
        return f"{fault}; the path lacks its first action"
    return fault


def what_was_missed(problem: Problem, calls: Calls) -> str:
    """Why these calls do not show that there is no solution; nothing, if they do show it."""
    visits = calls.visits
    for state, visit in visits.items():
        if problem.is_goal(state):
            where = place(calls, state)
            if visit.tested:
                return f"it found a goal {where}, but gave no path; a `return` may be missing"
            return f"it gave up, though it reached a goal {where}: it never tested it with is_goal"
    if not calls.log:
        return "it gave up without asking for problem.actions(problem.start)"
    for state, visit in visits.items():
        if untried := [each for each in visit.offered or () if each not in visit.ever_tried]:
            return f"it gave up, but never tried {listed(untried[:4])} {place(calls, state)}"
    if left := [state for state, visit in visits.items() if visit.offered is None]:
        states = f"{counted(len(left), 'state')} that it had reached"
        which = f"{states}, such as the one" if len(left) > 1 else "the state"
        return f"it gave up, but never expanded {which} {place(calls, left[0])}"
    return ""


def spelt(path: Sequence[Any]) -> str:
    """A path as text, with the middle of a long one left out."""
    shown = [*path[:4], "…", *path[-4:]] if len(path) > 12 else path
    return " ".join(map(str, shown)) or "no actions"


def _wins(problem: Problem, path: Sequence[Any]) -> bool:
    states = states_along(problem, path)
    return len(states) > len(path) and problem.is_goal(states[-1])


def _near_the_start(problem: Problem) -> list[Any]:
    start = problem.start
    return [start, *(problem.result(start, action) for action in problem.actions(start))]


def place(calls: Calls, state: Any) -> str:
    """Where a state is, by the way that first reached it."""
    first_ways = {call.child: call for call in reversed(calls.log) if call.kind is Kind.GENERATE}
    path = []
    while state != calls.start and state in first_ways:
        call = first_ways.pop(state)
        path.append(call.action)
        state = call.state
    return f"after {spelt(path[::-1])}" if path else "at the start"
