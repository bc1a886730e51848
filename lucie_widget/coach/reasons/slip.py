"""An error, with all that the solver has proved about it. Each kind of reason starts from this."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from lucie_widget.coach.judging import Prospect, Standard
from lucie_widget.coach.reasons.claims import Claim, Kind, Reason, saying
from lucie_widget.core.cards import Card
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.prose import listed
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.outlook import Outlook
from lucie_widget.solver.translation import cards_in, cards_up_at

MOST_CARDS_NAMED = 4


@dataclass(frozen=True)
class Slip:
    """A card move that falls short of a standard. `then` and `outlook` are what it leaves."""

    standard: Standard
    move: Move
    then: Prospect
    outlook: Outlook

    @property
    def card(self) -> Card:
        assert self.move.card is not None
        return self.move.card

    @property
    def before(self) -> Position:
        return self.standard.position

    @cached_property
    def after(self) -> Position:
        return after_move(self.before, self.move)

    @property
    def loses_win(self) -> bool:
        return self.standard.best.up == ALL

    @cached_property
    def lost(self) -> tuple[Card, ...]:
        """The cards that the best line sends up, and that now no line does."""
        return tuple(card for card in to_go_up(self.standard) if card in self.outlook.never_up)

    @property
    def goal(self) -> tuple[Card, ...]:
        """Cards that could all go up, and now cannot. Empty if only the value is known to fall."""
        return to_go_up(self.standard) if self.loses_win else self.lost

    def claim(self, kind: Kind, *cards: Card) -> Claim:
        """A claim about the lines that reach the goal."""
        return Claim(kind, cards, self.goal)

    def best_line(self, kind: Kind, *cards: Card) -> Claim:
        """A claim about the best line itself."""
        return Claim(kind, cards, self.goal, self.standard.line)

    def purpose(self) -> Reason:
        """What the move gave up, as the opening of a sentence: "For 5C to go up"."""
        falls_short = self.claim(Kind.FALLS_SHORT)
        if not self.goal:
            aim = "the most cards up" if self.standard.in_cards else "the best redeal"
            return saying(f"For {aim}", falls_short)
        witness = self.best_line(Kind.CAN_GO_UP, *self.goal)
        if self.loses_win:
            aim = "this pass" if self.before.redeals_left else "the game"
            return saying(f"To win {aim}", witness, falls_short, about=())
        names, named = in_the_order_sent_up(self.standard, self.goal)
        return saying(f"For {names} to go up", witness, falls_short, about=named)


def to_go_up(standard: Standard) -> tuple[Card, ...]:
    """The cards that the best line sends up."""
    return tuple(cards_in(standard.best.up & ~cards_up_at(standard.position)))


def in_the_order_sent_up(standard: Standard, cards: Iterable[Card]) -> tuple[str, tuple[Card, ...]]:
    """Some of the best line's cards in a sentence, and those that it names."""
    wanted = set(cards)
    return few([m.card for m in standard.line if m.goes_up and m.card and m.card in wanted])


def few(cards: Iterable[Card]) -> tuple[str, tuple[Card, ...]]:
    """Cards in a sentence, such as "AS, 2S and 7 more cards", and those that it names."""
    cards = tuple(cards)
    if len(cards) <= MOST_CARDS_NAMED:
        return listed(cards), cards
    return listed([*cards[:2], f"{len(cards) - 2} more cards"]), cards[:2]


def under(position: Position, card: Card) -> tuple[Card, ...]:
    """The cards under this one, the nearest first."""
    fan = next(fan for fan in position.fans if card in fan)
    return fan[: fan.index(card)][::-1]
