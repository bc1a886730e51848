"""Whether a move keeps what a position offers. Review, reasons and retries all judge by this."""

from __future__ import annotations

from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

from lucie_widget.coach.advice import STANDARD_ERRORS
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.prose import percent
from lucie_widget.solver import chances, passes, wins
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.translation import cards_up_at
from lucie_widget.solver.wins import Line


class Prospect(NamedTuple):
    """The best way to end a pass. Its value is the chance to win or, with no table, cards up."""

    value: float
    error: float  # the standard error of that value
    up: int  # the cards that are then up, as one of the kernel's sets
    proved: bool  # if not, `value` is only a lower bound

    @staticmethod
    def of(goal: chances.Goal) -> Prospect:
        return Prospect(goal.chance, goal.error, goal.up, goal.proved)

    @staticmethod
    def in_cards(up: int, proved: bool = True) -> Prospect:
        return Prospect(up.bit_count(), 0, up, proved)


@dataclass(frozen=True)
class Standard:
    """What the moves from a position are measured against: its best prospect, and a line to it."""

    position: Position
    best: Prospect
    line: Line

    @property
    def in_cards(self) -> bool:
        """Whether values are cards in reach, because no table fits."""
        return not chances.has_odds(self.position)

    def keeps(self, then: Prospect) -> bool | None:
        """Whether a move with this prospect is no error. None if the budget left that open."""
        falls_short = then.value < self.best.value if self.in_cards else is_fall(self.best, then)
        if falls_short:
            return False if then.proved else None
        return True if self.best.proved or then.up == ALL else None

    def loss(self, then: Prospect) -> str:
        """What an error with this prospect costs, as the opening of a sentence."""
        best = self.best.value
        if not self.in_cards:
            return f"The chance to win falls from {percent(best)} to {percent(then.value)}"
        if self.best.up == ALL:
            return "This gives up a win in this pass"
        most = "1 card goes" if then.value == 1 else f"{then.value} cards go"
        return f"At most {most} up in this pass, not {best}"


def is_fall(best: Prospect, then: Prospect) -> bool:
    """Whether a chance is lower by enough to be seen, and by more than the tables' noise."""
    noise = STANDARD_ERRORS * hypot(best.error, then.error)
    return percent(best.value) != percent(then.value) and best.value - then.value > noise


def standard_job(position: Position, budget: Budget) -> Job[Standard]:
    """Find the best that a position offers."""
    if not chances.has_odds(position):
        return (yield from most_cards_job(position, budget))
    goal = yield from chances.goal_job(position, budget)
    return Standard(position, Prospect.of(goal), goal.line())


def most_cards_job(position: Position, budget: Budget) -> Job[Standard]:
    """Find the most cards that can be up in this pass."""
    line, proved, _ = yield from passes.search(position, budget)
    return Standard(position, Prospect.in_cards(cards_up_at(position.play(*line)), proved), line)


def on_redeal(position: Position) -> Prospect:
    """The prospect of a player who ends the pass here."""
    up = cards_up_at(position)
    if chances.has_odds(position):
        return Prospect(*chances.if_pass_ends(position, up), up, proved=True)
    return Prospect.in_cards(up)


def prospect_job(standard: Standard, move: Move, budget: Budget) -> Job[Prospect]:
    """The prospect after one legal move."""
    position, best, line = standard.position, standard.best, standard.line
    if move.is_redeal:
        return on_redeal(position)
    if not standard.in_cards:
        goal = yield from chances.goal_after(position, chances.Goal(*best), line, move, budget)
        return Prospect.of(goal)
    then = after_move(position, move)
    if line[:1] == (move,) or (best.up == ALL and wins.still_wins(then, line) is not None):
        return best
    return (yield from most_cards_job(then, budget)).best


def prospects_job(standard: Standard, budget: Budget) -> Job[dict[Move, Prospect]]:
    """The prospect after each legal move. No hard move can use up the budget of the others."""
    position, prospects = standard.position, {}
    if not standard.in_cards:
        aim = chances.Goal(*standard.best)
        goals = yield from chances.goals_after(position, aim, standard.line, budget)
        prospects = {move: Prospect.of(goal) for move, goal in goals.items()}
    left = [move for move in position.legal_moves if move not in prospects]
    for done, move in enumerate(left):
        share = Budget(
            max(budget.limit - budget.used, 0) // (len(left) - done), budget.seconds_left
        )
        prospects[move] = yield from prospect_job(standard, move, share)
        budget.used += share.used
        yield
    return prospects
