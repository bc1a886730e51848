"""The exact search of one pass, by whichever method its rules need."""

from lucie_widget.core.position import Position
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver import acyclic, cyclic, merci
from lucie_widget.solver.budget import Budget, Outcome


def repeats(rules: Rules) -> bool:
    """Whether cards can move again and again, so that positions come round."""
    return rules.build_any_suit or rules.gaps is Gaps.ANY


def search(position: Position, budget: Budget) -> Outcome:
    if repeats(position.rules):
        return cyclic.search(position, budget)
    return merci.search(position, budget) if position.can_draw else acyclic.search(position, budget)


def cards_up_after(position: Position, outcome: Outcome) -> int:
    return position.cards_up + sum(move.goes_up for move in outcome.moves)
