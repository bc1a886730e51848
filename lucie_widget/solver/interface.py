"""What every solver answers about one pass, and the plain ways to answer that suit any rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move, cards_up_after
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.card_sets import cards_up_at
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.layouts import key_of
from lucie_widget.solver.lines import Line
from lucie_widget.solver.tables import Table

_MOST_POSITIONS_WALKED = 20_000


class Outcome(NamedTuple):
    """The line that put the most cards up, and what is proved about the others."""

    moves: Line
    proved: bool  # that no line puts more cards up
    lost: bool = False  # that no line wins, even if `proved` is false


class Finding(NamedTuple):
    """What a search for a win found."""

    line: Callable[[], Line] | None  # works out a winning line; None if none was found
    proved: bool = True  # false if the budget was spent before the pass was known to be won or lost


class PassEnding(NamedTuple):
    """The foundations at which to redeal."""

    up: int  # their cards, as one of the kernel's sets
    line: Callable[[], Line]  # works out the moves to them
    proved: bool  # that the search was over within the budget


class Solver(ABC):
    """An exact search of the pass that starts at one position. `passes.SOLVERS` lists them all.

    A compiled `engine` is for batches. A solver that uses it neither pauses nor heeds the budget.
    """

    def __init__(self, position: Position, budget: Budget, engine: Engine = PLAIN) -> None:
        self.position, self.budget, self.engine = position, budget, engine

    @staticmethod
    @abstractmethod
    def serves(position: Position) -> bool:
        """Whether the rules allow all that this solver's shortcuts assume, and no more."""

    @abstractmethod
    def most_cards(self) -> Job[Outcome]:
        """A line that wins, else the one found to put the most cards up. No move is needless."""

    def find_win(self) -> Job[Finding]:
        """Seek a win and no more, which may be quicker. Its line may hold needless moves."""
        moves, proved, lost = yield from self.most_cards()
        if cards_up_after(self.position, moves) == 52:
            return Finding(lambda: moves)
        return Finding(None, proved or lost)

    def ever_up(self) -> Job[int | None]:
        """The set of the cards that some line puts up. None if there are too many lines to try."""
        known = 0
        for position, met in walk(self.position):
            if self.budget.spent or met > _MOST_POSITIONS_WALKED:
                return None
            known |= cards_up_at(position)
            if known == ALL:
                break
            yield
        return known

    def best_ending(self, table: Table, enough: float) -> Job[PassEnding | None]:
        """The ending that `table` rates highest, or the first found that it rates `enough`.

        It holds cards back if that pays. None if the budget is spent before any is found.
        Only a solver for rules that have a table needs this.
        """
        raise NotImplementedError


def moves_to_try(position: Position) -> Sequence[Move]:
    """The card moves, less those that no line needs in order to put up the most cards.

    One gap stands for all. Where builds are in suit, a top card that can go up does: the only card
    that could build on it is up already, so it can only be in the way.
    """
    moves = position.card_moves
    if not position.rules.build_any_suit:
        for move in moves:
            if move.goes_up and not move.draw:
                return [move]
    first_gap = position.fans.index(()) + 1 if () in position.fans else None
    return [move for move in moves if move.gap in (None, first_gap)]


def walk(start: Position) -> Iterator[tuple[Position, int]]:
    """Each position that `moves_to_try` leaves in reach, with how many have been met so far."""
    stack, seen = [start], {key_of(start)}
    while stack:
        position = stack.pop()
        yield position, len(seen)
        for move in moves_to_try(position):
            child = after_move(position, move)
            if (key := key_of(child)) not in seen:
                seen.add(key)
                stack.append(child)
