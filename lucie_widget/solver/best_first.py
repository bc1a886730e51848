"""Best-first search with a bound, for rules under which the kernel's shortcuts do not hold.

Layouts wait in one queue for each number of cards left, and each round expands the best of every
queue. A round thus dives from the start towards a win, and a large hopeless ending cannot hold the
search, as it would with a single queue. No layout is stored twice, so cycles do no harm. Nothing is
left out but what a subclass proves needless, so the search is exact.
"""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush

from lucie_widget.core.jobs import Job
from lucie_widget.solver.interface import Goal, Outcome, Solver, no_chance, win_by
from lucie_widget.solver.layouts import Layout, LayoutStep, card_count, layout_of, moves_of
from lucie_widget.solver.lines import Line, shorten

# A queue entry is one integer, to save memory: the rating, then the layout's serial number.
_SERIAL_BITS = 32
_SERIAL = (1 << _SERIAL_BITS) - 1


class BestFirst(Solver):
    """A subclass gives the `start`, the `successors` and a `rating`. The rest is optional."""

    start: Layout

    @abstractmethod
    def successors(self, layout: Layout) -> Iterator[tuple[Layout, list[LayoutStep]]]:
        """The layouts to try next, each with the steps that lead to it."""

    @abstractmethod
    def rating(self, layout: Layout, step: LayoutStep) -> int:
        """A guess about a layout just found by `step`: the lower, the more promising."""

    def last_steps(self, layout: Layout) -> list[LayoutStep]:
        """The foundation steps that `successors` puts off, to be made if the line ends here."""
        return []

    def cards_left(self, layout: Layout) -> int:
        """How many cards are not up, if the line ends here."""
        return card_count(layout) - len(self.last_steps(layout))

    def floor(self, layout: Layout) -> Job[int]:
        """A number of cards such that no line from here leaves fewer. Builds do not change it.

        It may be higher when asked again, since a solver may work harder in a long search.
        """
        yield
        return 0

    def may_beat(self, layout: Layout, fewest: int) -> bool:
        """False only if no line from here leaves fewer cards than `fewest`."""
        return True

    def allowance_once_lost(self) -> int:
        """How many more positions the best line is worth, once a win is ruled out."""
        return self.budget.limit

    def trimmed(self, steps: list[LayoutStep]) -> Job[Line]:
        """The moves for a line that the search found, with none to spare."""
        position = self.position
        shorter = yield from shorten(layout_of(position), steps, position.rules.fan_limit)
        return moves_of(position, shorter)

    def most_cards(self) -> Job[Outcome]:
        steps, proved, lost = yield from self._search(win_only=False)
        return Outcome((yield from self.trimmed(steps)), proved, lost)

    def find_win(self) -> Job[Goal]:
        steps, proved, lost = yield from self._search(win_only=True)
        if proved and not lost:
            return win_by(partial(moves_of, self.position, steps))
        return no_chance(self.position, lost)

    def _search(self, win_only: bool) -> Job[tuple[list[LayoutStep], bool, bool]]:
        """The line that put the most cards up, whether none puts up more, and whether none wins."""
        budget, limit = self.budget, self.budget.limit
        best, fewest = self.start, self.cards_left(self.start)
        parents = {best: best}
        frontier = _Frontier()
        frontier.add(best, (yield from self.floor(best)), 0)
        for layout, floor in frontier:
            if (left := self.cards_left(layout)) < fewest:
                best, fewest = layout, left
            if fewest <= floor or (floor and win_only):  # floors only rise from here on
                break
            if floor:  # a win is ruled out
                limit = min(limit, budget.used + self.allowance_once_lost())
            if budget.spent:
                return (yield from self._steps_to(best, parents)), False, floor > 0
            if floor == 0 and (raised := (yield from self.floor(layout))):
                frontier.add(layout, raised, 0)  # it cannot win, so it waits for those that may
            elif self.may_beat(layout, fewest):
                for child, steps in self.successors(layout):
                    if child in parents:
                        continue
                    if budget.used >= limit:
                        return (yield from self._steps_to(best, parents)), False, floor > 0
                    budget.used += 1
                    parents[child] = layout
                    child_floor = floor
                    if len(child) < len(layout):  # a card went up
                        child_floor = max(floor, (yield from self.floor(child)))
                    frontier.add(child, child_floor, self.rating(child, steps[-1]))
            yield
        return (yield from self._steps_to(best, parents)), True, fewest > 0

    def _steps_to(self, layout: Layout, parents: dict[Layout, Layout]) -> Job[list[LayoutStep]]:
        """The line that ends at a stored layout. To find its steps again spares storing them."""
        line = self.last_steps(layout)
        while layout != self.start:
            parent = parents[layout]
            line[:0] = next(steps for child, steps in self.successors(parent) if child == layout)
            layout = parent
            yield
        return line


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
