"""Whether cards could lie on given `shamrocks` fans, whatever moves it took to put them there.

Suits play no part in building, so only ranks are counted.
"""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from lucie_widget.core.cards import ACE, KING
from lucie_widget.core.jobs import Job
from lucie_widget.solver.cyclic.layout import RANK

FAN_LIMIT = 3
PATIENCE = 3000  # the partial arrangements to try before assuming that one can be completed
_STEPS_BETWEEN_PAUSES = 256

# A tally counts cards in one integer: a byte for each rank, and the lowest for all ranks together.
# So one subtraction compares all the counts of two tallies. Set the top bit of every byte of the
# first beforehand: a byte that falls short borrows that bit, and leaves its neighbour alone.
_BYTES = KING + 1
_ONE = tuple((1 << (8 * rank)) | 1 for rank in range(_BYTES))  # the tally of one card
_BYTE_OF = tuple(0xFF << (8 * rank) for rank in range(_BYTES))  # the mask for a rank's count
_GUARDS = int.from_bytes(b"\x80" * _BYTES)  # the top bit of every byte


class Holder(NamedTuple):
    """What one fan can hold above its bottom card."""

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
