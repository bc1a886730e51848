"""Cyclic best-first search with a bound: exhaustive, yet quick to find a win.

Layouts wait in one queue for each number of cards left, and each round expands the best of every
queue. A round thus dives from the start towards a win, and a large hopeless ending cannot hold the
search, as it would with a single queue. No layout is stored twice, so cycles do no harm.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Protocol

from lucie_widget.core.jobs import Job
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.cyclic.layout import Layout, Step, card_count

# A queue entry is one integer, to save memory: the rating, then the layout's serial number.
_SERIAL_BITS = 32
_SERIAL = (1 << _SERIAL_BITS) - 1


class Space(Protocol):
    """The layouts that one rule set can reach, less those that it can prove needless."""

    start: Layout

    def successors(self, layout: Layout) -> Iterator[tuple[Layout, list[Step]]]:
        """The layouts to try next, each with the steps that lead to it."""

    def ending(self, layout: Layout) -> list[Step]:
        """The foundation steps that `successors` puts off, to be made if the line ends here."""

    def floor(self, layout: Layout) -> Job[int]:
        """A number of cards such that no line from here leaves fewer. Builds do not change it.

        It may be higher when asked again, since a space may work harder in a long search.
        """

    def rating(self, layout: Layout, step: Step) -> int:
        """A guess about a layout just found by `step`: the lower, the more promising."""


class _Frontier:
    """The layouts yet to be expanded. All those with a lower floor come before any other."""

    def __init__(self) -> None:
        self._layouts: list[Layout] = []
        self._queues: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))

    def add(self, layout: Layout, floor: int, rating: int) -> None:
        heappush(self._queues[floor][len(layout)], (rating << _SERIAL_BITS) | len(self._layouts))
        self._layouts.append(layout)

    def __iter__(self) -> Iterator[tuple[Layout, int]]:
        """Take out layouts with their floors, while more are being added."""
        while self._queues:
            floor = min(self._queues)
            queues = self._queues[floor]
            while any(queues.values()):
                for length in range(len(self._layouts[0]), -1, -1):
                    if queue := queues.get(length):
                        yield self._layouts[heappop(queue) & _SERIAL], floor
            del self._queues[floor]


def explore(space: Space, budget: Budget) -> Job[tuple[list[Step], bool, bool]]:
    """The line that put the most cards up, whether no line puts up more, and whether none wins.

    Once a win is ruled out, the best line is worth a tenth of the budget at most.
    """
    limit = budget.limit
    best, fewest = space.start, card_count(space.start)
    parents = {best: best}
    frontier = _Frontier()
    frontier.add(best, (yield from space.floor(best)), 0)
    for layout, floor in frontier:
        left = card_count(layout) - len(space.ending(layout))
        if left < fewest:
            best, fewest = layout, left
        if fewest <= floor:  # floors only rise from here on, so nothing can do better
            break
        if floor > 0:  # a win is ruled out
            limit = min(limit, budget.used + (budget.limit // 10))
        if budget.spent:
            return (yield from _line_to(best, parents, space)), False, floor > 0
        if floor == 0 and (raised := (yield from space.floor(layout))):
            frontier.add(layout, raised, 0)  # it no longer may win, so it waits for those that may
            yield
            continue
        for child, steps in space.successors(layout):
            if child in parents:
                continue
            if budget.used >= limit:
                return (yield from _line_to(best, parents, space)), False, floor > 0
            budget.used += 1
            parents[child] = layout
            child_floor = floor
            if len(child) < len(layout):  # a card went up
                child_floor = max(floor, (yield from space.floor(child)))
            frontier.add(child, child_floor, space.rating(child, steps[-1]))
        yield
    return (yield from _line_to(best, parents, space)), True, fewest > 0


def _line_to(layout: Layout, parents: dict[Layout, Layout], space: Space) -> Job[list[Step]]:
    """The whole line that ends at a stored layout. Finding its steps again spares storing them."""
    line = space.ending(layout)
    while layout != space.start:
        parent = parents[layout]
        line[:0] = next(steps for child, steps in space.successors(parent) if child == layout)
        layout = parent
        yield
    return line
