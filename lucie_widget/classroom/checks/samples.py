"""The positions on which a check tries a function. They are the same on every run."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count, islice
from random import Random
from typing import NamedTuple

from lucie_widget.classroom.checks.trial_boards import Dealer, Trial
from lucie_widget.classroom.checks.truth import Truth, UndecidedError
from lucie_widget.core.cards import KING
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.rules import Rules

Path = Callable[[Position, Truth], Iterator[Position]]

_EFFORT_A_BOARD, _EFFORT_A_POSITION = 150, 5
_TINY_POSITIONS = 30  # from each tiny board
_OWN_POSITIONS, _OWN_EFFORT = 2000, 20_000  # for each of a teacher's boards
_CHOOSY_ROUNDS, _CHOOSY_MOVES = 16, 10


class Sample(NamedTuple):
    """Positions from one board, and what is known about them."""

    positions: list[Position]
    truth: Truth


def own_sample(board: Position, path: Path | None) -> Sample:
    """A teacher's board: a winning line, the check's own `path`, and the nearest positions."""
    truth = Truth(_OWN_EFFORT)
    positions: list[Position] = []
    with suppress(UndecidedError):
        if line := truth.win(board):
            positions += reversed(truth.follow(board, line))
    if path:
        positions += path(board, truth)
    positions += islice(_in_reach(board), _OWN_POSITIONS)
    truth.effort = _OWN_EFFORT
    return Sample(positions, truth)


def first_samples(rules: Rules) -> Iterator[Sample]:
    """What the least of checks tries: tiny boards, then every size down from a full deal."""
    dealer = Dealer(rules, seed=0)
    for cards in 1, 2, 2, 3, 3, 3, 4, 4:
        positions = list(islice(_in_reach(dealer.shuffled(cards)), _TINY_POSITIONS))
        yield Sample(positions[::-1], Truth(_EFFORT_A_BOARD))
    yield _along(dealer.deal(len(dealer.deck), swaps=0), dealer.rng)


def more_samples(rules: Rules, seed: int = 0) -> Iterator[Sample]:
    """Boards of every kind, in turn and without end.

    The first rounds take only the most telling positions, so that a small budget sees many boards.
    Later ones take whole lines, which cost less to make.
    """
    rng = Random(seed)
    for trial in _set_pieces(rules):
        yield _along(trial, rng, moves=0)
    for number in count():
        for trial in _round(rules, seed + number):
            yield _along(trial, rng, _CHOOSY_MOVES if number < _CHOOSY_ROUNDS else None)


@lru_cache(maxsize=8)
def _set_pieces(rules: Rules) -> tuple[Trial, ...]:
    """For each move that a card can make, a board that depends on it; and a stuck full deal."""
    dealer = Dealer(rules, seed=0)
    cards = dealer.deck[::-1]
    builders = [card for card in cards if dealer.deck[0].rank < card.rank < KING]
    return *map(dealer.must_go_up, cards), *map(dealer.must_build, builders), dealer.stuck_deal()


@lru_cache(maxsize=256)  # to find the boards takes longer than to try a function on them
def _round(rules: Rules, seed: int) -> tuple[Trial, ...]:
    dealer = Dealer(rules, seed)
    size, full = dealer.rng.randint, len(dealer.deck)
    return (
        *map(dealer.knot, (4, 6, 7, 9, 11)),
        *map(dealer.fork, (8, 10, 12, 14, 17)),
        *(dealer.deal(cards, swaps=cards) for cards in (size(5, 24), size(25, full), full)),
        dealer.deal(full, swaps=size(1, 8)),
    )


def _along(trial: Trial, rng: Random, moves: int | None = None) -> Sample:
    """The positions along a win, the nearest to it first, and here and there a step off that line.

    If only its first `moves` are wanted, most of those that send a card up are passed over too.
    """
    truth, positions = Truth(_EFFORT_A_BOARD), [trial.board]
    passed = truth.follow(*trial) if trial.line else []
    for position, move in islice(zip(passed, trial.line, strict=False), moves):
        if moves and move.goes_up and rng.random() < 0.75:
            continue
        positions.append(position)
        builds = [move for move in position.card_moves if not move.goes_up]
        if builds and rng.random() < 0.3:
            positions.append(after_move(position, rng.choice(builds)))
    truth.effort += _EFFORT_A_POSITION * len(positions)
    return Sample(positions[::-1], truth)


def _in_reach(board: Position) -> Iterator[Position]:
    """Every position that moves can lead to, the nearest first."""
    found, seen = [board], {board}
    for position in found:
        yield position
        for move in position.card_moves:
            if (after := after_move(position, move)) not in seen:
                seen.add(after)
                found.append(after)
