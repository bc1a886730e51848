"""What a bad move did to the cards, in a sentence or two.

Each module here words one family of errors. A sentence says only what the solver has proved, or
what follows from that by an argument given beside the code. It carries its claims as data, which
tests/coach/claim_checker.py confirms by plain search.
"""

from lucie_widget.coach.judging import Prospect, Standard
from lucie_widget.coach.reasons import draws, heights, pins, room
from lucie_widget.coach.reasons.claims import Reason
from lucie_widget.coach.reasons.slip import Slip
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import after_move
from lucie_widget.core.rules import builds_once
from lucie_widget.core.spelt import Cards
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.outlook import outlook_job

__all__ = ["Reason", "error_reason_job"]

MOST_POSITIONS = 5_000  # for each of a reason's own searches, however large the budget


def error_reason_job(standard: Standard, move: Move, then: Prospect, budget: Budget) -> Job[Reason]:
    """The reason for a move that is known to fall short of the standard, with this prospect."""
    if move.is_redeal:
        return heights.early_redeal(standard)
    outlook = yield from outlook_job(after_move(standard.position, move), _part_of(budget))
    slip = Slip(standard, move, then, outlook)
    if reason := (yield from _short_reason(slip, _part_of(budget))):
        return reason
    text = (
        f"No short reason was found: it took a search of the lines after {move} to show the loss."
    )
    unexplained = Reason(text, Cards(filter(None, [move.card, move.onto])), is_short=False)
    taken = room.room_taken(slip)
    return taken + " " + unexplained if taken else unexplained


def _short_reason(slip: Slip, budget: Budget) -> Job[Reason | None]:
    move, rules = slip.move, slip.before.rules
    if move.draw:
        return (yield from draws.wasted_draw_job(slip, budget))
    if move.goes_up:
        return room.lost_receiver(slip) if rules.build_any_suit else heights.sent_up_too_soon(slip)
    if pins.holds(slip):
        if slip.after.can_draw:
            pinned = yield from draws.pin_despite_draw_job(slip, budget)
        else:
            pinned = pins.how_pinned(slip)
        return pins.had_to_move(slip) + " " + pinned
    if move.gap and builds_once(rules) and not rules.fan_limit:
        return room.wrong_king(slip)
    if rules.redeal_only_when_stuck and not (slip.goal or slip.standard.in_cards):
        return heights.forced_up(slip)
    return room.jam(slip)


def _part_of(budget: Budget) -> Budget:
    return Budget(min(budget.limit, MOST_POSITIONS), budget.seconds_left)
