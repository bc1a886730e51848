"""One move to suggest, with its reason, under any rules."""

from typing import NamedTuple

from lucie_widget.coach.advice import reason_job, why_no_way_to_redeal
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import Move
from lucie_widget.core.position import HasPosition, Position, cards_up_after
from lucie_widget.core.prose import counted
from lucie_widget.game_view import position_to_analyse
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget
from lucie_widget.solver.plans import Plan, plan_job
from lucie_widget.solver.progress import next_move
from lucie_widget.svg import html


class Hint(NamedTuple):
    """What `hint` returns.

    Attributes:
        move: The move to make; None if there is nothing to gain, or if the budget was spent.
        reason: Why, in a sentence or two.
    """

    move: Move | None
    reason: str

    def __str__(self) -> str:
        return f"Hint: {self.move}. {self.reason}" if self.move else self.reason

    def _repr_html_(self) -> str:
        return html.paragraph(str(self))


def hint(
    source: Position | HasPosition,
    *,
    positions: int = DEFAULT_POSITIONS,
    seconds: float | None = None,
) -> Hint:
    """The move that the board's Hint gives, and why. To follow hints never leads in a circle.

    It plays for the best chance to win. Where no table fits the rules, or no chance is left, it
    plays for the most cards up in this pass.

    Args:
        source: A Position, or a Game for its present position.
        positions: The most positions to search.
        seconds: The most time to search for; None sets no limit.

    >>> import lucie_widget as lucie
    >>> lucie.hint(lucie.Position([["JS", "QS"], ["KS"]]))
    Hint(move=QS-KS, reason='It leads to a win in this pass.')
    """
    return finish(hint_job(position_to_analyse(source), Budget(positions, seconds)))


def hint_job(position: Position, budget: Budget) -> Job[Hint]:
    """`hint` as a job."""
    plan = yield from plan_job(position, budget)
    return (yield from hint_for(position, plan, budget))


def hint_for(position: Position, plan: Plan, budget: Budget) -> Job[Hint]:
    """The hint that carries out a plan."""
    move = yield from next_move(position, plan, budget)
    if plan.line and not move:
        if plan.proved:
            count = cards_up_after(position, plan.line)
            outcome = "wins" if count == 52 else f"ends with {counted(count, 'card')} up"
            return Hint(None, f"A line {outcome}, but only as a whole: ask for the solution.")
        plan = plan._replace(line=())
    if plan.proved and position.redeals_left and position.card_moves and not move:
        return Hint(None, why_no_way_to_redeal(budget))
    return Hint(move, (yield from reason_job(position, plan, budget)))
