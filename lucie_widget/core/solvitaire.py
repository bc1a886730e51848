"""Boards as the Solvitaire solver takes them, in JSON, and as it prints them."""

import json
import re

from lucie_widget.core.cards import SUITS, Card
from lucie_widget.core.errors import ParseError
from lucie_widget.core.fans import Fans, check_foundations, heights_of

_PILES, _FOUNDATIONS = "tableau piles", "foundations"
_PILES_DEMANDED = 18
_NUMBERED_CARD = re.compile(r"(1[0-3]|[1-9])([CDHS])", re.IGNORECASE)
_PRINTED_PILES = re.compile(r"^ *--- Tableau Piles -*[ \t]*$", re.MULTILINE)
_PRINTED_FOUNDATIONS = re.compile(r"^ *--- Foundations -*[ \t]*\n", re.MULTILINE)
_PRINTED_END = re.compile(r"^=+[ \t]*$", re.MULTILINE)


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def without_frames(text: str) -> str:
    """Its printout, with our own headings on the same lines. Any other text is left as it is."""
    if not _PRINTED_PILES.search(text):
        return text
    text = _PRINTED_FOUNDATIONS.sub("\nFoundations: ", _PRINTED_END.sub("", text))
    return _PRINTED_PILES.sub("Fans in columns", text)


def read(text: str) -> Fans:
    """The fans of a JSON board, checked against its foundations if it states them."""
    try:
        board = json.loads(text)
    except json.JSONDecodeError as error:
        raise ParseError(f"neither plain text nor JSON: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError):
        raise ParseError("this JSON is not a board") from None
    piles = board.get(_PILES)
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in piles):
        raise ParseError(f'a JSON board needs "{_PILES}": a list of lists of cards')
    for key, value in board.items():
        if key not in (_PILES, _FOUNDATIONS) and isinstance(value, list) and any(value):
            raise ParseError(f'this game has no "{key}", but cards are there')
    fans = tuple(tuple(map(_card, pile)) for pile in piles)
    heights = heights_of(fans)
    up = board.get(_FOUNDATIONS, [])
    if not isinstance(up, list):
        raise ParseError(f'"{_FOUNDATIONS}" must be a list of cards')
    if up:  # every card that is up, or only the top ones with "" for an empty foundation
        cards = sorted(_card(card) for card in up if card != "")
        check_foundations({card.suit: card.rank for card in cards}, heights)
    for count in range(1, min(len(fans), _PILES_DEMANDED)):
        if not any(fans[count:]) and text.strip() == write(fans[:count]):
            return fans[:count]  # the rest is our own padding
    return fans


def write(fans: Fans) -> str:
    """The JSON for these fans, with every card that is on a foundation.

    Piles that only make up the number are written "[ ]", and true gaps "[]". That is all one to
    Solvitaire, and lets `read` tell them apart.
    """
    piles = [json.dumps([_name(card) for card in fan]) for fan in fans]
    piles += ["[ ]"] * (_PILES_DEMANDED - len(fans))
    fields = [f'"{_PILES}": [{", ".join(piles)}]']
    if any(heights := heights_of(fans)):
        suits = zip(SUITS, heights, strict=True)
        up = [_name(Card(n + 1, suit)) for suit, height in suits for n in range(height)]
        fields.append(f'"{_FOUNDATIONS}": {json.dumps(up)}')
    return "{" + ", ".join(fields) + "}"


def _card(name: str) -> Card:
    """Solvitaire also numbers the ranks, from 1 to 13."""
    numbered = _NUMBERED_CARD.fullmatch(name) if isinstance(name, str) else None
    return Card(int(numbered[1]), numbered[2].upper()) if numbered else Card.parse(name)


def _name(card: Card) -> str:
    return str(card).replace("T", "10")
