"""The search's own small forms of cards, positions and moves.

A card is the byte 16 * suit + rank, so `card + 1` follows it in its suit, and it is ready to go up
exactly when `card - 1` is not in the layout. A layout is the fans as bytes, bottom card first,
joined by `BREAK`. A step is a card and its target: another card, `UP`, or any `GAP`.
"""

from collections.abc import Callable, Iterable

from lucie_widget.core.cards import ACE, DECK, SUITS
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position

Layout = bytes
Step = tuple[int, int]

BREAK = b"\xff"
RANK = 0x0F  # the mask for a card's rank
SUIT = 0xF0  # the mask for its suit
SUIT_SHIFT = 4  # `card >> SUIT_SHIFT` is its suit, from 0 to 3
UP, GAP = 14, 15  # no card has these ranks
BYTE = tuple(bytes([code]) for code in range(64))

_CODES = {card: (SUITS.index(card.suit) << SUIT_SHIFT) + card.rank for card in DECK}
_CARDS = {code: card for card, code in _CODES.items()}


class FanCosts(dict[bytes, int]):
    """Rates a layout as the sum of a cost for each fan, which it works out only once."""

    def __init__(self, cost: Callable[[bytes], int]) -> None:
        self._cost = cost

    def __missing__(self, fan: bytes) -> int:
        cost = self[fan] = self._cost(fan)
        return cost

    def total(self, layout: Layout) -> int:
        return sum(map(self.__getitem__, layout.split(BREAK)))


def layout_of(position: Position) -> Layout:
    return BREAK.join(bytes(_CODES[card] for card in fan) for fan in position.fans)


def card_count(layout: Layout) -> int:
    return len(layout) - layout.count(BREAK)


def holds_lower_of_suit(cards: bytes, card: int) -> bool:
    """Whether one of these cards must go up before `card`."""
    ace = (card & SUIT) + ACE
    return any(ace <= other < card for other in cards)


def after(layout: Layout, card: int, target: int) -> Layout:
    """The layout after a legal step. A card for a gap takes the first."""
    lifted = layout.replace(BYTE[card], b"")
    if target == UP:
        return lifted
    if target != GAP:
        return lifted.replace(BYTE[target], BYTE[target] + BYTE[card])
    fans = lifted.split(BREAK)
    fans[fans.index(b"")] = BYTE[card]
    return BREAK.join(fans)


def in_order(layout: Layout) -> Layout:
    """The one form of all the layouts that differ only in the order of their fans."""
    return BREAK.join(sorted(layout.split(BREAK)))


def moves_of(position: Position, steps: Iterable[Step]) -> tuple[Move, ...]:
    """A legal line of steps as the moves that `position` and its successors list."""
    layout, moves = layout_of(position), []
    for card, target in steps:
        gap = layout.split(BREAK).index(b"") + 1 if target == GAP else None
        moves.append(Move(_CARDS[card], _CARDS.get(target), gap))
        layout = after(layout, card, target)
    return tuple(moves)
