"""Numbered deals and their redeals, card for card as PySolFC makes them.

A deal number gives the same cards forever: nothing here may change its results.
"""

from __future__ import annotations

import random
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lucie_widget.core.cards import ACE, DECK, Card
from lucie_widget.core.errors import ArgumentError, whole_number
from lucie_widget.core.fans import lay_out
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move, after_redeal, unchecked
from lucie_widget.core.rules import Rules

MAX_DIGITS = 100
_SMALL_DEALS = range(1, 32_000)  # these use a linear congruential generator, and their own deck
_BY_RANK = sorted(DECK, key=lambda card: card.rank)
_BY_SUIT = sorted(DECK, key=lambda card: "CSHD".index(card.suit))


@dataclass(frozen=True, slots=True)
class Shuffler:
    """A game's random generator as a value: its seed, and how many picks it has made."""

    seed: int
    used: int = 0

    def shuffle(self, cards: Sequence[Card]) -> tuple[list[Card], Shuffler]:
        """The cards in a new order, and the generator as that leaves it."""
        pick, cards = self._picker(), list(cards)
        for i in range(len(cards) - 1, 0, -1):
            j = pick(i + 1)
            cards[i], cards[j] = cards[j], cards[i]
        return cards, Shuffler(self.seed, self.used + len(cards) - 1)

    def play(self, position: Position, move: Move) -> tuple[Position, Shuffler]:
        """The position after a legal move, and the generator as that leaves it."""
        if move.card:
            return after_move(position, move), self
        cards, after = self.shuffle([card for fan in position.fans for card in fan])
        return after_redeal(position, lay_out(cards, position.rules.kings_to_bottom)), after

    def _picker(self) -> Callable[[int], int]:
        """A function that makes the next picks, found by repeating those already made."""
        pick = _congruential(self.seed) if self.seed in _SMALL_DEALS else _twister(self.seed)
        for _ in range(self.used):
            pick(1)
        return pick


def _congruential(state: int) -> Callable[[int], int]:
    """Picks from `range(k)` by the generator of Microsoft's C library."""

    def pick(k: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) & 0x7FFFFFFF
        return (state >> 16) % k

    return pick


def _twister(seed: int) -> Callable[[int], int]:
    """Picks from `range(k)` by Python's generator, whose `random()` never changes."""
    uniform = random.Random(seed).random
    return lambda k: int(uniform() * k)


def deal(number: int, rules: Rules) -> tuple[Position, Shuffler]:
    """The first layout of a numbered deal, and the generator for its redeals."""
    number = checked_deal_number(number)
    deck = _BY_RANK if number in _SMALL_DEALS else _BY_SUIT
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


def read_number(text: str) -> int | None:
    """The deal number or seed that a text spells, if it is nothing but such digits."""
    return int(text) if text.isdecimal() and len(text) <= MAX_DIGITS else None


def read_typed_number(text: str) -> int | None:
    """The deal number that a person means by a text, which may have spaces or a # before it."""
    return read_number(text.strip().removeprefix("#").lstrip())


def random_number(seed: int | None = None) -> int:
    """A deal number that is short enough to pass on; the same one for the same `seed`."""
    source = secrets.SystemRandom() if seed is None else random.Random(seed)
    return 1 + int(source.random() * 999_999_999)
