"""Which solver searches a pass: the fastest one that serves its rules."""

from lucie_widget.core.position import Position
from lucie_widget.solver.acyclic import Acyclic
from lucie_widget.solver.any_rules import AnyRules
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.interface import Solver
from lucie_widget.solver.merci import Merci
from lucie_widget.solver.open_gaps import OpenGaps
from lucie_widget.solver.shamrocks import Shamrocks

SOLVERS: tuple[type[Solver], ...] = (Acyclic, Merci, OpenGaps, Shamrocks, AnyRules)


def solver_for(position: Position, budget: Budget, engine: Engine = PLAIN) -> Solver:
    """The first of `SOLVERS` that serves this pass. The last serves any."""
    kind = next(kind for kind in SOLVERS if kind.serves(position))
    return kind(position, budget, engine)
