"""A bound for `shamrocks`: cards cannot go up if those left would have nowhere to lie.

A gap is never refilled, so a fan's bottom card stays until it goes up, and takes the fan with it.
Just after that, the fans that are left must hold every card that cannot be up yet. The bound
assumes that nothing else hinders a card, and tries every order in which the fans could go.
"""

from collections.abc import Iterator
from functools import cache

from lucie_widget.core.cards import KING
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.cyclic.arrangement import FAN_LIMIT, Holder, may_hold
from lucie_widget.solver.cyclic.layout import BREAK, RANK, Layout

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
        places = {fan[0]: max(len(fan), FAN_LIMIT) for fan in self._fans}
        # For each card: the first bottom card from it up; the card after the last one below it;
        # and the places in the fans of its suit from it up, less the cards of its suit from it up.
        self._stop, self._since, self._spare = [], [], []
        for card in range(64):
            base = card & ~RANK
            higher = range(card, base + KING + 1)
            self._stop.append(min((c for c in higher if c in places), default=higher.stop))
            self._since.append(max((c for c in range(base, card) if c in places), default=base) + 1)
            self._spare.append(sum(places.get(c, 0) - 1 for c in higher))

    def floor(self, wanted: Wanted) -> int:
        """A number of cards such that no line from these foundations leaves fewer."""
        stage = tuple([self._stop[card] for card in wanted])
        floors = self._floors
        path = [] if stage in floors else [(stage, self._next_stages(stage))]
        least = [_cards_left(stage)]  # for each stage on the path, the best found from it so far
        while path:
            here, onward = path[-1]
            there = next(onward, None) if least[-1] else None
            if there is None:
                floors[here] = least.pop()
                path.pop()
                if path:
                    least[-1] = min(least[-1], floors[here])
            elif there in floors:
                least[-1] = min(least[-1], floors[there])
            else:
                path.append((there, self._next_stages(there)))
                least.append(_cards_left(there))
        return floors[stage]

    def _next_stages(self, stage: Wanted) -> Iterator[Wanted]:
        """The stages with one fan fewer, whose loss the others may be able to bear."""
        for suit, card in enumerate(stage):
            if card & RANK <= KING and self._may_fit((*stage[:suit], card + 1, *stage[suit + 1 :])):
                yield (*stage[:suit], self._stop[card + 1], *stage[suit + 1 :])

    def _may_fit(self, wanted: Wanted) -> bool:
        """Whether the cards from `wanted` up may fit. Lower ones of this stage may still help."""
        spare = sum(map(self._spare.__getitem__, wanted))
        if not 0 <= spare < ROOMY or self._budget.spent:
            return spare >= 0
        since = [self._since[card] for card in wanted]
        holders, ranks, optional = [], [], set()
        for fan in self._fans:
            unmoved = len(fan)  # a card above one that is up has left its place
            for place, card in enumerate(fan):
                if card < since[card >> 4]:
                    unmoved = min(unmoved, place)
                elif card < wanted[card >> 4]:
                    optional.add(card & RANK)
                elif place:
                    ranks.append(card & RANK)
            if unmoved:
                holders.append(self._holder(fan[:unmoved]))
        return may_hold(holders, ranks, optional)


def _cards_left(wanted: Wanted) -> int:
    return sum(KING + 1 - (card & RANK) for card in wanted)
