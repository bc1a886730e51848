"""A bound for `shamrocks`: cards cannot go up if those left would have nowhere to lie.

A gap is never refilled, so a fan's bottom card stays until it goes up, and takes the fan with it.
Just after that, the fans that are left must hold every card that cannot be up yet. The bound
assumes that nothing else hinders a card, and tries every order in which the fans could go.

The cards must fit just after any other card goes up, too: those that lay on it have had to leave,
and it is lost as a receiver. To check that, in every order, gives a closer bound at a higher cost.
"""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from lucie_widget.core.cards import ACE, KING
from lucie_widget.core.jobs import Job
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.layouts import BREAK, RANK, SUIT, SUIT_SHIFT, Layout, Wanted

FAN_LIMIT = 3
PATIENCE = 3000  # the partial arrangements to try before assuming that one can be completed
_STEPS_BETWEEN_PAUSES = 256
ROOMY = 9  # with so many places to spare, assume that the cards fit
CLOSE_EFFORT = 10  # how many times as long the close bound tries to prove that they do not

# A tally counts cards in one integer: a byte for each rank, and the lowest for all ranks together.
# So one subtraction compares all the counts of two tallies. Set the top bit of every byte of the
# first beforehand: a byte that falls short borrows that bit, and leaves its neighbour alone.
_BYTES = KING + 1
_ONE = tuple((1 << (8 * rank)) | 1 for rank in range(_BYTES))  # the tally of one card
_BYTE_OF = tuple(0xFF << (8 * rank) for rank in range(_BYTES))  # the mask for a rank's count
_GUARDS = int.from_bytes(b"\x80" * _BYTES)  # the top bit of every byte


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


class Holder(NamedTuple):
    """What one fan can hold above its bottom card. Suits play no part in building."""

    loads: list[tuple[int, ...]]  # each as ranks; the likeliest last
    room: int  # a tally of the most of each rank in any load

    @staticmethod
    def of(fan: bytes) -> "Holder":
        """A fan holds the lowest of its present cards, then any builds that it has room for."""
        ranks = tuple(card & RANK for card in fan)
        piles = [ranks[:length] for length in range(1, len(fan) + 1)]
        for pile in piles:  # the list grows as it is read
            for rank in pile[-1] - 1, pile[-1] + 1:
                if len(pile) < FAN_LIMIT and ACE <= rank <= KING and (*pile, rank) not in piles:
                    piles.append((*pile, rank))
        piles.sort(key=lambda pile: (len(pile), pile == ranks[: len(pile)]))
        loads = [pile[1:] for pile in piles]
        tallies = [_tally(load).to_bytes(_BYTES) for load in loads]
        most_of_each = [max(counts) for counts in zip(*tallies, strict=True)]
        return Holder(loads, int.from_bytes(most_of_each))


def may_hold(
    holders: list[Holder], ranks: Iterable[int], optional: set[int], effort: int
) -> Job[bool]:
    """False only if no loads take all of `ranks`, even helped by any cards of `optional` ranks.

    It loads the fans from the last to the first, depth first, with `effort` times `PATIENCE`.
    """
    # room[n] is a tally of the most that the first n fans could take, with its guards set.
    room = list(accumulate((holder.room for holder in holders), initial=_GUARDS))
    waiting = [(len(holders), _tally(ranks))]  # the fans yet to be loaded, and the cards for them
    seen = set(waiting)
    steps = 0
    while waiting and len(seen) < (effort * PATIENCE):
        steps += 1
        if steps % _STEPS_BETWEEN_PAUSES == 0:
            yield
        count, homeless = waiting.pop()
        if not homeless:
            return True
        if count == 0:
            continue
        fan = count - 1
        for load in holders[fan].loads:
            rest = homeless
            for rank in load:
                if rest & _BYTE_OF[rank]:
                    rest -= _ONE[rank]
                elif rank not in optional:
                    break  # there is no such card
            else:
                has_room = ((room[fan] - rest) & _GUARDS) == _GUARDS
                if has_room and (fan, rest) not in seen:
                    seen.add((fan, rest))
                    waiting.append((fan, rest))
    return bool(waiting)  # if patience ran out, the cards may yet fit


def _tally(ranks: Iterable[int]) -> int:
    return sum(_ONE[rank] for rank in ranks)
