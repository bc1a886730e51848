"""What every solver answers about one pass, and the plain ways to answer that suit any rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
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


@dataclass(frozen=True)
class Goal:
    """The best foundations that were found to end this pass with, and the way to them."""

    chance: float  # to win the game from there. Where no table fits, it is 0 for all but a win
    error: float  # the standard error of that chance
    up: int  # their cards, as one of the kernel's sets
    proved: bool  # that none are better; if the budget was spent, `chance` is only a lower bound
    line: Callable[[], Line] = field(default=tuple, compare=False)  # works out the card moves

    @property
    def wins(self) -> bool:
        """Whether every card goes up in this pass."""
        return self.up == ALL


def win_by(line: Callable[[], Line]) -> Goal:
    """The goal in a pass that this line wins."""
    return Goal(1.0, 0.0, ALL, proved=True, line=line)


def no_chance(position: Position, proved: bool) -> Goal:
    """The goal where no line was found to give any chance."""
    return Goal(0.0, 0.0, cards_up_at(position), proved)


def goal_at(up: int, table: Table, line: Callable[[], Line] = tuple, proved: bool = True) -> Goal:
    """The goal of ending the pass with this set of cards up, as a table rates it."""
    chance, error = map(float, table.at(up))  # a compiled engine's table holds NumPy's numbers
    return Goal(chance, error, up, proved, line)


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

    def find_win(self) -> Job[Goal]:
        """Seek a win and no more, which may be quicker. Its line may hold needless moves."""
        moves, proved, lost = yield from self.most_cards()
        if cards_up_after(self.position, moves) == 52:
            return win_by(lambda: moves)
        return no_chance(self.position, proved or lost)

    def ever_up(self) -> Job[int | None]:
        """The set of the cards that some line puts up. None if there are too many lines to try."""
        known = 0
        for position, met in positions_in_reach(self.position):
            if self.budget.spent or met > _MOST_POSITIONS_WALKED:
                return None
            known |= cards_up_at(position)
            if known == ALL:
                break
            yield
        return known

    def best_ending(self, table: Table, enough: float) -> Job[Goal]:
        """The ending that `table` rates highest, or the first found that it rates `enough`.

        It holds cards back if that pays. Only a solver for rules that have a table needs this.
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


def positions_in_reach(start: Position) -> Iterator[tuple[Position, int]]:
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
