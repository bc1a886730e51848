"""A fork as a board needs it: what comes of each move, and of each at the forks that follow."""

from collections.abc import Collection, Iterator

from lucie_widget.coach.exercises import Choice, Outcome
from lucie_widget.coach.judging import Standard, on_redeal, prospect_job
from lucie_widget.coach.puzzles.forks import Fork, fork_after
from lucie_widget.coach.reasons import MOST_POSITIONS, Reason, error_reason_job, pins, room
from lucie_widget.coach.reasons.slip import Slip
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.spelt import Cards
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.outlook import outlook_job
from lucie_widget.solver.wins import Line

_LONGEST_FAILURE = 16  # moves; nobody learns from watching more


def choice_at(fork: Fork) -> Job[Choice]:
    """The outcome of every legal move at a fork."""
    line, following = yield from fork_after(fork, Budget())
    then = (yield from choice_at(following)) if following else None
    right = Outcome(True, f"{_name(fork.answer)} is the one move that wins.", line=line, then=then)
    answers = [fork.answer, *_answers_from(then)]
    outcomes = {}
    for move in fork.position.card_moves:
        if move == fork.answer:
            outcomes[move] = right
        else:
            reason = yield from reason_against(move, fork, answers)
            failure = _failing_line(after_move(fork.position, move), answers)
            outcomes[move] = Outcome(False, reason.text, reason.cards, failure)
    return Choice(fork.position, "Find the one move that wins.", fork.answer, outcomes)


def _name(move: Move) -> str:
    return str(move).replace("draw", "Drawing")


def _answers_from(choice: Choice | None) -> Iterator[Move]:
    while choice:
        yield choice.answer
        choice = choice.outcomes[choice.answer].then


def reason_against(move: Move, fork: Fork, answers: Collection[Move]) -> Job[Reason]:
    """Why a move loses, in words that do not say which of these `answers` to play instead.

    A review's reason says what had to be done. If that is about a card that is to move in an
    answer, this says only what is stuck now.
    """
    budget = Budget(MOST_POSITIONS)
    win = on_redeal(fork.position.play(*fork.line))
    standard, after = Standard(fork.position, win, fork.line), after_move(fork.position, move)
    then = yield from prospect_job(standard, move, budget)
    reason = yield from error_reason_job(standard, move, then, budget)
    if reason.is_short and not any(answer.card in reason.cards for answer in answers):
        return reason
    slip = Slip(standard, move, then, (yield from outlook_job(after, budget)))
    if move.onto and not move.draw and pins.holds(slip):
        return pins.how_pinned(slip, f"the {move.onto.name}")
    cards = Cards(filter(None, [move.card, move.onto]))
    return room.jam(slip) or Reason(f"No line wins after {move}; only a search shows it.", cards)


def _failing_line(position: Position, answers: Collection[Move]) -> Line:
    """Natural moves until none is left; no moves at all if that would take too long.

    Cards go up when they can, and a draw is the last resort. None of the `answers` is played, by
    a draw or into any gap, so the line may stop where only one of them is left.
    """
    secrets = set(map(_gist, answers))
    line: list[Move] = []
    while moves := [move for move in position.card_moves if _gist(move) not in secrets]:
        if len(line) == _LONGEST_FAILURE:
            return ()
        line.append(min(moves, key=lambda move: (move.draw, not move.goes_up)))
        position = after_move(position, line[-1])
    return tuple(line)


def _gist(move: Move) -> tuple[object, ...]:
    """What a watcher would remember of a move: its card, and the kind of place that it went to."""
    return move.card, move.onto, move.goes_up
