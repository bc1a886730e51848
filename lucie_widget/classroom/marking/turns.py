"""Whether states were expanded in an order that an algorithm allows, under any tie-break."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from lucie_widget.classroom.marking.cases import Case, Steps
from lucie_widget.classroom.own.calls import Calls
from lucie_widget.classroom.problem import Kind


class Way(NamedTuple):
    """One way to reach a state."""

    depth: int
    g: float
    last_cost: float
    h: float


class Order(NamedTuple):
    """Expand the state whose way has the least `key`, which a sentence calls by its `name`.

    With no key, go depth first. If it `keeps_first_way`, it ignores any later way to a state.
    """

    name: str = ""
    key: Callable[[Way], float] | None = None
    keeps_first_way: bool = False


class Jump(NamedTuple):
    """A `state` was expanded while another was `due`. Each has its key, if the order has keys."""

    state: Any
    due: Any
    keys: tuple[float, float] | None = None


DEEPEST = Order()
BY_DEPTH = Order("depth", lambda way: way.depth)
BY_G = Order("g", lambda way: way.g)
BY_H = Order("h", lambda way: way.h)
BY_F = Order("f", lambda way: way.g + way.h)


def first_jump(case: Case, calls: Calls, order: Order) -> Jump | None:
    """The first expansion out of turn, if there is one.

    A function may ask for a state's actions early and their results late, or the other way about.
    So the turns may be told by either kind of call; but results never show a dead end's turn.
    """
    jumps = []
    for kind in Kind.EXPAND, Kind.GENERATE:
        turns = list(dict.fromkeys(call.state for call in calls.log if call.kind is kind))
        turns = [state for state in turns if state in case.steps]
        steps = case.steps if kind is Kind.EXPAND else _without_dead_ends(case)
        if order.key:
            jumps.append(_best_first_jump(case, steps, turns, order))
        else:  # a state may be marked as it is expanded, or as it is first reached
            jumps += [_depth_first_jump(case, steps, turns, early) for early in (False, True)]
        if not all(jumps):
            return None
    return jumps[0]


def _without_dead_ends(case: Case) -> Steps:
    live = {state for state, steps in case.steps.items() if steps or case.problem.is_goal(state)}
    return {state: [s for s in steps if s[1] in live] for state, steps in case.steps.items()}


def _best_first_jump(case: Case, steps: Steps, turns: Sequence[Any], order: Order) -> Jump | None:
    problem, key = case.problem, order.key
    assert key is not None
    waiting, done = {problem.start: Way(0, 0, 0, problem.h(problem.start))}, set()
    for state in turns:
        if not waiting:
            break
        due = min(waiting, key=lambda each: key(waiting[each]))
        if state not in waiting:
            return Jump(state, due)
        way = waiting[state]
        if key(way) > key(waiting[due]):
            return Jump(state, due, (key(way), key(waiting[due])))
        if problem.is_goal(state):
            continue  # it stays due, since the search should end here
        done.add(state)
        del waiting[state]
        for _, child, cost in steps[state]:
            if child in done or (child in waiting and order.keeps_first_way):
                continue
            new = Way(way.depth + 1, way.g + cost, cost, problem.h(child))
            waiting[child] = min(waiting.get(child, new), new, key=key)
    return None


def _depth_first_jump(
    case: Case,
    steps: Steps,
    turns: Sequence[Any],
    marks_early: bool,
) -> Jump | None:
    start = case.problem.start
    done: set[Any] = set()
    reached = {start}
    branch = [[start]]  # the children of each state on the branch
    for state in turns:
        while branch and done.issuperset(branch[-1]):
            branch.pop()
        if not branch:
            break
        if state not in branch[-1]:
            return Jump(state, next(child for child in branch[-1] if child not in done))
        if case.problem.is_goal(state):
            continue
        done.add(state)
        children = [child for _, child, _ in steps[state]]
        branch.append([child for child in children if not (marks_early and child in reached)])
        reached.update(children)
    return None
