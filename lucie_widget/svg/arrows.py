"""Arrows between cards, drawn so that those which meet stay distinct.

Each end that touches a card takes a place of its own on it, so one arrow's head is never another's
head or tail. Each arrow bows, the longer ones further, so two along one line part company. The
first to touch a card bows down, away from the ranks; the second up, and so on.
js/table/arrows.js draws the same shapes on the live board.
"""

import cmath
from collections import Counter
from collections.abc import Iterable, Iterator
from math import atan2, cos, degrees, hypot, radians, sin, sqrt

from lucie_widget.svg.spread import CELL_HEIGHT, Spot

Point = tuple[float, float]
_DROPS = (22, 6, 38, -10)  # below a card's centre: all clear of its rank and suit
_HEAD = 16  # its length, and its width


def arrows_svg(ends: Iterable[tuple[Spot, Spot]]) -> Iterator[str]:
    """An arrow from the first of each pair of spots to the second."""
    touches: Counter[Spot] = Counter()

    def next_place_on(spot: Spot) -> Point:
        """A point on the strip that shows even when a card is covered, or mid-foundation."""
        drop = _DROPS[touches[spot] % len(_DROPS)]
        touches[spot] += 1
        aside = -26 if spot.y > CELL_HEIGHT else 0
        offset = complex(aside, drop) * cmath.rect(spot.scale, radians(spot.turn))
        return spot.x + offset.real, spot.y + offset.imag

    for start, end in ends:
        if start != end:
            bows_up = max(touches[start], touches[end]) % 2 == 1
            yield _arrow(next_place_on(start), next_place_on(end), bows_up)


def _arrow(tail: Point, tip: Point, bows_up: bool) -> str:
    """An arrow that arrives at the origin along the x axis, and is then turned and put in place."""
    across, down = tip[0] - tail[0], tip[1] - tail[1]
    length = hypot(across, down)
    bow = 4 / sqrt(length + 60)  # the angle between the head and the straight line
    if bows_up != (across + down / 4 > 0):  # up is to the left of an arrow that points right
        bow = -bow
    x, y = -length * cos(bow), length * sin(bow)
    bend = (x - _HEAD) / 2
    outline = f"M0 0L-{_HEAD}-8v5Q{bend:.0f}-3 {x:.0f} {y - 1:.0f}v2Q{bend:.0f} 3-{_HEAD} 3v5z"
    turn = degrees(atan2(down, across) + bow)
    return (
        f'<path d="{outline}" fill="#ff8f1f" stroke="#5c2e00" opacity=".9"'
        f' transform="translate({tip[0]:.1f} {tip[1]:.1f})rotate({turn:.2f})"/>'
    )
