"""A student's own branch and bound or expectimax: one run of it, its events, and its answer."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import partial
from math import inf, isclose
from numbers import Real
from typing import Any, NamedTuple

from lucie_widget.classroom.attempt import (
    SearchFunction,
    clearer,
    path_text,
    states_along,
    why_no_solution,
)
from lucie_widget.classroom.calls import calling_line
from lucie_widget.classroom.history import Counts, Entry, History
from lucie_widget.classroom.most_cards import MostCards
from lucie_widget.classroom.own_algorithm import LEAST_LINES, Located, OwnAlgorithm
from lucie_widget.classroom.problem import (
    METHODS,
    Aim,
    Event,
    Inferred,
    Kind,
    Problem,
    SearchNode,
    aim_of,
    attribute_of,
    budget_is_spent,
)
from lucie_widget.classroom.redeals import WithRedeals, for_expectimax
from lucie_widget.classroom.value_algorithms import BoundedNode, GameNode, choices, expectimax
from lucie_widget.core.errors import ArgumentError, LucieError, quoted
from lucie_widget.core.limits import Limit, LimitError, SourceLine
from lucie_widget.core.position import Position

_NOTED = ("actions", "result", "outcomes", "is_goal", "value", "bound")
_CALLS_TO_A_NODE = 12

Children = dict[tuple[SearchNode, Any], SearchNode]  # by parent and action


class Question(NamedTuple):
    """One call of a problem's `method`, by a `line` of the student's."""

    method: str
    state: Any
    action: Any
    answer: Any
    line: SourceLine | None


class Run:
    """Calls `function` under a limit, and keeps a `log` of what it asks of the `problem`.

    It leaves an `answer` (a list of actions, or under chance a number), or an `error`, or why it
    was `stopped`.
    """

    def __init__(self, function: SearchFunction, problem: Problem, budget: int) -> None:
        self.problem, self.log = problem, list[Question]()
        self.has_chance = aim_of(problem) is not Aim.BEST
        self.answer: Any = None
        self.error: BaseException | None = None
        self.stopped = ""
        self._budget, self._nodes, self._limit = budget, 1, Limit(LEAST_LINES)
        try:
            self.answer = self._checked(self._limit.run(function, _StandIn(self)))
        except LimitError as error:
            self.stopped = str(error)
        except (Exception, SystemExit) as error:
            self.error = error
            if isinstance(error, TypeError) and (text := clearer(error)):
                self.error = ArgumentError(text)
                self.error.__cause__ = error

    def ask(self, method: str, *arguments: Any, **named: Any) -> Any:
        """Put the function's question to the problem."""
        problem, wanted = self.problem, METHODS[method]
        arguments += tuple(named[name] for name in wanted if name in named)
        is_cards = isinstance(problem, MostCards | WithRedeals)
        if len(arguments) != len(wanted) or (is_cards and not isinstance(arguments[0], Position)):
            raise ArgumentError(f"{method} is called as problem.{method}({', '.join(wanted)})")
        answer = getattr(problem, method)(*arguments)
        if method in ("actions", "outcomes") and not isinstance(answer, tuple):
            answer = tuple(answer)
        self._nodes += len(answer) if method == "outcomes" else method == "result"
        if self._nodes > self._budget or len(self.log) > _CALLS_TO_A_NODE * self._budget:
            self._limit.stop(budget_is_spent(self._budget))
        state, action, *_ = *arguments, None
        self.log.append(Question(method, state, action, answer, calling_line()))
        self._limit.lines_run = 0
        return list(answer) if method == "actions" and not self.has_chance else answer

    def asked(self, method: str) -> set[Any]:
        """The states about which it asked this."""
        return {each.state for each in self.log if each.method == method}

    def why_not_best(self) -> str:
        """Why its calls do not show that its path is a best one; nothing, if they do show it."""
        problem, returned = self.problem, f"it returned {path_text(self.answer)}"
        states = states_along(problem, self.answer)
        if len(states) <= len(self.answer):
            return why_no_solution(problem, self.answer)
        best = problem.value(states[-1])
        returned += f", whose value is {best}"
        tried = {(each.state, each.action) for each in self.log if each.method == "result"}
        ways: dict[Any, list[Any]] = {problem.start: []}
        waiting, doubt = deque(ways), ""
        while waiting:
            state = waiting.popleft()
            where = f"the state after {path_text(ways[state])}" if ways[state] else "the start"
            if (value := problem.value(state)) > best:
                return f"{returned}, though it had reached {where}, whose value is {value}"
            for action in problem.actions(state):
                if (state, action) in tried:
                    if (child := problem.result(state, action)) not in ways:
                        ways[child] = [*ways[state], action]
                        waiting.append(child)
                elif not doubt and (bound := problem.bound(state)) > best:
                    doubt = (
                        f"{returned}, but never tried {action} at {where}, whose bound is {bound}"
                    )
        return doubt

    def _checked(self, answer: object) -> Any:
        if not self.has_chance:
            if isinstance(answer, list | tuple | deque):
                return list(answer)
            wanted = "branch and bound returns a list of actions, which is [] if the start is best"
        elif isinstance(answer, Real):
            return float(answer)
        else:
            wanted = "expectimax returns a number, the value of the start"
        raise LucieError(f"it returned {quoted(answer)}, but {wanted}")


class _StandIn:
    """What the function is given in place of the problem."""

    def __init__(self, run: Run) -> None:
        self._problem = run.problem
        vars(self).update({method: partial(run.ask, method) for method in _NOTED})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return attribute_of(self._problem, name)


class OwnValueAlgorithm(OwnAlgorithm):
    """The events of such a function, read from its calls. Its answer is tested, not believed."""

    _run: Run | None = None

    def _located(self, problem: Problem) -> Iterator[Located]:
        run = self._run = self._run or Run(self.function, problem, self._budget)
        root = GameNode(problem, problem.start) if run.has_chance else BoundedNode(problem)
        made: Children = {}
        if run.log or not run.error:
            yield from _events(run, root, made)
        if run.error:
            raise run.error
        yield from ((event, None) for event in _ending(run, root, made))

    def knows_turn(self, entry: Entry) -> bool:
        return bool(entry.priority < inf)

    def counts(self, history: History) -> Counts:
        return history.counts


def is_close(answer: float, exact: Any) -> bool:
    """Whether two values differ by no more than rounding."""
    return isclose(answer, exact, abs_tol=1e-9)


def _ending(run: Run, node: Any, made: Children) -> Iterator[Event]:
    """The steps from the root `node` along the line of its answer, and what that is worth."""
    if run.stopped:
        yield Event(Kind.UNKNOWN, node, run.stopped)
        return
    if run.has_chance:
        [end] = deque(expectimax(for_expectimax(run.problem)), maxlen=1)
        fault, path, value = "", end.node.path, end.value
        if not is_close(run.answer, value):
            fault = f"it returned {run.answer:.6g}, but the exact value is {value:.6g}"
            path, value = (), run.answer
    else:
        states = states_along(run.problem, run.answer)
        fault, path = run.why_not_best(), run.answer[: len(states) - 1]
        value = run.problem.value(states[-1])
    for action in path:
        if (node, action) not in made:
            yield Event(Kind.SELECT, _child(node, action, made))
        node = made[node, action]
    yield Event(Kind.UNKNOWN if fault else Kind.OPTIMUM, node, fault, value=value)


def _child(parent: Any, action: Any, made: Children) -> Any:
    is_game = isinstance(parent, GameNode)
    child = parent.after(action) if is_game else BoundedNode(parent.problem, parent, action)
    return made.setdefault((parent, action), child)


def _turns(run: Run) -> dict[Any, deque[int]]:
    """For each state, the places in the log at which the function takes it up."""
    turns: dict[Any, deque[int]] = defaultdict(deque)
    last = None
    for n, (method, state, *_) in enumerate(run.log):
        is_test = run.has_chance and method in ("is_goal", "value")
        if method in ("result", "outcomes"):
            last = None
        elif (
            method == "actions" or (is_test and not choices(run.problem, state))
        ) and state != last:
            turns[last := state].append(n)
    return turns


def _events(run: Run, root: Any, made: Children) -> Iterator[Located]:
    """An event for each call that shows one. A state taken up is the one that was reached last."""
    problem, turns, best = run.problem, _turns(run), getattr(root, "value", None)
    waiting: dict[Any, list[Any]] = defaultdict(list)
    latest: dict[Any, Any] = {}  # for each state, the node taken up last, or else the first

    def reach(node: SearchNode) -> Event:
        to_come, before = turns[node.state], waiting[node.state]
        if node.state in latest and len(to_come) <= len(before):
            return Inferred(Kind.DUPLICATE, node)
        before.append(node)
        latest.setdefault(node.state, node)
        return Event(Kind.GENERATE, node, priority=to_come[0] if to_come else inf)

    yield reach(root)._replace(value=best), None
    for n, (method, state, action, answer, line) in enumerate(run.log):
        if (node := latest.get(state)) is None:
            continue  # the function came by this state without the problem
        is_left = len(waiting[state]) > len(turns[state])
        if turns[state] and turns[state][0] == n:
            turns[state].popleft()
            if waiting[state]:
                node = latest[state] = waiting[state].pop()
                if best is None and not choices(problem, state):
                    yield Event(Kind.VALUE, node, value=problem.value(state)), line
                else:
                    yield Event(Kind.EXPAND, node), line
        elif method in ("result", "outcomes") and (node, action) not in made:
            child = _child(node, action, made)
            if getattr(child, "is_chance", False):
                yield Event(Kind.EXPAND, child), line
                yield from ((reach(child.outcome(each, p)), line) for p, each in answer)
            else:
                yield reach(child), line
        elif best is not None and method == "value" and answer > best:
            yield Event(Kind.IMPROVE, node, value=(best := answer)), line
        elif best is not None and method == "bound" and answer <= best and is_left:
            yield Event(Kind.PRUNE, waiting[state].pop(), "bound"), line
