"""The best-first search's small forms of cards, positions and moves.

A card is the byte 16 * suit + rank, so `card + 1` follows it in its suit, and it is ready to go up
exactly when `card - 1` is not in the layout. A layout is the fans as bytes, bottom card first,
joined by `BREAK`. A step is a card and its target: another card, `UP`, or any `GAP`.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from lucie_widget.core.cards import ACE, DECK, KING, SUITS, Card
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position

Layout = bytes
LayoutStep = tuple[int, int]
Wanted = tuple[int, ...]  # each suit's next card to go up; one beyond the King when all are up

BREAK = b"\xff"
RANK = 0x0F  # the mask for a card's rank
SUIT = 0xF0  # the mask for its suit
SUIT_SHIFT = 4  # `card >> SUIT_SHIFT` is its suit, from 0 to 3
UP, GAP = 14, 15  # no card has these ranks
BYTE = tuple(bytes([code]) for code in range(64))

CODES = {card: (SUITS.index(card.suit) << SUIT_SHIFT) + card.rank for card in DECK}
CARDS = {code: card for card, code in CODES.items()}

# For each suit: the bytes that are not its cards, and what it wants once they are all up.
_SUITS = tuple(
    (
        bytes(code for code in range(256) if (code >> SUIT_SHIFT) != suit),
        (suit << SUIT_SHIFT) + KING + 1,
    )
    for suit in range(4)
)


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
    return BREAK.join(map(_packed, position.fans))


@lru_cache(2**14)
def _packed(fan: tuple[Card, ...]) -> bytes:
    return bytes(CODES[card] for card in fan)


def key_of(position: Position) -> bytes:
    """What tells the positions of one pass apart: if the merci is spent, then the fans in order."""
    return bytes([position.merci_spent]) + BREAK.join(sorted(map(_packed, position.fans)))


def card_count(layout: Layout) -> int:
    return len(layout) - layout.count(BREAK)


def wanted_in(layout: Layout) -> Wanted:
    """The lowest card left of each suit."""
    return tuple([min(layout.translate(None, others), default=end) for others, end in _SUITS])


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


def moves_of(position: Position, steps: Iterable[LayoutStep]) -> tuple[Move, ...]:
    """A legal line of steps as the moves that `position` and its successors list."""
    layout, moves = layout_of(position), []
    for card, target in steps:
        gap = layout.split(BREAK).index(b"") + 1 if target == GAP else None
        moves.append(Move(CARDS[card], CARDS.get(target), gap))
        layout = after(layout, card, target)
    return tuple(moves)


def allows(layout: Layout, card: int, target: int, fan_limit: int | None) -> bool:
    """Whether a step that was legal in another layout is legal here, but for rank and suit."""
    place = layout.find(card)
    if not _is_top(layout, place):
        return False
    if target == UP:
        return card - 1 not in layout
    if target == GAP:
        return _depth(layout, place) > 1 and b"" in layout.split(BREAK)
    place = layout.find(target)
    return _is_top(layout, place) and (fan_limit is None or _depth(layout, place) < fan_limit)


def _is_top(layout: Layout, place: int) -> bool:
    """Whether there is a card at `place`, with the end of its fan or of the layout after it."""
    return place >= 0 and layout[place + 1 : place + 2] in BREAK


def _depth(layout: Layout, place: int) -> int:
    """How many cards its fan holds, up to and including the card at `place`."""
    return place - layout.rfind(BREAK, 0, place)
