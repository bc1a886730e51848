"""One pass of La Belle Lucie as a search problem, with the switches that shrink it."""

from collections.abc import Callable, Sequence
from functools import partial

from lucie_widget.classroom.guards import (
    Heuristic,
    MoveOrder,
    PruningRule,
    key_from,
    number_from,
    reason_from,
)
from lucie_widget.classroom.heuristics import must_build
from lucie_widget.classroom.problem import Problem, SearchNode, defines
from lucie_widget.core.cards import KING, Card
from lucie_widget.core.errors import ArgumentError, unknown
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver import acyclic
from lucie_widget.solver.blockers import Blockers

ORDERS: dict[str, MoveOrder] = {
    "fans": lambda position, move: 0,
    "foundations-first": lambda position, move: 0 if move.goes_up else 1,
    "builds-first": lambda position, move: 1 if move.goes_up else 0,
}

_Objection = tuple[Callable[[Rules], bool], str]  # what rules may allow, and the harm that it does
_UNSOUND: dict[str, list[_Objection]] = {
    "force_foundations": [
        (
            lambda rules: rules.build_any_suit,
            "a card sent up may be needed as a receiver in another suit",
        ),
    ],
    "safe_builds": [
        (lambda rules: rules.fan_limit is not None, "every build uses up room in a fan"),
        (lambda rules: rules.build_any_suit, "a receiver may be needed for another card"),
        (lambda rules: rules.gaps is Gaps.ANY, "any receiver may need to move into a gap"),
        (lambda rules: rules.merci, "the merci can pull a receiver from under a built card"),
    ],
    "dead_ends": [
        (
            lambda rules: rules.build_any_suit,
            "a card has many receivers, so one buried receiver proves nothing",
        ),
        (lambda rules: rules.merci, "the merci can pull a card out from under its blocker"),
    ],
}


class LucieProblem(Problem):
    """States are Positions, and actions are card moves. The goal is a win with no redeal."""

    def __init__(
        self,
        start: Position,
        *,
        heuristic: Heuristic | None = None,
        force_foundations: bool = False,
        safe_builds: bool = False,
        dead_ends: bool = False,
        order: str | MoveOrder | None = None,
        prune: PruningRule | None = None,
    ) -> None:
        switches = {
            "force_foundations": force_foundations,
            "safe_builds": safe_builds,
            "dead_ends": dead_ends,
        }
        for name in filter(switches.get, switches):
            for allows, harm in _UNSOUND[name]:
                if allows(start.rules):
                    raise ArgumentError(f"{name} is unsound under {start.rules} rules: {harm}")
        if isinstance(order, str) and order not in ORDERS:
            raise unknown("move order", order, ORDERS)
        self._made_again: Callable[[], LucieProblem] = partial(
            LucieProblem, start, heuristic=heuristic, order=order, prune=prune, **switches
        )
        self.start, self.complete = start, prune is None
        self._h = number_from(must_build if heuristic is None else heuristic)
        key = ORDERS[order] if isinstance(order, str) else order
        self._order = None if key is None else key_from(key)
        self._prune = None if prune is None else reason_from(prune)
        self._has_a_switch = any(switches.values()) or prune is not None
        self._force_foundations = force_foundations
        self._safe_builds = safe_builds
        self._dead_ends = dead_ends
        self._known = {start: start}  # one copy of each position serves all its nodes
        self._last_asked: Position | None = None
        self._last_forced: Move | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return self._made_again, ()

    def actions(self, state: Position) -> Sequence[Move]:
        order = self._order
        if order is None:
            return state.card_moves
        return sorted(state.card_moves, key=lambda move: order(state, move))

    def result(self, state: Position, action: Move) -> Position:
        after = after_move(state, action) if action in state.card_moves else state.play(action)
        return self._known.setdefault(after, after)

    def is_goal(self, state: Position) -> bool:
        return state.cards_up == 52

    def h(self, state: Position) -> float:
        return self._h(state)

    def prune(self, node: SearchNode) -> str | None:
        if node.parent is None:
            return None
        before, move = node.parent.state, node.action
        forced = self._forced_move(before)
        if forced and move != forced:
            return "foundation move forced" if forced.goes_up else "safe build forced"
        if self._dead_ends and _is_dead(node.state):
            return "dead end"
        if self._prune and (reason := self._prune(before, move)):
            return reason if isinstance(reason, str) else "your rule"
        return None

    def _forced_move(self, position: Position) -> Move | None:
        """The one move to make here, if any. It is asked for each child, so the last is kept."""
        if self._last_asked is not position:
            self._last_asked, self._last_forced = position, self._find_forced_move(position)
        return self._last_forced

    def _find_forced_move(self, position: Position) -> Move | None:
        if self._force_foundations:
            for move in position.card_moves:
                if move.goes_up and not move.draw:
                    return move
        if self._safe_builds:
            for move in position.card_moves:
                if move.onto and _stays(position, move.onto):
                    return move
        return None


def can_prune(problem: Problem) -> bool:
    """Whether this problem's `prune` might ever drop a node."""
    if isinstance(problem, LucieProblem) and type(problem).prune is LucieProblem.prune:
        return problem._has_a_switch  # noqa: SLF001 (it is no part of the public interface)
    return defines(problem, "prune")


def _stays(position: Position, receiver: Card) -> bool:
    """Whether this top card has no need to move before it goes up."""
    fan = next(fan for fan in position.fans if receiver in fan)
    is_king, is_bottom = receiver.rank == KING, len(fan) == 1
    if not is_king and Card(receiver.rank + 1, receiver.suit) in fan:
        return True
    if position.rules.gaps is Gaps.NONE:
        return is_king or is_bottom
    return is_king and is_bottom  # another King may want a gap, and another bottom card make one


def _is_dead(position: Position) -> bool:
    if not acyclic.serves(position.rules):
        return bool(Blockers(position).largest())
    return not acyclic.might_win(position)
