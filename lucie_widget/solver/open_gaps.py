"""The solver for `open`: builds go down in suit, and any card may move into a gap.

Two shortcuts prune it. The order of the fans is ignored, and one gap stands for all: no rule
depends on either. And a card that is ready goes up at once. The only card that could build on it is
up already, so it can only be in the way: strike its moves from any line, and the rest stays legal,
but for moves into a gap by a card that is then alone, which can be struck too.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial

from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Gaps
from lucie_widget.solver.best_first import BestFirst
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.card_sets import cards_up_at
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.interface import Goal, goal_at
from lucie_widget.solver.kernel import ALL, add_lower_caps, case_of
from lucie_widget.solver.layouts import (
    BREAK,
    GAP,
    RANK,
    SUIT,
    UP,
    FanCosts,
    Layout,
    LayoutStep,
    after,
    holds_lower_of_suit,
    in_order,
    layout_of,
    moves_of,
)
from lucie_widget.solver.tables import Table

# The weights of the rating, fitted to numbered deals. They change only the order of the search.
_NO_GAP = 1  # for a fan that holds any card
_ON_LOWER = 2  # for a card above one of a lower rank
_ON_OWN_SUIT = 4  # for a card above a lower one of its suit
_UNBUILT = 2  # for a card that lies on any but its receiver


class OpenGaps(BestFirst):
    """It needs builds in suit, gaps for any card, fans of any length, and no draw."""

    def __init__(self, position: Position, budget: Budget, engine: Engine = PLAIN) -> None:
        super().__init__(position, budget, engine)
        self.start = in_order(layout_of(position))
        self._costs = FanCosts(fan_cost)

    @staticmethod
    def serves(position: Position) -> bool:
        rules = position.rules
        has_more = rules.build_any_suit or rules.fan_limit or position.can_draw
        return rules.gaps is Gaps.ANY and not has_more

    def successors(self, layout: Layout) -> Iterator[tuple[Layout, list[LayoutStep]]]:
        for step in _steps(layout, ALL):
            yield in_order(after(layout, *step)), [step]

    def rating(self, layout: Layout, step: LayoutStep) -> int:
        return self._costs.total(layout)

    def best_ending(self, table: Table, enough: float) -> Job[Goal]:
        """Like `kernel.search_caps`, it holds cards back by searching under one cap after another.

        It tries every layout, so it is for passes that cannot be won: those have few.
        """
        best = start = cards_up_at(self.position)
        line: tuple[LayoutStep, ...] = ()
        value = table.values[case_of(start)]
        waiting = [ALL]
        caps = waiting, {ALL}
        while waiting and value < enough:
            cap, reached = waiting.pop(), set()
            if table.ceilings[case_of(cap)] <= value:
                continue
            for up, steps in self._in_reach(cap):
                if self.budget.spent:
                    return goal_at(
                        best, table, partial(moves_of, self.position, line), proved=False
                    )
                self.budget.used += 1
                reached.add(up)
                if table.values[case_of(up)] > value:
                    best, line, value = up, steps, table.values[case_of(up)]
                    if value >= enough:
                        break
                yield
            add_lower_caps(caps, sorted(reached), start, table.ceilings, value)
        return goal_at(best, table, partial(moves_of, self.position, line))

    def _in_reach(self, cap: int) -> Iterator[tuple[int, tuple[LayoutStep, ...]]]:
        """For each layout in reach under a cap, the nearest first: the cards up, and the way."""
        queue: deque[tuple[Layout, int, tuple[LayoutStep, ...]]]
        queue, seen = deque([(self.start, cards_up_at(self.position), ())]), {self.start}
        while queue:
            layout, up, steps = queue.popleft()
            yield up, steps
            for card, target in _steps(layout, cap):
                child = in_order(after(layout, card, target))
                if child not in seen:
                    seen.add(child)
                    risen = _bit(card) if target == UP else 0
                    queue.append((child, up | risen, (*steps, (card, target))))


def _steps(layout: Layout, cap: int) -> list[LayoutStep]:
    """The steps to try. A card that the cap allows up goes at once."""
    fans = layout.split(BREAK)
    tops = [fan[-1] for fan in fans if fan]
    for card in tops:
        if card - 1 not in layout and _bit(card) & cap:
            return [(card, UP)]
    steps = [(card, card + 1) for card in tops if card + 1 in tops]
    if b"" in fans:
        steps += [(fan[-1], GAP) for fan in fans if len(fan) > 1]
    return steps


def _bit(card: int) -> int:
    """A layout's card as one of the kernel's."""
    return 1 << (card - 1)


def fan_cost(fan: bytes, compared: int = SUIT | RANK) -> int:
    """How much work a fan holds: cards that lie on lower ones, above all of their own suit.

    A card counts as built if it lies on the next one up, in the `compared` bits of the two.
    """
    cost = _NO_GAP if fan else 0
    for place, card in enumerate(fan[1:], 1):
        below, rank = fan[:place], card & RANK
        if any((other & RANK) < rank for other in below):
            cost += _ON_LOWER
        if holds_lower_of_suit(below, card):
            cost += _ON_OWN_SUIT
        if (below[-1] & compared) != ((card + 1) & compared):
            cost += _UNBUILT
    return cost
