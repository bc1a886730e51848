"""The solver for any rules at all. It asks each position which moves are legal, so it is slow.

Its only shortcuts are those of `moves_to_try`, and the kernel's bound where a card builds once.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, partial

from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import FIRST_GAP, Move
from lucie_widget.core.position import Position, after_move, unchecked
from lucie_widget.core.rules import builds_once
from lucie_widget.solver.acyclic import cards_in_reach
from lucie_widget.solver.best_first import BestFirst
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.card_sets import setup_of
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.interface import Solver, moves_to_try
from lucie_widget.solver.layouts import (
    BREAK,
    BYTE,
    CARDS,
    CODES,
    GAP,
    RANK,
    UP,
    FanCosts,
    Layout,
    LayoutStep,
    after,
    card_count,
    in_order,
    key_of,
    wanted_in,
)
from lucie_widget.solver.lines import Line, mended, trim
from lucie_widget.solver.open_gaps import fan_cost

# The rating is that of `open_gaps`, with two more weights. It changes only the order of the search.
_ON_WANTED = 2  # for a card above one that could go up
_DRAW_SPENT = 12


class AnyRules(BestFirst):
    """Its layouts are keys (see `key_of`): their first byte says if the merci is spent."""

    def __init__(self, position: Position, budget: Budget, engine: Engine = PLAIN) -> None:
        super().__init__(position, budget, engine)
        self.start = key_of(position)
        self._costs = FanCosts(partial(fan_cost, compared=RANK))
        self._cards_of = cache(lambda fan: tuple(CARDS[card] for card in fan))
        self._position = lru_cache(1)(self._unpacked)
        self._floor = _fewest_left(position)

    @staticmethod
    def serves(position: Position) -> bool:
        return True

    find_win = Solver.find_win  # with no close bound, a win alone is no quicker to settle

    def successors(self, layout: Layout) -> Iterator[tuple[Layout, list[LayoutStep]]]:
        for move in moves_to_try(self._position(layout)):
            assert move.card is not None
            step = CODES[move.card], CODES[move.onto] if move.onto else GAP if move.gap else UP
            spent = b"\1" if move.draw else layout[:1]
            yield spent + in_order(after(layout[1:], *step)), [step]

    def rating(self, layout: Layout, step: LayoutStep) -> int:
        spent, fans = layout[0], layout[1:]
        work = self._costs.total(fans) + (_DRAW_SPENT * spent)
        for card in wanted_in(fans):
            _, _, above = fans.partition(BYTE[card])
            work += _ON_WANTED * len(above.partition(BREAK)[0])
        return (work << (8 * len(layout))) | int.from_bytes(layout)  # the layout breaks a tie

    def cards_left(self, layout: Layout) -> int:
        return card_count(layout[1:])

    def floor(self, layout: Layout) -> Job[int]:
        yield
        return self._floor

    def may_beat(self, layout: Layout, fewest: int) -> bool:
        has_bound = builds_once(self.position.rules)
        return not has_bound or _fewest_left(self._position(layout)) < fewest

    def trimmed(self, steps: list[LayoutStep]) -> Job[Line]:
        draws = [
            Move(CARDS[card], CARDS.get(target), FIRST_GAP if target == GAP else None, draw=True)
            for card, target in steps
        ]
        line = mended(self.position, draws) or []  # only a buried card is still drawn
        return tuple((yield from trim(self.position, line, after_move, _without_first)))

    def _unpacked(self, layout: Layout) -> Position:
        fans = tuple(map(self._cards_of, layout[1:].split(BREAK)))
        rules, left = self.position.rules, self.position.redeals_left
        heights = tuple((card & RANK) - 1 for card in wanted_in(layout[1:]))
        return unchecked(fans, heights, rules, left, bool(layout[0]))


def _fewest_left(position: Position) -> int:
    """A number of cards such that no line leaves fewer.

    The kernel's easier game gives one where a card builds once. A fan limit only takes moves away.
    """
    if position.can_draw or not builds_once(position.rules):
        return 0
    return 52 - cards_in_reach(setup_of(position)).bit_count()


def _without_first(position: Position, line: list[Move]) -> list[Move] | None:
    return None if line[0].goes_up else mended(position, line[1:])
