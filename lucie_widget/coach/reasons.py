"""What a bad move did to the cards, in a sentence or two.

A sentence says only what the solver has proved, or what follows from that by an argument given
beside the code. It carries its claims as data, which tests/coach/claim_checker.py confirms by plain
search. `_short_reason_job` chooses among the kinds of error, each of which has a section below.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from lucie_widget.coach.hints import why_hold_back
from lucie_widget.coach.judging import BestPlay
from lucie_widget.core.cards import KING, Card, Cards
from lucie_widget.core.formatting import counted, listed
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.rules import Gaps, builds_once
from lucie_widget.solver import merci
from lucie_widget.solver.acyclic import Acyclic
from lucie_widget.solver.blockers import Outlook, outlook_job
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.card_sets import cards_in, cards_up_at
from lucie_widget.solver.interface import Goal

_MOST_POSITIONS = 5_000  # for each of a reason's own searches, however large the budget
_MOST_CARDS_NAMED = 4


class Fact(Enum):
    """What a claim says of its cards, A, B and so on.

    All lines stay within this pass. A good line is one that reaches the claim's `target`.
    """

    # Of the claim's own line, which is a legal one from the position before the error.
    CAN_GO_UP = auto()  # it puts them all up
    FIRST_UP = auto()  # it is a good line, and sends A up first
    FIRST_INTO_GAP = auto()  # it is a good line, and A is the first card that it puts into a gap
    BUILDS_ON = auto()  # it is a good line, and builds A on B
    NO_DRAW = auto()  # it is a good line, and has no draw

    # Of the position before the error.
    BEST_END = auto()  # no end of the pass is better than one with just these cards up
    MOVES_BEFORE = auto()  # in every good line, A moves (onto C, if there is a C) before B does
    STAYS_DOWN = auto()  # no good line sends A up
    RECEIVES = auto()  # every good line builds on A
    OTHER_KING_FIRST = auto()  # every good line puts another King into a gap before A moves
    DRAWS = auto()  # every good line draws one of them, and each is drawn in some good line
    ALONE = auto()  # A is the only card of its fan
    COVERS = auto()  # the others lie under A

    # Of the position after it.
    FALLS_SHORT = auto()  # there is no good line
    BEST_END_AFTER = auto()  # as BEST_END
    NEVER_MOVE = auto()  # no line moves any of them
    ONLY_MOVE = auto()  # no line moves any other card
    NEVER_UP = auto()  # no line sends any of them up
    MUST_GO_UP = auto()  # they are up wherever no card can move
    LEAVES_ONLY_UP = auto()  # A has no other move, in any line
    NO_GAP = auto()  # no line has an empty fan
    COVERS_AFTER = auto()  # as COVERS
    FULL = auto()  # A's fan holds as many cards as the rules allow


class Claim(NamedTuple):
    """One fact that a reason relies on."""

    fact: Fact
    cards: tuple[Card, ...] = ()
    target: tuple[Card, ...] = ()  # the cards to get up; with none, the best value that there was
    line: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Reason:
    """What a move did to the cards. Reasons are joined with `+`, as texts are."""

    text: str
    cards: tuple[Card, ...] = ()  # those that it is about
    claims: tuple[Claim, ...] = ()
    is_short: bool = True  # false if it gives no reason that a player could follow on the cards

    def __add__(self, other: Reason | str) -> Reason:
        if isinstance(other, str):
            other = Reason(other)
        cards = Cards(dict.fromkeys(self.cards + other.cards))
        is_short = self.is_short and other.is_short
        return Reason(self.text + other.text, cards, self.claims + other.claims, is_short)


def reason_job(best: BestPlay, move: Move, then: Goal, budget: Budget) -> Job[Reason]:
    """The reason for a move that is known to be an error, and leaves the goal `then`."""
    if move.is_redeal:
        return _early_redeal(best)
    bad = yield from _bad_move_job(best, move, then, budget)
    return (yield from _full_reason_job(bad, budget))


def spoiler_free_reason_job(
    best: BestPlay, move: Move, then: Goal, answers: Collection[Move]
) -> Job[Reason | None]:
    """A short reason that does not say which of the `answers` to play instead, if there is one.

    A full reason says what had to be done. If that is about a card that moves in an answer, this
    one says only what is stuck now.
    """
    if move.is_redeal:
        return Reason("The redeal came too early.")
    bad = yield from _bad_move_job(best, move, then, Budget())
    reason = yield from _full_reason_job(bad, Budget())
    if reason.is_short and not any(answer.card in reason.cards for answer in answers):
        return reason
    if _is_pin(bad) and not move.draw:
        return _how_pinned(bad, f"the {bad.onto.name}")
    return _room_used_up(bad)


@dataclass(frozen=True)
class _BadMove:
    """A card move that is an error, with all that the solver has proved about it."""

    best: BestPlay
    move: Move
    card: Card
    before: Position
    after: Position
    then: Goal  # of the position after it
    outlook: Outlook  # of the position after it

    @property
    def onto(self) -> Card:
        """The card that it covers. Ask this only of a build."""
        assert self.move.onto is not None
        return self.move.onto

    @property
    def loses_win(self) -> bool:
        return self.best.goal.wins

    @property
    def lost_cards(self) -> tuple[Card, ...]:
        """Cards that could all go up, and now cannot. Empty if only the value is known to fall."""
        wanted = _sent_up_by(self.best)
        return wanted if self.loses_win else tuple(c for c in wanted if c in self.outlook.never_up)

    def claim(self, fact: Fact, *cards: Card) -> Claim:
        """A claim about the lines that put the lost cards up."""
        return Claim(fact, cards, self.lost_cards)

    def claim_of_best_line(self, fact: Fact, *cards: Card) -> Claim:
        return Claim(fact, cards, self.lost_cards, self.best.line)


def _bad_move_job(best: BestPlay, move: Move, then: Goal, budget: Budget) -> Job[_BadMove]:
    assert move.card is not None
    after = after_move(best.position, move)
    outlook = yield from outlook_job(after, budget.afresh(_MOST_POSITIONS))
    return _BadMove(best, move, move.card, best.position, after, then, outlook)


def _full_reason_job(bad: _BadMove, budget: Budget) -> Job[Reason]:
    if reason := (yield from _short_reason_job(bad, budget.afresh(_MOST_POSITIONS))):
        return reason
    move, used = bad.move, _what_was_used(bad)
    text = f"it took a search of the lines after {move} to show the loss."
    cards = Cards(filter(None, [move.card, move.onto]))
    unexplained = Reason(f"No short reason was found: {text}", cards, is_short=False)
    return used + " " + unexplained if used else unexplained


def _short_reason_job(bad: _BadMove, budget: Budget) -> Job[Reason | None]:
    move, rules = bad.move, bad.before.rules
    if move.draw:
        return (yield from _wasted_draw_job(bad, budget))
    if move.goes_up:
        return _needed_to_build_on(bad) if rules.build_any_suit else _sent_up_too_soon(bad)
    if _is_pin(bad):
        if bad.after.can_draw:
            return _had_to_move(bad) + " " + (yield from _pinned_despite_draw_job(bad, budget))
        return _had_to_move(bad) + " " + _how_pinned(bad)
    if move.gap and builds_once(rules) and not rules.fan_limit:
        return _wrong_king(bad)
    if rules.redeal_only_when_stuck and not (bad.lost_cards or bad.best.in_cards):
        return _forced_up(bad)
    return _room_used_up(bad)


# A pass that ends with too few cards up, or too many.


def _early_redeal(best: BestPlay) -> Reason:
    """A redeal is an error only if more cards could have gone up first."""
    cards = _sent_up_by(best)
    witness = Claim(Fact.CAN_GO_UP, cards, line=best.line)
    if best.goal.wins:
        first = _in_order_sent_up(best, cards)[0]
        text = f"every card could still go up in this pass, starting with {first}."
        starts = Claim(Fact.FIRST_UP, (first,), cards, best.line)
        return _say(f"The redeal came too early: {text}", witness, starts, about=(first,))
    names, named = _name_some(_in_order_sent_up(best, cards))
    text = f"The redeal came too early: {names} could still go up in this pass."
    reason = _say(text, witness, about=named)
    left, now = _cards_left(best.goal), 52 - best.position.cards_up
    if not best.in_cards and len(cards) <= 2 and left % 3 == 1:
        reason += f" Then {why_hold_back(left, now)}."
    return reason


def _sent_up_too_soon(bad: _BadMove) -> Reason:
    """With builds in suit, to send a card up sooner does no harm. So it should have stayed down."""
    stays = Claim(Fact.STAYS_DOWN, (bad.card,))
    reason = _say(f"The {bad.card.name} had to stay down for the redeal. ", stays)
    # It is next for its foundation now, and so it is after the redeal too.
    padding = f"{bad.card} can go up at once, so it blocks nothing and spreads the other cards out"
    return reason + _best_stop(bad, "It was best to stop at") + f": {_why_stop(bad) or padding}."


def _forced_up(bad: _BadMove) -> Reason | None:
    """Where a redeal must wait for a dead end, a move may force up a card that was best kept."""
    best = cards_in(bad.best.goal.up)
    forced = sorted(bad.outlook.must_go_up.difference(best), key=lambda c: (c.rank, c.suit))
    if not forced:
        return None
    reason = Reason(f"After {bad.move}", (bad.card,))
    if beneath := _under(bad.before, bad.card):
        covered = Claim(Fact.COVERS, (bad.card, beneath[0]))
        reason = _say(f"{bad.move} uncovers {beneath[0]}, and now", covered)
    names, named = _name_some(forced)
    must = f" {names} must go up, as these rules redeal only once no card moves. "
    reason += _say(must, Claim(Fact.MUST_GO_UP, tuple(forced)), about=named)
    if why := _why_stop(bad):
        opening = f"It was best to keep {'it' if len(forced) == 1 else 'them'} down, and stop at"
        return reason + _best_stop(bad, opening) + f": {why}."
    unexplained = Reason("No short reason was found why, but ", is_short=False)
    return reason + unexplained + _best_stop(bad, "the tables favour a stop at") + "."


def _best_stop(bad: _BadMove, opening: str) -> Reason:
    best, then = cards_in(bad.best.goal.up), cards_in(bad.then.up)
    claims = Claim(Fact.BEST_END, tuple(best)), Claim(Fact.BEST_END_AFTER, tuple(then))
    return _say(f"{opening} {counted(len(best), 'card')} up", *claims, about=())


def _why_stop(bad: _BadMove) -> str | None:
    return why_hold_back(_cards_left(bad.best.goal), _cards_left(bad.then))


# A pin: a build that covers a card which had to move first.


def _is_pin(bad: _BadMove) -> bool:
    """With builds in suit and no fan limit, a pin is the only harm that a build can do.

    Take any line in which the card moves before the one that it builds on does. The build could
    open that line instead, since no other card can build there. So what the build puts out of reach
    needs the covered card to move first. This fails for a line that must end at a dead end.
    """
    rules = bad.before.rules
    if not bad.move.onto or rules.build_any_suit or rules.fan_limit:
        return False
    return bool(bad.lost_cards) or bad.best.in_cards or not rules.redeal_only_when_stuck


def _had_to_move(bad: _BadMove) -> Reason:
    """Such as "To win this pass, the Jack of diamonds had to move first, onto QD, to free TH." """
    pinned = bad.onto
    cards, where = [pinned, bad.card], ""
    if pinned.rank == KING:
        where = " into a gap,"
    elif bad.before.rules.gaps is not Gaps.ANY:
        cards.append(Card(pinned.rank + 1, pinned.suit))
        where = f" onto {cards[-1]},"
    text = f", the {pinned.name} had to move first,{where}"
    reason = _purpose(bad) + _say(text, bad.claim(Fact.MOVES_BEFORE, *cards))
    beneath = _under(bad.before, pinned)
    if not beneath:
        return reason + _say(" to empty its fan.", Claim(Fact.ALONE, (pinned,)))
    names = listed(beneath) if len(beneath) <= 2 else f"{beneath[0]} and the cards under it"
    if bad.lost_cards and set(bad.lost_cards) <= set(beneath) and not bad.loses_win:
        names = "it" if len(bad.lost_cards) == 1 else "them"
    return reason + _say(f" to free {names}.", Claim(Fact.COVERS, (pinned, *beneath)))


def _how_pinned(bad: _BadMove, name: str = "it") -> Reason:
    """The sentence on how long the covered card, called `name`, stays covered."""
    card, pinned = bad.card, bad.onto
    opening = f"This draw leaves {pinned}" if bad.move.draw else f"After {bad.move} {name} is"
    reason = _say(f"{opening} pinned", Claim(Fact.COVERS_AFTER, (card, pinned)))
    rest = "for the rest of the pass" if bad.before.redeals_left else "for good"
    for_good = _say(f" {rest}", Claim(Fact.NEVER_MOVE, (card, pinned)))
    only_up, too_late = Claim(Fact.LEAVES_ONLY_UP, (card,)), bad.claim(Fact.FALLS_SHORT)
    if bad.after.can_draw or not builds_once(bad.before.rules):
        if {card, pinned} <= bad.outlook.never_move:
            return reason + for_good + f": {card} can never move again."
        return reason + _say(f" under {card}, and no line frees it in time.", too_late)
    if card not in bad.outlook.never_up:
        return reason + _say(f" until {card} goes up, which is too late.", only_up, too_late)
    reason += for_good + _say(f": {card} can leave only by going up", only_up)
    return reason + _why_never_up(bad) + "."


def _why_never_up(bad: _BadMove) -> Reason:
    """A lower card of the moved card's suit that never goes up, and if possible what covers it."""
    card, outlook = bad.card, bad.outlook
    lower = sorted(c for c in outlook.never_up if c.suit == card.suit and c.rank < card.rank)
    if in_the_fan := [each for each in lower if each in _under(bad.after, card)]:
        covered = Claim(Fact.COVERS_AFTER, (card, in_the_fan[0]))
        return _say(f", and {in_the_fan[0]}, which must go up first, is under them both", covered)
    for each in lower:
        fan = next(fan for fan in bad.after.fans if each in fan)
        if covers := [c for c in fan[fan.index(each) + 1 :] if c in outlook.never_move]:
            cover = covers[-1]
            claims = Claim(Fact.COVERS_AFTER, (cover, each)), Claim(Fact.NEVER_MOVE, (cover,))
            return _say(f", and {each}, which must go up first, is stuck under {cover}", *claims)
    if lower:
        never = Claim(Fact.NEVER_UP, (lower[0],))
        return _say(f", and {lower[0]}, which must go up first, never can", never)
    return _say(", and it never can", Claim(Fact.NEVER_UP, (card,)))


# The merci: a draw that is wasted, or that cannot undo a pin.


def _wasted_draw_job(bad: _BadMove, budget: Budget) -> Job[Reason | None]:
    """What the draw was needed for, and what is stuck now that it is spent."""
    needed = yield from _cards_to_draw_job(bad.before, budget)
    draws = bad.claim(Fact.DRAWS, *needed)
    if needed and bad.card not in needed:
        reason = _say(f"The one draw was needed for {_one_of(needed)}", draws)
        reason += Reason(f", not for {bad.card}.", (bad.card,))
        stuck = _what_is_stuck(bad, needed)
        return reason + " With it spent, " + stuck + "." if stuck else reason
    if needed and bad.move.onto:
        text = f"A draw of {bad.card} could win, but not like this. "
        return _say(text, draws, about=(bad.card,)) + _how_pinned(bad)
    if _is_pin(bad) and not any(move.draw for move in bad.best.line):
        witness = bad.claim_of_best_line(Fact.NO_DRAW)
        return _say("The game could be won with no draw. ", witness) + _how_pinned(bad)
    return _room_used_up(bad)


def _pinned_despite_draw_job(bad: _BadMove, budget: Budget) -> Job[Reason]:
    """Why the draw cannot free the card that a build has pinned."""
    covered = Claim(Fact.COVERS_AFTER, (bad.card, bad.onto))
    reason = _say(f"After {bad.move} it is pinned under {bad.card}, and the one draw ", covered)
    needed = yield from _cards_to_draw_job(bad.before, budget)
    if needed and bad.onto not in needed:
        return reason + _say(f"is needed for {_one_of(needed)}.", bad.claim(Fact.DRAWS, *needed))
    return reason + _say("cannot make up for that.", bad.claim(Fact.FALLS_SHORT))


def _cards_to_draw_job(position: Position, budget: Budget) -> Job[list[Card]]:
    """The cards of which every winning line draws one. Empty if none is known."""
    if not merci.serves(position.rules):
        return []
    line, proved, lost = yield from Acyclic(position, budget).most_cards()
    if not (proved or lost) or position.play(*line).cards_up == 52:
        return []
    return cards_in((yield from merci.cards_to_draw(position, budget)) or 0)


# A move that uses up room: a gap, a fan, or a card to build on.


def _needed_to_build_on(bad: _BadMove) -> Reason:
    """With builds in any suit, the only use of a card that can go up is to be built on."""
    card = bad.card
    text = f", the {card.name} had to stay down until a card was built on it"
    reason = _purpose(bad) + _say(text, bad.claim(Fact.RECEIVES, card))
    builder = next(move.card for move in bad.best.line if move.onto == card and move.card)
    reason += _say(f", such as {builder}.", bad.claim_of_best_line(Fact.BUILDS_ON, builder, card))
    if _loses_a_fan(bad):
        text = " It was alone in its fan, and that fan is now lost."
        return reason + _say(text, Claim(Fact.ALONE, (card,)))
    stuck = _what_is_stuck(bad)
    return reason + " Now " + stuck + "." if stuck else reason


def _wrong_king(bad: _BadMove) -> Reason:
    """Where only Kings fill gaps, the only harm in filling one is that another King cannot."""
    first = bad.claim(Fact.OTHER_KING_FIRST, bad.card)
    reason = _purpose(bad) + _say(f", another King needed that gap before {bad.card}", first)
    kings = [move.card for move in bad.best.line if move.gap and move.card]
    waiting = [king for king in kings if king in bad.outlook.never_move and king != bad.card]
    if stuck := _what_is_stuck(bad, waiting):
        return reason + ". Now " + stuck + "."
    first_in = bad.claim_of_best_line(Fact.FIRST_INTO_GAP, kings[0])
    return reason + _say(f". The best line gives it to {kings[0]}.", first_in)


def _room_used_up(bad: _BadMove) -> Reason | None:
    """Under any rules: the room that the move took, and what is stuck after it."""
    stuck, used = _what_is_stuck(bad), _what_was_used(bad)
    if stuck is None:
        return None
    opening = used + " Now " if used else Reason(f"After {bad.move}, ", (bad.card,))
    return opening + stuck + "."


def _what_is_stuck(bad: _BadMove, suspects: Collection[Card] = ()) -> Reason | None:
    """A clause on what can never move again, if that keeps a card of the best line down.

    It speaks of the `suspects`, or of the card that moved, where it can.
    """
    after, still = bad.after, bad.outlook.never_move
    if not after.card_moves:
        return _say("no card can move", Claim(Fact.ONLY_MOVE))
    wanted = set(_sent_up_by(bad.best))
    pairs = [(top, card) for top in still for card in _under(after, top) if card in wanted]
    if not pairs:
        return None

    def most_telling_first(pair: tuple[Card, Card]) -> tuple[object, ...]:
        top, card = pair
        is_blocker = top.suit == card.suit and top.rank > card.rank
        is_suspect = top in suspects or card in suspects
        wait = card.rank - after.foundations[card.suit]  # 1 for the next card of its suit
        is_plain = is_blocker and top.rank == KING
        return not is_suspect, top != bad.card, not is_plain, wait, not is_blocker, pair

    top, card = min(pairs, key=most_telling_first)
    covered = Claim(Fact.COVERS_AFTER, (top, card))
    moving = sorted(each for fan in after.fans for each in fan if each not in still)
    if len(moving) <= _MOST_CARDS_NAMED and not suspects:
        text = f"only {listed(moving)} can ever move, so {card} stays under {top}"
        return _say(text, Claim(Fact.ONLY_MOVE, tuple(moving)), covered)
    text = f"{top} can never move, and {card} is under it"
    return _say(text, Claim(Fact.NEVER_MOVE, (top,)), covered)


def _what_was_used(bad: _BadMove) -> Reason | None:
    """A sentence on the draw, gap or fan that the move used up, if any."""
    card, move, after = bad.card, bad.move, bad.after
    if move.draw:
        return Reason(f"The one draw is spent on {card}.", (card,))
    if move.gap and bad.outlook.no_gap:
        text = f"{card} fills the last gap, and no other can open."
        return _say(text, Claim(Fact.NO_GAP), about=(card,))
    if _loses_a_fan(bad):
        return _say(f"{move} empties a fan, which is lost for good.", Claim(Fact.ALONE, (card,)))
    if move.onto and len(_under(after, card)) + 1 == after.rules.fan_limit:
        text = f"{move} fills that fan, so nothing can be built on {card}."
        return _say(text, Claim(Fact.FULL, (card,)), about=(card, move.onto))
    return None


def _loses_a_fan(bad: _BadMove) -> bool:
    rules = bad.before.rules
    return rules.build_any_suit and rules.gaps is Gaps.NONE and (bad.card,) in bad.before.fans


# What the sections share.


def _say(text: str, *claims: Claim, about: tuple[Card, ...] | None = None) -> Reason:
    """A text with its claims. Unless told otherwise, it is `about` all their cards."""
    if about is None:
        about = tuple(card for claim in claims for card in claim.cards)
    return Reason(text, Cards(dict.fromkeys(about)), claims)


def _purpose(bad: _BadMove) -> Reason:
    """What the move gave up, as the opening of a sentence: "For 5C to go up"."""
    falls_short = bad.claim(Fact.FALLS_SHORT)
    if not bad.lost_cards:
        aim = "the most cards up" if bad.best.in_cards else "the best redeal"
        return _say(f"For {aim}", falls_short)
    witness = bad.claim_of_best_line(Fact.CAN_GO_UP, *bad.lost_cards)
    if bad.loses_win:
        aim = "this pass" if bad.before.redeals_left else "the game"
        return _say(f"To win {aim}", witness, falls_short, about=())
    names, named = _name_some(_in_order_sent_up(bad.best, bad.lost_cards))
    return _say(f"For {names} to go up", witness, falls_short, about=named)


def _sent_up_by(best: BestPlay) -> tuple[Card, ...]:
    return tuple(cards_in(best.goal.up & ~cards_up_at(best.position)))


def _in_order_sent_up(best: BestPlay, cards: Collection[Card]) -> list[Card]:
    return [move.card for move in best.line if move.goes_up and move.card and move.card in cards]


def _cards_left(goal: Goal) -> int:
    return 52 - goal.up.bit_count()


def _under(position: Position, card: Card) -> tuple[Card, ...]:
    """The cards under this one, the nearest first."""
    fan = next(fan for fan in position.fans if card in fan)
    return fan[: fan.index(card)][::-1]


def _name_some(cards: Iterable[Card]) -> tuple[str, tuple[Card, ...]]:
    """Cards in a sentence, such as "AS, 2S and 7 more cards", and those that it names."""
    cards = tuple(cards)
    if len(cards) <= _MOST_CARDS_NAMED:
        return listed(cards), cards
    return listed([*cards[:2], f"{len(cards) - 2} more cards"]), cards[:2]


def _one_of(cards: list[Card]) -> str:
    if len(cards) > _MOST_CARDS_NAMED:
        return f"one of {len(cards)} other cards, such as {cards[0]}"
    return listed(cards, "or")
