"""Errors over which cards are up when the pass ends: too few, or too many."""

from lucie_widget.coach.advice import why_hold_back
from lucie_widget.coach.judging import Standard
from lucie_widget.coach.reasons.claims import Claim, Kind, Reason, saying
from lucie_widget.coach.reasons.slip import Slip, few, in_the_order_sent_up, to_go_up, under
from lucie_widget.core.prose import counted
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.translation import cards_in


def early_redeal(standard: Standard) -> Reason:
    """A redeal is an error only if more cards could have gone up first."""
    cards = to_go_up(standard)
    witness = Claim(Kind.CAN_GO_UP, cards, line=standard.line)
    if standard.best.up == ALL:
        first = next(move.card for move in standard.line if move.goes_up and move.card)
        text = f"every card could still go up in this pass, starting with {first}."
        starts = Claim(Kind.FIRST_UP, (first,), cards, standard.line)
        return saying(f"The redeal came too early: {text}", witness, starts, about=(first,))
    names, named = in_the_order_sent_up(standard, cards)
    text = f"The redeal came too early: {names} could still go up in this pass."
    reason = saying(text, witness, about=named)
    left, now = 52 - standard.best.up.bit_count(), 52 - standard.position.cards_up
    if not standard.in_cards and len(cards) <= 2 and left % 3 == 1:
        reason += f" Then {why_hold_back(left, now)}."
    return reason


def sent_up_too_soon(slip: Slip) -> Reason:
    """With builds in suit, to send a card up sooner does no harm. So it should have stayed down."""
    stays = Claim(Kind.STAYS_DOWN, (slip.card,))
    reason = saying(f"The {slip.card.name} had to stay down for the redeal. ", stays)
    # It is next for its foundation now, and so it is after the redeal too.
    padding = f"{slip.card} can go up at once, so it blocks nothing and spreads the other cards out"
    return reason + _best_stop(slip, "It was best to stop at") + f": {_by_count(slip) or padding}."


def forced_up(slip: Slip) -> Reason | None:
    """Where a redeal must wait for a dead end, a move may force up a card that was best kept."""
    best = cards_in(slip.standard.best.up)
    forced = sorted(slip.outlook.must_go_up.difference(best), key=lambda c: (c.rank, c.suit))
    if not forced:
        return None
    reason = Reason(f"After {slip.move}", (slip.card,))
    beneath = under(slip.before, slip.card)[:1]
    if beneath and not slip.move.draw:
        covered = Claim(Kind.COVERS, (slip.card, *beneath))
        reason = saying(f"{slip.move} uncovers {beneath[0]}, and now", covered)
    names, named = few(forced)
    must = f" {names} must go up, as these rules redeal only once no card moves. "
    reason += saying(must, Claim(Kind.MUST_GO_UP, tuple(forced)), about=named)
    them = "it" if len(forced) == 1 else "them"
    if why := _by_count(slip):
        return (
            reason + _best_stop(slip, f"It was best to keep {them} down, and stop at") + f": {why}."
        )
    unexplained = Reason("No short reason was found why, but ", is_short=False)
    return reason + unexplained + _best_stop(slip, "the tables favour a stop at") + "."


def _best_stop(slip: Slip, opening: str) -> Reason:
    best, then = cards_in(slip.standard.best.up), cards_in(slip.then.up)
    claims = Claim(Kind.BEST_END, tuple(best)), Claim(Kind.BEST_END_AFTER, tuple(then))
    return saying(f"{opening} {counted(len(best), 'card')} up", *claims, about=())


def _by_count(slip: Slip) -> str | None:
    return why_hold_back(52 - slip.standard.best.up.bit_count(), 52 - slip.then.up.bit_count())
