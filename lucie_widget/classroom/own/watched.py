"""The problem as a student's function sees it: each call is checked, noted and passed on."""

from typing import Any

from lucie_widget.classroom.interface import no_such_name
from lucie_widget.classroom.lucie_problem import can_prune
from lucie_widget.classroom.own.calls import Call, Calls
from lucie_widget.classroom.problem import Kind, Problem, SearchNode, checked_number
from lucie_widget.core.errors import ArgumentError, LucieError, quoted


class Watched(Problem):
    """Stands in for `problem`, and tells `calls` what is asked of it while `is_watching`.

    `actions` leaves out whatever the problem prunes, so pruning applies to any algorithm.
    """

    def __init__(self, problem: Problem, calls: Calls) -> None:
        self.start, self.complete = problem.start, problem.complete
        self.is_watching = False
        self._prunes = can_prune(problem)
        self._problem, self._calls = problem, calls
        self._cheapest: dict[Any, SearchNode] = {}  # a way to each state, for `prune` to look at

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
            if not _can_be_hashed(child):
                raise LucieError(f"states must be hashable, but result returned {quoted(child)}")
            self._check_offered(state, action)
            self._calls.note_result(state, action, child)
        return child

    def is_goal(self, state: Any) -> bool:
        is_noted = self._noted("is_goal", state)
        answer = self._problem.is_goal(state)
        if is_noted:
            self._calls.note_test(state, answer)
        return answer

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
            raise no_such_name(name)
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

    def _check_offered(self, state: Any, action: Any) -> None:
        """A function that finds its actions in another way still expands, and is still pruned."""
        offered = self._calls.actions_offered(state)
        if offered is None:
            offered = self.actions(state)
        if self._prunes and action not in offered:
            raise LucieError(
                f"{action} is pruned here: take the actions from problem.actions(state)"
            )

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


def _can_be_hashed(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
