"""Cards and positions as the kernel's integers, and back again. kernel.py explains its words."""

from collections.abc import Iterable, Iterator

from lucie_widget.core.cards import DECK, KING, SUITS, Card
from lucie_widget.core.moves import FIRST_GAP, Move
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Gaps
from lucie_widget.solver.kernel import SETUP_SIZE, SLOTS, SUIT_BITS, Ints, encode

BIT = {card: 1 << ((SUIT_BITS * SUITS.index(card.suit)) + card.rank - 1) for card in DECK}
CARD = {bit: card for card, bit in BIT.items()}
BUILD = {
    bit: Move(card, gap=FIRST_GAP) if card.rank == KING else Move(card, CARD[bit << 1])
    for bit, card in CARD.items()
}
_IN_SLOT = {bit % SLOTS: bit for bit in CARD}


def setup_of(position: Position) -> Ints:
    """The kernel's array for a search that starts at this position."""
    setup = [0] * SETUP_SIZE
    cards = [BIT[card] for fan in position.fans for card in fan]
    sizes = [len(fan) for fan in position.fans]
    encode(cards, sizes, position.rules.gaps is Gaps.KINGS, setup)
    return setup


def cards_in(cards: int) -> list[Card]:
    """One of the kernel's sets as a list of Cards, in order."""
    return [CARD[bit] for bit in bits(cards)]


def cards_at(heights: Iterable[int]) -> int:
    """The set of the cards that are up at these heights."""
    runs = ((1 << height) - 1 for height in heights)
    return sum(run << (SUIT_BITS * suit) for suit, run in enumerate(runs))


def cards_up_at(position: Position) -> int:
    """The set of the cards that are up in this position."""
    return cards_at(position.foundations.values())


def bits(cards: int) -> Iterator[int]:
    """Each card of a set, lowest first."""
    while cards:
        card = cards & -cards
        cards ^= card
        yield card


def choices_to(trail: list[int], node: int) -> list[int]:
    """The cards that were chosen on the way to a node, the last first."""
    chosen = []
    while trail[node]:
        node, slot = divmod(trail[node], SLOTS)
        chosen.append(_IN_SLOT[slot])
    return chosen
