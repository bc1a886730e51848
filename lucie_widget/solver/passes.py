"""The exact search of one pass, by whichever method its rules need."""

from lucie_widget.core.position import Position
from lucie_widget.core.rules import builds_once
from lucie_widget.solver import acyclic, cyclic, merci
from lucie_widget.solver.budget import Budget, Outcome


def search(position: Position, budget: Budget) -> Outcome:
    if not builds_once(position.rules):
        return cyclic.search(position, budget)
    return merci.search(position, budget) if position.can_draw else acyclic.search(position, budget)
