"""The positions on which a check tries a function. They are the same on every run.

Random endings are not enough. A small one holds only high cards, and a large one is nearly always
lost, so that no estimate is too high for it and no pruning can harm it. These boards are made to
be won, and each kind shows a kind of slip:

- a *knot* is a few shuffled cards of any ranks, with the higher cards out of their way;
- a *deal* of any size is stacked to need no build, and then has some of its cards swapped;
- a *lesson* makes one card's move the only way on.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from random import Random
from typing import NamedTuple

from lucie_widget.classroom.truth import Truth, UndecidedError
from lucie_widget.core.cards import ACE, DECK, SUITS, Card
from lucie_widget.core.fans import lay_out, with_kings_at_bottom
from lucie_widget.core.position import Position, after_move, under_rules
from lucie_widget.core.rules import CLASSIC, Rules
from lucie_widget.solver import wins
from lucie_widget.solver.wins import Line

_EFFORT_A_BOARD, _EFFORT_A_POSITION, _SHUFFLES_A_KNOT = 150, 5, 8
_TINY_POSITIONS, _CHOOSY_ROUNDS = 30, 24
_MOST_TO_TRY_HARD = 16  # cards, for the slower solvers of other rules
_OWN_POSITIONS, _OWN_EFFORT = 2000, 20_000  # for each of a teacher's boards

Path = Callable[[Position, Truth], Iterator[Position]]


class Sample(NamedTuple):
    """Positions from one board, and what is known about them."""

    positions: list[Position]
    truth: Truth


def own_sample(board: Position, path: Path | None) -> Sample:
    """A teacher's board: a winning line, the check's own `path`, and the nearest positions."""
    truth, positions = Truth(_OWN_EFFORT), []
    with suppress(UndecidedError):
        if line := truth.win(board):
            positions += reversed(truth.follow(board, line))
    if path:
        positions += path(board, truth)
    positions += islice(_in_reach(board), _OWN_POSITIONS)
    truth.effort = _OWN_EFFORT
    return Sample(positions, truth)


class Sampler:
    """Makes boards under some `rules`, and chooses positions from them."""

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        self._rules, self._rng = rules, Random(seed)
        self._deck = [card for card in DECK if card.rank > ACE or not rules.aces_start_up]

    def first(self) -> Iterator[Sample]:
        """What the least of checks tries: tiny boards, then every size down from a full deal."""
        for cards in 1, 2, 2, 3, 3, 3, 4, 4:
            board = self._board(lay_out(self._rng.sample(self._highest(cards), cards)))
            positions = list(islice(_in_reach(board), _TINY_POSITIONS))
            yield Sample(positions[::-1], Truth(_EFFORT_A_BOARD))
        board, line = self._deal(len(self._deck), swaps=0)
        truth = Truth(_EFFORT_A_BOARD + _EFFORT_A_POSITION * len(DECK))
        yield Sample(truth.follow(board, line)[::-1], truth)

    def more(self) -> Iterator[Sample]:
        """Boards of every kind, in turn and without end.

        The first rounds take only the most telling positions, so that a small budget sees many
        boards. Later ones take whole lines, which cost less to make.
        """
        rng, full = self._rng, len(self._deck)
        for card in rng.sample(self._deck, full):
            yield self._along(*self._lesson(card), moves=0)
        yield self._along(*self._stuck_deal(), moves=4)
        for round_ in count():
            is_choosy = round_ < _CHOOSY_ROUNDS
            for cards in 4, 5, 6, 7, 8, 9, 10, 12:
                yield self._along(*self._knot(cards), cards // 2 if is_choosy else full)
            sizes = rng.randint(5, 12), rng.randint(13, 24), rng.randint(25, full), full
            for cards in sizes:
                yield self._along(*self._deal(cards, swaps=cards), 12 if is_choosy else 2 * full)
            yield self._along(*self._deal(full, rng.randint(1, 8)), 4 if is_choosy else 2 * full)

    def _lesson(self, card: Card) -> tuple[Position, Line]:
        """This card lies on the next lower of its suit, so it must build; or else it must go up."""
        suit = [each for each in self._deck if each.suit == card.suit]
        place = suit.index(card)
        fan = [card] if card in (suit[0], suit[-1]) else [suit[place - 1], card]
        board = self._board([fan, *_out_of_the_way(suit[place + 1 :])])
        return board, _a_win(board)

    def _stuck_deal(self) -> tuple[Position, Line]:
        """A full deal in which no card can go up until one has built."""
        fans: list[Sequence[Card]] = []
        queens = []
        for suit in SUITS:
            first, second, *middle, queen, king = (c for c in self._deck if c.suit == suit)
            fans += [[king, first, second], *_out_of_the_way(middle)]
            queens.append(queen)
        board = self._board([*fans, *_out_of_the_way(queens)])
        return board, _a_win(board)

    def _knot(self, cards: int) -> tuple[Position, Line]:
        """The next few cards to go up are shuffled, until they are in each other's way."""
        order = self._order(self._highest(self._rng.randint(cards, len(self._deck))))
        for attempt in range(_SHUFFLES_A_KNOT):
            knot = self._rng.sample(order[:cards], cards)
            board = self._board([*lay_out(knot), *_out_of_the_way(order[cards:])])
            line = _a_win(board, try_hard=attempt == 0)
            if not all(move.goes_up for move in line):
                break
        return board, line

    def _deal(self, cards: int, swaps: int) -> tuple[Position, Line]:
        """A deal in threes that can be won. Each that cannot is followed by one less shuffled."""
        order, try_hard = self._order(self._highest(cards)), True
        while True:
            places = self._rng.sample([n // 3 for n in range(cards)], cards)
            fans: list[list[Card]] = [[] for _ in range(max(places) + 1)]
            for card, place in zip(self._swapped(order, swaps), places, strict=True):
                fans[place].insert(0, card)  # under those that go up before it
            board = self._board(fans)
            if line := _a_win(board, try_hard):
                return board, line
            swaps, try_hard = swaps * 7 // 8, False  # with no swap, the cards go straight up

    def _along(self, board: Position, line: Line, moves: int) -> Sample:
        """Positions from the first `moves` of a win, and here and there a step off that line.

        It passes over some of those that are easy, since the win goes on by sending a card up.
        """
        truth, positions = Truth(_EFFORT_A_BOARD), [board]
        passed = truth.follow(board, line) if line else []
        for position, move in islice(zip(passed, line, strict=False), moves):
            if move.goes_up and moves < len(line) and self._rng.random() < 0.6:
                continue
            positions.append(position)
            builds = [move for move in position.card_moves if not move.goes_up]
            if builds and self._rng.random() < 0.3:
                positions.append(after_move(position, self._rng.choice(builds)))
        truth.effort += _EFFORT_A_POSITION * len(positions)
        return Sample(positions[::-1], truth)

    def _highest(self, cards: int) -> list[Card]:
        """So many cards that could be left: often of one suit or two, and so of low ranks too."""
        suits = self._rng.sample(SUITS, len(SUITS))
        needed = -(-cards * len(SUITS) // len(self._deck))
        used = suits[: self._rng.randint(needed, len(SUITS))]
        return self._order([card for card in self._deck if card.suit in used])[-cards:]

    def _order(self, cards: Sequence[Card]) -> list[Card]:
        """One order in which these cards could go up."""
        suits = {suit: iter(sorted(card for card in cards if card.suit == suit)) for suit in SUITS}
        return [next(suits[card.suit]) for card in self._rng.sample(cards, len(cards))]

    def _swapped(self, cards: Sequence[Card], swaps: int) -> list[Card]:
        cards = list(cards)
        for _ in range(swaps):
            a, b = self._rng.randrange(len(cards)), self._rng.randrange(len(cards))
            cards[a], cards[b] = cards[b], cards[a]
        return cards

    def _board(self, fans: Sequence[Sequence[Card]]) -> Position:
        """A last pass with these fans, in any order."""
        if self._rules.kings_to_bottom:
            fans = [with_kings_at_bottom(fan) for fan in fans]
        return Position(self._rng.sample(fans, len(fans)), rules=self._rules, redeals_left=0)


def _out_of_the_way(order: Sequence[Card]) -> list[Sequence[Card]]:
    """Fans of three from which the cards can go up in this order."""
    return [order[n : n + 3][::-1] for n in range(0, len(order), 3)]


def _a_win(board: Position, try_hard: bool = True) -> Line:
    """A win if one is quickly found, else no moves. Most rules allow a classic one."""
    with suppress(UndecidedError):
        if board.rules != CLASSIC:
            try_hard = try_hard and len(DECK) - board.cards_up <= _MOST_TO_TRY_HARD
            classic = Truth(_EFFORT_A_BOARD).win(under_rules(board, CLASSIC, 0))
            if line := classic and wins.still_wins(board, classic):
                return line
        if try_hard or board.rules == CLASSIC:
            return Truth(_EFFORT_A_BOARD).win(board) or ()
    return ()


def _in_reach(board: Position) -> Iterator[Position]:
    """Every position that moves can lead to, the nearest first."""
    found, seen = [board], {board}
    for position in found:
        yield position
        for move in position.card_moves:
            if (after := after_move(position, move)) not in seen:
                seen.add(after)
                found.append(after)
