"""What the moves that keep the chance have in common."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lucie_widget.coach.judging import Standard, prospects_job
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import REDEAL, Move, into_any_gap
from lucie_widget.core.prose import listed
from lucie_widget.solver.budget import Budget

_MOST_MOVES_NAMED = 3


class GoodMoves(NamedTuple):
    clause: str  # it names them if they are few: "the only good move was QS-KS"
    clue: str  # a sentence that names none, for a player who is about to try again


def good_moves_job(standard: Standard, error: Move, budget: Budget) -> Job[GoodMoves]:
    """What can be said of the moves that were no error."""
    prospects = yield from prospects_job(standard, budget)
    # One gap is as good as another, so the moves of a card into each count as one.
    verdicts = {into_any_gap(move): standard.keeps(then) for move, then in prospects.items()}
    verdicts[into_any_gap(standard.line[0] if standard.line else REDEAL)] = True
    verdicts[into_any_gap(error)] = False
    good = [move for move, keeps in verdicts.items() if keeps]
    is_all = None not in verdicts.values()
    names = listed("the redeal" if move.is_redeal else move for move in good)
    if len(good) == 1 and is_all:
        return GoodMoves(f"the only good move was {names}", "There was only one good move.")
    if len(good) == 1:
        return GoodMoves(f"one good move was {names}", "One good move was found.")
    which = f"the {len(good)} good moves" if is_all else f"the {len(good)} good moves found"
    shared = next(_shared_by(good, error), None)
    each = "both" if len(good) == 2 else "all"
    clause = f"{which} {each} {shared}" if shared else f"no common feature was found in {which}"
    clue = f"{clause[0].upper()}{clause[1:]}."
    if len(good) <= _MOST_MOVES_NAMED:
        clause = f"{which} were {names}, which {shared}" if shared else f"{which} were {names}"
    return GoodMoves(clause, clue)


def _shared_by(good: Sequence[Move], error: Move) -> Iterator[str]:
    """What is true of every good move and not of the error, the most telling first."""
    if all(move.goes_up for move in good) and not error.goes_up:
        yield "send a card up"
    if error.is_redeal:
        yield "play on in this pass"
    drawn = sorted({move.card for move in good if move.draw and move.card})
    if error.draw and not drawn:
        yield "save the draw"
    if error.draw and drawn and error.card not in drawn:
        yield f"save the draw or use it on {drawn[0] if len(drawn) == 1 else 'another card'}"
    if error.onto and all(move.onto != error.onto for move in good):
        yield f"leave {error.onto} uncovered"
    if error.gap and all(move.gap is None for move in good):
        yield "leave the gap open"
    if error.goes_up and not any(move.goes_up and move.card == error.card for move in good):
        yield f"keep {error.card} down"
    if error.card and all(move.card != error.card for move in good):
        yield f"leave {error.card} where it is"
