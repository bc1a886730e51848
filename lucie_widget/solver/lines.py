"""Lines of play: how to mend one for another position, and how to trim one of needless steps."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import TypeVar

from lucie_widget.core.jobs import Job
from lucie_widget.core.legality import why_not
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move, cards_up_after
from lucie_widget.solver.layouts import UP, Layout, LayoutStep, after, allows, in_order

Line = tuple[Move, ...]

# Each search has its own form of a position (P) and of a move (M).
P = TypeVar("P")
M = TypeVar("M")
# Given a position and a line from it: a line that does as well without the first move, or None.
WithoutFirst = Callable[[P, list[M]], list[M] | None]


def mended(position: Position, line: Iterable[Move]) -> list[Move] | None:
    """The moves of a line that can be made from here. None if a card then fails to go up.

    A move into a gap takes the first gap, and a card is drawn only if it is buried.
    """
    made = []
    for move in line:
        if move.gap is not None and () in position.fans:
            move = replace(move, gap=position.fans.index(()) + 1)
        if move.draw and why_not(position, move):
            move = replace(move, draw=False)
        if not why_not(position, move):
            made.append(move)
            position = after_move(position, move)
        elif move.goes_up and any(move.card in fan for fan in position.fans):
            return None
    return made


def still_wins(position: Position, line: Iterable[Move]) -> Line | None:
    """A line that won from a position close to this one, mended to win from here; else None."""
    made = mended(position, line)
    return tuple(made) if made is not None and cards_up_after(position, made) == 52 else None


def sweep(
    start: P, line: list[M], play: Callable[[P, M], P], without_first: WithoutFirst[P, M]
) -> Job[list[M]]:
    """Try once to do without each move. The last is tried first, since it may need the others."""
    before = list(accumulate(line[:-1], play, initial=start))
    for n in reversed(range(len(line))):
        rest = without_first(before[n], line[n:])
        if rest is not None:
            line = line[:n] + rest
        yield
    return line


def trim(
    start: P, line: list[M], play: Callable[[P, M], P], without_first: WithoutFirst[P, M]
) -> Job[list[M]]:
    """Sweep until every move is needed: once one has gone, a later one may be needless too."""
    while True:
        shorter = yield from sweep(start, line, play, without_first)
        if len(shorter) == len(line):
            return shorter
        line = shorter


def shorten(start: Layout, line: list[LayoutStep], fan_limit: int | None) -> Job[list[LayoutStep]]:
    """Trim a line in which cards move again and again, and take out its loops and detours too."""
    without_first = partial(_without_first_step, fan_limit)
    line = _without_loops(start, line)
    while True:
        trimmed = yield from trim(start, line, lambda here, step: after(here, *step), without_first)
        line = _without_loops(start, trimmed)
        if len(line) == len(trimmed):
            return line


def _without_loops(layout: Layout, line: list[LayoutStep]) -> list[LayoutStep]:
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


def _without_first_step(
    limit: int | None, start: Layout, line: list[LayoutStep]
) -> list[LayoutStep] | None:
    """The steps that can be made of the first attempt in which every card still goes up."""
    for attempt in _attempts(limit, start, line):
        layout, made = start, []
        for card, target in attempt:
            if allows(layout, card, target, limit):
                made.append((card, target))
                layout = after(layout, card, target)
            elif target == UP:
                break
        else:
            return made
    return None


def _attempts(
    limit: int | None, layout: Layout, line: list[LayoutStep]
) -> Iterator[list[LayoutStep]]:
    """The line less its first step; then also with that card's next step brought forward."""
    (card, target), *rest = line
    if target == UP:
        return
    yield rest
    again = next((place for place, step in enumerate(rest) if step[0] == card), 0)
    for place, step in enumerate(rest[:again]):
        if allows(layout, *rest[again], limit):
            yield [*rest[:place], rest[again], *rest[place:again], *rest[again + 1 :]]
        if not allows(layout, *step, limit):
            return
        layout = after(layout, *step)
