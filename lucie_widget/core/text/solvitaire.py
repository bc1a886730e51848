"""Boards in the JSON of the Solvitaire solver."""

import json

from lucie_widget.core.cards import SUITS, Card
from lucie_widget.core.errors import ParseError
from lucie_widget.core.fans import Fans, Heights, check_foundations, heights_of

_PILES, _FOUNDATIONS = "tableau piles", "foundations"


def read(text: str) -> Fans:
    """The fans of a JSON board, checked against its foundations if it states them."""
    try:
        board = json.loads(text)
    except json.JSONDecodeError as error:
        raise ParseError(f"this is not valid JSON: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError):
        raise ParseError("this JSON is not a board") from None
    piles = board.get(_PILES)
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in piles):
        raise ParseError(f'a JSON board needs "{_PILES}": a list of lists of cards')
    for key, value in board.items():
        if key not in (_PILES, _FOUNDATIONS) and isinstance(value, list) and any(value):
            raise ParseError(f'this game has no "{key}", but cards are there')
    fans = tuple(tuple(map(Card.parse, pile)) for pile in piles)
    heights = heights_of(fans)
    up = board.get(_FOUNDATIONS, [])
    if not isinstance(up, list):
        raise ParseError(f'"{_FOUNDATIONS}" must be a list of cards')
    if up:  # every card that is up, or only the top ones with "" for an empty foundation
        cards = sorted(Card.parse(card) for card in up if card != "")
        check_foundations({card.suit: card.rank for card in cards}, heights)
    return fans


def write(fans: Fans, heights: Heights) -> str:
    """The JSON for these fans, with every card that is on a foundation."""
    board: dict[str, object] = {_PILES: [[_name(card) for card in fan] for fan in fans]}
    if any(heights):
        piles = zip(SUITS, heights, strict=True)
        board[_FOUNDATIONS] = [_name(Card(n + 1, suit)) for suit, up in piles for n in range(up)]
    return json.dumps(board)


def _name(card: Card) -> str:
    return str(card).replace("T", "10")
