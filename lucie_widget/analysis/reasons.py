"""What a bad move did to the cards, in a sentence or two."""

from __future__ import annotations

from typing import NamedTuple

from lucie_widget.analysis.judging import Prospect, Standard, prospect_job, standard_job
from lucie_widget.core.cards import Card
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, checked_move
from lucie_widget.solver.budget import Budget


class Reason(NamedTuple):
    """A text, the cards that it is about, and whether it is a short reason."""

    text: str
    cards: tuple[Card, ...]
    is_short: bool


def reason_job(position: Position, move: Move, budget: Budget) -> Job[Reason]:
    """Judge a legal move, and say what it did to the cards if it is an error."""
    move = checked_move(position, move)
    standard = yield from standard_job(position, budget)
    then = yield from prospect_job(standard, move, budget)
    keeps = standard.keeps(then)
    if keeps is None:
        return Reason(f"The budget was too small to judge {move}.", (), is_short=False)
    if keeps:
        return Reason(f"{move} gives up nothing.", (), is_short=False)
    return (yield from error_reason_job(standard, move, then, budget))


def error_reason_job(standard: Standard, move: Move, then: Prospect, budget: Budget) -> Job[Reason]:
    """The reason for a move that is known to fall short of the standard, with this prospect."""
    yield
    cards = tuple(filter(None, [move.card, move.onto]))
    return Reason(
        f"No short reason was found: only a search shows what {move} costs.", cards, False
    )
