"""The exact search of a pass in which no card builds twice, run within a budget."""

from lucie_widget.core.position import Position
from lucie_widget.solver import kernel
from lucie_widget.solver.budget import Budget, Outcome
from lucie_widget.solver.kernel import ALL, FREE, MOVED, Ints
from lucie_widget.solver.tables import COUNTS
from lucie_widget.solver.translation import board_of, line_to

_STEPS_BETWEEN_CHECKS = 256
_NEVER, _ALWAYS = [0.0] * kernel.CASES, [1.0] * kernel.CASES  # values under which all is searched


def in_reach(board: Ints) -> int:
    """The cards that might go up: no line puts up any other."""
    return kernel.cards_up(kernel.relax(board, board[MOVED], board[FREE], ALL), ALL)


def search(position: Position, budget: Budget, to_beat: int = 0) -> Outcome:
    """The line that puts the most cards up; no line, if that is not more than `to_beat`."""
    board = board_of(position)
    best: float = max(position.cards_up, to_beat)
    bound, work = in_reach(board).bit_count(), kernel.begin(board)
    stack, _, trail, _ = work
    node = up = 0
    while stack and best < bound and not budget.spent:
        visited = len(trail)
        best, *found = kernel.search(board, ALL, COUNTS, COUNTS, best, bound, work, _steps(budget))
        budget.used += len(trail) - visited
        if found[0]:
            node, up = found
    return Outcome(line_to(position, up, trail, node), not stack or best >= bound, lost=bound < 52)


def ever_up(position: Position, budget: Budget, known: int = 0) -> int | None:
    """`known`, and the cards that some line puts up. None if the budget is spent first."""
    board = board_of(position)
    bound, work = in_reach(board), kernel.begin(board)
    stack, _, trail, ends = work
    while stack and bound & ~known:
        if budget.spent:
            return None
        visited = len(trail)
        kernel.search(board, ALL, _NEVER, _ALWAYS, 0.0, 1.0, work, _steps(budget))
        budget.used += len(trail) - visited
        while ends:
            known |= ends.pop()
    return known


def _steps(budget: Budget) -> int:
    return min(_STEPS_BETWEEN_CHECKS, budget.limit - budget.used)
