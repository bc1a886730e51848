"""Estimates of the moves that a win needs. All are admissible and consistent, by any rules."""

from collections.abc import Sequence

from lucie_widget.core.cards import Card
from lucie_widget.core.position import HasPosition, Position, position_of


def zero(position: Position | HasPosition) -> int:
    """0 for any `position`: no estimate at all, which makes A* a uniform-cost search."""
    return 0


def cards_left(position: Position | HasPosition) -> int:
    """How many cards are in the fans of `position`. Each needs one move to go up."""
    return 52 - position_of(position).cards_up


def must_build(position: Position | HasPosition) -> int:
    """The cards left in `position`, plus one for each that lies above a lower card of its suit.

    Such a card cannot go up from where it is, so it must build first. An unspent merci may pull
    one card out, and is credited with the most that this could save.

    >>> import lucie_widget as lucie
    >>> position = lucie.Position.parse("JS QS | KS")
    >>> lucie.classroom.cards_left(position), lucie.classroom.must_build(position)
    (3, 4)
    """
    position = position_of(position)
    builds = sum(map(_blocking, position.fans))
    if position.can_draw:
        builds -= max(map(_saved_by_a_draw, position.fans))
    return cards_left(position) + builds


def _blocking(fan: Sequence[Card]) -> int:
    """How many cards of a fan lie above a lower card of their own suit."""
    lowest: dict[str, int] = {}
    blocking = 0
    for card in fan:
        if lowest.get(card.suit, card.rank) < card.rank:
            blocking += 1
        else:
            lowest[card.suit] = card.rank
    return blocking


def _saved_by_a_draw(fan: tuple[Card, ...]) -> int:
    """The most by which drawing one card from this fan could lessen its blocking cards."""
    without = (_blocking(fan[:n] + fan[n + 1 :]) for n in range(len(fan)))
    return _blocking(fan) - min(without, default=0)
