"""How hard a puzzle is: for how long a wrong move can pass for a right one."""

from collections.abc import Iterable
from enum import StrEnum

from lucie_widget.analysis.puzzles.forks import Fork
from lucie_widget.analysis.puzzles.harmless import harmless_moves
from lucie_widget.core.position import Position, after_move


class Level(StrEnum):
    """How hard a puzzle is. Each level equals its own word, such as "easy"."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


MEDIUM_DEPTH, HARD_DEPTH = 4, 6


def level_of(fork: Fork) -> Level:
    """The level that a fork's depth gives it."""
    found = depth(fork, HARD_DEPTH)
    if found < MEDIUM_DEPTH:
        return Level.EASY
    return Level.MEDIUM if found < HARD_DEPTH else Level.HARD


def depth(fork: Fork, most: int) -> int:
    """The length of the longest line that begins with a wrong move, counted as far as `most`."""
    starts = [after_move(fork.position, move) for move in fork.wrong_moves]
    known: dict[tuple[Position, int], int] = {}

    def longest(positions: Iterable[Position], most: int) -> int:
        found = 0
        for position in positions:
            _, here = harmless_moves(position)
            if (here, most) not in known:
                further = (after_move(here, move) for move in here.card_moves if not move.draw)
                known[here, most] = 1 + longest(further, most - 1) if most > 1 else 1
            found = max(found, known[here, most])
            if found == most:
                break
        return found

    return longest(starts, most)
