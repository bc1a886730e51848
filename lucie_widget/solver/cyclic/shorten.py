"""Shortens a line in which cards move again and again: no loop, idle step or detour is left."""

from collections.abc import Iterator
from dataclasses import dataclass

from lucie_widget.core.jobs import Job
from lucie_widget.solver import trimming
from lucie_widget.solver.cyclic.layout import BREAK, GAP, UP, Layout, Step, after, in_order


def shorten(start: Layout, fan_limit: int | None, line: list[Step]) -> Job[list[Step]]:
    """A line that puts the same cards up, and holds nothing needless."""
    line = _without_loops(start, line)
    while True:
        trimmed = yield from trimming.trim(_Referee(fan_limit), start, line)
        line = _without_loops(start, trimmed)
        if len(line) == len(trimmed):
            return line


def _without_loops(layout: Layout, line: list[Step]) -> list[Step]:
    """The line, going on from each layout as it did on its last visit there."""
    visits = [in_order(layout)]
    for step in line:
        layout = after(layout, *step)
        visits.append(in_order(layout))
    last_visit = {visit: place for place, visit in enumerate(visits)}
    kept = []
    place = last_visit[visits[0]]
    while place < len(line):
        kept.append(line[place])
        place = last_visit[visits[place + 1]]
    return kept


@dataclass(frozen=True, slots=True)
class _Referee:
    """Tries changes to a legal line. Steps keep their targets, so ranks and suits need no check."""

    fan_limit: int | None

    def after(self, layout: Layout, step: Step) -> Layout:
        return after(layout, *step)

    def without_first(self, layout: Layout, line: list[Step]) -> list[Step] | None:
        for attempt in self._attempts(layout, line):
            shorter = self._replay(layout, attempt)
            if shorter is not None:
                return shorter
        return None

    def _attempts(self, layout: Layout, line: list[Step]) -> Iterator[list[Step]]:
        """The line less its first step; then also with that card's next step brought forward."""
        (card, target), *rest = line
        if target == UP:
            return
        yield rest
        again = next((place for place, step in enumerate(rest) if step[0] == card), 0)
        for place, step in enumerate(rest[:again]):
            if self._allows(layout, *rest[again]):
                yield [*rest[:place], rest[again], *rest[place:again], *rest[again + 1 :]]
            if not self._allows(layout, *step):
                return
            layout = after(layout, *step)

    def _replay(self, layout: Layout, line: list[Step]) -> list[Step] | None:
        """The steps that can still be made, or None if a card no longer goes up."""
        made = []
        for step in line:
            if self._allows(layout, *step):
                made.append(step)
                layout = after(layout, *step)
            elif step[1] == UP:
                return None
        return made

    def _allows(self, layout: Layout, card: int, target: int) -> bool:
        place = layout.find(card)
        if not _is_top(layout, place):
            return False
        if target == UP:
            return card - 1 not in layout
        if target == GAP:
            return _depth(layout, place) > 1 and b"" in layout.split(BREAK)
        place = layout.find(target)
        if not _is_top(layout, place):
            return False
        return self.fan_limit is None or _depth(layout, place) < self.fan_limit


def _is_top(layout: Layout, place: int) -> bool:
    """Whether there is a card at `place`, with the end of its fan or of the layout after it."""
    return place >= 0 and layout[place + 1 : place + 2] in BREAK


def _depth(layout: Layout, place: int) -> int:
    """How many cards its fan holds, up to and including the card at `place`."""
    return place - layout.rfind(BREAK, 0, place)
