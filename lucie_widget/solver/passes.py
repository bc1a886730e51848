"""The exact search of one pass, by the fastest solver that serves its rules."""

from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position
from lucie_widget.solver.acyclic import Acyclic
from lucie_widget.solver.any_rules import AnyRules
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.interface import Finding, Outcome, Solver
from lucie_widget.solver.merci import Merci
from lucie_widget.solver.open_gaps import OpenGaps
from lucie_widget.solver.shamrocks import Shamrocks

SOLVERS: tuple[type[Solver], ...] = (Acyclic, Merci, OpenGaps, Shamrocks, AnyRules)


def solver_for(position: Position, budget: Budget, engine: Engine = PLAIN) -> Solver:
    """The first of `SOLVERS` that serves this pass. The last serves any."""
    kind = next(kind for kind in SOLVERS if kind.serves(position))
    return kind(position, budget, engine)


def search(position: Position, budget: Budget) -> Job[Outcome]:
    """A line that wins this pass, else the one found to put the most cards up."""
    return solver_for(position, budget).most_cards()


def find_win(position: Position, budget: Budget) -> Job[Finding]:
    """Whether this pass can be won, and no more: no search for the most cards, and no trimming."""
    return solver_for(position, budget).find_win()


def ever_up(position: Position, budget: Budget) -> Job[int | None]:
    """The set of the cards that some line of this pass puts up. None if that is out of reach."""
    return solver_for(position, budget).ever_up()
