"""One move to suggest, with its reason, under any rules."""

from typing import NamedTuple

from lucie_widget.analysis.odds import odds
from lucie_widget.analysis.solution import Verdict, solve_pass
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position, Status, after_move
from lucie_widget.core.prose import counted
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.chances import has_odds


class Hint(NamedTuple):
    move: Move | None
    reason: str


class Hinter:
    """Keeps to a line once it has one: solving afresh at each move could go in circles."""

    def __init__(self) -> None:
        self._line: dict[Position, Hint] = {}

    def hint(self, position: Position, budget: Budget) -> Hint:
        if position.status is Status.WON:
            return Hint(None, "The game is won.")
        if has_odds(position.rules):
            chances = odds(position)
            return Hint(chances.best, chances.reason)
        if known := self._line.get(position):
            return known
        solution = solve_pass(position, budget)
        if not solution.moves:
            return _with_nothing_to_gain(position, solution.is_best)
        line, step = {}, position
        for n, move in enumerate(solution.moves):
            won = solution.verdict is Verdict.WINNABLE
            left = counted(len(solution.moves) - n, "move")
            line[step] = Hint(move, f"It leads to a win in {left}." if won else str(solution))
            step = after_move(step, move)
        if not budget.cancelled:
            self._line = line
        return line[position]


def _with_nothing_to_gain(position: Position, proved: bool) -> Hint:
    reason = "No more cards can go up in this pass."
    if not proved:
        reason = "The search found no way to put more cards up before its budget was spent."
    if REDEAL in position.legal_moves:
        return Hint(REDEAL, reason)
    if position.redeals_left:
        return Hint(position.card_moves[0], f"{reason} These rules redeal only once no card moves.")
    return Hint(None, reason)
