"""The exact search of a pass in which no card builds twice: the kernel, run in short stretches.

It never draws. `merci` calls it for what is left after a draw.
"""

from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Rules, builds_once
from lucie_widget.solver import kernel
from lucie_widget.solver.budget import Budget, Outcome
from lucie_widget.solver.kernel import ALL, FREE, MOVED, Best, Ints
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


def search(position: Position, budget: Budget, to_beat: int = 0) -> Job[Outcome]:
    """The line that puts the most cards up; no line, if that is not more than `to_beat`."""
    setup = setup_of(position)
    best: Best = max(position.cards_up, to_beat), 0, 0
    bound, work = _in_reach(setup).bit_count(), kernel.begin(setup)
    stack, _, trail, _ = work
    while stack and best[0] < bound and not budget.spent:
        visited, steps = len(trail), budget.allowance(_STEPS_BETWEEN_PAUSES)
        best = kernel.search(setup, ALL, COUNTS, COUNTS, best, bound, work, steps)
        budget.used += len(trail) - visited
        yield
    proved = not stack or best[0] >= bound
    return Outcome(line_to(position, best, trail), proved, lost=bound < 52)


def best_heights(
    position: Position, table: Table, budget: Budget, enough: float
) -> Job[tuple[Best, list[int], bool]]:
    """The foundations that `table` rates highest, holding cards back if that pays.

    Also returns the trail to their node, and whether the search was over within the budget.
    """
    setup = setup_of(position)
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


def ever_up(position: Position, budget: Budget, known: int = 0) -> Job[int | None]:
    """`known`, and the cards that some line puts up. None if the budget is spent first."""
    setup = setup_of(position)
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
