"""Which moves a position allows, and why it refuses the others."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Protocol

from lucie_widget.core.cards import DECK, KING, Card, Suit, builds_in_suit
from lucie_widget.core.fans import Fan, Fans
from lucie_widget.core.moves import UP, Move, Moves
from lucie_widget.core.rules import Gaps, Rules, builds_once

_MOST_LAYOUTS = 20_000  # that `can_only_shuttle` visits; past that, the game goes on
# For each card: the cards that it may build on, each with that move ready made.
_IN_SUIT = {card: [(b, Move(card, b)) for b in DECK if builds_in_suit(card, b)] for card in DECK}
_ANY_SUIT = {
    card: [(b, Move(card, b)) for b in DECK if abs(b.rank - card.rank) == 1] for card in DECK
}


class PositionLike(Protocol):
    """What the rules need to know of a Position, which is built on this module."""

    @property
    def fans(self) -> Fans: ...
    @property
    def foundations(self) -> Mapping[Suit, int]: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def redeals_left(self) -> int: ...
    @property
    def merci_spent(self) -> bool: ...
    @property
    def can_draw(self) -> bool: ...
    @property
    def card_moves(self) -> tuple[Move, ...]: ...


def card_moves(position: PositionLike) -> tuple[Move, ...]:
    """Every legal move of a card: fan by fan, and any draws last."""
    rules, fans, foundations = position.rules, position.fans, position.foundations
    builds = _ANY_SUIT if rules.build_any_suit else _IN_SUIT
    limit = rules.fan_limit or len(DECK)
    receivers = {fan[-1] for fan in fans if 0 < len(fan) < limit}
    gaps = [] if rules.gaps is Gaps.NONE else [n for n, fan in enumerate(fans, 1) if not fan]
    moves = []
    for fan in fans:
        if not fan:
            continue
        card = fan[-1]
        if card.rank == foundations[card.suit] + 1:
            moves.append(UP[card])
        for receiver, move in builds[card]:
            if receiver in receivers:
                moves.append(move)
        if gaps and len(fan) > 1 and may_fill_gap(rules, card):
            moves += [Move(card, gap=gap) for gap in gaps]
    if position.can_draw:
        for card in (card for fan in fans for card in fan[:-1]):
            if card.rank == foundations[card.suit] + 1:
                moves.append(Move(card, draw=True))
            moves += [Move(card, b, draw=True) for b, _ in builds[card] if b in receivers]
            if gaps and may_fill_gap(rules, card):
                moves += [Move(card, gap=gap, draw=True) for gap in gaps]
    return Moves(moves)


def may_fill_gap(rules: Rules, card: Card) -> bool:
    """Whether the rules let this card move into a gap."""
    return rules.gaps is Gaps.ANY or (rules.gaps is Gaps.KINGS and card.rank == KING)


def can_only_shuttle(position: PositionLike) -> bool:
    """Whether there are moves, but every move in reach can be taken back.

    The walk stops at the first move that cannot, which in most positions is at hand.
    """
    rules, heights = position.rules, position.foundations
    # With the merci at hand, the next card of any suit can go up, wherever it lies.
    if builds_once(rules) or position.can_draw or not position.card_moves:
        return False
    if any(move.goes_up for move in position.card_moves):
        return False
    next_up = {Card(height + 1, suit) for suit, height in heights.items() if height < KING}

    @cache
    def key(fan: Fan) -> object:
        """Where suits do not matter for building, it is no change to swap two cards of a rank."""
        if not rules.build_any_suit:
            return fan
        return fan[0], *(card if card in next_up else card.rank for card in fan[1:])

    start = frozenset(fan for fan in position.fans if fan)  # their order makes no difference
    seen, fans_seen, waiting = {frozenset(map(key, start))}, set(start), deque([start])
    while waiting and len(seen) <= _MOST_LAYOUTS:
        layout = waiting.popleft()
        if not next_up.isdisjoint(fan[-1] for fan in layout):
            return False
        for source, target in _builds(rules, layout, has_gap=len(layout) < len(position.fans)):
            if not _could_return(rules, source):
                return False
            changed = {source[:-1], (*target, source[-1])} - {()}
            after = layout - {source, target} | changed
            if (keys := frozenset(map(key, after))) not in seen:
                seen.add(keys)
                # A way out is found sooner among layouts that have a new fan.
                waiting.insert(len(waiting) if changed <= fans_seen else 0, after)
                fans_seen |= changed
    return not waiting


def _builds(rules: Rules, layout: frozenset[Fan], has_gap: bool) -> Iterator[tuple[Fan, Fan]]:
    """Each fan whose top card can move, with a fan or the gap that would take it."""
    builds = _ANY_SUIT if rules.build_any_suit else _IN_SUIT
    limit = rules.fan_limit or len(DECK)
    receivers = {fan[-1]: fan for fan in layout if len(fan) < limit}
    for fan in layout:
        for receiver, _ in builds[fan[-1]]:
            if receiver in receivers:
                yield fan, receivers[receiver]
        if has_gap and len(fan) > 1 and may_fill_gap(rules, fan[-1]):
            yield fan, ()


def _could_return(rules: Rules, fan: Fan) -> bool:
    """Whether this fan would take its top card back."""
    if len(fan) == 1:
        return may_fill_gap(rules, fan[0])
    builds = _ANY_SUIT if rules.build_any_suit else _IN_SUIT
    has_room = len(fan) <= (rules.fan_limit or len(DECK))
    return has_room and any(receiver is fan[-2] for receiver, _ in builds[fan[-1]])


def why_not(position: PositionLike, move: Move) -> str | None:
    """Why `move` is illegal, in a player's words; None if it is legal."""
    if move.card is None:
        return _why_no_redeal(position)
    if reason := _why_not_lifted(position, move.card, move.draw):
        return reason
    if move.gap is not None:
        return _why_not_into_gap(position, move, move.card, move.gap)
    if move.onto is not None:
        return _why_not_onto(position, move.card, move.onto)
    needed = Card(position.foundations[move.card.suit] + 1, move.card.suit)
    return None if move.card == needed else f"{needed} must go up before {move.card}"


def why_immobile(position: PositionLike, card: Card) -> str:
    """Why a card that has no legal move has none."""
    fan = _fan_of(position, card)
    if reason := _why_not_lifted(position, card, draw=position.can_draw and card in fan[:-1]):
        return reason
    if position.rules.build_any_suit:
        no_fan = "no fan with room ends one rank above or below it"
        if len(fan) > 1 and may_fill_gap(position.rules, card):
            return f"{card} cannot go up yet, there is no gap, and {no_fan}"
        return f"{card} cannot go up yet, and {no_fan}"
    if card.rank == KING:
        if position.rules.gaps is Gaps.NONE or len(fan) == 1:
            return f"{card} cannot go up yet, and a King builds on nothing"
        return f"{card} cannot go up yet, and there is no gap"
    receiver = Card(card.rank + 1, card.suit)
    if fan[-2:] == (receiver, card):
        return f"{card} cannot go up yet, and already lies on {receiver}"
    return f"{card} cannot go up yet, and {_why_not_onto(position, card, receiver)}"


def _fan_of(position: PositionLike, card: Card) -> tuple[Card, ...]:
    return next((fan for fan in position.fans if card in fan), ())


def _why_covered(position: PositionLike, card: Card) -> str | None:
    fan = _fan_of(position, card)
    if not fan:
        return f"{card} is already on its foundation"
    return None if fan[-1] == card else f"{card} is under {fan[fan.index(card) + 1]}"


def _why_not_lifted(position: PositionLike, card: Card, draw: bool) -> str | None:
    """Why a card cannot leave its place, by the merci if `draw`; None if it can."""
    fan = _fan_of(position, card)
    if not (draw and fan):
        return _why_covered(position, card)
    if not position.rules.merci:
        return f"there is no draw under {position.rules} rules"
    if position.merci_spent:
        return "the one draw has been used"
    if position.redeals_left:
        return "a card may be drawn only in the last pass"
    return f"{card} is a top card and needs no draw" if fan[-1] == card else None


def _why_not_onto(position: PositionLike, card: Card, onto: Card) -> str | None:
    rules = position.rules
    if card == onto:
        return f"{card} cannot go onto itself"
    if rules.build_any_suit:
        if abs(onto.rank - card.rank) != 1:
            return f"{onto} is not one rank above or below {card}"
    elif onto.suit != card.suit:
        return f"{onto} is not the same suit"
    elif onto.rank != card.rank + 1:
        return f"{onto} is not one rank above {card}"
    if rules.fan_limit and len(_fan_of(position, onto)) >= rules.fan_limit:
        return _why_covered(position, onto) or f"a fan holds at most {rules.fan_limit} cards"
    return _why_covered(position, onto)


def _why_not_into_gap(position: PositionLike, move: Move, card: Card, gap: int) -> str | None:
    if position.rules.gaps is Gaps.NONE:
        return "a gap is never refilled"
    if position.rules.gaps is Gaps.KINGS and card.rank != KING:
        return "only a King may move into a gap"
    if move.onto:
        return "a card goes onto a card or into a gap, not both"
    if all(position.fans):
        return "there is no gap"
    if not 1 <= gap <= len(position.fans):
        return f"there is no fan {gap}"
    if position.fans[gap - 1]:
        return f"fan {gap} is not a gap"
    return f"{card} is already alone in its fan" if (card,) in position.fans else None


def _why_no_redeal(position: PositionLike) -> str | None:
    if not any(position.fans):
        return "the game is won"
    if not position.rules.redeals:
        return f"there is no redeal under {position.rules} rules"
    if not position.redeals_left:
        return "no redeal is left"
    if position.rules.redeal_only_when_stuck and position.card_moves:
        return f"{position.card_moves[0].card} can still move; these rules redeal only when stuck"
    return None
