"""Boards on which a slip in a heuristic or a pruning rule will show. Each comes with a win.

Random endings are not enough. A small one holds only high cards, and a large one is nearly always
lost, so that no estimate is too high for it and no pruning can harm it.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from random import Random
from typing import NamedTuple

from lucie_widget.classroom.checks.truth import Truth, UndecidedError
from lucie_widget.core.cards import ACE, DECK, SUITS, Card
from lucie_widget.core.fans import heights_of, lay_out, with_kings_at_bottom
from lucie_widget.core.position import Position, unchecked, under_rules
from lucie_widget.core.rules import CLASSIC, Rules
from lucie_widget.solver import acyclic, wins
from lucie_widget.solver.wins import Line

_EFFORT = 60  # to find a board's win
_SHUFFLES_A_KNOT, _SHUFFLES_A_FORK = 6, 30
_MOST_TO_TRY_HARD = 16  # cards, for the slower solvers of other rules


class Trial(NamedTuple):
    """A board, and a line that wins it. The line is empty if none was found."""

    board: Position
    line: Line


class Dealer:
    """Makes last passes under some `rules`. The same `seed` gives the same ones."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self.rng = rules, Random(seed)
        self.deck = [card for card in DECK if card.rank > ACE or not rules.aces_start_up]

    def shuffled(self, cards: int) -> Position:
        """Any board of so many cards, won or lost."""
        return self._board(lay_out(self.rng.sample(self._highest(cards), cards)))

    def must_go_up(self, card: Card) -> Trial:
        """What is left of one suit lies in order, from this card up."""
        suit = [each for each in self.deck if each.suit == card.suit]
        return _solved(self._board(_out_of_the_way(suit[suit.index(card) :])))

    def must_build(self, card: Card) -> Trial:
        """The same, but this card, which is no King, lies on the next lower one."""
        suit = [each for each in self.deck if each.suit == card.suit]
        lower, _, *higher = suit[suit.index(card) - 1 :]
        return _solved(self._board([[lower, card], *_out_of_the_way(higher)]))

    def stuck_deal(self) -> Trial:
        """A full deal in which no card can go up until one has built."""
        fans: list[Sequence[Card]] = []
        queens = []
        for suit in SUITS:
            first, second, *middle, queen, king = (c for c in self.deck if c.suit == suit)
            fans += [[king, first, second], *_out_of_the_way(middle)]
            queens.append(queen)
        return _solved(self._board([*fans, *_out_of_the_way(queens)]))

    def knot(self, cards: int) -> Trial:
        """A few cards of any ranks are in each other's way. All the higher ones are in order."""
        order = self._order(self._highest(self.rng.randint(cards, len(self.deck))))
        for attempt in range(_SHUFFLES_A_KNOT):
            knot = lay_out(self.rng.sample(order[:cards], cards))
            trial = _solved(self._board([*knot, *_out_of_the_way(order[cards:])]), attempt == 0)
            if not all(move.goes_up for move in trial.line):
                break
        return trial

    def fork(self, cards: int) -> Trial:
        """No card can go up, and there are several builds to choose from."""
        left = self._highest(cards, most_suits=3)
        for _ in range(_SHUFFLES_A_FORK):
            fans = lay_out(self.rng.sample(left, cards))
            cut = self.rng.randint(0, len(fans) // 2)  # as in play, some fans are shorter
            short = [part for fan in fans[:cut] for part in (fan[:1], fan[1:])]
            board = self._board([*short, *fans[cut:]])
            is_fork = len(board.card_moves) > 2 and not any(m.goes_up for m in board.card_moves)
            if is_fork and (trial := _solved(board, try_hard=False)).line:
                return trial
        return _solved(board)

    def deal(self, cards: int, swaps: int) -> Trial:
        """A deal in threes, stacked to need no build, and then with some of its cards swapped.

        One that cannot be won is followed by one with fewer swaps.
        """
        order, try_hard = self._order(self._highest(cards)), True
        while True:
            places = self.rng.sample([n // 3 for n in range(cards)], cards)
            fans: list[list[Card]] = [[] for _ in range(max(places) + 1)]
            for card, place in zip(self._swapped(order, swaps), places, strict=True):
                fans[place].insert(0, card)  # under those that go up before it
            if (trial := _solved(self._board(fans), try_hard)).line:
                return trial
            swaps, try_hard = swaps * 7 // 8, False

    def _highest(self, cards: int, most_suits: int = 4) -> list[Card]:
        """So many cards that could be left: often of one suit or two, and so of low ranks too."""
        fewest_suits = ceil(cards / (len(self.deck) // len(SUITS)))
        suits = self.rng.sample(SUITS, self.rng.randint(fewest_suits, most_suits))
        return self._order([card for card in self.deck if card.suit in suits])[-cards:]

    def _order(self, cards: Sequence[Card]) -> list[Card]:
        """One order in which these cards could go up. Each suit is given from low to high."""
        suits = {suit: iter([card for card in cards if card.suit == suit]) for suit in SUITS}
        return [next(suits[card.suit]) for card in self.rng.sample(cards, len(cards))]

    def _swapped(self, cards: Sequence[Card], swaps: int) -> list[Card]:
        cards = list(cards)
        for _ in range(swaps):
            a, b = self.rng.choices(range(len(cards)), k=2)
            cards[a], cards[b] = cards[b], cards[a]
        return cards

    def _board(self, fans: Sequence[Sequence[Card]]) -> Position:
        """A last pass with these fans, in any order."""
        if self._rules.kings_to_bottom:
            fans = [with_kings_at_bottom(fan) for fan in fans]
        laid = tuple(map(tuple, self.rng.sample(fans, len(fans))))
        return unchecked(laid, heights_of(laid), self._rules, 0, False)


def _out_of_the_way(order: Sequence[Card]) -> list[Sequence[Card]]:
    """Fans of three from which the cards can go up in this order."""
    return [order[n : n + 3][::-1] for n in range(0, len(order), 3)]


def _solved(board: Position, try_hard: bool = True) -> Trial:
    """The board with a win, if one is quickly found. Most rules allow a classic one."""
    line = None
    with suppress(UndecidedError):
        classic = under_rules(board, CLASSIC, 0) if board.rules != CLASSIC else board
        if acyclic.might_win(classic):
            line = Truth(_EFFORT).win(classic)
        if classic is not board:
            line = line and wins.still_wins(board, line)
            if not line and try_hard and len(DECK) - board.cards_up <= _MOST_TO_TRY_HARD:
                line = Truth(_EFFORT).win(board)
    return Trial(board, line or ())
