"""One move to suggest, with its reason, under any rules."""

from typing import NamedTuple

from lucie_widget.analysis.odds import BudgetSpentError, odds_job
from lucie_widget.analysis.solution import Solution, Verdict, solve_job
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position, Status, after_move
from lucie_widget.core.prose import counted
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.chances import has_odds


class Hint(NamedTuple):
    """A move, or None if there is none to suggest, and a sentence that says why."""

    move: Move | None
    reason: str


class Hinter:
    """Keeps to a line once it has one: solving afresh at each move could go in circles."""

    def __init__(self) -> None:
        self._line: dict[Position, Hint] = {}

    def hint_job(self, position: Position, budget: Budget) -> Job[Hint]:
        """The move to make in `position`, as far as `budget` lets it be known."""
        if position.status is Status.WON:
            return Hint(None, "The game is won.")
        if has_odds(position.rules):
            return (yield from _by_odds(position, budget))
        if position not in self._line:
            solution = yield from solve_job(position, budget)
            if not solution.moves:
                return _with_nothing_to_gain(position, solution.is_best)
            self._line = _hints_along(position, solution)
        return self._line[position]


def _by_odds(position: Position, budget: Budget) -> Job[Hint]:
    try:
        found = yield from odds_job(position, budget)
    except BudgetSpentError as error:
        return Hint(None, str(error))
    return Hint(found.best, found.reason)


def _hints_along(position: Position, solution: Solution) -> dict[Position, Hint]:
    """A hint for each position on a solution's line."""
    hints = {}
    for played, move in enumerate(solution.moves):
        reason = str(solution)
        if solution.verdict is Verdict.WINNABLE:
            reason = f"It leads to a win in {counted(len(solution.moves) - played, 'move')}."
        hints[position] = Hint(move, reason)
        position = after_move(position, move)
    return hints


def _with_nothing_to_gain(position: Position, proved: bool) -> Hint:
    reason = "No more cards can go up in this pass."
    if not proved:
        reason = "The search found no way to put more cards up before its budget was spent."
    if REDEAL in position.legal_moves:
        return Hint(REDEAL, reason)
    if position.redeals_left:
        return Hint(position.card_moves[0], f"{reason} These rules redeal only once no card moves.")
    return Hint(None, reason)
