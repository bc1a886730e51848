"""The exact search of one pass, by whichever method serves its rules."""

from enum import Enum, auto

from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position
from lucie_widget.solver import acyclic, cyclic, merci, plain
from lucie_widget.solver.budget import Budget, Outcome


class Method(Enum):
    """The searches, each named for its module."""

    ACYCLIC = auto()
    MERCI = auto()
    CYCLIC = auto()
    PLAIN = auto()


def method_for(position: Position) -> Method:
    """The fastest search that serves this pass."""
    if kernel_serves(position):
        return Method.ACYCLIC
    if merci.serves(position.rules):
        return Method.MERCI
    if cyclic.serves(position.rules) and not position.can_draw:
        return Method.CYCLIC
    return Method.PLAIN


def search(position: Position, budget: Budget) -> Job[Outcome]:
    """A line that wins this pass, else the one found to put the most cards up."""
    match method_for(position):
        case Method.ACYCLIC:
            return acyclic.search(position, budget)
        case Method.MERCI:
            return merci.search(position, budget)
        case Method.CYCLIC:
            return cyclic.search(position, budget)
        case Method.PLAIN:
            return plain.search(position, budget)


def ever_up(position: Position, budget: Budget) -> Job[int | None]:
    """The set of the cards that some line of this pass puts up. None if that is out of reach."""
    match method_for(position):
        case Method.ACYCLIC:
            return acyclic.ever_up(position, budget)
        case Method.MERCI:
            return merci.ever_up(position, budget)
        case Method.CYCLIC | Method.PLAIN:
            return plain.ever_up(position, budget)


def kernel_serves(position: Position) -> bool:
    """Whether the kernel alone can search this pass."""
    return acyclic.serves(position.rules) and not position.can_draw
