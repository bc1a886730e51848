"""A position: the cards as they lie, and nothing about shuffles to come."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from types import MappingProxyType
from typing import Any, Protocol

from lucie_widget import _display
from lucie_widget.core import board_text, legality
from lucie_widget.core.cards import SUITS, Card, Suit
from lucie_widget.core.errors import ArgumentError, IllegalMoveError, quoted, whole_number
from lucie_widget.core.fans import Fans, Heights, heights_of
from lucie_widget.core.moves import FIRST_GAP, REDEAL, Move
from lucie_widget.core.rules import CLASSIC, Rules


class Status(StrEnum):
    """How a game stands, judged by its legal moves alone."""

    PLAYING = "playing"
    STUCK = "stuck"  # only a redeal is left
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """An immutable, hashable board. Cards that its fans lack are on the foundations."""

    fans: Fans
    rules: Rules
    redeals_left: int
    merci_spent: bool

    def __init__(
        self,
        fans: Iterable[Iterable[Card | str]],
        *,
        rules: Rules | str = CLASSIC,
        redeals_left: int | None = None,
        merci_spent: bool = False,
    ) -> None:
        cards = tuple(tuple(map(Card.parse, fan)) for fan in fans)
        rules = Rules.parse(rules)
        left = rules.redeals if redeals_left is None else whole_number(redeals_left, "redeals_left")
        if left > rules.redeals:
            raise ArgumentError(f"{rules} rules allow {rules.redeals} redeals, not {left}")
        if merci_spent and (left or not rules.merci):
            raise ArgumentError("a merci can be spent only in the last pass of three-shuffles")
        self._fill(cards, heights_of(cards), rules, left, bool(merci_spent))

    def _fill(self, fans: Fans, heights: Heights, rules: Rules, left: int, spent: bool) -> Position:
        self._heights: Heights
        vars(self).update(
            fans=fans, _heights=heights, rules=rules, redeals_left=left, merci_spent=spent
        )
        return self

    @staticmethod
    def parse(
        text: str | bytes, *, rules: Rules | str | None = None, redeals_left: int | None = None
    ) -> Position:
        """Read a board. A keyword left out takes the text's own value, else the classic one."""
        board = board_text.read(text)
        rules = Rules.parse(rules if rules is not None else board.rules or CLASSIC)
        if redeals_left is None and board.redeals_left is not None:
            redeals_left = min(board.redeals_left, rules.redeals)
        spent = board.merci_spent and rules.merci and redeals_left == 0
        return Position(board.fans, rules=rules, redeals_left=redeals_left, merci_spent=spent)

    def _under(self, rules: Rules | str, left: int | None = None) -> Position:
        """The same cards under other rules: with as many redeals used, unless `left` is given."""
        rules = Rules.parse(rules)
        if left is None:
            left = max(rules.redeals - (self.rules.redeals - self.redeals_left), 0)
        spent = self.merci_spent and rules.merci and not left
        return replace(self, rules=rules, redeals_left=left, merci_spent=spent)

    @property
    def foundations(self) -> Mapping[Suit, int]:
        """How many cards of each suit are up."""
        return MappingProxyType(dict(zip(SUITS, self._heights, strict=True)))

    @property
    def cards_up(self) -> int:
        return sum(self._heights)

    @property
    def can_draw(self) -> bool:
        """Whether the merci is available now."""
        return self.rules.merci and not self.redeals_left and not self.merci_spent

    @cached_property
    def card_moves(self) -> tuple[Move, ...]:
        """The legal moves, less the redeal."""
        return legality.card_moves(self)

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        """The legal moves; the redeal last, where it is allowed."""
        return self.card_moves if legality.why_not(self, REDEAL) else (*self.card_moves, REDEAL)

    @property
    def status(self) -> Status:
        if not any(self.fans):
            return Status.WON
        if self.card_moves:
            return Status.PLAYING
        return Status.STUCK if self.redeals_left else Status.LOST

    def play(self, *moves: Move | str) -> Position:
        """The position after these card moves."""
        position = self
        for move in moves:
            position = position._after(position._legal(move))
        return position

    def _legal(self, move: Move | str) -> Move:
        """`move` as `legal_moves` lists it, or an error that says why it is not there."""
        move = Move.parse(move)
        if move.gap == FIRST_GAP and () in self.fans:
            move = replace(move, gap=self.fans.index(()) + 1)
        if reason := legality.why_not(self, move):
            raise IllegalMoveError(reason, str(move))
        return move

    def _after(self, move: Move) -> Position:
        """The position after a move that is known to be legal."""
        card, fans, heights = move.card, list(self.fans), self._heights
        if card is None:
            raise IllegalMoveError("a Position holds no shuffle; a Game can redeal", "redeal")
        for source, fan in enumerate(fans):
            if card in fan:
                fans[source] = tuple(c for c in fan if c is not card) if move.draw else fan[:-1]
                break
        if move.gap:
            fans[move.gap - 1] = (card,)
        elif move.onto:
            fans[next(n for n, fan in enumerate(fans) if move.onto in fan)] += (card,)
        else:
            suit = card._bit >> 4
            heights = (*heights[:suit], card.rank, *heights[suit + 1 :])
        spent = self.merci_spent or move.draw
        return unchecked(tuple(fans), heights, self.rules, self.redeals_left, spent)

    def _redealt(self, fans: Fans) -> Position:
        """The position after a redeal that laid the same cards out as `fans`."""
        return unchecked(fans, self._heights, self.rules, self.redeals_left - 1, False)

    def to_text(self, format: str = "lucie") -> str:
        """The board as "lucie", "lblsolve", "freecell-solver" or "solvitaire" reads it."""
        return board_text.write_for(format, self)

    def __str__(self) -> str:
        return board_text.write(self)

    def __repr__(self) -> str:
        left = f"{self.redeals_left} redeal{'s' * (self.redeals_left != 1)} left"
        return f"<Position {self.rules}, {self.cards_up} up, {left}, {self.status}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self) if len(printer.stack) > 1 else str(self))

    def _repr_svg_(self) -> str:
        return _display.diagram(self)._repr_svg_()

    def _repr_html_(self) -> str:
        return _display.diagram(self)._repr_html_()


def unchecked(fans: Fans, heights: Heights, rules: Rules, left: int, spent: bool) -> Position:
    """A position that is sound by construction, made quickly."""
    return object.__new__(Position)._fill(fans, heights, rules, left, spent)


class HasPosition(Protocol):
    """Anything that stands at a position, as a Game does."""

    @property
    def position(self) -> Position: ...


def position_of(source: Position | HasPosition) -> Position:
    """A Position as it is, or the position at which a Game stands."""
    position = getattr(source, "position", source)
    if not isinstance(position, Position):
        raise ArgumentError(f"expected a Position or a Game, not {quoted(source)}")
    return position
