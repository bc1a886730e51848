"""Where the nodes of a search tree go, and which of them have room for a label."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple
from unicodedata import east_asian_width

FONT, SMALL_FONT = 14, 11
_LETTER = 0.61  # the width of a letter of a monospaced font, as a share of its size
_HEIGHTS = (12, 20, 33)  # of a box with no text, with one line and with two
_PADDING, _LEAST_GAP, _WIDEST_GAP = 8, 4, 22
_LEAST_DROP, _LONGEST_DROP = 14, 44  # from one level's boxes to the next's
_FIRST_TO_LABEL = ("solution", "frontier", "expanded", "duplicate", "pruned")


class Dot(NamedTuple):
    """One node of a search tree, as it is drawn."""

    number: int
    parent: int  # the place in the list of dots of its nearest ancestor there; -1 for the root
    depth: int
    label: str
    score: str  # such as "f=12"
    state: str
    folded: int  # how many nodes below it are not drawn
    on_path: bool
    current: bool

    @property
    def folded_text(self) -> str:
        """The count that is written under it, if any."""
        if self.folded >= 10_000:
            return f"+{self.folded // 1000}k"
        return f"+{self.folded}" if self.folded else ""


class Box(NamedTuple):
    """A dot's place: its middle, its size, and how many lines of text it has room for."""

    x: float
    y: float
    width: float
    height: float
    lines: int


def lay_out(dots: Sequence[Dot], width: float, height: float) -> list[Box]:
    """A box for each dot, none overlapping another. Dots come level by level, from the left."""
    levels = [list(level) for _, level in groupby(dots, lambda dot: dot.depth)]
    lines = _lines_by_level(levels, width, height)
    spare = height - _LEAST_DROP - sum(_HEIGHTS[n] for n in lines)
    drop = min(spare / max(len(levels) - 1, 1), _LONGEST_DROP)
    boxes: list[Box] = []
    top = 0.0
    for level, most_lines in zip(levels, lines, strict=True):
        each_lines = _share_room(level, most_lines, width)
        slots = [_slot(dot, n) for dot, n in zip(level, each_lines, strict=True)]
        wishes = [boxes[dot.parent].x if dot.parent >= 0 else width / 2 for dot in level]
        y = top + _HEIGHTS[most_lines] / 2
        for dot, n, x in zip(level, each_lines, _spread(wishes, slots, width), strict=True):
            boxes.append(Box(x, y, _box_width(dot, n), _HEIGHTS[n], n))
        top += _HEIGHTS[most_lines] + drop
    return boxes


def text_width(text: str, size: float = FONT) -> float:
    """How wide a text is in a monospaced font."""
    wide = 0 if text.isascii() else sum(east_asian_width(letter) in ("W", "F") for letter in text)
    return (len(text) + wide) * size * _LETTER


def _box_width(dot: Dot, lines: int) -> float:
    if lines == 0:
        return _HEIGHTS[0]
    if lines == 1:
        return text_width(f"{dot.label} {dot.score}") + _PADDING
    return max(text_width(dot.label), text_width(dot.score)) + _PADDING


def _slot(dot: Dot, lines: int) -> float:
    """The width that a dot takes from its level."""
    return max(_box_width(dot, lines), text_width(dot.folded_text, SMALL_FONT)) + _LEAST_GAP


def _lines_by_level(levels: list[list[Dot]], width: float, height: float) -> list[int]:
    """A crowded level puts each score under its label, as long as the height lasts."""
    spare = height - len(levels) * (_HEIGHTS[1] + _LEAST_DROP)
    needs = [sum(_slot(dot, 1) for dot in level) for level in levels]
    crowded = sorted((n for n, need in enumerate(needs) if need > width), key=lambda n: -needs[n])
    taller = crowded[: max(int(spare // (_HEIGHTS[2] - _HEIGHTS[1])), 0)]
    return [2 if n in taller else 1 for n in range(len(levels))]


def _share_room(level: list[Dot], lines: int, width: float) -> list[int]:
    """The lines that each dot gets: none, once the dots that matter more have filled the level."""

    def importance(n: int) -> tuple[bool, int]:
        return not level[n].on_path, _FIRST_TO_LABEL.index(level[n].state)

    given = [0] * len(level)
    least = [_slot(dot, 0) for dot in level]
    room = width - sum(least)
    for n in sorted(range(len(level)), key=importance):
        more = _slot(level[n], lines) - least[n]
        if more <= room or level[n].on_path:
            given[n], room = lines, room - more
    return given


def _spread(wishes: list[float], slots: list[float], width: float) -> list[float]:
    """The middles of slots that keep their order, each as near to its wish as the others allow.

    Packed from the left, each slot would wish to shift by some amount. Neighbours whose shifts
    would make them overlap join a block, which shifts by their mean.
    """
    gap = min((width - sum(slots)) / len(slots) / 2, _WIDEST_GAP)
    if gap < 0:
        gap *= 2  # there is no room to spare, so all of the shortfall must be shared out
    slots = [slot + gap for slot in slots]
    packed = [end - slot / 2 for end, slot in zip(accumulate(slots), slots, strict=True)]
    blocks: list[tuple[float, int]] = []  # a shift, and how many slots share it
    for wish, place in zip(wishes, packed, strict=True):
        shift, count = wish - place, 1
        while blocks and blocks[-1][0] > shift:
            other, others = blocks.pop()
            shift, count = (shift * count + other * others) / (count + others), count + others
        blocks.append((shift, count))
    shifts = [shift for shift, count in blocks for _ in range(count)]
    most = width - sum(slots)
    return [place + max(min(shift, most), 0) for place, shift in zip(packed, shifts, strict=True)]
