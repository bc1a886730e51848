"""The solver for `shamrocks`: builds go one rank up or down in any suit, three cards to a fan."""

from collections import Counter
from collections.abc import Hashable, Iterator
from zlib import crc32

from lucie_widget.core.cards import KING
from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Gaps
from lucie_widget.solver.best_first import BestFirst
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.layouts import (
    BREAK,
    RANK,
    UP,
    FanCosts,
    Layout,
    LayoutStep,
    after,
    holds_lower_of_suit,
    layout_of,
    wanted_in,
)
from lucie_widget.solver.packing import FAN_LIMIT, Packing

# The close bound can cost seconds, and most searches end sooner without it.
LONG_SEARCH = 20_000  # layouts


# The weights of the rating, fitted to numbered deals. They change only the order of the search.
# First, those of the work that is left.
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


class Shamrocks(BestFirst):
    """No foundation move is forced, since it may remove a receiver. Three rules prune instead.

    A card alone in its fan never builds, which would lose the fan for good. Left at home, it has
    room for whatever a line puts on it elsewhere, is uncovered whenever it would be there, and
    covers nothing.

    A card alone in its fan goes up only when a card from a longer fan is to follow it, or when the
    line ends. Until then it is in no card's way, so any line can put the move off.

    `Packing` bounds how many cards can still go up: roughly at first, and closely in a long search.
    """

    def __init__(self, position: Position, budget: Budget, engine: Engine = PLAIN) -> None:
        super().__init__(position, budget, engine)
        self.start = layout_of(position)
        self._rough = Packing(self.start, budget, every_card=False)
        self._close = Packing(self.start, budget, every_card=True)
        self._costs, self._unmoved = FanCosts(_cost), FanCosts(_unmoved)
        self._layouts_found = 0
        self._alike: Counter[Hashable] = Counter()

    @staticmethod
    def serves(position: Position) -> bool:
        """It needs builds in any suit, three cards to a fan, gaps that stay empty, and no draw."""
        rules = position.rules
        fans_only_dwindle = rules.gaps is Gaps.NONE and rules.fan_limit == FAN_LIMIT
        return rules.build_any_suit and fans_only_dwindle and not position.can_draw

    def successors(self, layout: Layout) -> Iterator[tuple[Layout, list[LayoutStep]]]:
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

    def last_steps(self, layout: Layout) -> list[LayoutStep]:
        steps: list[LayoutStep] = []
        for card in sorted([fan[0] for fan in layout.split(BREAK) if len(fan) == 1]):
            if card - 1 not in layout or (card - 1, UP) in steps:
                steps.append((card, UP))
        return steps

    def floor(self, layout: Layout) -> Job[int]:
        wanted = wanted_in(layout)
        floor = yield from self._rough.floor(wanted)
        if floor == 0 and self._layouts_found >= LONG_SEARCH:
            floor = yield from self._close.floor(wanted)
        return floor

    def allowance_once_lost(self) -> int:
        return self.budget.limit // 10

    def rating(self, layout: Layout, step: LayoutStep) -> int:
        """The work that is left, and more for each way in which the layout is nothing new.

        Most builds can be undone, so a few free places give a vast number of layouts that are much
        alike. A search that asked only how much work is left would drown in them.
        """
        self._layouts_found += 1
        wanted = wanted_in(layout)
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
        count = self._alike[likeness] = self._alike.get(likeness, 0) + 1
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
