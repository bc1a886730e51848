"""A reason is a text, and the claims that it makes in a form that a program can check."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from lucie_widget.core.cards import Card
from lucie_widget.core.moves import Move
from lucie_widget.core.spelt import Cards


class Kind(Enum):
    """What a claim says of its cards, A, B and so on.

    All lines stay within this pass. A good line is one that reaches the claim's goal.
    """

    # Of the claim's own line, which is a legal one from the position before the error.
    CAN_GO_UP = auto()  # it puts them all up
    FIRST_UP = auto()  # it is a good line, and sends A up first
    FIRST_INTO_GAP = auto()  # it is a good line, and A is the first card that it puts into a gap
    BUILDS_ON = auto()  # it is a good line, and builds A on B
    NO_DRAW = auto()  # it is a good line, and has no draw

    # Of the position before the error.
    BEST_END = auto()  # no end of the pass is better than one with just these cards up
    MOVES_BEFORE = auto()  # in every good line, A moves (onto C, if there is a C) before B does
    STAYS_DOWN = auto()  # no good line sends A up
    RECEIVES = auto()  # every good line builds on A
    OTHER_KING_FIRST = auto()  # every good line puts another King into a gap before A moves
    DRAWS = auto()  # every good line draws one of them, and each is drawn in some good line
    ALONE = auto()  # A is the only card of its fan
    COVERS = auto()  # the others lie under A

    # Of the position after it.
    FALLS_SHORT = auto()  # there is no good line
    BEST_END_AFTER = auto()  # as BEST_END
    NEVER_MOVE = auto()  # no line moves any of them
    ONLY_MOVE = auto()  # no line moves any other card
    NEVER_UP = auto()  # no line sends any of them up
    MUST_GO_UP = auto()  # they are up wherever no card can move
    LEAVES_ONLY_UP = auto()  # A has no other move, in any line
    NO_GAP = auto()  # no line has an empty fan
    COVERS_AFTER = auto()  # as COVERS
    FULL = auto()  # A's fan holds as many cards as the rules allow


class Claim(NamedTuple):
    """One fact that a reason relies on."""

    kind: Kind
    cards: tuple[Card, ...] = ()
    goal: tuple[Card, ...] = ()  # the cards to get up; with none, the best value that there was
    line: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Reason:
    """What a move did to the cards. Reasons are joined with `+`, as texts are."""

    text: str
    cards: tuple[Card, ...] = ()  # those that it is about
    claims: tuple[Claim, ...] = ()
    is_short: bool = True  # false if it gives no reason that a player could follow on the cards

    def __add__(self, other: Reason | str) -> Reason:
        if isinstance(other, str):
            other = Reason(other)
        cards = Cards(dict.fromkeys(self.cards + other.cards))
        is_short = self.is_short and other.is_short
        return Reason(self.text + other.text, cards, self.claims + other.claims, is_short)


def saying(text: str, *claims: Claim, about: tuple[Card, ...] | None = None) -> Reason:
    """A text with its claims. Unless told otherwise, it is `about` all their cards."""
    if about is None:
        about = tuple(card for claim in claims for card in claim.cards)
    return Reason(text, Cards(dict.fromkeys(about)), claims)
