"""A bound for `shamrocks`: cards cannot go up if those left would have nowhere to lie.

A gap is never refilled, so a fan's bottom card stays until it goes up, and takes the fan with it.
Just after that, the fans that are left must hold every card that cannot be up yet. The bound
assumes that nothing else hinders a card, and tries every order in which the fans could go.

The cards must fit just after any other card goes up, too: those that lay on it have had to leave,
and it is lost as a receiver. To check that, in every order, gives a closer bound at a higher cost.
"""

from functools import cache

from lucie_widget.core.cards import ACE, KING
from lucie_widget.core.jobs import Job
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.cyclic.arrangement import FAN_LIMIT, Holder, may_hold
from lucie_widget.solver.cyclic.layout import BREAK, RANK, SUIT, SUIT_SHIFT, Layout

ROOMY = 9  # with so many places to spare, assume that the cards fit
CLOSE_EFFORT = 10  # how many times as long the close bound tries to prove that they do not

Wanted = tuple[int, ...]  # each suit's next card to go up; one beyond the King when all are up


class Packing:
    """Tells how few cards can be left, in any line from one start.

    It works in stages, and checks the fit after each *checked* card goes up. Those are the bottom
    cards, or else `every_card`. A stage is a `Wanted` in which each suit has gone up as far as its
    next checked card. Every real line passes from stage to stage with cards that fit, so no line
    gets further than the stages do.
    """

    def __init__(self, start: Layout, budget: Budget, *, every_card: bool) -> None:
        self._fans = sorted(filter(None, start.split(BREAK)), key=lambda fan: fan[0] & RANK)
        self._budget = budget
        self._effort = CLOSE_EFFORT if every_card else 1
        self._holder = cache(Holder.of)
        self._floors: dict[Wanted, int] = {}
        self._fits: dict[Wanted, bool] = {}
        places = {fan[0]: max(len(fan), FAN_LIMIT) for fan in self._fans}  # by bottom card
        checked = start if every_card else bytes(places)
        # Three tables, by the card that a suit wants next.
        self._stop = []  # the first checked card from it up, at which the suit's stage ends
        self._since = []  # the card after the last checked card below it, where that stage began
        self._spare = []  # the places in the fans whose bottom cards are left, less the cards left
        for card in range(64):
            ace = (card & SUIT) + ACE
            beyond_king = ace + KING
            gone, left = range(ace, card), range(card, beyond_king)
            self._stop.append(min((c for c in left if c in checked), default=beyond_king))
            self._since.append(max((c + 1 for c in gone if c in checked), default=ace))
            self._spare.append(sum(places.get(c, 0) for c in left) - len(left))

    def floor(self, wanted: Wanted) -> Job[int]:
        """A number of cards such that no line from these foundations leaves fewer.

        It is the fewest that any stage leaves, of those that can be reached one checked card at a
        time while the other cards still fit.
        """
        stage = tuple([self._stop[card] for card in wanted])
        if stage in self._floors:
            return self._floors[stage]
        fewest = _cards_left(stage)
        for card in sorted(stage, key=lambda card: card & RANK):  # low cards first, as in most wins
            if fewest == 0:
                break
            if (card & RANK) > KING:  # this suit is all up
                continue
            suit = card >> SUIT_SHIFT
            onward = (*stage[:suit], card + 1, *stage[suit + 1 :])
            if onward not in self._fits:
                self._fits[onward] = yield from self._may_fit(onward)
            if self._fits[onward]:
                fewest = min(fewest, (yield from self.floor(onward)))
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
        return (yield from may_hold(holders, ranks, optional, self._effort))


def _cards_left(wanted: Wanted) -> int:
    return sum(KING + 1 - (card & RANK) for card in wanted)
