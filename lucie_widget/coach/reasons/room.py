"""Errors that use up room: a gap, a fan, or a card to build on."""

from collections.abc import Collection

from lucie_widget.coach.reasons.claims import Claim, Kind, Reason, saying
from lucie_widget.coach.reasons.slip import MOST_CARDS_NAMED, Slip, to_go_up, under
from lucie_widget.core.cards import KING, Card
from lucie_widget.core.prose import listed
from lucie_widget.core.rules import Gaps


def lost_receiver(slip: Slip) -> Reason:
    """With builds in any suit, the only use of a card that can go up is to be built on."""
    card = slip.card
    text = f", the {card.name} had to stay down until a card was built on it"
    reason = slip.purpose() + saying(text, slip.claim(Kind.RECEIVES, card))
    builder = next(move.card for move in slip.standard.line if move.onto == card and move.card)
    reason += saying(f", such as {builder}.", slip.best_line(Kind.BUILDS_ON, builder, card))
    if _loses_a_fan(slip):
        text = " It was alone in its fan, and that fan is now lost."
        return reason + saying(text, Claim(Kind.ALONE, (card,)))
    stuck = what_is_stuck(slip)
    return reason + " Now " + stuck + "." if stuck else reason


def wrong_king(slip: Slip) -> Reason:
    """Where only Kings fill gaps, the only harm in filling one is that another King cannot."""
    first = slip.claim(Kind.OTHER_KING_FIRST, slip.card)
    reason = slip.purpose() + saying(f", another King needed that gap before {slip.card}", first)
    kings = [move.card for move in slip.standard.line if move.gap and move.card]
    waiting = [king for king in kings if king in slip.outlook.never_move and king != slip.card]
    if stuck := what_is_stuck(slip, waiting):
        return reason + ". Now " + stuck + "."
    first_in = slip.best_line(Kind.FIRST_INTO_GAP, kings[0])
    return reason + saying(f". The best line gives it to {kings[0]}.", first_in)


def jam(slip: Slip) -> Reason | None:
    """Under any rules: the room that the move took, and what is stuck after it."""
    stuck, taken = what_is_stuck(slip), room_taken(slip)
    if stuck is None:
        return None
    opening = taken + " Now " if taken else Reason(f"After {slip.move}, ", (slip.card,))
    return opening + stuck + "."


def what_is_stuck(slip: Slip, suspects: Collection[Card] = ()) -> Reason | None:
    """A clause on what can never move again, if that keeps a card of the best line down.

    It speaks of the `suspects`, or of the cards of the move, where it can.
    """
    after, still = slip.after, slip.outlook.never_move
    if not after.card_moves:
        return saying("no card can move", Claim(Kind.ONLY_MOVE))
    wanted = set(to_go_up(slip.standard))
    pairs = [(top, card) for top in still for card in under(after, top) if card in wanted]
    if not pairs:
        return None

    def dullness(pair: tuple[Card, Card]) -> tuple[object, ...]:
        top, card = pair
        is_blocker = top.suit == card.suit and top.rank > card.rank
        is_suspect = top in suspects or card in suspects
        wait = card.rank - after.foundations[card.suit]  # 1 for the next card of its suit
        is_plain = is_blocker and top.rank == KING
        return not is_suspect, top != slip.card, not is_plain, wait, not is_blocker, pair

    top, card = min(pairs, key=dullness)
    covered = Claim(Kind.COVERS_AFTER, (top, card))
    moving = sorted(each for fan in after.fans for each in fan if each not in still)
    if len(moving) <= MOST_CARDS_NAMED and not suspects:
        text = f"only {listed(moving)} can ever move, so {card} stays under {top}"
        return saying(text, Claim(Kind.ONLY_MOVE, tuple(moving)), covered)
    text = f"{top} can never move, and {card} is under it"
    return saying(text, Claim(Kind.NEVER_MOVE, (top,)), covered)


def room_taken(slip: Slip) -> Reason | None:
    """A sentence on the draw, gap or fan that the move used up, if any."""
    card, move, after = slip.card, slip.move, slip.after
    if move.draw:
        return Reason(f"The one draw is spent on {card}.", (card,))
    if move.gap and slip.outlook.no_gap:
        text = f"{card} fills the last gap, and no other can open."
        return saying(text, Claim(Kind.NO_GAP), about=(card,))
    if _loses_a_fan(slip):
        return saying(f"{move} empties a fan, which is lost for good.", Claim(Kind.ALONE, (card,)))
    if move.onto and len(under(after, card)) + 1 == after.rules.fan_limit:
        text = f"{move} fills that fan, so nothing can be built on {card}."
        return saying(text, Claim(Kind.FULL, (card,)), about=(card, move.onto))
    return None


def _loses_a_fan(slip: Slip) -> bool:
    rules = slip.before.rules
    return rules.build_any_suit and rules.gaps is Gaps.NONE and (slip.card,) in slip.before.fans
