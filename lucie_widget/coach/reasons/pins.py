"""A build that covers a card which had to move first.

With builds in suit and no fan limit, that is the only harm that a build can do. Take any line in
which the builder moves before its receiver does. The build could open that line instead, since no
other card has a use for the receiver. So what the build puts out of reach needs the receiver to
move first.
"""

from lucie_widget.coach.reasons.claims import Claim, Kind, Reason, saying
from lucie_widget.coach.reasons.slip import Slip, under
from lucie_widget.core.cards import KING, Card
from lucie_widget.core.prose import listed
from lucie_widget.core.rules import Gaps, builds_once


def holds(slip: Slip) -> bool:
    """Whether the argument above holds. It does not for a line that must end at a dead end."""
    rules = slip.before.rules
    if not slip.move.onto or rules.build_any_suit or rules.fan_limit:
        return False
    return bool(slip.goal) or slip.standard.in_cards or not rules.redeal_only_when_stuck


def had_to_move(slip: Slip) -> Reason:
    """Such as "To win this pass, the Jack of diamonds had to move first, onto QD, to free TH." """
    receiver = slip.move.onto
    assert receiver is not None
    cards, where = [receiver, slip.card], ""
    if receiver.rank == KING:
        where = " into a gap,"
    elif slip.before.rules.gaps is not Gaps.ANY:
        cards.append(Card(receiver.rank + 1, receiver.suit))
        where = f" onto {cards[-1]},"
    text = f", the {receiver.name} had to move first,{where}"
    reason = slip.purpose() + saying(text, slip.claim(Kind.MOVES_BEFORE, *cards))
    beneath = under(slip.before, receiver)
    if not beneath:
        return reason + saying(" to empty its fan.", Claim(Kind.ALONE, (receiver,)))
    names = listed(beneath) if len(beneath) <= 2 else f"{beneath[0]} and the cards under it"
    if slip.goal and set(slip.goal) <= set(beneath) and not slip.loses_win:
        names = "it" if len(slip.goal) == 1 else "them"
    return reason + saying(f" to free {names}.", Claim(Kind.COVERS, (receiver, *beneath)))


def how_pinned(slip: Slip, name: str = "it") -> Reason:
    """The sentence on how long the receiver, called `name`, stays covered after the move."""
    card, receiver, outlook = slip.card, slip.move.onto, slip.outlook
    assert receiver is not None
    covered = Claim(Kind.COVERS_AFTER, (card, receiver))
    opening = f"This draw leaves {receiver}" if slip.move.draw else f"After {slip.move} {name} is"
    reason = saying(f"{opening} pinned", covered)
    rest = "for the rest of the pass" if slip.before.redeals_left else "for good"
    for_good = saying(f" {rest}", Claim(Kind.NEVER_MOVE, (card, receiver)))
    only_up = Claim(Kind.LEAVES_ONLY_UP, (card,))
    if slip.after.can_draw or not builds_once(slip.before.rules):
        if {card, receiver} <= outlook.never_move:
            return reason + for_good + f": {card} can never move again."
        return reason + saying(f" under {card}, and no line frees it in time.", _too_late(slip))
    if card not in outlook.never_up:
        late = f" until {card} goes up, which is too late."
        return reason + saying(late, only_up, _too_late(slip))
    reason += for_good + saying(f": {card} can leave only by going up", only_up)
    return reason + _what_holds_the_suit(slip) + "."


def _too_late(slip: Slip) -> Claim:
    return slip.claim(Kind.FALLS_SHORT)


def _what_holds_the_suit(slip: Slip) -> Reason:
    """A lower card of the builder's suit that never goes up, and if possible what it is under."""
    card, outlook = slip.card, slip.outlook
    lower = sorted(c for c in outlook.never_up if c.suit == card.suit and c.rank < card.rank)
    if in_the_fan := [each for each in lower if each in under(slip.after, card)]:
        covered = Claim(Kind.COVERS_AFTER, (card, in_the_fan[0]))
        return saying(f", and {in_the_fan[0]}, which must go up first, is under them both", covered)
    for each in lower:
        fan = next(fan for fan in slip.after.fans if each in fan)
        if covers := [c for c in fan[fan.index(each) + 1 :] if c in outlook.never_move]:
            cover = covers[-1]
            claims = Claim(Kind.COVERS_AFTER, (cover, each)), Claim(Kind.NEVER_MOVE, (cover,))
            return saying(f", and {each}, which must go up first, is stuck under {cover}", *claims)
    if lower:
        never = Claim(Kind.NEVER_UP, (lower[0],))
        return saying(f", and {lower[0]}, which must go up first, never can", never)
    return saying(", and it never can", Claim(Kind.NEVER_UP, (card,)))
