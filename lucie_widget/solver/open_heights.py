"""The best foundations to redeal from, where any card may move into a gap.

Like `kernel.search_caps`, it holds cards back by searching under one cap after another. It tries
every layout, so it is for passes that cannot be won: those have few.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position
from lucie_widget.solver import kernel
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.cyclic.layout import (
    BREAK,
    GAP,
    UP,
    Layout,
    Step,
    after,
    in_order,
    layout_of,
    moves_of,
)
from lucie_widget.solver.tables import Table
from lucie_widget.solver.translation import cards_up_at


class _Stop(NamedTuple):
    """Somewhere to end the pass: the layout, the set of the cards up, and the way there."""

    layout: Layout
    up: int
    steps: tuple[Step, ...]


def best_heights(
    position: Position, table: Table, budget: Budget, enough: float
) -> Job[tuple[int, tuple[Move, ...], bool]]:
    """The cards up that `table` rates highest, the line to them, and if the search was over."""
    best = start = _Stop(in_order(layout_of(position)), cards_up_at(position), ())
    value = table.values[kernel.case_of(start.up)]
    waiting = [kernel.ALL]
    caps = waiting, {kernel.ALL}
    while waiting and value < enough:
        cap, reached = waiting.pop(), set()
        if table.ceilings[kernel.case_of(cap)] <= value:
            continue
        for stop in _stops(start, cap):
            if budget.spent:
                return best.up, moves_of(position, best.steps), False
            budget.used += 1
            reached.add(stop.up)
            if table.values[kernel.case_of(stop.up)] > value:
                best, value = stop, table.values[kernel.case_of(stop.up)]
                if value >= enough:
                    break
            yield
        kernel.add_lower_caps(caps, sorted(reached), start.up, table.ceilings, value)
    return best.up, moves_of(position, best.steps), True


def _stops(start: _Stop, cap: int) -> Iterator[_Stop]:
    """Every layout that can be reached under a cap, the nearest first."""
    queue, seen = deque([start]), {start.layout}
    while queue:
        stop = queue.popleft()
        yield stop
        for card, target in _steps(stop.layout, cap):
            layout = in_order(after(stop.layout, card, target))
            if layout not in seen:
                seen.add(layout)
                up = stop.up | _bit(card) if target == UP else stop.up
                queue.append(_Stop(layout, up, (*stop.steps, (card, target))))


def _steps(layout: Layout, cap: int) -> list[Step]:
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
