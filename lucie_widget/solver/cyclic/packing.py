"""A bound for `shamrocks`: cards cannot go up if those left would have nowhere to lie.

A gap is never refilled, so a fan's bottom card stays until it goes up, and takes the fan with it.
Just after that, the fans that are left must hold every card that cannot be up yet. The bound
assumes that nothing else hinders a card, and tries every order in which the fans could go.
"""

from functools import cache

from lucie_widget.core.cards import ACE, KING
from lucie_widget.core.jobs import Job
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.cyclic.arrangement import FAN_LIMIT, Holder, may_hold
from lucie_widget.solver.cyclic.layout import BREAK, RANK, SUIT, SUIT_SHIFT, Layout

ROOMY = 9  # with so many places to spare, assume that the cards fit

Wanted = tuple[int, ...]  # each suit's next card to go up; one beyond the King when all are up


class Packing:
    """Tells how few cards can be left, in any line from one start.

    It works in stages. A stage is a `Wanted` in which each suit has gone up as far as it can
    without the loss of another fan.
    """

    def __init__(self, start: Layout, budget: Budget) -> None:
        self._fans = sorted(filter(None, start.split(BREAK)), key=lambda fan: fan[0] & RANK)
        self._budget = budget
        self._holder = cache(Holder.of)
        self._floors: dict[Wanted, int] = {}
        places = {fan[0]: max(len(fan), FAN_LIMIT) for fan in self._fans}  # by bottom card
        # Three tables, by the card that a suit wants next.
        self._stop = []  # the first bottom card from it up, at which the suit's stage ends
        self._since = []  # the card after the last bottom card below it, at which that stage began
        self._spare = []  # the places in the fans whose bottom cards are left, less the cards left
        for card in range(64):
            ace = (card & SUIT) + ACE
            beyond_king = ace + KING
            gone, left = range(ace, card), range(card, beyond_king)
            self._stop.append(min((c for c in left if c in places), default=beyond_king))
            self._since.append(max((c + 1 for c in gone if c in places), default=ace))
            self._spare.append(sum(places.get(c, 0) for c in left) - len(left))

    def floor(self, wanted: Wanted) -> Job[int]:
        """A number of cards such that no line from these foundations leaves fewer.

        It is the fewest that any stage leaves, of those that can be reached by losing one fan at a
        time while the other cards still fit.
        """
        stage = tuple([self._stop[card] for card in wanted])
        if stage in self._floors:
            return self._floors[stage]
        fewest = _cards_left(stage)
        for suit, bottom in enumerate(stage):
            if fewest == 0:
                break
            if (bottom & RANK) > KING:  # this suit is all up
                continue
            one_fan_fewer = (*stage[:suit], bottom + 1, *stage[suit + 1 :])
            if (yield from self._may_fit(one_fan_fewer)):
                fewest = min(fewest, (yield from self.floor(one_fan_fewer)))
            yield
        self._floors[stage] = fewest
        return fewest

    def _may_fit(self, wanted: Wanted) -> Job[bool]:
        """Whether the cards from `wanted` up may fit. Lower ones of this stage may still help."""
        spare = sum([self._spare[card] for card in wanted])
        if spare < 0:
            return False
        if spare >= ROOMY or self._budget.spent:  # to say yes only weakens the bound
            return True
        since = [self._since[card] for card in wanted]
        holders, ranks, optional = [], [], set()
        for fan in self._fans:
            unmoved = len(fan)  # how many of its cards may still lie where they began
            for place, card in enumerate(fan):
                suit = card >> SUIT_SHIFT
                if card < since[suit]:  # it is up, so it and all above it have left
                    unmoved = min(unmoved, place)
                elif card < wanted[suit]:  # it may be up, or may be waiting as a receiver
                    optional.add(card & RANK)
                elif place > 0:  # it needs a place, which a bottom card has
                    ranks.append(card & RANK)
            if unmoved:
                holders.append(self._holder(fan[:unmoved]))
        return (yield from may_hold(holders, ranks, optional))


def _cards_left(wanted: Wanted) -> int:
    return sum(KING + 1 - (card & RANK) for card in wanted)
