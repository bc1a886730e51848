"""The cards that can never move or go up in a pass, as a deadlock or a search proves.

A deadlock is a set of cards of which none can be the first to move. Each cannot go up, as a lower
card of its suit lies under one of the set; and it cannot build, as it is a King or its receiver
lies under one of the set. A player can check that.
"""

from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from lucie_widget.core.cards import DECK, KING, Card
from lucie_widget.core.jobs import Job
from lucie_widget.core.legality import may_fill_gap
from lucie_widget.core.position import Position, upward_moves
from lucie_widget.solver.acyclic import Acyclic
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.card_sets import cards_in, cards_up_at
from lucie_widget.solver.interface import positions_in_reach
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.passes import solver_for

_COST_OF_A_POSITION = 4  # a walk's position takes about as long as this many of the kernel's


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

    def never_up(self) -> list[Card]:
        """The cards that a deadlock holds down: those under it, and all higher of their suits."""
        buried = self.buried_by(self.largest())
        return [c for c in DECK if any(b.suit == c.suit and b.rank <= c.rank for b in buried)]

    def buried_by(self, cards: Collection[Card]) -> dict[Card, Card]:
        """Each card that lies under one of these, and which."""
        return {below: card for card in cards for below in self._under[card]}

    def needs(self, card: Card, buried: Collection[Card]) -> tuple[Card | None, Card | None]:
        """The lowest buried card that must go up before this one, and its receiver if buried."""
        suit = [other for other in buried if other.suit == card.suit]
        lower = min((other for other in suit if other.rank < card.rank), default=None)
        receiver = next((other for other in suit if other.rank == card.rank + 1), None)
        return lower, receiver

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
        if may_fill_gap(self.position.rules, card) and not no_gap:
            return False
        return lower is not None and (receiver is not None or card.rank == KING)


class Outlook(NamedTuple):
    """All of this is proved for the rest of the pass. More may be true than the budget showed."""

    never_move: frozenset[Card]
    never_up: frozenset[Card]
    must_go_up: frozenset[Card]  # they are down now, and up wherever no card can move
    no_gap: bool  # whether no fan is or will ever be empty


def outlook_job(position: Position, budget: Budget) -> Job[Outlook]:
    """Prove what a deadlock and the kernel can, or else walk every line."""
    blockers = Blockers(position)
    still = frozenset(blockers.largest())
    buried = blockers.buried_by(still)
    never_up = set(blockers.never_up())
    kernel_serves = Acyclic.serves(position)
    if (
        kernel_serves
        and (ever_up := (yield from solver_for(position, budget).ever_up())) is not None
    ):
        never_up.update(cards_in(ALL & ~ever_up))
    must_play_on = position.rules.redeal_only_when_stuck and position.redeals_left
    needs_walk = must_play_on or not kernel_serves
    if needs_walk and (walked := (yield from _by_every_line(position, budget))):
        return walked
    rising: list[Card] = []
    if not position.rules.build_any_suit:  # then nothing can cover a card that could go up
        rising = [move.card for move in upward_moves(position)[0] if move.card]
    no_gap = all(still.intersection(fan) for fan in position.fans)
    return Outlook(still.union(buried), frozenset(never_up), frozenset(rising), no_gap)


def _by_every_line(start: Position, budget: Budget) -> Job[Outlook | None]:
    """The whole truth; None if the budget is spent first."""
    never_move = {card for fan in start.fans for card in fan}
    ever_up, always_up, no_gap = 0, ALL, True
    for position, _ in positions_in_reach(start):
        if budget.spent:
            return None
        budget.used += _COST_OF_A_POSITION
        never_move.difference_update(move.card for move in position.card_moves)
        ever_up |= cards_up_at(position)
        no_gap = no_gap and all(position.fans)
        if not position.card_moves:
            always_up &= cards_up_at(position)
        yield
    if always_up & ~ever_up:  # some card can always move
        always_up = 0
    must_go_up = frozenset(cards_in(always_up & ~cards_up_at(start)))
    return Outlook(frozenset(never_move), frozenset(cards_in(ALL & ~ever_up)), must_go_up, no_gap)
