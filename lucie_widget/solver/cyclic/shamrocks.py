"""The search space of `shamrocks`: builds go one rank up or down, three cards to a fan."""

from collections.abc import Iterator

from lucie_widget.core.cards import KING
from lucie_widget.core.jobs import Job
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.cyclic.arrangement import FAN_LIMIT
from lucie_widget.solver.cyclic.layout import BREAK, RANK, SUIT_SHIFT, UP, Layout, Step, after
from lucie_widget.solver.cyclic.packing import Packing, Wanted
from lucie_widget.solver.cyclic.rating import Rater

# For each suit: the bytes that are not its cards, and what it wants once they are all up.
_SUITS = tuple(
    (
        bytes(code for code in range(256) if (code >> SUIT_SHIFT) != suit),
        (suit << SUIT_SHIFT) + KING + 1,
    )
    for suit in range(4)
)

# The close bound can cost seconds, and most searches end sooner without it.
LONG_SEARCH = 20_000  # layouts


class Shamrocks:
    """No foundation move is forced, since it may remove a receiver. Three rules prune instead.

    A card alone in its fan never builds, which would lose the fan for good. Left at home, it has
    room for whatever a line puts on it elsewhere, is uncovered whenever it would be there, and
    covers nothing.

    A card alone in its fan goes up only when a card from a longer fan is to follow it, or when the
    line ends. Until then it is in no card's way, so any line can put the move off.

    `Packing` bounds how many cards can still go up: roughly at first, and closely in a long search.
    """

    @staticmethod
    def serves(rules: Rules) -> bool:
        """It needs builds in any suit, three cards to a fan, and gaps that stay empty."""
        fans_only_dwindle = rules.gaps is Gaps.NONE and rules.fan_limit == FAN_LIMIT
        return rules.build_any_suit and fans_only_dwindle

    def __init__(self, start: Layout, budget: Budget) -> None:
        self.start = start
        self._rough = Packing(start, budget, every_card=False)
        self._close = Packing(start, budget, every_card=True)
        self._rater = Rater()
        self._layouts_found = 0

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
        wanted = _wanted(layout)
        floor = yield from self._rough.floor(wanted)
        if floor == 0 and self._layouts_found >= LONG_SEARCH:
            floor = yield from self._close.floor(wanted)
        return floor

    def rating(self, layout: Layout, step: Step) -> int:
        self._layouts_found += 1
        return self._rater.rate(layout, _wanted(layout), step)


def _wanted(layout: Layout) -> Wanted:
    """The lowest card left of each suit."""
    return tuple([min(layout.translate(None, others), default=end) for others, end in _SUITS])
