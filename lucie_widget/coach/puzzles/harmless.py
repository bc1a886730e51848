"""Harmless moves: those that can be seen, with no search, never to lose a last pass."""

from itertools import pairwise

from lucie_widget.core.cards import KING, Card, builds_in_suit
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.rules import Gaps, builds_once


def harmless_moves(position: Position) -> tuple[list[Move], Position]:
    """Make harmless moves until none is left. Return them, and where they lead."""
    moves = []
    while move := _harmless_move(position):
        moves.append(move)
        position = after_move(position, move)
    return moves, position


def _harmless_move(position: Position) -> Move | None:
    """A top card that can go up, or else a build onto a card that never needs to move aside."""
    rules = position.rules
    if rules.build_any_suit:  # any card may yet be wanted to build on
        return None
    moves = [move for move in position.card_moves if not move.draw]
    for move in moves:
        if move.goes_up:
            return move
    if builds_once(rules) and not rules.fan_limit:
        fan_under = {fan[-1]: fan for fan in position.fans if fan}
        for move in moves:
            if move.onto and _is_safe_to_cover(position, fan_under[move.onto]):
                return move
    return None


def _is_safe_to_cover(position: Position, fan: tuple[Card, ...]) -> bool:
    """Whether the top card of this fan gains nothing by any move but the one to its foundation."""
    top = fan[-1]
    if not position.can_draw and any(builds_in_suit(top, card) for card in fan):
        return True  # its receiver is under it, and cannot be drawn out
    head = len(fan) - 1  # of the run that ends in the top card
    for over, under in pairwise(reversed(fan)):
        if not builds_in_suit(over, under):
            break
        head -= 1
    is_king, is_bottom = fan[head].rank == KING, head == 0
    if position.rules.gaps is Gaps.KINGS:  # a King may want a gap, and a bottom card may make one
        return is_king and is_bottom
    return is_king or is_bottom
