"""The exact search of one pass, by whichever method serves its rules."""

from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position
from lucie_widget.solver import acyclic, cyclic, merci, plain
from lucie_widget.solver.budget import Budget, Outcome


def search(position: Position, budget: Budget) -> Job[Outcome]:
    """A line that wins this pass, else the one found to put the most cards up."""
    if kernel_serves(position):
        return acyclic.search(position, budget)
    if merci.serves(position.rules):
        return merci.search(position, budget)
    if cyclic.serves(position.rules) and not position.can_draw:
        return cyclic.search(position, budget)
    return plain.search(position, budget)


def ever_up(position: Position, budget: Budget) -> Job[int | None]:
    """The set of the cards that some line of this pass puts up. None if that is out of reach."""
    if kernel_serves(position):
        return acyclic.ever_up(position, budget)
    if merci.serves(position.rules):
        return merci.ever_up(position, budget)
    return plain.ever_up(position, budget)


def kernel_serves(position: Position) -> bool:
    """Whether the kernel alone can search this pass."""
    return acyclic.serves(position.rules) and not position.can_draw
