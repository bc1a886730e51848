"""One pass of La Belle Lucie as a search problem, with the switches that shrink it."""

from collections.abc import Sequence

from lucie_widget.classroom.guards import (
    Heuristic,
    MoveOrder,
    PruningRule,
    key_from,
    number_from,
    reason_from,
)
from lucie_widget.classroom.heuristics import must_build
from lucie_widget.classroom.problem import Problem, SearchNode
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
_UNSOUND = {
    (
        "force_foundations",
        "shamrocks",
    ): "a card sent up may be needed as a receiver in another suit",
    ("safe_builds", "shamrocks"): "cards move again, and every build uses up room in a fan",
    ("safe_builds", "open"): "any receiver may need to move into a gap",
    ("safe_builds", "three-shuffles"): "the merci can pull a receiver from under a built card",
    ("dead_ends", "shamrocks"): "a card has many receivers, so one buried receiver proves nothing",
    ("dead_ends", "three-shuffles"): "the merci can pull a card out from under its blocker",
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
        _check_sound(
            start.rules,
            force_foundations=force_foundations,
            safe_builds=safe_builds,
            dead_ends=dead_ends,
        )
        if isinstance(order, str) and order not in ORDERS:
            raise unknown("move order", order, ORDERS)
        self.start, self.complete = start, prune is None
        self._h = number_from(must_build if heuristic is None else heuristic)
        key = ORDERS[order] if isinstance(order, str) else order
        self._order = None if key is None else key_from(key)
        self._prune = None if prune is None else reason_from(prune)
        self._ups, self._builds, self._dead_ends = force_foundations, safe_builds, dead_ends
        self._known = {start: start}  # one copy of each position serves all its nodes
        self._forced: tuple[Position | None, Move | None] = None, None  # for the last one asked

    def actions(self, state: Position) -> Sequence[Move]:
        order = self._order
        return (
            sorted(state.card_moves, key=lambda m: order(state, m)) if order else state.card_moves
        )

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
        if (self._ups or self._builds) and self._forced[0] is not position:
            moves = [move for move in position.card_moves if not move.draw]
            ups = [move for move in moves if self._ups and move.goes_up]
            builds = [m for m in moves if self._builds and m.onto and _stays(position, m.onto)]
            self._forced = position, next(iter(ups + builds), None)
        return self._forced[1]


def _check_sound(rules: Rules, **switches: bool) -> None:
    for name, on in switches.items():
        if on and (reason := _UNSOUND.get((name, rules.name))):
            raise ArgumentError(f"{name} is unsound under {rules} rules: {reason}")


def _stays(position: Position, receiver: Card) -> bool:
    """Whether this top card has no need to move before it goes up."""
    fan = next(fan for fan in position.fans if receiver in fan)
    king, bottom = receiver.rank == KING, len(fan) == 1
    if not king and Card(receiver.rank + 1, receiver.suit) in fan:
        return True
    return king or bottom if position.rules.gaps is Gaps.NONE else king and bottom


def _is_dead(position: Position) -> bool:
    if not acyclic.serves(position.rules):
        return bool(Blockers(position).largest())
    return not acyclic.might_win(position)
