"""A position: the cards as they lie, and nothing about shuffles to come."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property
from types import MappingProxyType
from typing import Any, Protocol

from lucie_widget.core import boards, legality
from lucie_widget.core.cards import SUITS, Card, Suit
from lucie_widget.core.display import lazy_import
from lucie_widget.core.errors import ArgumentError, IllegalMoveError, quoted, whole_number
from lucie_widget.core.fans import Fans, Heights, checked_fans, heights_of, lay_out
from lucie_widget.core.formatting import counted
from lucie_widget.core.moves import FIRST_GAP, REDEAL, Move, Moves
from lucie_widget.core.rules import CLASSIC, Rules


class Status(StrEnum):
    """How a game stands. Moves that only shuttle cards to and fro count for nothing."""

    PLAYING = "playing"
    STUCK = "stuck"  # only a redeal is left
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """An immutable, hashable board. Cards that its fans lack are on the foundations.

    `fans` lists each fan's cards, bottom first. `rules` is a Rules or the name of one.
    `redeals_left` is by default all that the rules allow. `merci_spent` says that the one draw has
    been used, under rules that have it.

    >>> import lucie_widget as lucie
    >>> position = lucie.Position([["KS", "QH"], ["KH", "QS"]], redeals_left=0)
    >>> position.legal_moves
    (QH, QS)
    >>> position.cards_up
    48
    """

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
        cards = checked_fans(fans)
        rules = Rules.parse(rules)
        left = rules.redeals if redeals_left is None else whole_number(redeals_left, "redeals_left")
        if left > rules.redeals:
            raise ArgumentError(
                f"{rules} rules allow {counted(rules.redeals, 'redeal')}, not {left}"
            )
        if merci_spent and (left or not rules.merci):
            raise ArgumentError(
                "a merci can be spent only in the last pass, if the rules allow one"
            )
        vars(self).update(
            fans=cards,
            foundations=_foundations_at(heights_of(cards)),
            rules=rules,
            redeals_left=left,
            merci_spent=bool(merci_spent),
        )

    @staticmethod
    def parse(
        text: str | bytes, *, rules: Rules | str | None = None, redeals_left: int | None = None
    ) -> Position:
        """Read a board from `text`: one fan to a line, or with "|" between fans.

        If `rules` or `redeals_left` is left out, it takes the text's own value, else the usual one.
        A text that can be read in two ways raises a ParseError that gives both.

        >>> import lucie_widget as lucie
        >>> lucie.Position.parse("KS QH | KH QS", rules="fan")
        <Position fan, 48 up, 0 redeals left, playing>
        """
        given = None if rules is None else Rules.parse(rules)
        fans, played_by, left, spent = boards.read(text, given, redeals_left)
        return Position(fans, rules=played_by, redeals_left=left, merci_spent=spent)

    @cached_property
    def foundations(self) -> Mapping[Suit, int]:
        """How many cards of each suit are up."""
        return _foundations_at(heights_of(self.fans))

    @property
    def cards_up(self) -> int:
        """How many cards are on the foundations. All 52 is a win."""
        return sum(self.foundations.values())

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
        if legality.why_not(self, REDEAL):
            return self.card_moves
        return Moves((*self.card_moves, REDEAL))

    @cached_property
    def can_only_shuttle(self) -> bool:
        """Whether cards can move, but only to and fro, so that none will go up in this pass."""
        return legality.can_only_shuttle(self)

    @property
    def status(self) -> Status:
        """Playing, stuck, won or lost. A game that is "playing" may be impossible to win."""
        if not any(self.fans):
            return Status.WON
        if self.card_moves and not self.can_only_shuttle:
            return Status.PLAYING
        return Status.LOST if legality.why_not(self, REDEAL) else Status.STUCK

    def play(self, *moves: Move | str) -> Position:
        """The position after these card `moves`. This one is left as it was.

        >>> import lucie_widget as lucie
        >>> print(lucie.Position.parse("KS QH | KH QS").play("QH", "QS", "KS"))
        -
        KH
        """
        position = self
        for move in moves:
            position = after_move(position, checked_move(position, move))
        return position

    def redealt(self, rng: random.Random) -> Position:
        """One way in which a redeal might fall, shuffled by your own `rng`, a `random.Random`.

        >>> import random
        >>> import lucie_widget as lucie
        >>> lucie.Game(13).position.redealt(random.Random(1)).redeals_left
        1
        """
        if not callable(getattr(rng, "shuffle", None)):
            raise ArgumentError(f"expected a random.Random, not {quoted(rng)}")
        checked_move(self, REDEAL)
        cards = [card for fan in self.fans for card in fan]
        rng.shuffle(cards)
        return after_redeal(self, lay_out(cards, self.rules.kings_to_bottom))

    def to_text(self, format: str = "lucie") -> str:
        """The board in a `format`: "lucie", "lblsolve", "freecell-solver" or "solvitaire"."""
        return boards.write(self, format) + "\n"

    def __reduce__(self) -> tuple[object, ...]:
        heights = tuple(self.foundations.values())
        return unchecked, (self.fans, heights, self.rules, self.redeals_left, self.merci_spent)

    def __str__(self) -> str:
        return boards.write(self, "lucie")

    def __repr__(self) -> str:
        left = f"{counted(self.redeals_left, 'redeal')} left"
        return f"<Position {self.rules}, {self.cards_up} up, {left}, {self.status}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self) if len(printer.stack) > 1 else str(self))

    def _repr_svg_(self) -> str:
        return str(lazy_import("svg.board.diagram")(self)._repr_svg_())

    def _repr_html_(self) -> str:
        return str(lazy_import("svg.board.diagram")(self)._repr_html_())


def checked_move(position: Position, move: Move | str) -> Move:
    """`move` as `legal_moves` lists it, or an error that says why it is not there."""
    move = Move.parse(move)
    if move.gap == FIRST_GAP and () in position.fans:
        move = replace(move, gap=position.fans.index(()) + 1)
    if reason := legality.why_not(position, move):
        raise IllegalMoveError(reason, str(move))
    return move


def after_move(position: Position, move: Move) -> Position:
    """The position after a card move that is known to be legal. Nothing is checked."""
    card, fans, foundations = move.card, list(position.fans), position.foundations
    if card is None:
        raise IllegalMoveError("a Position holds no shuffle; a Game can redeal", "redeal")
    for source, fan in enumerate(fans):
        if card in fan:
            fans[source] = tuple(c for c in fan if c is not card) if move.draw else fan[:-1]
            break
    if move.gap:
        fans[move.gap - 1] = (card,)
    elif move.onto:
        for target, fan in enumerate(fans):
            if move.onto in fan:
                fans[target] = (*fan, card)
                break
    else:
        heights = list(foundations.values())
        heights[SUITS.index(card.suit)] = card.rank
        foundations = _foundations_at(tuple(heights))
    spent = position.merci_spent or move.draw
    return _assembled(tuple(fans), foundations, position.rules, position.redeals_left, spent)


def after_redeal(position: Position, fans: Fans) -> Position:
    """The position after a redeal that laid the same cards out as `fans`. Nothing is checked."""
    return _assembled(fans, position.foundations, position.rules, position.redeals_left - 1, False)


def upward_moves(position: Position) -> tuple[list[Move], Position]:
    """Send up all that can go, never spending the merci. Return the moves, and where they lead."""
    moves = []
    while move := next((m for m in position.card_moves if m.goes_up and not m.draw), None):
        moves.append(move)
        position = after_move(position, move)
    return moves, position


def cards_up_after(position: Position, moves: Iterable[Move]) -> int:
    """How many cards are up at the end of a line of legal moves."""
    return position.cards_up + sum(move.goes_up for move in moves)


def under_rules(position: Position, rules: Rules | str, left: int | None = None) -> Position:
    """The same cards under other rules: with as many redeals used, unless `left` is given."""
    rules = Rules.parse(rules)
    if left is None:
        used = position.rules.redeals - position.redeals_left
        left = max(rules.redeals - used, 0)
    spent = position.merci_spent and rules.merci and not left
    return replace(position, rules=rules, redeals_left=left, merci_spent=spent)


def unchecked(fans: Fans, heights: Heights, rules: Rules, left: int, spent: bool) -> Position:
    """A position that is sound by construction, made quickly."""
    return _assembled(fans, _foundations_at(heights), rules, left, spent)


def _assembled(
    fans: Fans, foundations: Mapping[Suit, int], rules: Rules, left: int, spent: bool
) -> Position:
    """A Position from its parts, with none of the checks that `Position(...)` makes."""
    position = object.__new__(Position)
    vars(position).update(
        fans=fans, foundations=foundations, rules=rules, redeals_left=left, merci_spent=spent
    )
    return position


@cache
def _foundations_at(heights: Heights) -> Mapping[Suit, int]:
    """One read-only mapping serves all the positions with these heights."""
    return MappingProxyType(dict(zip(SUITS, heights, strict=True)))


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
