"""Whether cards could lie on given `shamrocks` fans, whatever moves it took to put them there.

Suits play no part in building, so only ranks are counted.
"""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from lucie_widget.core.cards import ACE, KING
from lucie_widget.solver.cyclic.layout import RANK

FAN_LIMIT = 3
PATIENCE = 3000  # the partial arrangements to try before assuming that one can be completed

# A tally counts cards in one integer: a byte for each rank, and the lowest for all ranks together.
# With every byte's top bit set beforehand, a subtraction clears that bit where it falls short.
_ONE = tuple(1 << 8 * rank | 1 for rank in range(KING + 1))
_GUARDS = int.from_bytes(b"\x80" * (KING + 1))


class Holder(NamedTuple):
    """What one fan can hold above its bottom card."""

    loads: list[tuple[int, ...]]  # each as ranks; the likeliest last
    room: int  # a tally of the most of each rank in any load

    @staticmethod
    def of(fan: bytes) -> "Holder":
        """A fan holds the lowest of its present cards, then any builds that it has room for."""
        ranks = tuple(card & RANK for card in fan)
        piles = [ranks[:length] for length in range(1, len(fan) + 1)]
        for pile in piles:
            if len(pile) < FAN_LIMIT:
                longer = [(*pile, r) for r in (pile[-1] - 1, pile[-1] + 1) if ACE <= r <= KING]
                piles += [each for each in longer if each not in piles]
        piles.sort(key=lambda pile: (len(pile), pile == ranks[: len(pile)]))
        loads = [pile[1:] for pile in piles]
        counts = zip(*(_tally(load).to_bytes(KING + 1) for load in loads), strict=True)
        return Holder(loads, int.from_bytes(map(max, counts)))


def may_hold(holders: list[Holder], ranks: Iterable[int], optional: set[int]) -> bool:
    """False only if no loads take all of `ranks`, even helped by any cards of `optional` ranks."""
    room = list(accumulate((holder.room for holder in holders), initial=_GUARDS))
    waiting = [(len(holders), _tally(ranks))]  # the fans yet to be loaded, and the cards for them
    seen = set(waiting)
    while waiting and len(seen) < PATIENCE:
        count, homeless = waiting.pop()
        if not homeless:
            return True
        for load in holders[count - 1].loads if count else ():
            rest = homeless
            for rank in load:
                if rest >> 8 * rank & 0xFF:
                    rest -= _ONE[rank]
                elif rank not in optional:
                    break
            else:
                has_room = (room[count - 1] - rest) & _GUARDS == _GUARDS
                if has_room and (count - 1, rest) not in seen:
                    seen.add((count - 1, rest))
                    waiting.append((count - 1, rest))
    return bool(waiting)


def _tally(ranks: Iterable[int]) -> int:
    return sum(_ONE[rank] for rank in ranks)
