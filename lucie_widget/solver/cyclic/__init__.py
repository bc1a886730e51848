"""Exact search of one pass under `open` and `shamrocks`, where cards move again and again."""

from lucie_widget.core.position import Position
from lucie_widget.solver.budget import Budget, Outcome
from lucie_widget.solver.cyclic.best_first import Space, explore
from lucie_widget.solver.cyclic.layout import layout_of, moves_of
from lucie_widget.solver.cyclic.open import Open
from lucie_widget.solver.cyclic.shamrocks import Shamrocks
from lucie_widget.solver.cyclic.shorten import shorten

__all__ = ["search"]


def search(position: Position, budget: Budget) -> Outcome:
    """A line that wins this pass, else the one found to put the most cards up."""
    steps, proved, lost = explore(_space(position, budget), budget)
    line = shorten(layout_of(position), position.rules.fan_limit, steps)
    return Outcome(moves_of(position, line), proved, lost)


def _space(position: Position, budget: Budget) -> Space:
    layout = layout_of(position)
    return Shamrocks(layout, budget) if position.rules.build_any_suit else Open(layout)
