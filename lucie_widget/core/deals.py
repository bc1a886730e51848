"""Numbered deals and their redeals, card for card as PySolFC makes them.

A deal number gives the same cards forever: nothing here may change its results.
"""

from __future__ import annotations

import random
import secrets
from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from math import floor
from typing import TypeVar

from lucie_widget.core.cards import ACE, DECK, Card
from lucie_widget.core.errors import ArgumentError, whole_number
from lucie_widget.core.fans import lay_out
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move, after_redeal, unchecked
from lucie_widget.core.rules import Rules

T = TypeVar("T")

MAX_DIGITS = 100
SMALL_DEALS = range(1, 32_000)  # these use a linear congruential generator, and their own deck
SMALL_DECK = sorted(DECK, key=lambda card: card.rank)
LARGE_DECK = sorted(DECK, key=lambda card: "CSHD".index(card.suit))


@dataclass(frozen=True, slots=True)
class Shuffler:
    """A game's random generator as a value: its seed, and how many picks it has made."""

    seed: int
    used: int = 0

    def shuffle(self, cards: Sequence[Card]) -> tuple[list[Card], Shuffler]:
        """The cards in a new order, and the generator as that leaves it."""
        picks = congruential_picks if self.seed in SMALL_DEALS else twister_picks
        cards = list(cards)
        swap(cards, picks(self.seed, self.used, len(cards)))
        return cards, Shuffler(self.seed, self.used + len(cards) - 1)

    def play(self, position: Position, move: Move) -> tuple[Position, Shuffler]:
        """The position after a legal move, and the generator as that leaves it."""
        if move.card:
            return after_move(position, move), self
        cards, after = self.shuffle([card for fan in position.fans for card in fan])
        return after_redeal(position, lay_out(cards, position.rules.kings_to_bottom)), after


# Numba compiles the next two functions for batches of deals, so they use only numbers and lists.
def swap(cards: MutableSequence[T], picks: Sequence[int]) -> None:
    """Shuffle in place: each card from the last to the second swaps with the next one picked."""
    for n, picked in enumerate(picks):
        last = len(cards) - 1 - n
        cards[last], cards[picked] = cards[picked], cards[last]


def congruential_picks(state: int, used: int, count: int) -> list[int]:
    """The picks that shuffle `count` cards, after `used` others, as Microsoft's C library picks."""
    picks = []
    for choices in range(count + used, 1, -1):
        state = (214013 * state + 2531011) & 0x7FFFFFFF
        picks.append((state >> 16) % choices)
    return picks[used:]


def twister_picks(seed: int, used: int, count: int) -> list[int]:
    """The same by Python's generator, whose `random()` never changes."""
    uniform = random.Random(seed).random
    for _ in range(used):
        uniform()
    return [floor(uniform() * choices) for choices in range(count, 1, -1)]


def deal(number: int, rules: Rules) -> tuple[Position, Shuffler]:
    """The first layout of a numbered deal, and the generator for its redeals."""
    number = checked_deal_number(number)
    deck = SMALL_DECK if number in SMALL_DEALS else LARGE_DECK
    cards, shuffler = Shuffler(number).shuffle(deck)
    if rules.aces_start_up:
        cards = [card for card in cards if card.rank != ACE]
    heights = (1, 1, 1, 1) if rules.aces_start_up else (0, 0, 0, 0)
    fans = lay_out(cards, rules.kings_to_bottom)
    return unchecked(fans, heights, rules, rules.redeals, False), shuffler


def checked_seed(value: object, name: str, least: int = 0) -> int:
    """Return `value` as an int, provided that it can seed a game and be written in a record."""
    if isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:
        raise ArgumentError(f"{name} has at most {MAX_DIGITS} digits")
    return whole_number(value, name, least)


def checked_deal_number(value: object) -> int:
    """Return `value` as an int, provided that it is the number of a deal."""
    return checked_seed(value, "a deal number", least=1)


def read_typed_number(text: str) -> int | None:
    """The deal number that a person means by a text, which may have spaces or a # before it."""
    digits = text.strip().removeprefix("#").lstrip()
    return int(digits) if digits.isdecimal() and len(digits) <= MAX_DIGITS else None


def random_number(seed: int | None = None) -> int:
    """A deal number that is short enough to pass on; the same one for the same `seed`."""
    source = secrets.SystemRandom() if seed is None else random.Random(seed)
    return 1 + int(source.random() * 999_999_999)
