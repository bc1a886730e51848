"""The calls that a student's function makes to its problem, and the work that they add up to.

To *expand* a state is to ask for its actions, and to *generate* one is to ask for a result. To ask
the same thing twice is not more work. A state is expanded again only if it has been reached again,
and the function then takes it up anew (tests it, or asks for its actions) and repeats a result.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from lucie_widget.classroom.own.loop_brake import LoopBrake
from lucie_widget.classroom.own.sites import Site, site_of_call
from lucie_widget.classroom.problem import Kind
from lucie_widget.classroom.tape import Counts
from lucie_widget.core.prose import counted

_IDLE_CALLS_TO_A_NODE, _LEAST_IDLE_CALLS = 2, 20_000  # bound a loop that asks nothing new


class Call(NamedTuple):
    """One piece of work on `state`: EXPAND it, or GENERATE or PRUNE its `child` by `action`."""

    kind: Kind
    state: Any
    action: Any = None
    child: Any = None
    why: str = ""


BEGIN_AGAIN = Call(Kind.GENERATE, None, why="the search begins again")


class Visit:
    """What has been asked about one state."""

    __slots__ = ("asked_again", "ever_tried", "offered", "spare", "tested", "tried")

    def __init__(self) -> None:
        self.spare = 0  # how many more times it has been reached than expanded
        self.tested = False
        self.offered: Sequence[Any] | None = None  # its actions, once they have been asked for
        self.tried: tuple[Any, ...] = ()  # in its latest expansion
        self.ever_tried: tuple[Any, ...] = ()
        self.asked_again = False


class Calls:
    """The record of one run from `start`. It applies the `brake` once the `budget` is spent."""

    def __init__(self, start: Any, budget: int, brake: LoopBrake) -> None:
        self.start, self.brake = start, brake
        self.log: list[Call] = []
        self.sites: list[Site | None] = []  # the line that made each call in the log
        self.goal_site: Site | None = None  # the line whose goal test last said yes
        self.visits = {start: Visit()}  # of the states reached, in the order of their coming
        self.visits[start].spare = 1
        self.goal_seen_at: int | None = None  # the log's length when a goal test first said yes
        self.last_expanded: Any = None
        self._strays: dict[Any, Visit] = {}  # states that the function came by in some other way
        self._just_tested: Visit | None = None
        self._budget, self._idle = budget, 0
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
        if self.brake.why or self._idle > self._most_idle:
            self.brake.stop("it asks the problem the same things over and over")

    def note_test(self, state: Any, is_goal: bool) -> None:
        """Note a goal test, and its answer."""
        visit = self._just_tested = self._visit(state)
        visit.tested = True
        if state == self.start:
            self._has_retested_start = True
        if is_goal:
            self.goal_site = site_of_call()
        if is_goal and self.goal_seen_at is None:
            self.goal_seen_at = len(self.log)
            self.brake.note_goal()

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

    def note_result(self, state: Any, action: Any, child: Any) -> None:
        """Note that `action` was found to lead from `state` to `child`."""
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
        self._add(Call(Kind.GENERATE, state, action, child))
        visit.tried += (action,)
        if action not in visit.ever_tried:
            visit.ever_tried += (action,)
        if child in self.visits:
            self._duplicates += 1
        else:
            self.visits[child] = self._strays.pop(child, Visit())
            if self.visits[child].offered is None:
                self._waiting += 1
                self._peak = max(self._peak, self._waiting)
        self.visits[child].spare += 1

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

    def _add(self, call: Call) -> None:
        is_expansion = call.kind is Kind.EXPAND
        if (self._expanded if is_expansion else self._generated) >= self._budget:
            self.brake.stop(f"the budget of {counted(self._budget, 'node')} is spent")
        if is_expansion:
            self._expanded += 1
        else:
            self._generated += 1
        self.log.append(call)
        self.sites.append(site_of_call())
        self._idle = 0
        self.brake.note_step()
