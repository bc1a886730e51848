"""Where the cards of one fan lie within its cell of the grid."""

from functools import cache
from math import ceil
from typing import NamedTuple

from lucie_widget.svg.deck import HEIGHT, WIDTH

CELL_WIDTH, CELL_HEIGHT = 144, 112
_ROOM_ACROSS, _ROOM_DOWN = 128, 104
_LEFT = (CELL_WIDTH - _ROOM_ACROSS) / 2
_STEP, _TIGHTEST_STEP, _ROW_STEP = 21, 18, 37  # a rank and suit fill 17 by 36 units
_ARC = ((2, -4), (0, -1), (1, 2), (3, 4))  # the drop and the turn of a short fan's cards


class Spot(NamedTuple):
    """A card's centre within the cell, its turn in degrees, and its scale."""

    x: float
    y: float
    turn: float = 0
    scale: float = 1


@cache
def spread(count: int) -> tuple[Spot, ...]:
    """The spots of a fan's cards, bottom first.

    Up to four cards keep their spots whatever the count, so a move disturbs no other card.
    A longer fan closes up, then shrinks and wraps, so that it never leaves its cell.
    """
    if count > len(_ARC):
        return _in_rows(count)
    x, y = _LEFT + WIDTH / 2 + 1, CELL_HEIGHT / 2 - 3
    arc = enumerate(_ARC[:count])
    return tuple(Spot(x + n * _STEP, y + drop, turn) for n, (drop, turn) in arc)


def _in_rows(count: int) -> tuple[Spot, ...]:
    """The spots of a long fan, in however many rows let its cards be largest."""
    widest = max(range(count, 1, -1), key=lambda across: _scale(across, ceil(count / across)))
    rows = ceil(count / widest)
    scale = _scale(widest, rows)
    across = ceil(count / rows)  # share the cards evenly among those rows
    step = min(_STEP, (_ROOM_ACROSS / scale - WIDTH) / (across - 1))
    top = (CELL_HEIGHT - scale * (HEIGHT + (rows - 1) * _ROW_STEP)) / 2
    spots = []
    for n in range(count):
        row, column = divmod(n, across)
        x = _LEFT + scale * (WIDTH / 2 + column * step)
        y = top + scale * (HEIGHT / 2 + row * _ROW_STEP)
        spots.append(Spot(round(x, 1), round(y, 1), scale=round(scale, 3)))
    return tuple(spots)


def _scale(across: int, rows: int) -> float:
    """How far cards must shrink for so many columns and rows to fit in a cell."""
    width = WIDTH + (across - 1) * _TIGHTEST_STEP
    return min(1, _ROOM_ACROSS / width, _ROOM_DOWN / (HEIGHT + (rows - 1) * _ROW_STEP))
