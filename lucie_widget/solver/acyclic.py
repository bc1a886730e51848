"""The solver for a pass in which no card builds twice, and none is drawn.

It runs the kernel in short stretches, and turns what that finds into moves.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import UP, Move
from lucie_widget.core.position import Position, after_move, checked_move
from lucie_widget.core.rules import Rules, builds_once
from lucie_widget.solver import dead_ends, kernel, lines, tables
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.card_sets import BUILD, CARD, bits, choices_to, setup_of
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.interface import Goal, Outcome, Solver, goal_at, no_chance, win_by
from lucie_widget.solver.kernel import (
    ACES,
    ALL,
    FREE,
    GAPS,
    KINGS,
    MOVED,
    NO_PAUSE,
    NO_REFILL,
    SLOTS,
    Best,
    Floats,
    Ints,
    Work,
    begin,
    begin_caps,
    in_reach,
    search_caps,
)
from lucie_widget.solver.kernel import search as depth_first
from lucie_widget.solver.lines import Line
from lucie_widget.solver.tables import COUNTS, Table

T = TypeVar("T")
_Found = tuple[Best, list[int], bool]  # also the trail, and if the search was over within budget
_State = tuple[int, int]  # the moved cards, and the free ones

_STEPS_BETWEEN_PAUSES = 256
# With these as values and ceilings nothing is pruned, and every dead end is listed.
_ZEROS, _ONES = [0.0] * kernel.CASE_COUNT, [1.0] * kernel.CASE_COUNT


def serves(rules: Rules) -> bool:
    """The kernel needs a card to build at most once, and a fan always to have room."""
    return builds_once(rules) and rules.fan_limit is None


def might_win(position: Position) -> bool:
    """A quick test that is false only if no line without a draw wins this pass."""
    return cards_in_reach(setup_of(position)) == ALL


class Acyclic(Solver):
    """It serves `classic`, `strict`, `trefoil`, `fan`, and `three-shuffles` but for the draw."""

    def __init__(self, position: Position, budget: Budget, engine: Engine = PLAIN) -> None:
        super().__init__(position, budget, engine)
        self.setup = setup_of(position)

    @staticmethod
    def serves(position: Position) -> bool:
        return serves(position.rules) and not position.can_draw

    def most_cards(self) -> Job[Outcome]:
        best, trail, proved = yield from most_up(self.setup, self.budget, self.position.cards_up)
        return Outcome(self._line_to(best, trail), proved, lost=cards_in_reach(self.setup) != ALL)

    def most_cards_at_once(self) -> Line:
        """For batches: a line that puts the most cards up with no draw, whatever the budget."""
        counts = tables.by_count(self.engine)
        return self._line_to(*self._at_once(best_heights, counts, counts, 52.0))

    def find_win(self) -> Job[Goal]:
        best, trail, proved = yield from self._by_choice(tables.column(None, self.engine), 1.0)
        _, up, _ = best
        line = partial(self._line_to, best, trail)
        return win_by(line) if up == ALL else no_chance(self.position, proved)

    def ever_up(self) -> Job[int | None]:
        return ever_up_from(self.setup, self.budget, 0)

    def best_ending(self, table: Table, enough: float) -> Job[Goal]:
        best, trail, proved = yield from self._by_choice(table, enough)
        value, up, _ = best
        if not self.position.rules.redeal_only_when_stuck or up == ALL:
            return goal_at(up, table, partial(self._line_to, best, trail), proved)
        if proved:  # no dead end can beat the best ending by choice, so to equal it is enough
            enough = min(enough, value)
        (_, up, node), trail, proved = yield from self._when_stuck(table, enough)
        line = partial(dead_ends.line_to_dead_end, self.position, trail, node)
        return goal_at(up, table, line, proved) if node else no_chance(self.position, proved=False)

    def _by_choice(self, table: Table, enough: float) -> Job[_Found]:
        """The best foundations for a player who may stop anywhere."""
        values, _, ceilings = table
        if self.engine is not PLAIN:
            return *self._at_once(best_heights, values, ceilings, enough), True
        best, caps = begin_caps(self.setup, values)
        waiting, _ = caps
        _, _, trail, _ = work = begin(self.setup)
        while waiting and best[0] < enough:
            if self.budget.spent:
                return best, trail, False
            arguments = self.setup, caps, values, ceilings, best, enough
            best = search_briefly(search_caps, arguments, work, self.budget)
            yield
        return best, trail, True

    def _when_stuck(self, table: Table, enough: float) -> Job[_Found]:
        """The best foundations for a player who must go on until no card can move."""
        values, _, ceilings = table
        if self.engine is not PLAIN:
            return *self._at_once(dead_ends.best_dead_end, values, ceilings, enough), True
        best: Best = -1.0, 0, 0
        stack, _, trail, _ = work = begin(self.setup)
        while stack and not self.budget.spent:
            arguments = self.setup, values, ceilings, best, enough
            best = search_briefly(dead_ends.search_dead_ends, arguments, work, self.budget)
            yield
        return best, trail, not stack

    def _at_once(self, function: Callable[..., T], *arguments: Any) -> T:
        return self.engine.compile(function)(self.engine.ints(self.setup), *arguments)

    def _line_to(self, best: Best, trail: list[int]) -> Line:
        """The moves that reach the foundations that a search found, with none to spare."""
        setup, (_, cap, node) = self.setup, best
        if not node:
            return ()

        def without_first(state: _State, builds: list[int]) -> list[int] | None:
            moved, _ = _play(setup, cap, state, builds[1:])
            return builds[1:] if kernel.cards_up(moved, cap) == cap else None

        # Only a King's move can, by going, make a later build needless. With none, one sweep does.
        has_gaps = setup[GAPS] != NO_REFILL
        trim = lines.trim if has_gaps else lines.sweep
        start, (builds, _) = (setup[MOVED], setup[FREE]), builds_to(setup, cap, trail, node)
        needed = trim(start, builds, lambda at, card: _play(setup, cap, at, [card]), without_first)
        line: list[Move] = []
        _play(setup, cap, start, finish(needed), line)
        return _with_gaps_numbered(self.position, line) if has_gaps else tuple(line)


def search_briefly(
    function: Callable[..., T],
    arguments: tuple[Any, ...],
    work: Work,
    budget: Budget,
    steps: int = _STEPS_BETWEEN_PAUSES,
) -> T:
    """Let one of the kernel's searches visit a few more nodes, and charge them to the budget."""
    _, _, trail, _ = work
    visited = len(trail)
    answer = function(*arguments, work, budget.allowance(steps))
    budget.used += len(trail) - visited
    return answer


def most_up(setup: Ints, budget: Budget, to_beat: int) -> Job[_Found]:
    """The most cards that can be up, if that beats `to_beat`."""
    best: Best = to_beat, 0, 0
    bound = cards_in_reach(setup).bit_count()
    stack, _, trail, _ = work = begin(setup)
    while stack and best[0] < bound and not budget.spent:
        best = search_briefly(depth_first, (setup, ALL, COUNTS, COUNTS, best, bound), work, budget)
        yield
    return best, trail, not stack or best[0] >= bound


def ever_up_from(setup: Ints, budget: Budget, known: int) -> Job[int | None]:
    """`known`, and the cards that some line puts up. None if the budget is spent first."""
    bound = cards_in_reach(setup)
    stack, _, _, ends = work = begin(setup)
    while stack and (bound & ~known):
        if budget.spent:
            return None
        search_briefly(depth_first, (setup, ALL, _ZEROS, _ONES, (0.0, 0, 0), 1.0), work, budget)
        while ends:
            known |= ends.pop()
        yield
    return known


def builds_to(
    setup: Ints,
    cap: int,
    trail: list[int],
    node: int,
    moves: Callable[[Ints, int, int, int], tuple[int, int]] = kernel.moves,
) -> tuple[list[int], int]:
    """Every build on the way to a node, forced or chosen, in order; and the moved cards there."""
    chosen = choices_to(trail, node)
    moved, free = setup[MOVED], setup[FREE]
    builds: list[int] = []
    while True:
        forced, _ = moves(setup, moved, free, cap)
        if not forced and not chosen:
            return builds, moved
        cards = forced or chosen.pop()
        wanted = (moved + ACES) & cap
        if built := cards & ~wanted:
            builds += sorted(bits(built), reverse=True)  # a receiver before the card that it gets
        moved |= cards
        free = kernel.uncover(setup, cards, free)


def _play(
    setup: Ints, cap: int, state: _State, builds: list[int], record: list[Move] | None = None
) -> _State:
    """Try each build in turn, and send cards up whenever they can go. Add the moves to `record`."""
    moved, free = state
    for card in (*builds, 0):  # no card at the end, so that cards go up after the last build
        while rising := free & ~moved & (moved + ACES) & cap:
            if record is not None:
                risen = kernel.cards_up(moved | rising, cap) & ~kernel.cards_up(moved, cap)
                record += [UP[CARD[bit]] for bit in bits(risen)]
            moved |= rising
            free = kernel.uncover(setup, rising, free)
        built = moved & ((moved + ACES) | ~cap)
        movable = free & ~moved & ~(built << 1)
        has_place = kernel.open_gaps(setup, moved, built) if card & KINGS else (card << 1) & free
        if has_place and (card & movable):
            moved |= card
            free |= setup[card % SLOTS]
            if record is not None:
                record.append(BUILD[card])
    return moved, free


def _with_gaps_numbered(position: Position, line: list[Move]) -> Line:
    numbered = []
    for move in line:
        numbered.append(move if move.gap is None else checked_move(position, move))
        position = after_move(position, numbered[-1])
    return tuple(numbered)


def cards_in_reach(setup: Ints) -> int:
    """The cards that may go up. No line puts up any other."""
    return in_reach(setup, setup[MOVED], setup[FREE], ALL)


# The next two never pause, so Numba can compile them whole for batches.


def can_win(setup: Ints, wins: Floats) -> bool:
    """Whether all the cards can go up. `wins` is 1 for full foundations and 0 for any others."""
    if cards_in_reach(setup) != ALL:
        return False
    value, _, _ = depth_first(setup, ALL, wins, wins, (0.0, 0, 0), 1.0, begin(setup), NO_PAUSE)
    return value > 0


def best_heights(
    setup: Ints, values: Floats, ceilings: Floats, enough: float
) -> tuple[Best, list[int]]:
    """The foundations of the highest value that can be reached, and the trail to their node."""
    best, caps = begin_caps(setup, values)
    work = begin(setup)
    _, _, trail, _ = work
    return search_caps(setup, caps, values, ceilings, best, enough, work, NO_PAUSE), trail
