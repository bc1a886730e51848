"""Exact search of one pass under `open` and `shamrocks`, where cards move again and again."""

from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Rules
from lucie_widget.solver.budget import Budget, Outcome
from lucie_widget.solver.cyclic.best_first import Space, explore
from lucie_widget.solver.cyclic.layout import Layout, layout_of, moves_of
from lucie_widget.solver.cyclic.open import Open
from lucie_widget.solver.cyclic.shamrocks import Shamrocks
from lucie_widget.solver.cyclic.shorten import shorten

__all__ = ["search", "serves", "space_for"]


def serves(rules: Rules) -> bool:
    """Whether one of the two search spaces fits these rules. Neither ever draws."""
    return Open.serves(rules) or Shamrocks.serves(rules)


def space_for(rules: Rules, start: Layout, budget: Budget) -> Space:
    """The search space that fits these rules, which must be ones that this package `serves`."""
    return Open(start) if Open.serves(rules) else Shamrocks(start, budget)


def search(position: Position, budget: Budget) -> Job[Outcome]:
    """A line that wins this pass, else the one found to put the most cards up."""
    start = layout_of(position)
    space = space_for(position.rules, start, budget)
    steps, proved, lost = yield from explore(space, budget)
    line = yield from shorten(start, position.rules.fan_limit, steps)
    return Outcome(moves_of(position, line), proved, lost)
