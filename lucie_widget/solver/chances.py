"""The chance to win the whole game, under best play that does not know the coming shuffles."""

from __future__ import annotations

from typing import NamedTuple

from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Rules
from lucie_widget.solver import acyclic, kernel
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.tables import after_pass
from lucie_widget.solver.translation import board_of, line_to


class Goal(NamedTuple):
    """The best foundations to end this pass with, what they are worth, and the way to them."""

    chance: float
    up: int
    trail: list[int]
    node: int


def has_odds(rules: Rules) -> bool:
    """Trefoil is the classic game with four cards up, so the two share their tables."""
    return rules.name in ("classic", "trefoil")


def require_odds(rules: Rules) -> None:
    if not has_odds(rules):
        raise ArgumentError(
            f"odds are known for classic and trefoil only; for {rules} rules use lucie.solve"
        )


def goal(position: Position, enough: float = 1.0, engine: Engine = PLAIN) -> Goal:
    board = board_of(position, engine)

    def best_by(redeals_left: int) -> Goal:
        values, _, ceilings = after_pass(redeals_left, engine)
        return Goal(*engine.best_heights(board, values, ceilings, enough))

    found = best_by(position.redeals_left)
    if found.chance == 1 and found.up != kernel.ALL:  # a redeal that cannot fail; but why wait?
        return max(best_by(0), found, key=lambda aim: aim.chance)
    return found


def worth(position: Position, up: int) -> tuple[float, float]:
    """The chance, and its standard error, if this pass ends with these cards up."""
    table, case = after_pass(position.redeals_left), kernel.case_of(up)
    return table.values[case], table.errors[case]


def best_line(position: Position, aim: Goal) -> tuple[Move, ...]:
    """The card moves of best play in this pass. With no chance left, they put most cards up."""
    if not aim.chance:
        return acyclic.search(position, Budget()).moves
    return line_to(position, aim.up, aim.trail, aim.node)
