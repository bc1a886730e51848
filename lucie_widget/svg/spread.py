"""Where the cards of one fan lie within its cell of the grid.

A fan is an arc: its cards turn about one pivot below them, as a hand holds them. A long fan closes
up, then shrinks, then lies in tiers, so that it never leaves its cell and never hides an index.
"""

from functools import cache
from math import ceil, cos, degrees, radians, sin
from typing import NamedTuple

from lucie_widget.svg.deck import HEIGHT, INDEX, WIDTH

CELL_WIDTH, CELL_HEIGHT = 136, 108
_MARGIN = 2  # between a fan and the edge of its cell
# From open to closed: the degrees from one card to the next, and the room beside each index.
_OPENINGS = ((13, 4), (10, 0), (8, 0), (6, 0), (5, 0), (4, 0), (3, 0))
_WIDEST_ARC = 60  # in degrees
_WORTH_CLOSING = 1.04  # a fan closes up, or takes another tier, if its cards grow by this much


class Spot(NamedTuple):
    """A card's centre within the cell, its turn in degrees, and its scale."""

    x: float
    y: float
    turn: float = 0
    scale: float = 1


@cache
def spread(count: int) -> tuple[Spot, ...]:
    """The spots of a fan's cards, bottom first."""
    best: tuple[Spot, ...] = ()
    for tiers in range(1, ceil(count / 5) + 1):
        for angle, room in _OPENINGS:
            if angle * count / tiers > _WIDEST_ARC:
                continue
            spots = _fitted(_arcs(count, tiers, radians(angle), room))
            if not best or spots[0].scale > best[0].scale * _WORTH_CLOSING:
                best = spots
    return best


def corners(spot: Spot, box: tuple[float, ...] = (0, 0, WIDTH, HEIGHT)) -> list[complex]:
    """Where the corners lie of a card at this spot, or of a box on it: left, top, right, bottom."""
    left, top, right, bottom = box
    turn = complex(cos(radians(spot.turn)), sin(radians(spot.turn))) * spot.scale
    return [
        complex(spot.x, spot.y) + complex(x - WIDTH / 2, y - HEIGHT / 2) * turn
        for x in (left, right)
        for y in (top, bottom)
    ]


def _arcs(count: int, tiers: int, angle: float, room: float) -> list[Spot]:
    """Cards at full size, in arcs that lie one below another."""
    right, bottom = INDEX[2] + room, INDEX[3]
    # With the pivot this far below their centres, a card's edge just clears the index before it.
    radius = (WIDTH / 2 - (WIDTH / 2 - right) * cos(angle)) / sin(angle) - (HEIGHT / 2 - bottom)
    drop = (bottom + 6) / cos((ceil(count / tiers) - 1) / 2 * angle)  # from tier to tier
    spots = []
    for tier in range(tiers):
        cards = ceil(count * (tier + 1) / tiers) - ceil(count * tier / tiers)
        for n in range(cards):
            turn = (n - (cards - 1) / 2) * angle
            x, y = radius * sin(turn), tier * drop - radius * cos(turn)
            spots.append(Spot(x, y, degrees(turn)))
    return spots


def _fitted(spots: list[Spot]) -> tuple[Spot, ...]:
    """The same spots in the middle of a cell, shrunk if they must be."""
    points = [corner for spot in spots for corner in corners(spot)]
    width = 2 * max(abs(point.real) for point in points)
    top, bottom = min(point.imag for point in points), max(point.imag for point in points)
    scale = min(1, (CELL_WIDTH - 2 * _MARGIN) / width, (CELL_HEIGHT - 2 * _MARGIN) / (bottom - top))
    return tuple(
        Spot(
            round(CELL_WIDTH / 2 + x * scale, 1),
            round(CELL_HEIGHT / 2 + (y - (top + bottom) / 2) * scale, 1),
            round(turn, 1),
            round(scale, 3),
        )
        for x, y, turn, _ in spots
    )
