"""The exact search of a pass in which no card builds twice: the kernel, run in short stretches.

It never draws. `merci` calls it for what is left after a draw.
"""

from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Rules, builds_once
from lucie_widget.solver import kernel
from lucie_widget.solver.budget import Budget, Outcome
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.kernel import ALL, FREE, MOVED, Best, Ints
from lucie_widget.solver.stuck_kernel import search_dead_ends
from lucie_widget.solver.tables import COUNTS, Table
from lucie_widget.solver.translation import line_to, setup_of

_STEPS_BETWEEN_PAUSES = 256
# With these as values and ceilings nothing is pruned, and every dead end is listed.
_ZEROS, _ONES = [0.0] * kernel.CASE_COUNT, [1.0] * kernel.CASE_COUNT


def serves(rules: Rules) -> bool:
    """The kernel needs a card to build at most once, and a fan always to have room."""
    return builds_once(rules) and rules.fan_limit is None


def might_win(position: Position) -> bool:
    """A quick test that is false only if no line without a draw wins this pass."""
    return _in_reach(setup_of(position)) == ALL


def search(position: Position, budget: Budget) -> Job[Outcome]:
    """The line that puts the most cards up."""
    setup = setup_of(position)
    best, trail, proved = yield from most_up(setup, budget, position.cards_up)
    return Outcome(line_to(position, best, trail), proved, lost=_in_reach(setup) != ALL)


def most_up(setup: Ints, budget: Budget, to_beat: int) -> Job[tuple[Best, list[int], bool]]:
    """The most cards that can be up, if that beats `to_beat`; the trail; and if it is proved."""
    best: Best = to_beat, 0, 0
    bound, work = _in_reach(setup).bit_count(), kernel.begin(setup)
    stack, _, trail, _ = work
    while stack and best[0] < bound and not budget.spent:
        visited, steps = len(trail), budget.allowance(_STEPS_BETWEEN_PAUSES)
        best = kernel.search(setup, ALL, COUNTS, COUNTS, best, bound, work, steps)
        budget.used += len(trail) - visited
        yield
    return best, trail, not stack or best[0] >= bound


def best_heights(
    position: Position, table: Table, budget: Budget, enough: float, engine: Engine = PLAIN
) -> Job[tuple[Best, list[int], bool]]:
    """The foundations that `table` rates highest, holding cards back if that pays.

    Also returns the trail to their node, and whether the search was over within the budget.
    A compiled `engine`, whose own `table` this must be, neither pauses nor heeds the budget.
    """
    setup = setup_of(position, engine)
    if engine is not PLAIN:
        return *engine.best_heights(setup, table.values, table.ceilings, enough), True
    best, caps = kernel.begin_caps(setup, table.values)
    work = kernel.begin(setup)
    waiting, _ = caps
    _, _, trail, _ = work
    while waiting and best[0] < enough:
        if budget.spent:
            return best, trail, False
        visited, steps = len(trail), budget.allowance(_STEPS_BETWEEN_PAUSES)
        best = kernel.search_caps(
            setup, caps, table.values, table.ceilings, best, enough, work, steps
        )
        budget.used += len(trail) - visited
        yield
    return best, trail, True


def best_dead_end(
    position: Position, table: Table, budget: Budget, enough: float, engine: Engine = PLAIN
) -> Job[tuple[Best, list[int], bool]]:
    """Like `best_heights`, for a player who must go on until no card can move. Gaps stay empty.

    `translation.line_to_dead_end` gives the moves. The value is -1 if no dead end was reached.
    """
    setup = setup_of(position, engine)
    if engine is not PLAIN:
        return *engine.best_dead_end(setup, table.values, table.ceilings, enough), True
    best: Best = -1.0, 0, 0
    stack, _, trail, _ = work = kernel.begin(setup)
    while stack and not budget.spent:
        visited, steps = len(trail), budget.allowance(_STEPS_BETWEEN_PAUSES)
        best = search_dead_ends(setup, table.values, table.ceilings, best, enough, work, steps)
        budget.used += len(trail) - visited
        yield
    return best, trail, not stack


def ever_up(position: Position, budget: Budget) -> Job[int | None]:
    """The cards that some line puts up. None if the budget is spent first."""
    return ever_up_from(setup_of(position), budget, 0)


def ever_up_from(setup: Ints, budget: Budget, known: int) -> Job[int | None]:
    """`known`, and the cards that some line puts up. None if the budget is spent first."""
    bound, work = _in_reach(setup), kernel.begin(setup)
    stack, _, trail, ends = work
    while stack and (bound & ~known):
        if budget.spent:
            return None
        visited, steps = len(trail), budget.allowance(_STEPS_BETWEEN_PAUSES)
        kernel.search(setup, ALL, _ZEROS, _ONES, (0.0, 0, 0), 1.0, work, steps)
        budget.used += len(trail) - visited
        while ends:
            known |= ends.pop()
        yield
    return known


def _in_reach(setup: Ints) -> int:
    return kernel.in_reach(setup, setup[MOVED], setup[FREE], ALL)
