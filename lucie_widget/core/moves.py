"""Moves and their notation."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from lucie_widget.core.cards import DECK, Card, NotationTuple, plain
from lucie_widget.core.errors import ParseError, quoted

T = TypeVar("T")

FIRST_GAP = 0  # as a move's gap: whichever gap is first
_NOTATION = re.compile(
    r"""
    (?P<draw> draw \s+ )?
    (?P<card> \w+ )                             # or the word "redeal"
    (?: \s* [-→] \s*                            # the board shows an arrow
        (?: (?P<gap> gap (?:[1-9][0-9]?)? )     # "gap" or "gap7"
          | (?P<onto> \w+ ) )
    )?
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """The move of a `card` or, with no card, the redeal. Make one with `Move.parse`.

    The card goes `onto` another, or into the `gap` at that fan (counted from 1; 0 stands for
    whichever gap is first), or with neither to its foundation. `draw` is true for the merci.

    >>> import lucie_widget as lucie
    >>> move = lucie.Move.parse("6h-7h")
    >>> move.card, move.onto, move.goes_up
    (6H, 7H, False)
    """

    card: Card | None = None
    onto: Card | None = None
    gap: int | None = None
    draw: bool = False

    @staticmethod
    def parse(text: str | Move) -> Move:
        """Read `text`: `AH`, `6H-7H`, `KH-gap7`, `KH-gap`, `draw 5C`, `draw 5C-6C` or `redeal`."""
        if isinstance(text, Move):
            return text
        found = _NOTATION.fullmatch(plain(str(text)).strip())
        if not found or not isinstance(text, str | Card):
            examples = "AH, 6H-7H, KH-gap7, draw 5C or redeal"
            raise ParseError(f"{quoted(text)} is not a move; moves look like {examples}")
        if found[0].lower() == "redeal":
            return REDEAL
        card = Card.parse(found["card"])
        onto = Card.parse(found["onto"]) if found["onto"] else None
        gap = None
        if found["gap"]:
            digits = found["gap"][len("gap") :]
            gap = int(digits) if digits else FIRST_GAP
        return Move(card, onto, gap, draw=bool(found["draw"]))

    @property
    def is_redeal(self) -> bool:
        """Whether this is the redeal, which has no card."""
        return self.card is None

    @property
    def goes_up(self) -> bool:
        """Whether the move puts a card on its foundation."""
        return self.card is not None and self.onto is None and self.gap is None

    def __repr__(self) -> str:
        if self.card is None:
            return "redeal"
        text = f"draw {self.card}" if self.draw else str(self.card)
        if self.gap is not None:
            return f"{text}-gap{self.gap or ''}"
        return f"{text}-{self.onto}" if self.onto else text


REDEAL = Move()
UP = {card: Move(card) for card in DECK}


def into_any_gap(move: Move) -> Move:
    """The same move, but if it fills a gap, with no word on which."""
    return Move(move.card, gap=FIRST_GAP, draw=move.draw) if move.gap else move


class Moves(NotationTuple[Move]):
    """A tuple of moves."""

    __slots__ = ()

    def _meant_by(self, item: object) -> object:
        return _move_meant_by(item, self)


class ByMove(dict[Move, T]):
    """A dict whose keys are moves, and can be looked up by their text."""

    def __missing__(self, key: object) -> T:
        if key not in self:
            raise KeyError(key)
        return self[_move_meant_by(key, self)]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(_move_meant_by(key, self))

    def get(self, key: Any, default: Any = None) -> Any:
        return super().get(_move_meant_by(key, self), default)


def _move_meant_by(item: object, among: Iterable[Move]) -> Any:
    """The Move that `play` would take `item` for. What spells no move is left as it is."""
    if isinstance(item, str | Card):
        try:
            item = Move.parse(str(item))
        except ParseError:
            return item
    if isinstance(item, Move) and item.gap == FIRST_GAP:
        into_gaps = (move for move in among if move.gap)
        return next((move for move in into_gaps if replace(move, gap=FIRST_GAP) == item), item)
    return item
