"""The calls that a student's function makes to its problem, and the work that they add up to.

To *expand* a state is to ask for its actions, and to *generate* one is to ask for a result or for
outcomes. To ask the same thing twice is not more work. A state is expanded again only if it has
been reached again, and the function then takes it up anew (tests it, or asks for its actions) and
repeats a result.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from inspect import currentframe
from math import inf
from typing import Any, NamedTuple

from lucie_widget.classroom.history import Counts
from lucie_widget.classroom.lucie_problem import can_prune
from lucie_widget.classroom.problem import (
    METHODS,
    PATH_METHODS,
    Aim,
    Kind,
    Problem,
    SearchNode,
    aim_of,
    budget_is_spent,
    checked_number,
    defines,
)
from lucie_widget.classroom.value_algorithms import choices
from lucie_widget.core.errors import ArgumentError, LucieError, quoted
from lucie_widget.core.limits import COMPREHENSIONS, Limit, SourceLine, is_ours

LEAST_LINES = 1_000_000  # that a function may run with no new node, unless its problem is tiny
_IDLE_CALLS_TO_A_NODE, _LEAST_IDLE_CALLS = 2, 20_000  # bound a loop that asks nothing new

_Outcomes = Sequence[tuple[float | None, Any]]  # with no probability where there is no chance


class Call(NamedTuple):
    """One piece of work on `state`: EXPAND it, or GENERATE or PRUNE its `child` by `action`.

    A child has a `probability` if it is an outcome of chance. A call of the kind VALUE is no work:
    it asks what the state is worth, by the method that `why` names.
    """

    kind: Kind
    state: Any
    action: Any = None
    child: Any = None
    why: str = ""
    probability: float | None = None


BEGIN_AGAIN = Call(Kind.GENERATE, None, why="the search begins again")


@dataclass(slots=True)
class Visit:
    """What has been asked about one state."""

    spare: int = 0  # how many more times it has been reached than expanded
    tested: bool = False  # by is_goal
    offered: Sequence[Any] | None = None  # its actions, once they have been asked for
    tried: tuple[Any, ...] = ()  # in its latest expansion
    ever_tried: tuple[Any, ...] = ()
    asked_again: bool = False  # for its actions, since its last result
    valued_by: tuple[str, ...] = ()  # "value" and "bound", once each has been asked

    @property
    def untried(self) -> list[Any]:
        """The actions that it was given, and has never asked the result of."""
        return [action for action in self.offered or () if action not in self.ever_tried]


class Calls:
    """The record of one run from `start`, and the limit on it.

    The run is stopped when its `budget` of nodes is spent, or when it runs so many `lines` with no
    new node. Lines are counted where endless loops are usual: for the first `watched` calls in the
    log, and as many again once it has found a goal and may be following parents back.
    """

    def __init__(self, start: Any, budget: int, lines: int, watched: float = inf) -> None:
        self.start, self.limit = start, Limit(lines)
        self.log: list[Call] = []
        self.lines: list[SourceLine | None] = []  # the line that made each call in the log
        self.goal_line: SourceLine | None = None  # the line whose goal test last said yes
        self.last_line: SourceLine | None = None  # the later of that and the log's last
        self.visits = {start: Visit(spare=1)}  # of the states reached, in the order of their coming
        self.goal_seen_at: int | None = None  # the log's length when a goal test first said yes
        self.last_expanded: Any = None
        self._strays: dict[Any, Visit] = {}  # states that the function came by in some other way
        self._just_tested: Visit | None = None
        self._budget, self._idle = budget, 0
        self._watched = self._watched_until = watched
        self._most_idle = max(_IDLE_CALLS_TO_A_NODE * budget, _LEAST_IDLE_CALLS)
        self._expanded, self._generated, self._duplicates = 0, 1, 0
        self._waiting = self._peak = 1
        self._pruned: Counter[str] = Counter()
        self._goes_in_rounds = self._has_retested_start = False

    @property
    def counts(self) -> Counts:
        """The work so far. The frontier is taken to be the states reached and not expanded."""
        work = self._expanded, self._generated, self._duplicates
        return Counts(*work, dict(self._pruned), self._waiting, self._peak)

    def actions_offered(self, state: Any) -> Sequence[Any] | None:
        """The actions that the function was given for this state, if it has expanded it."""
        return self._visit(state).offered

    def note_call(self) -> None:
        """Note any call at all."""
        self._idle += 1
        if self._idle > self._most_idle:
            self.limit.stop("it asks the problem the same things over and over")

    def note_test(self, state: Any, is_goal: bool) -> None:
        """Note a goal test, and its answer."""
        visit = self._just_tested = self._visit(state)
        visit.tested = True
        if state == self.start:
            self._has_retested_start = True
        if is_goal:
            self.goal_line = self.last_line = _calling_line()
        if is_goal and self.goal_seen_at is None:
            self.goal_seen_at = len(self.log)
            self._watched_until = len(self.log) + self._watched
            self.limit.resume()

    def note_actions(self, state: Any, offered: Sequence[Any], pruned: Sequence[Call]) -> None:
        """Note that these actions were `offered`, and that others were `pruned` unseen."""
        visit = self._visit(state)
        if visit.offered is None:
            self._expand(state, visit)
            visit.offered = offered
            if state in self.visits:
                self._waiting -= 1
            for call in pruned:
                self._add(call)
                self._pruned[call.why] += 1
        elif offered:
            visit.asked_again = True
        elif visit.spare > 0 and state != self.last_expanded:
            self._expand(state, visit)

    def note_value(self, state: Any, method: str) -> None:
        """Note a call of a `method` that says what a state is worth, such as "bound"."""
        self.log.append(Call(Kind.VALUE, state, why=method))
        self.lines.append(_calling_line())
        visit = self.visits.get(state)
        if visit and method not in visit.valued_by:  # to empty a frontier so is not to idle
            visit.valued_by += (method,)
            self._idle = self.limit.lines_run = 0

    def note_result(self, state: Any, action: Any, outcomes: _Outcomes) -> None:
        """Note that `action` was found to lead from `state` to these `outcomes`."""
        visit = self._visit(state)
        asked_again, visit.asked_again = visit.asked_again, False
        if visit is self._just_tested and not (state == self.start and visit.spare):
            asked_again = True  # it may have kept the actions from last time
        self._just_tested = None
        if action in visit.tried:
            if asked_again and self._begins_a_round(state, action):
                self._goes_in_rounds = True
                self._add(BEGIN_AGAIN)
            elif not (asked_again and visit.spare > 0):
                return
            self._expand(state, visit)
        if state == self.start:
            self._has_retested_start = False
        for probability, child in outcomes:
            self._generate(Call(Kind.GENERATE, state, action, child, "", probability))
        visit.tried += (action,)
        if action not in visit.ever_tried:
            visit.ever_tried += (action,)

    def _begins_a_round(self, state: Any, action: Any) -> bool:
        """Whether to ask this again is to start afresh, as iterative deepening does."""
        if state != self.start or self.goal_seen_at is not None:
            return False
        if self.visits[state].spare > 0 and not self._goes_in_rounds:
            return False  # a cycle has led back to the start
        has_just_asked = self.log[-1][1:3] == (state, action)
        return self._has_retested_start or not (has_just_asked or self.last_expanded == state)

    def _visit(self, state: Any) -> Visit:
        return self.visits.get(state) or self._strays.setdefault(state, Visit())

    def _expand(self, state: Any, visit: Visit) -> None:
        self._add(Call(Kind.EXPAND, state))
        visit.spare, visit.tried = max(visit.spare - 1, 0), ()
        self.last_expanded = state

    def _generate(self, call: Call) -> None:
        self._add(call)
        if reached := self.visits.get(call.child):
            self._duplicates += 1
        else:
            reached = self.visits[call.child] = self._strays.pop(call.child, Visit())
            if reached.offered is None:
                self._waiting += 1
                self._peak = max(self._peak, self._waiting)
        reached.spare += 1

    def _add(self, call: Call) -> None:
        is_expansion = call.kind is Kind.EXPAND
        if (self._expanded if is_expansion else self._generated) >= self._budget:
            self.limit.stop(budget_is_spent(self._budget))
        if is_expansion:
            self._expanded += 1
        else:
            self._generated += 1
        self.log.append(call)
        self.last_line = _calling_line()
        self.lines.append(self.last_line)
        self._idle = self.limit.lines_run = 0
        if len(self.log) == self._watched_until:
            self.limit.pause()


class NoSuchNameError(LucieError, AttributeError):
    """A function asked its problem for something that a Problem does not have."""


class WatchedProblem(Problem):
    """Stands in for `problem`, and tells `calls` what is asked of it while `is_watching`.

    `actions` leaves out whatever the problem prunes, so pruning applies to any algorithm.
    """

    def __init__(self, problem: Problem, calls: Calls) -> None:
        self.start, self.complete = problem.start, problem.complete
        self.is_watching = False
        self._aim = aim_of(problem)
        self._prunes = can_prune(problem) and self._aim is not Aim.EXPECTATION
        self._problem, self._calls = problem, calls
        self._cheapest: dict[Any, SearchNode] = {}  # a way to each state, for `prune` to look at
        for name in "value", "bound", "outcomes", "is_chance", "sample", "playout_action":
            if self._aim is Aim.PATH and not defines(problem, name):
                setattr(self, name, partial(_not_here, name))
            elif self._aim is Aim.PATH or name not in METHODS:  # there is nothing to note
                setattr(self, name, getattr(problem, name))

    def actions(self, state: Any) -> list[Any]:
        if not self._noted("actions", state):
            return list(self._problem.actions(state))
        offered = tuple(self._problem.actions(state))
        pruned: list[Call] = []
        if self._prunes:
            offered, pruned = self._sift(state, offered)
        self._calls.note_actions(state, offered, pruned)
        return list(offered)

    def result(self, state: Any, action: Any) -> Any:
        is_noted = self._noted("result", state)
        child = self._problem.result(state, action)
        if is_noted:
            self._note_result(state, action, ((None, child),))
        return child

    def outcomes(self, state: Any, action: Any) -> Sequence[tuple[float, Any]]:
        is_noted = self._noted("outcomes", state)
        pairs = tuple(self._problem.outcomes(state, action))
        if is_noted:
            is_chance = self._problem.is_chance(state, action)
            self._note_result(state, action, pairs if is_chance else ((None, pairs[0][1]),))
        return pairs

    def is_goal(self, state: Any) -> bool:
        is_noted = self._noted("is_goal", state)
        answer = self._problem.is_goal(state)
        if is_noted:
            self._calls.note_test(state, answer)
            if answer and self._aim is Aim.EXPECTATION:
                self._note_value(state, "value")
        return answer

    def value(self, state: Any) -> float:
        if self._noted("value", state):
            self._note_value(state, "value")
        return self._problem.value(state)

    def bound(self, state: Any) -> float:
        if self._noted("bound", state):
            self._note_value(state, "bound")
        return self._problem.bound(state)

    def cost(self, state: Any, action: Any) -> float:
        self._noted("cost", state)
        return checked_number(self._problem.cost(state, action), "cost", state, 0)

    def h(self, state: Any) -> float:
        self._noted("h", state)
        return checked_number(self._problem.h(state), "h", state)

    def prune(self, node: SearchNode) -> str | None:
        return self._problem.prune(node)

    def __getattr__(self, name: str) -> Any:
        """Whatever else the problem has is the function's to use."""
        if name.startswith("__") or "_problem" not in vars(self):
            raise AttributeError(name)
        if not hasattr(self._problem, name):
            methods = PATH_METHODS if self._aim is Aim.PATH else METHODS
            forms = ", ".join(f"{each}({', '.join(methods[each])})" for each in methods)
            raise NoSuchNameError(f"a problem has no `{name}`. It has start, {forms}")
        return getattr(self._problem, name)

    def _noted(self, method: str, state: Any) -> bool:
        """Note a call, if it is the function's own. Refuse what is plainly no state."""
        if not self.is_watching:
            return False
        self._calls.note_call()
        is_like_the_start = isinstance(state, type(self.start))
        if not (_can_be_hashed(state) and (is_like_the_start or state in self._calls.visits)):
            raise ArgumentError(
                f"problem.{method} takes a state first, such as problem.start or what"
                f" problem.result returns, but was given {quoted(state)}"
            )
        return True

    def _note_result(self, state: Any, action: Any, outcomes: _Outcomes) -> None:
        """A function that finds its actions in another way still expands, and is still pruned."""
        for _, child in outcomes:
            if not _can_be_hashed(child):
                raise LucieError(f"states must be hashable, but {action} leads to {quoted(child)}")
        offered = self._calls.actions_offered(state)
        if offered is None:
            offered = self.actions(state)
        if self._prunes and action not in offered:
            raise LucieError(
                f"{action} is pruned here: take the actions from problem.actions(state)"
            )
        self._calls.note_result(state, action, outcomes)

    def _note_value(self, state: Any, method: str) -> None:
        """Under chance, to ask about a state where the game is over is all that expands it."""
        if self._aim is Aim.BEST:
            self._calls.note_value(state, method)
        elif not choices(self._problem, state):
            self._calls.note_actions(state, (), ())

    def _sift(self, state: Any, actions: tuple[Any, ...]) -> tuple[tuple[Any, ...], list[Call]]:
        """The actions that the problem keeps, and a call for each that it prunes."""
        parent = self._cheapest.get(state)
        if parent is None:
            parent = SearchNode(self._problem)
            parent.state = state
        kept, pruned = [], []
        for action in actions:
            child = SearchNode(self._problem, parent, action)
            if reason := self._problem.prune(child):
                pruned.append(Call(Kind.PRUNE, state, action, child.state, reason))
                continue
            kept.append(action)
            if child.g < self._cheapest.setdefault(child.state, child).g:
                self._cheapest[child.state] = child
        return tuple(kept), pruned


def _not_here(method: str, *arguments: object) -> None:
    raise ArgumentError(
        f"this is a search for a path, whose problem has no `{method}`. For branch and bound give"
        " Search a classroom.MostCards(position), and for chance a classroom.WithRedeals(position)"
    )


def _can_be_hashed(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _calling_line() -> SourceLine | None:
    """The student's line that is calling the problem."""
    frame = currentframe()
    while frame and frame.f_globals is globals():  # the quicker test, as this runs at each step
        frame = frame.f_back
    while frame and frame.f_code is not Limit.run.__code__:  # the search itself may be one of ours
        if not is_ours(frame) and frame.f_code.co_name not in COMPREHENSIONS:
            return SourceLine(frame.f_code, frame.f_lineno)
        frame = frame.f_back
    return None
