"""Deals many numbered games as the kernel's cards. Like the kernel, Numba can compile it whole.

The shuffle is the very code that deals a Game, and the caller gets the pattern of the fans from
`lay_out`. Only the rule that Kings go to the bottom is said again here.
"""

from lucie_widget.core.deals import congruential_picks, swap
from lucie_widget.solver.kernel import KINGS, Ints

LARGE = 0  # stands for a deal number that needs Python's generator, which Numba cannot run


def deal_all(
    numbers: Ints,
    large_picks: Ints,
    decks: tuple[Ints, Ints],
    left_out: int,
    places: Ints,
    sizes: Ints,
    kings_to_bottom: bool,
    out: Ints,
) -> None:
    """Write the deals end to end in `out`, each fan by fan from the bottom up.

    Args:
        numbers: Each a small deal number, or `LARGE`.
        large_picks: The picks that shuffle the `LARGE` deals, end to end.
        decks: The cards before the shuffle, for a small number and for a large one.
        left_out: The set of the cards that are taken out after the shuffle.
        places: Where each card of the fans lay among those that were left.
        sizes: The number of cards in each fan.
        kings_to_bottom: Whether Kings then go to the bottom of their fans.
        out: Room for all the cards.
    """
    small_deck, large_deck = decks
    picks_each = len(large_deck) - 1
    picked = dealt = 0
    for number in numbers:
        if number == LARGE:
            deck = list(large_deck)
            swap(deck, large_picks[picked : picked + picks_each])
            picked += picks_each
        else:
            deck = list(small_deck)
            swap(deck, congruential_picks(number, 0, len(deck)))
        stock = [card for card in deck if not card & left_out]
        for n, place in enumerate(places):
            out[dealt + n] = stock[place]
        for size in sizes:
            if kings_to_bottom:
                _sink_kings(out, dealt, dealt + size)
            dealt += size


def _sink_kings(cards: Ints, bottom: int, end: int) -> None:
    """Move each King of one fan down, past every card but a King."""
    for start in range(bottom + 1, end):
        for place in range(start, bottom, -1):
            if (cards[place] & KINGS) and not (cards[place - 1] & KINGS):
                cards[place - 1], cards[place] = cards[place], cards[place - 1]
