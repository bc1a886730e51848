"""The search space of `shamrocks`: builds go one rank up or down, three cards to a fan."""

from collections import Counter
from collections.abc import Iterator

from lucie_widget.core.cards import KING
from lucie_widget.core.jobs import Job
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.cyclic.arrangement import FAN_LIMIT
from lucie_widget.solver.cyclic.layout import (
    BREAK,
    RANK,
    SUIT_SHIFT,
    UP,
    FanCosts,
    Layout,
    Step,
    after,
    holds_lower_of_suit,
)
from lucie_widget.solver.cyclic.packing import Packing, Wanted

# For each suit: the bytes that are not its cards, and what it wants once they are all up.
_SUITS = tuple(
    (
        bytes(code for code in range(256) if (code >> SUIT_SHIFT) != suit),
        (suit << SUIT_SHIFT) + KING + 1,
    )
    for suit in range(4)
)

# The weights of the rating, fitted to numbered deals. They change only the order of the search.
_STALE = 20  # for each doubling of the times that a step was tried with as many cards left
_ON_WANTED = 11  # for each card above either of the next two cards of a suit
_BY_LENGTH = {1: -9, FAN_LIMIT: -6}
_ON_LOWER = 11  # for a card above one of a lower rank
_PER_RANK = 3  # and for each rank between the two
_STRANDED_KING = 13  # and if it is a King
_ON_OWN_SUIT = 16  # for a card above a lower one of its suit
_ON_NEIGHBOUR = -7  # for a card that lies as if it had been built


class Shamrocks:
    """No foundation move is forced, since it may remove a receiver. Three rules prune instead.

    A card alone in its fan never builds, which would lose the fan for good. Left at home, it has
    room for whatever a line puts on it elsewhere, is uncovered whenever it would be there, and
    covers nothing.

    A card alone in its fan goes up only when a card from a longer fan is to follow it, or when the
    line ends. Until then it is in no card's way, so any line can put the move off.

    `Packing` bounds how many cards can still go up.
    """

    @staticmethod
    def serves(rules: Rules) -> bool:
        """It needs builds in any suit, three cards to a fan, and gaps that stay empty."""
        fans_only_dwindle = rules.gaps is Gaps.NONE and rules.fan_limit == FAN_LIMIT
        return rules.build_any_suit and fans_only_dwindle

    def __init__(self, start: Layout, budget: Budget) -> None:
        self.start = start
        self._packing = Packing(start, budget)
        self._costs = FanCosts(_cost)
        self._tried: Counter[tuple[int, Step]] = Counter()

    def successors(self, layout: Layout) -> Iterator[tuple[Layout, list[Step]]]:
        alone, movable = set(), []
        receivers: list[list[int]] = [[] for _ in range(KING + 2)]
        for fan in filter(None, layout.split(BREAK)):
            card = fan[-1]
            if len(fan) < FAN_LIMIT:
                receivers[card & RANK].append(card)
            if len(fan) == 1:
                alone.add(card)
            else:
                movable.append(card)
        for card in movable:
            first = card  # of the lone cards that must go up just before this one
            while first - 1 in alone:
                first -= 1
            if first - 1 not in layout:
                run = bytes(range(first, card + 1))
                yield layout.translate(None, run), [(each, UP) for each in run]
            rank = card & RANK
            for target in receivers[rank - 1] + receivers[rank + 1]:
                yield after(layout, card, target), [(card, target)]

    def ending(self, layout: Layout) -> list[Step]:
        steps: list[Step] = []
        for card in sorted([fan[0] for fan in layout.split(BREAK) if len(fan) == 1]):
            if card - 1 not in layout or (card - 1, UP) in steps:
                steps.append((card, UP))
        return steps

    def floor(self, layout: Layout) -> Job[int]:
        return self._packing.floor(_wanted(layout))

    def rating(self, layout: Layout, step: Step) -> int:
        """The work left; more if the step is stale, so that the search tries new things."""
        key = len(layout), step
        tried = self._tried[key] = self._tried[key] + 1
        closed = layout + BREAK  # so that every fan ends in one
        covering = 0  # how many cards lie on the next two cards of each suit
        for card in _wanted(layout):
            for place in layout.find(card), layout.find(card + 1):
                if place >= 0:
                    covering += closed.find(BREAK, place) - place - 1
        return self._costs.total(layout) + (_ON_WANTED * covering) + (_STALE * tried.bit_length())


def _wanted(layout: Layout) -> Wanted:
    """The lowest card left of each suit."""
    return tuple([min(layout.translate(None, others), default=end) for others, end in _SUITS])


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
