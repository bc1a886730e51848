"""Forks: the points on a winning line where three or more moves are legal, and only one wins."""

from typing import NamedTuple

from lucie_widget.coach.puzzles.harmless import harmless_moves
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.rules import builds_once
from lucie_widget.solver import wins
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.wins import Line

FEWEST_MOVES = 3


class Fork(NamedTuple):
    """A position, and a line that wins from it. No other first move wins."""

    position: Position
    line: Line

    @property
    def answer(self) -> Move:
        return self.line[0]

    @property
    def wrong_moves(self) -> list[Move]:
        return [move for move in self.position.card_moves if move != self.answer]


def winning_line(position: Position, budget: Budget) -> Job[Line | None]:
    """A line that wins this pass. None if there is none, or if the budget is spent first."""
    finding = yield from wins.search(position, budget)
    return finding.line() if finding.line else None


def next_fork(position: Position, line: Line, budget: Budget) -> Job[tuple[Line, Fork | None]]:
    """Follow a winning line, harmless moves first. Return the moves to its next fork, and the fork.

    If no fork is found within the budget, the moves go on to the win.
    """
    played: list[Move] = []
    while line:
        harmless, settled = harmless_moves(position)
        rest = wins.still_wins(settled, line)
        if rest is None:
            rest = yield from winning_line(settled, budget)
        if rest is None:
            break
        played += harmless
        position, line = settled, rest
        if line:
            if (yield from _is_fork(position, line, budget)):
                return tuple(played), Fork(position, line)
            line = _with_draw_put_off(position, line)
            played.append(line[0])
            position, line = after_move(position, line[0]), line[1:]
        yield
    return (*played, *line), None


def fork_after(fork: Fork, budget: Budget) -> Job[tuple[Line, Fork | None]]:
    """`next_fork`, once this fork's answer has been played."""
    return next_fork(after_move(fork.position, fork.answer), fork.line[1:], budget)


def _with_draw_put_off(position: Position, line: Line) -> Line:
    """Make any other move first that keeps the line's win, until the draw is the only move."""
    if line[0].draw and builds_once(position.rules):  # or other moves might never run out
        for move in position.card_moves:
            if not move.draw and (rest := wins.still_wins(after_move(position, move), line)):
                return (move, *rest)
    return line


def _is_fork(position: Position, line: Line, budget: Budget) -> Job[bool]:
    """Whether there are enough moves here, and all but the line's first are proved to lose."""
    if len(position.card_moves) < FEWEST_MOVES:
        return False
    others = [after_move(position, move) for move in position.card_moves if move != line[0]]
    for other in others:  # often the same line wins after another move, which needs no search
        if wins.still_wins(other, line) is not None:
            return False
        yield
    for other in others:
        finding = yield from wins.search(other, budget)
        if finding.line or not finding.proved:
            return False
    return True
