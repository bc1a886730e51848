"""Suits and cards."""

from __future__ import annotations

import sys
import unicodedata
from enum import StrEnum
from functools import total_ordering
from typing import Any, NoReturn, SupportsIndex, TypeVar

from lucie_widget.core.display import lazy_import
from lucie_widget.core.errors import ArgumentError, ParseError, quoted

T = TypeVar("T")

ACE, KING = 1, 13
RANKS = "A23456789TJQK"
_RANK_NAMES = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
# Suit symbols become letters, dashes become hyphens, and invisible characters are dropped.
_PLAIN = str.maketrans(
    "♣♧♦♢♥♡❤♠♤\u2010\u2011\u2012\u2013\u2014\u2212",
    "CCDDHHHSS------",
    "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060",
)


class Suit(StrEnum):
    """A suit. Each equals its letter: `Suit.CLUBS == "C"`."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


SUITS = tuple(Suit)


@total_ordering
class Card:
    """One of the 52 cards: a `rank` from 1 (Ace) to 13 (King), and a `suit` or its letter.

    Cards sort by suit, then rank.

    >>> import lucie_widget as lucie
    >>> lucie.Card(10, "D")
    TD
    >>> lucie.Card.parse("q♥").name
    'Queen of hearts'
    """

    # Each card exists once, so the built-in identity comparison and hash are by value, and fast.
    __slots__ = ("rank", "suit")
    rank: int
    suit: Suit

    def __new__(cls, rank: int, suit: Suit | str) -> Card:
        if rank not in range(ACE, KING + 1) or suit not in SUITS:
            raise ArgumentError(f"a card has a rank 1 to 13 and a suit C, D, H or S: {rank, suit}")
        return DECK[13 * SUITS.index(Suit(suit)) + int(rank) - 1]

    @staticmethod
    def parse(text: str | Card) -> Card:
        """The card that `text` names: `TD`, `10d`, `10♦` and the like."""
        card = read_card(text) if isinstance(text, str) else text
        if not isinstance(card, Card):
            raise ParseError(f"{quoted(text)} is not a card; cards look like AS, 7H, TD or 10D")
        return card

    @property
    def name(self) -> str:
        """The card in words: "Queen of hearts"."""
        return f"{_RANK_NAMES[self.rank - 1]} of {self.suit.name.lower()}"

    def __repr__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (self.suit, self.rank) < (other.suit, other.rank)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    def __reduce__(self) -> tuple[type[Card], tuple[int, str]]:
        return Card, (self.rank, self.suit.value)

    def _repr_svg_(self) -> str:
        return str(lazy_import("svg.board.card_svg")(self))


def _make_card(rank: int, suit: Suit) -> Card:
    """Make the one copy of a card, going round `Card`'s own guards."""
    card = object.__new__(Card)
    object.__setattr__(card, "rank", rank)
    object.__setattr__(card, "suit", suit)
    return card


DECK = tuple(_make_card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
_BY_TEXT = {spelling: c for c in DECK for spelling in (str(c), str(c).replace("T", "10"))}


def builds_in_suit(card: Card, onto: Card) -> bool:
    """Whether `onto` is the next higher card of the same suit."""
    return onto.suit is card.suit and onto.rank == card.rank + 1


def plain(text: str) -> str:
    """Spell suit symbols, dashes and odd spaces in ASCII, and drop invisible characters."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)


def read_card(text: str) -> Card | None:
    """The card that `text` names, if any."""
    return _BY_TEXT.get(plain(text).strip().upper())


class NotationTuple(tuple[T, ...]):
    """A tuple whose `in`, `index` and `count` also take an item's text: `"TD-JD" in moves`.

    A card or a move does not equal its text. Equal things must hash alike, and one move has many
    spellings; and every search would pay for the slower comparison. So the tuple reads the text.
    """

    __slots__ = ()

    def _meant_by(self, item: object) -> object:
        raise NotImplementedError

    def __contains__(self, item: object) -> bool:
        return super().__contains__(self._meant_by(item))

    def index(self, item: Any, start: SupportsIndex = 0, stop: SupportsIndex = sys.maxsize) -> int:
        return super().index(self._meant_by(item), start, stop)

    def count(self, item: Any) -> int:
        return super().count(self._meant_by(item))

    def __getitem__(self, where: Any) -> Any:
        found = tuple.__getitem__(self, where)
        return type(self)(found) if isinstance(where, slice) else found


class Cards(NotationTuple[Card]):
    """A tuple of cards."""

    __slots__ = ()

    def _meant_by(self, item: object) -> object:
        return read_card(item) if isinstance(item, str) else item
