"""Arrows and highlights: what a writer draws on a board."""

from collections.abc import Iterable
from typing import Any

from lucie_widget.core.cards import Card, Cards
from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.moves import FIRST_GAP, Move, Moves
from lucie_widget.core.position import Position

Arrows = str | Move | Iterable[str | Move | tuple[Card | str, Card | str]]
Highlights = str | Card | Iterable[str | Card]


def read_arrows(arrows: Arrows, position: Position) -> tuple[Move, ...]:
    """Arrows, each written as a move that need not be legal, or as a pair of cards."""
    return Moves(dict.fromkeys(_arrow(arrow, position) for arrow in _items(arrows)))


def read_highlights(cards: Highlights) -> tuple[Card, ...]:
    """The cards to highlight, each once."""
    return Cards(dict.fromkeys(Card.parse(card) for card in _items(cards)))


def _items(value: object) -> list[Any]:
    """The words of a text, the members of a collection, or one thing alone."""
    if isinstance(value, str):
        return value.replace(",", " ").split()
    return list(value) if isinstance(value, Iterable) else [value]


def _arrow(arrow: str | Move | tuple[Card | str, Card | str], position: Position) -> Move:
    """One arrow as a Move, with a gap named by its number."""
    if isinstance(arrow, tuple | list):
        arrow = "-".join(map(str, arrow))
    move = Move.parse(arrow)
    gap = move.gap
    if gap == FIRST_GAP and () in position.fans:
        gap = position.fans.index(()) + 1
    if move.is_redeal or move.card == move.onto:
        raise ArgumentError(
            f"an arrow leads from a card to another place; {quoted(arrow)} does not"
        )
    if gap is not None and not 1 <= gap <= len(position.fans):
        raise ArgumentError(f"the arrow {move} leads to a gap that this board lacks")
    return Move(move.card, move.onto, gap)
