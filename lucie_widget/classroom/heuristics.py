"""Estimates of the moves that a win needs. All are admissible and consistent, by any rules."""

from collections.abc import Sequence

from lucie_widget.core.cards import Card
from lucie_widget.core.position import HasPosition, Position, position_of


def zero(position: Position | HasPosition) -> int:
    """No estimate at all, which makes A* a uniform-cost search."""
    return 0


def cards_left(position: Position | HasPosition) -> int:
    """Each card in a fan needs one move to go up."""
    return 52 - position_of(position).cards_up


def must_build(position: Position | HasPosition) -> int:
    """The cards left, plus one for each card that lies above a lower card of its own suit.

    Such a card cannot go up from where it is, so it must build first. An unspent merci may pull
    one card out, and is credited with the most that this could save.
    """
    position = position_of(position)
    builds = sum(map(_blocking, position.fans))
    if position.can_draw:
        builds -= max(map(_saved_by_a_draw, position.fans))
    return cards_left(position) + builds


def _blocking(fan: Sequence[Card]) -> int:
    lowest: dict[str, int] = {}
    blocking = 0
    for card in fan:
        if lowest.get(card.suit, card.rank) < card.rank:
            blocking += 1
        else:
            lowest[card.suit] = card.rank
    return blocking


def _saved_by_a_draw(fan: tuple[Card, ...]) -> int:
    without = (_blocking(fan[:n] + fan[n + 1 :]) for n in range(len(fan)))
    return _blocking(fan) - min(without, default=0)
