"""Which `shamrocks` layout to try next. A rating changes only the order of the search.

Most builds can be undone, so a few free places give a vast number of layouts that are much alike.
A search that asked only how much work is left would drown in them. So a layout also rates worse the
more often its like has been found.
"""

from collections import Counter
from collections.abc import Hashable
from zlib import crc32

from lucie_widget.core.cards import KING
from lucie_widget.solver.cyclic.arrangement import FAN_LIMIT
from lucie_widget.solver.cyclic.layout import (
    BREAK,
    RANK,
    UP,
    FanCosts,
    Layout,
    Step,
    holds_lower_of_suit,
)
from lucie_widget.solver.cyclic.packing import Wanted

# The weights were fitted to numbered deals. First, those of the work that is left.
_ON_WANTED = 18  # for each card above either of the next two cards of a suit
_BY_LENGTH = {1: -9, FAN_LIMIT: -6}
_ON_LOWER = 11  # for a card above one of a lower rank
_PER_RANK = 3  # and for each rank between the two
_STRANDED_KING = 13  # and if it is a King
_ON_OWN_SUIT = 16  # for a card above a lower one of its suit
_ON_NEIGHBOUR = -25  # for a card that lies as if it had been built
# Then those for each doubling of the layouts found that are alike in one of three ways.
_SAME_STEP = 40  # as many cards are left, and the last step was the same but for a build's suits
_SAME_PROGRESS = 50  # the same cards are up, and the same cards are unmoved
_SAME_RANKS = 60  # the same cards are up, and only the suits of the others lie differently

_WITHOUT_SUITS = bytes(code & RANK for code in range(256))


class Rater:
    """Rates each layout of one search as it is found: the lower, the more promising."""

    def __init__(self) -> None:
        self._costs = FanCosts(_cost)
        self._unmoved = FanCosts(_unmoved)
        self._found: Counter[Hashable] = Counter()

    def rate(self, layout: Layout, wanted: Wanted, step: Step) -> int:
        """The work that is left, and more for each way in which the layout is nothing new."""
        closed = layout + BREAK  # so that every fan ends in one
        covering = 0  # how many cards lie on the next two cards of each suit
        for card in wanted:
            for place in layout.find(card), layout.find(card + 1):
                if place >= 0:
                    covering += closed.find(BREAK, place) - place - 1
        card, target = step
        if target != UP:
            card, target = card & RANK, target & RANK
        ranks = layout.translate(_WITHOUT_SUITS) + bytes(wanted)
        return (
            self._costs.total(layout)
            + (_ON_WANTED * covering)
            + (_SAME_STEP * self._doublings((len(layout), card, target)))
            + (_SAME_PROGRESS * self._doublings((wanted, self._unmoved.total(layout))))
            + (_SAME_RANKS * self._doublings(crc32(ranks)))  # a checksum, to save memory
        )

    def _doublings(self, likeness: Hashable) -> int:
        """Count one more layout with this likeness, and say how many binary digits that makes."""
        count = self._found[likeness] = self._found.get(likeness, 0) + 1
        return count.bit_length()


def _unmoved(fan: bytes) -> int:
    """A bit for each card that no build can have put where it lies, and for those beneath it."""
    while len(fan) > 1 and abs((fan[-1] & RANK) - (fan[-2] & RANK)) == 1:
        fan = fan[:-1]
    return sum(1 << card for card in fan)


def _cost(fan: bytes) -> int:
    """How much work a fan holds: low cards should be gone, and high ones not lie on them."""
    ranks = [card & RANK for card in fan]
    cost = _BY_LENGTH.get(len(fan), 0) + sum(KING - rank for rank in ranks)
    for place in range(1, len(fan)):
        card, rank, lowest = fan[place], ranks[place], min(ranks[:place])
        if rank > lowest:
            cost += _ON_LOWER + (_PER_RANK * (rank - lowest))
            if rank == KING:
                cost += _STRANDED_KING
        if holds_lower_of_suit(fan[:place], card):
            cost += _ON_OWN_SUIT
        if abs(rank - ranks[place - 1]) == 1:
            cost += _ON_NEIGHBOUR
    return cost
