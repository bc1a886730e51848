"""Errors in a last pass with a merci: a draw that is wasted, or that cannot undo a pin."""

from lucie_widget.coach.reasons import pins
from lucie_widget.coach.reasons.claims import Claim, Kind, Reason, saying
from lucie_widget.coach.reasons.room import jam, what_is_stuck
from lucie_widget.coach.reasons.slip import MOST_CARDS_NAMED, Slip
from lucie_widget.core.cards import Card
from lucie_widget.core.jobs import Job
from lucie_widget.solver import acyclic, merci
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.translation import cards_in


def wasted_draw_job(slip: Slip, budget: Budget) -> Job[Reason | None]:
    """What the draw was needed for, and what is stuck now that it is spent."""
    needed = yield from _cards_to_draw(slip, budget)
    stuck = what_is_stuck(slip, needed)
    if needed and slip.card not in needed:
        reason = saying(f"The one draw was needed for {_one_of(needed)}", _draws(slip, needed))
        reason += Reason(f", not for {slip.card}.", (slip.card,))
        return reason + " With it spent, " + stuck + "." if stuck else reason
    if needed and slip.move.onto:
        text = f"A draw of {slip.card} could win, but not like this. "
        reason = saying(text, _draws(slip, needed), about=(slip.card,))
        return reason + pins.how_pinned(slip)
    if slip.move.onto and not any(move.draw for move in slip.standard.line) and pins.holds(slip):
        witness = slip.best_line(Kind.NO_DRAW)
        reason = saying("The game could be won with no draw. ", witness, about=())
        return reason + pins.how_pinned(slip)
    return jam(slip)


def pin_despite_draw_job(slip: Slip, budget: Budget) -> Job[Reason]:
    """Why the draw cannot free the card that a build has pinned."""
    card, receiver = slip.card, slip.move.onto
    assert receiver is not None
    covered = Claim(Kind.COVERS_AFTER, (card, receiver))
    reason = saying(f"After {slip.move} it is pinned under {card}, and the one draw ", covered)
    needed = yield from _cards_to_draw(slip, budget)
    if needed and receiver not in needed:
        return reason + saying(f"is needed for {_one_of(needed)}.", _draws(slip, needed))
    return reason + saying("cannot make up for that.", slip.claim(Kind.FALLS_SHORT))


def _cards_to_draw(slip: Slip, budget: Budget) -> Job[list[Card]]:
    """The cards of which every winning line drew one. Empty if there are none, or none is known."""
    if not merci.serves(slip.before.rules):
        return []
    line, proved, lost = yield from acyclic.search(slip.before, budget)
    if not (proved or lost) or slip.before.play(*line).cards_up == 52:
        return []
    return cards_in((yield from merci.cards_to_draw(slip.before, budget)) or 0)


def _draws(slip: Slip, cards: list[Card]) -> Claim:
    return slip.claim(Kind.DRAWS, *cards)


def _one_of(cards: list[Card]) -> str:
    if len(cards) > MOST_CARDS_NAMED:
        return f"one of {len(cards)} other cards, such as {cards[0]}"
    *rest, last = map(str, cards)
    return f"{', '.join(rest)} or {last}" if rest else last
