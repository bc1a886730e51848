"""A second try at a position in which an error was made."""

from __future__ import annotations

from dataclasses import dataclass

from lucie_widget.coach.exercises import Choice, Outcome, choice_job
from lucie_widget.coach.judging import (
    Prospect,
    Standard,
    prospect_job,
    prospects_job,
    standard_job,
)
from lucie_widget.coach.puzzle_set import ShownAlone
from lucie_widget.coach.reasons import error_reason_job
from lucie_widget.coach.steps import Step
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, checked_move
from lucie_widget.core.prose import counted, percent
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.kernel import ALL

_POSITIONS_FOR_ALL_MOVES = 100_000


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Retry(Position, ShownAlone):
    """The position before an error. Any move that keeps the chance solves it.

    It is a Position, and equals any other with the same cards and rules. It shows itself as a board
    on which to try again.

    Attributes:
        position: The same cards as a plain Position, as a Puzzle has them.
        answer: One move that keeps the chance; there may be others.
        played: The error.
        label: Where it was made, such as "Deal 13, move 1".
    """

    position: Position
    answer: Move
    played: Move
    label: str

    def __init__(self, position: Position, answer: Move, played: Move, label: str = "") -> None:
        vars(self).update(vars(position))
        vars(self).update(position=position, answer=answer, played=played, label=label)

    @property
    def task(self) -> str:
        """What the player is asked to do."""
        played = "redealt" if self.played.is_redeal else f"played {self.played}"
        opening = f"{self.label}: you" if self.label else "You"
        return f"{opening} {played} here. Find a better move."

    def __eq__(self, other: object) -> bool:
        return self.position == (other.position if isinstance(other, Retry) else other)

    def __hash__(self) -> int:
        return hash(self.position)

    def __reduce__(self) -> tuple[object, ...]:
        return Retry, (self.position, self.answer, self.played, self.label)

    def __repr__(self) -> str:
        return f"<Retry: {self.task}>"


def retry_of(position: Position, step: Step, label: str = "") -> Retry:
    """The retry of a step that is an error, and was made from this position."""
    return Retry(position, step.better[0], step.move, label)


def outcome_job(position: Position, move: Move, budget: Budget) -> Job[Outcome]:
    """Judge one legal move, by the same tolerance as a review."""
    move = checked_move(position, move)
    standard = yield from standard_job(position, budget)
    then = yield from prospect_job(standard, move, budget)
    return (yield from _outcome(standard, move, then, budget))


@choice_job.register(Retry)
def _choice(retry: Retry) -> Job[Choice]:
    standard = yield from standard_job(retry.position, Budget())
    prospects = yield from prospects_job(standard, Budget(_POSITIONS_FOR_ALL_MOVES))
    outcomes = {}
    for move, then in prospects.items():
        outcomes[move] = yield from _outcome(standard, move, then, Budget())
    # The review proved these two, perhaps with a larger budget.
    if outcomes[retry.answer].is_right is None:
        outcomes[retry.answer] = Outcome(True, f"{_subject(retry.answer)} gives up nothing.")
    if outcomes[retry.played].is_right is None:
        outcomes[retry.played] = Outcome(False, "That is the move that was found to be an error.")
    return Choice(retry.position, retry.task, retry.answer, outcomes)


def _outcome(standard: Standard, move: Move, then: Prospect, budget: Budget) -> Job[Outcome]:
    keeps = standard.keeps(then)
    if keeps is None:
        return Outcome(None, f"The search was too short to tell whether {move} is a good move.")
    if keeps:
        return Outcome(True, f"{_subject(move)} {_what_is_kept(standard, then)}.")
    reason = yield from error_reason_job(standard, move, then, budget)
    return Outcome(False, f"{standard.loss(then)}. {reason.text}", reason.cards)


def _subject(move: Move) -> str:
    if move.is_redeal:
        return "The redeal"
    return f"Sending {move.card} up" if move.goes_up and not move.draw else f"The move {move}"


def _what_is_kept(standard: Standard, then: Prospect) -> str:
    if then.up == ALL:
        return "keeps a win in this pass" if standard.position.redeals_left else "keeps the win"
    if standard.in_cards:
        return f"keeps the most that this pass allows: {counted(then.up.bit_count(), 'card')} up"
    best, kept = percent(standard.best.value), percent(then.value)
    if best == kept:
        return f"keeps the chance to win at {kept}"
    least = "" if then.proved else "at least "
    return f"leaves a chance of {least}{kept}, too close to the best, {best}, to tell them apart"
