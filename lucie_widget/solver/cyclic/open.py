"""The search space of `open`: builds go down in suit, and any card may move into a gap."""

from collections.abc import Iterator

from lucie_widget.core.jobs import Job
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver.cyclic.layout import (
    BREAK,
    GAP,
    RANK,
    UP,
    FanCosts,
    Layout,
    Step,
    after,
    holds_lower_of_suit,
    in_order,
)

# The weights of the rating, fitted to numbered deals. They change only the order of the search.
_NO_GAP = 1  # for a fan that holds any card
_ON_LOWER = 2  # for a card above one of a lower rank
_ON_OWN_SUIT = 4  # for a card above a lower one of its suit
_UNBUILT = 2  # for a card that lies on any but its receiver


class Open:
    """Two rules prune it.

    The order of the fans is ignored, and one gap stands for all: no rule depends on either.

    A card that is ready goes up at once. The only card that could build on it is up already, so
    it can only be in the way: strike its moves from any line, and the rest stays legal, but for
    moves into a gap by a card that is now alone, which can be struck too.
    """

    @staticmethod
    def serves(rules: Rules) -> bool:
        """It needs builds in suit, gaps for any card, and fans of any length."""
        in_suit = not rules.build_any_suit
        return in_suit and rules.gaps is Gaps.ANY and rules.fan_limit is None

    def __init__(self, start: Layout) -> None:
        self.start = in_order(start)
        self._costs = FanCosts(_cost)

    def successors(self, layout: Layout) -> Iterator[tuple[Layout, list[Step]]]:
        fans = layout.split(BREAK)
        tops = [fan[-1] for fan in fans if fan]
        if ready := [card for card in tops if card - 1 not in layout]:
            yield in_order(after(layout, ready[0], UP)), [(ready[0], UP)]
            return
        steps = [(card, card + 1) for card in tops if card + 1 in tops]
        if b"" in fans:
            steps += [(fan[-1], GAP) for fan in fans if len(fan) > 1]
        for step in steps:
            yield in_order(after(layout, *step)), [step]

    def ending(self, layout: Layout) -> list[Step]:
        return []

    def floor(self, layout: Layout) -> Job[int]:
        yield  # there is no bound to work out
        return 0

    def rating(self, layout: Layout, step: Step) -> int:
        return self._costs.total(layout)


def _cost(fan: bytes) -> int:
    """How much work a fan holds: cards that lie on lower ones, above all of their own suit."""
    cost = _NO_GAP if fan else 0
    for place, card in enumerate(fan[1:], 1):
        below, rank = fan[:place], card & RANK
        if any((other & RANK) < rank for other in below):
            cost += _ON_LOWER
        if holds_lower_of_suit(below, card):
            cost += _ON_OWN_SUIT
        if below[-1] != card + 1:
            cost += _UNBUILT
    return cost
