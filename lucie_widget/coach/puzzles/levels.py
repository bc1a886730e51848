"""How hard a puzzle is: for how long a wrong move can pass for a right one.

A puzzle's depth is the length of the longest line that begins with a wrong move. Harmless moves are
made along the way, and not counted. Nor does the line go on by a draw, which some card nearly
always allows. The deeper a puzzle, the further one must look to see every wrong move stuck.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache

from lucie_widget.coach.puzzles.forks import Fork
from lucie_widget.coach.puzzles.harmless import harmless_moves
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move

MEDIUM_DEPTH, HARD_DEPTH = 4, 6  # the least of each


class Level(StrEnum):
    """How hard a puzzle is. Each level equals its own word, such as "easy"."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def level_of(fork: Fork) -> Level:
    """The level that a fork's depth gives it."""
    found = depth(fork, most=HARD_DEPTH)
    if found < MEDIUM_DEPTH:
        return Level.EASY
    return Level.MEDIUM if found < HARD_DEPTH else Level.HARD


def depth(fork: Fork, most: int) -> int:
    """The length of the longest line that begins with a wrong move, counted as far as `most`."""

    def longest_by(moves: Iterable[Move], position: Position, most: int) -> int:
        longest = 0
        for move in moves:
            if longest == most:
                break
            _, settled = harmless_moves(after_move(position, move))
            longest = max(longest, 1 + longest_from(settled, most - 1))
        return longest

    @cache  # many orders of the same moves lead to one position
    def longest_from(position: Position, most: int) -> int:
        return longest_by((move for move in position.card_moves if not move.draw), position, most)

    return longest_by(fork.wrong_moves, fork.position, most)
