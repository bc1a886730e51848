"""The exact search of one pass, by whichever method serves its rules."""

from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position, after_move
from lucie_widget.solver import acyclic, cyclic, merci
from lucie_widget.solver.budget import Budget, Outcome
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.translation import cards_up_at

_MOST_POSITIONS_WALKED = 20_000


def search(position: Position, budget: Budget) -> Job[Outcome]:
    """A line that wins this pass, else the one found to put the most cards up."""
    if kernel_serves(position):
        return acyclic.search(position, budget)
    if merci.serves(position.rules):
        return merci.search(position, budget)
    if cyclic.serves(position.rules):
        return cyclic.search(position, budget)
    raise ArgumentError(f"no search serves {position.rules} rules")


def ever_up(position: Position, budget: Budget) -> Job[int | None]:
    """The set of the cards that some line of this pass puts up. None if that is out of reach."""
    if kernel_serves(position):
        return acyclic.ever_up(position, budget)
    if merci.serves(position.rules):
        return merci.ever_up(position, budget)
    return _walk(position, budget)


def kernel_serves(position: Position) -> bool:
    """Whether the kernel alone can search this pass."""
    return acyclic.serves(position.rules) and not position.can_draw


def _walk(start: Position, budget: Budget) -> Job[int | None]:
    """`ever_up` by trying every move, for small endings."""
    known, stack, seen = 0, [start], {frozenset(start.fans)}
    while stack and known != ALL:
        if budget.spent or len(seen) > _MOST_POSITIONS_WALKED:
            return None
        position = stack.pop()
        known |= cards_up_at(position)
        for move in position.card_moves:
            child = after_move(position, move)
            fans = frozenset(child.fans)  # their order makes no difference
            if fans not in seen:
                seen.add(fans)
                stack.append(child)
        yield
    return known
