"""Where the cards of one fan lie within its cell of the grid."""

from functools import cache
from math import ceil
from typing import NamedTuple

from lucie_widget.drawing.deck import HEIGHT, WIDTH

CELL_WIDTH, CELL_HEIGHT = 144, 112
_ROOM_ACROSS, _ROOM_DOWN = 128, 104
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
    left = (CELL_WIDTH - _ROOM_ACROSS) / 2
    if count <= len(_ARC):
        x, y = left + WIDTH / 2 + 1, CELL_HEIGHT / 2 - 3
        arc = enumerate(_ARC[:count])
        return tuple(Spot(x + n * _STEP, y + drop, turn) for n, (drop, turn) in arc)
    across = max(range(count, 1, -1), key=lambda n: _scale(n, ceil(count / n)))
    rows = ceil(count / across)
    across, scale = ceil(count / rows), _scale(across, rows)
    step = min(_STEP, (_ROOM_ACROSS / scale - WIDTH) / (across - 1))
    top = (CELL_HEIGHT - scale * (HEIGHT + (rows - 1) * _ROW_STEP)) / 2
    return tuple(
        Spot(
            round(left + scale * (WIDTH / 2 + n % across * step), 1),
            round(top + scale * (HEIGHT / 2 + n // across * _ROW_STEP), 1),
            scale=round(scale, 3),
        )
        for n in range(count)
    )


def _scale(across: int, rows: int) -> float:
    width = WIDTH + (across - 1) * _TIGHTEST_STEP
    return min(1, _ROOM_ACROSS / width, _ROOM_DOWN / (HEIGHT + (rows - 1) * _ROW_STEP))
