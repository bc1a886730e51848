"""Deadlocks: sets of cards of which none can be the first to move.

A card in a deadlock cannot go up, as a lower card of its suit lies under one of the set; and it
cannot build, as it is a King or its receiver lies under one of the set. A player can check that.
"""

from collections.abc import Collection
from itertools import combinations

from lucie_widget.core.cards import KING, Card
from lucie_widget.core.jobs import Job
from lucie_widget.core.legality import may_fill_gap
from lucie_widget.core.position import Position


class Blockers:
    """Finds the deadlocks of one position."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._under = {card: fan[:n] for fan in position.fans for n, card in enumerate(fan)}

    def largest(self) -> list[Card]:
        """Every card that is in some deadlock. Any-suit builds and the merci allow none."""
        rules = self.position.rules
        if rules.build_any_suit or self.position.can_draw:
            return []
        return self._within(list(self._under))

    def smallest(self) -> Job[list[Card]]:
        """A deadlock with no card to spare, and of one or two cards if there is such a one."""
        cards = sorted(self.largest(), key=lambda card: card.rank != KING)  # Kings first
        for size in 1, 2:
            for few in combinations(cards, size):
                if len(self._within(few)) == size:
                    return list(few)
                yield
        for card in cards[::-1]:
            if smaller := self._within([other for other in cards if other != card]):
                cards = smaller
            yield
        return cards

    def buried_by(self, cards: Collection[Card]) -> dict[Card, Card]:
        """Each card that lies under one of these, and which."""
        return {below: card for card in cards for below in self._under[card]}

    def needs(self, card: Card, buried: Collection[Card]) -> tuple[Card | None, Card | None]:
        """The lowest buried card that must go up before this one, and its receiver if buried."""
        suit = [other for other in buried if other.suit == card.suit]
        lower = min((other for other in suit if other.rank < card.rank), default=None)
        receiver = next((other for other in suit if other.rank == card.rank + 1), None)
        return lower, receiver

    def may_fill_gap(self, card: Card) -> bool:
        """Whether the rules let this card move into a gap."""
        return may_fill_gap(self.position.rules, card)

    def _within(self, cards: Collection[Card]) -> list[Card]:
        """The largest deadlock among these cards."""
        while True:
            buried = self.buried_by(cards)
            no_gap = all(any(card in cards for card in fan) for fan in self.position.fans)
            held = [card for card in cards if self._is_held(card, buried, no_gap)]
            if len(held) == len(cards):
                return held
            cards = held

    def _is_held(self, card: Card, buried: Collection[Card], no_gap: bool) -> bool:
        lower, receiver = self.needs(card, buried)
        if self.may_fill_gap(card) and not no_gap:
            return False
        return lower is not None and (receiver is not None or card.rank == KING)
