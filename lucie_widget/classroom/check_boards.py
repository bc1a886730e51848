"""The positions on which a check tries a heuristic or a pruning rule: the same on every run.

Random endings are not enough. A small one holds only high cards, and a large one is nearly always
lost, so that no estimate is too high for it and no pruning can harm it. So these boards are made to
be won, and each comes with its win.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count, islice
from math import ceil
from random import Random
from typing import NamedTuple

from lucie_widget.classroom.oracle import Oracle, UndecidedError
from lucie_widget.core.cards import ACE, DECK, KING, SUITS, Card
from lucie_widget.core.fans import heights_of, lay_out, with_kings_at_bottom
from lucie_widget.core.position import Position, after_move, unchecked, under_rules
from lucie_widget.core.rules import CLASSIC, Rules
from lucie_widget.solver import acyclic
from lucie_widget.solver.lines import Line, still_wins

KeptLine = Callable[[Position, Oracle], Iterator[Position]]  # where a rule leads from a board

_EFFORT_A_BOARD, _EFFORT_A_POSITION = 150, 5
_TINY_POSITIONS, _A_SHUFFLED_BOARD = 30, 4  # the positions from each such board
_OWN_POSITIONS, _OWN_EFFORT = 2000, 20_000  # for each of a teacher's boards
_SHORT_ROUNDS, _SHORT_LINE = 16, 10  # the first rounds take only so many moves of a win
_EFFORT_TO_SOLVE = 60
_SHUFFLES_A_TANGLE, _SHUFFLES_A_FORK = 6, 30
_MOST_TO_TRY_HARD = 16  # cards, for the slower solvers of other rules


class SolvedBoard(NamedTuple):
    """A board, and a line that wins it. The line is empty if none was found."""

    board: Position
    line: Line


class Sample(NamedTuple):
    """Positions from one board, and what is known about them."""

    positions: list[Position]
    oracle: Oracle


def own_sample(board: Position, kept_line: KeptLine | None) -> Sample:
    """A teacher's board: a winning line, any line that a rule keeps, and the nearest positions."""
    oracle = Oracle(_OWN_EFFORT)
    positions: list[Position] = []
    with suppress(UndecidedError):
        if line := oracle.win(board):
            positions += reversed(oracle.follow(board, line))
    if kept_line:
        positions += kept_line(board, oracle)
    positions += islice(_in_reach(board), _OWN_POSITIONS)
    oracle.effort = _OWN_EFFORT
    return Sample(positions, oracle)


def first_samples(rules: Rules) -> Iterator[Sample]:
    """What the least of checks tries: tiny boards, then every size down from a full deal."""
    dealer = Dealer(rules, seed=0)
    for cards in 1, 2, 2, 3, 3, 3, 4, 4:
        positions = list(islice(_in_reach(dealer.shuffled(cards)), _TINY_POSITIONS))
        yield Sample(positions[::-1], Oracle(_EFFORT_A_BOARD))
    yield _along(dealer.deal(len(dealer.deck), swaps=0), dealer.rng)


def shuffled_samples(rules: Rules, positions: int) -> Iterator[Sample]:
    """At most so many positions from shuffled boards of all sizes. Most cannot be won."""
    dealer = Dealer(rules, seed=0)
    for n in range(positions // _A_SHUFFLED_BOARD):
        board = dealer.shuffled(3 + n % (len(dealer.deck) - 2))
        yield Sample(list(islice(_in_reach(board), _A_SHUFFLED_BOARD)), Oracle(_EFFORT_A_BOARD))


def more_samples(rules: Rules, seed: int = 0) -> Iterator[Sample]:
    """Boards of every kind, in turn and without end.

    The first rounds take only the most telling positions, so that a small budget sees many boards.
    Later ones take whole lines, which cost less to make.
    """
    rng = Random(seed)
    for solved in _fixed_boards(rules):
        yield _along(solved, rng, moves=0)
    for number in count():
        for solved in _round(rules, seed + number):
            yield _along(solved, rng, _SHORT_LINE if number < _SHORT_ROUNDS else None)


@lru_cache(maxsize=8)
def _fixed_boards(rules: Rules) -> tuple[SolvedBoard, ...]:
    """For each move of a card, a board that depends on it; a stuck deal; and long fans."""
    dealer = Dealer(rules, seed=0)
    cards = dealer.deck[::-1]
    builders = [card for card in cards if dealer.deck[0].rank < card.rank < KING]
    boards = [*map(dealer.must_go_up, cards), *map(dealer.must_build, builders)]
    boards.append(dealer.stuck_deal())
    if rules.fan_limit is None:
        boards += (board for card in builders for board in dealer.long_runs(card))
    return tuple(boards)


@lru_cache(maxsize=256)  # to find the boards takes longer than to try a function on them
def _round(rules: Rules, seed: int) -> tuple[SolvedBoard, ...]:
    dealer = Dealer(rules, seed)
    size, full = dealer.rng.randint, len(dealer.deck)
    return (
        *map(dealer.tangle, (4, 6, 7, 9, 11)),
        *map(dealer.fork, (8, 10, 12, 14, 17)),
        *(dealer.deal(cards, swaps=cards) for cards in (size(5, 24), size(25, full), full)),
        dealer.deal(full, swaps=size(1, 8)),
    )


def _along(solved: SolvedBoard, rng: Random, moves: int | None = None) -> Sample:
    """The positions along a win, the nearest to it first, and here and there a step off that line.

    If only its first `moves` are wanted, most of those that send a card up are passed over too.
    """
    oracle, positions = Oracle(_EFFORT_A_BOARD), [solved.board]
    passed = oracle.follow(*solved) if solved.line else []
    for position, move in islice(zip(passed, solved.line, strict=False), moves):
        if moves and move.goes_up and rng.random() < 0.75:
            continue
        positions.append(position)
        builds = [move for move in position.card_moves if not move.goes_up]
        if builds and rng.random() < 0.3:
            positions.append(after_move(position, rng.choice(builds)))
    oracle.effort += _EFFORT_A_POSITION * len(positions)
    return Sample(positions[::-1], oracle)


def _in_reach(board: Position) -> Iterator[Position]:
    """Every position that moves can lead to, the nearest first."""
    found, seen = [board], {board}
    for position in found:
        yield position
        for move in position.card_moves:
            if (after := after_move(position, move)) not in seen:
                seen.add(after)
                found.append(after)


class Dealer:
    """Makes last passes under some `rules`. The same `seed` gives the same ones."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self.rng = rules, Random(seed)
        self.deck = [card for card in DECK if card.rank > ACE or not rules.aces_start_up]

    def shuffled(self, cards: int) -> Position:
        """Any board of so many cards, won or lost."""
        return self._board(lay_out(self.rng.sample(self._highest(cards), cards)))

    def must_go_up(self, card: Card) -> SolvedBoard:
        """What is left of one suit lies in order, from this card up."""
        suit = [each for each in self.deck if each.suit == card.suit]
        return _solved(self._board(_out_of_the_way(suit[suit.index(card) :])))

    def must_build(self, card: Card) -> SolvedBoard:
        """The same, but this card, which is no King, lies on the next lower one."""
        suit = [each for each in self.deck if each.suit == card.suit]
        lower, _, *higher = suit[suit.index(card) - 1 :]
        return _solved(self._board([[lower, card], *_out_of_the_way(higher)]))

    def long_runs(self, card: Card) -> list[SolvedBoard]:
        """This card must build onto a run of the higher ones of its suit; or go up from that run.

        In two of the suits, the run lies on the King and Queen of another, as it may in play.
        """
        suit = [each for each in self.deck if each.suit == card.suit]
        lower, _, *higher = suit[suit.index(card) - 1 :]
        under = [] if card.suit in SUITS[:2] else [Card(KING, SUITS[0]), Card(KING - 1, SUITS[0])]
        run = [*under, *higher[::-1]]
        return [_solved(self._board(fans)) for fans in ([[lower, card], run], [[*run, card]])]

    def stuck_deal(self) -> SolvedBoard:
        """A full deal in which no card can go up until one has built."""
        fans: list[Sequence[Card]] = []
        queens = []
        for suit in SUITS:
            first, second, *middle, queen, king = (c for c in self.deck if c.suit == suit)
            fans += [[king, first, second], *_out_of_the_way(middle)]
            queens.append(queen)
        return _solved(self._board([*fans, *_out_of_the_way(queens)]))

    def tangle(self, cards: int) -> SolvedBoard:
        """A few cards of any ranks are in each other's way. All the higher ones are in order."""
        order = self._order(self._highest(self.rng.randint(cards, len(self.deck))))
        for attempt in range(_SHUFFLES_A_TANGLE):
            tangle = lay_out(self.rng.sample(order[:cards], cards))
            solved = _solved(self._board([*tangle, *_out_of_the_way(order[cards:])]), attempt == 0)
            if not all(move.goes_up for move in solved.line):
                break
        return solved

    def fork(self, cards: int) -> SolvedBoard:
        """No card can go up, and there are several builds to choose from."""
        left = self._highest(cards, most_suits=3)
        for _ in range(_SHUFFLES_A_FORK):
            fans = lay_out(self.rng.sample(left, cards))
            cut = self.rng.randint(0, len(fans) // 2)  # as in play, some fans are shorter
            short = [part for fan in fans[:cut] for part in (fan[:1], fan[1:])]
            board = self._board([*short, *fans[cut:]])
            is_fork = len(board.card_moves) > 2 and not any(m.goes_up for m in board.card_moves)
            if is_fork and (solved := _solved(board, try_hard=False)).line:
                return solved
        return _solved(board)

    def deal(self, cards: int, swaps: int) -> SolvedBoard:
        """A deal in threes, stacked to need no build, and then with some of its cards swapped.

        One that cannot be won is followed by one with fewer swaps.
        """
        order, try_hard = self._order(self._highest(cards)), True
        while True:
            places = self.rng.sample([n // 3 for n in range(cards)], cards)
            fans: list[list[Card]] = [[] for _ in range(max(places) + 1)]
            for card, place in zip(self._swapped(order, swaps), places, strict=True):
                fans[place].insert(0, card)  # under those that go up before it
            if (solved := _solved(self._board(fans), try_hard)).line:
                return solved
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


def _solved(board: Position, try_hard: bool = True) -> SolvedBoard:
    """The board with a win, if one is quickly found. Most rules allow a classic one."""
    line = None
    with suppress(UndecidedError):
        classic = under_rules(board, CLASSIC, 0) if board.rules != CLASSIC else board
        if acyclic.might_win(classic):
            line = Oracle(_EFFORT_TO_SOLVE).win(classic)
        if classic is not board:
            line = line and still_wins(board, line)
            if not line and try_hard and len(DECK) - board.cards_up <= _MOST_TO_TRY_HARD:
                line = Oracle(_EFFORT_TO_SOLVE).win(board)
    return SolvedBoard(board, line or ())
