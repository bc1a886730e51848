"""Moves and their notation."""

from __future__ import annotations

import re
from dataclasses import dataclass

from lucie_widget.core.cards import DECK, Card, plain
from lucie_widget.core.errors import ParseError, quoted

FIRST_GAP = 0
_NOTATION = re.compile(
    r"(?P<draw>draw\s+)?(?P<card>\w+)(?:\s*-\s*(?:(?P<gap>gap(?:[1-9][0-9]?)?)|(?P<onto>\w+)))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A card's move or, with no card, the redeal. Make one with `Move.parse`.

    The card goes `onto` another, or into the `gap` at that fan (counted from 1; 0 stands for
    whichever gap is first), or with neither to its foundation. `draw` marks the merci.
    """

    card: Card | None = None
    onto: Card | None = None
    gap: int | None = None
    draw: bool = False

    @staticmethod
    def parse(text: str | Move) -> Move:
        """Read `AH`, `6H-7H`, `KH-gap7`, `KH-gap`, `draw 5C`, `draw 5C-6C` or `redeal`."""
        if isinstance(text, Move):
            return text
        found = _NOTATION.fullmatch(plain(str(text)).strip())
        if not found or not isinstance(text, str | Card):
            examples = "AH, 6H-7H, KH-gap7, draw 5C or redeal"
            raise ParseError(f"{quoted(text)} is not a move; moves look like {examples}")
        if found[0].lower() == "redeal":
            return REDEAL
        return Move(
            Card.parse(found["card"]),
            Card.parse(found["onto"]) if found["onto"] else None,
            int(found["gap"][3:] or FIRST_GAP) if found["gap"] else None,
            bool(found["draw"]),
        )

    @property
    def is_redeal(self) -> bool:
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
