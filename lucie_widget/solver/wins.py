"""Whether a pass can be won, and no more: no search for the most cards, and no trimming."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lucie_widget.core.cards import DECK
from lucie_widget.core.jobs import Job
from lucie_widget.core.legality import why_not
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move, cards_up_after
from lucie_widget.solver import acyclic, cyclic, merci, passes, tables
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.cyclic.best_first import Space, explore
from lucie_widget.solver.cyclic.layout import Layout, Step, layout_of, moves_of
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.translation import line_to

Line = tuple[Move, ...]


class Finding(NamedTuple):
    """What a search for a win found."""

    line: Callable[[], Line] | None  # works out a winning line; None if none was found
    proved: bool = True  # false if the budget was spent before the pass was known to be won or lost


def search(position: Position, budget: Budget, engine: Engine = PLAIN) -> Job[Finding]:
    """Seek a win in this pass. A compiled `engine` neither pauses nor heeds the budget."""
    match passes.method_for(position):
        case passes.Method.ACYCLIC:
            return _without_draw(position, budget, engine)
        case passes.Method.MERCI:
            return _with_draw(position, budget, engine)
        case passes.Method.CYCLIC:
            return _by_layouts(position, budget)
        case passes.Method.PLAIN:
            return _by_any_search(position, budget)


def still_wins(position: Position, line: Sequence[Move]) -> Line | None:
    """A line that won from a position close to this one, mended to win from here; else None."""
    mended = []
    for move in line:
        if made := _as_it_can_be_made(position, move):
            mended.append(made)
            position = after_move(position, made)
        elif move.goes_up and any(move.card in fan for fan in position.fans):
            return None
    return None if any(position.fans) else tuple(mended)


def _as_it_can_be_made(position: Position, move: Move) -> Move | None:
    """The move, into the first gap if it takes one, and with no draw if it needs none."""
    if move.gap and () in position.fans:
        move = replace(move, gap=position.fans.index(()) + 1)
    if move.draw and why_not(position, move):
        move = replace(move, draw=False)
    return None if why_not(position, move) else move


def _without_draw(position: Position, budget: Budget, engine: Engine) -> Job[Finding]:
    wins = tables.column(None, engine)
    best, trail, proved = yield from acyclic.best_heights(position, wins, budget, 1.0, engine)
    _, up, _ = best
    return Finding(partial(line_to, position, best, trail)) if up == ALL else Finding(None, proved)


def _with_draw(position: Position, budget: Budget, engine: Engine) -> Job[Finding]:
    plain = yield from _without_draw(position, budget, engine)
    if plain.line:
        return plain
    steps, proved = yield from merci.winning_steps(position, budget, engine)
    if steps:
        return Finding(partial(merci.line_of, position, steps))
    return Finding(None, plain.proved and proved)


def _by_layouts(position: Position, budget: Budget) -> Job[Finding]:
    space = cyclic.space_for(position.rules, layout_of(position), budget)
    steps, proved, lost = yield from explore(_WinOrNothing(space), budget)
    if proved and not lost:
        return Finding(partial(moves_of, position, steps))
    return Finding(None, lost)


class _WinOrNothing:
    """A space in which a layout that cannot be won is worth nothing, so it is never expanded."""

    def __init__(self, space: Space) -> None:
        self._space, self.start = space, space.start

    def successors(self, layout: Layout) -> Iterator[tuple[Layout, list[Step]]]:
        return self._space.successors(layout)

    def ending(self, layout: Layout) -> list[Step]:
        return self._space.ending(layout)

    def floor(self, layout: Layout) -> Job[int]:
        return len(DECK) if (yield from self._space.floor(layout)) else 0

    def rating(self, layout: Layout, step: Step) -> int:
        return self._space.rating(layout, step)


def _by_any_search(position: Position, budget: Budget) -> Job[Finding]:
    """For house rules that no fast search serves. The plain one must try every line anyway."""
    outcome = yield from passes.search(position, budget)
    if cards_up_after(position, outcome.moves) == len(DECK):
        return Finding(lambda: outcome.moves)
    return Finding(None, outcome.proved or outcome.lost)
