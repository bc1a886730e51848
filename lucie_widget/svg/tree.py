"""A search tree as SVG: where its nodes go, which have room for a label, and how each is drawn.

Each status has its own outline as well as its own colour.
"""

from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple
from unicodedata import east_asian_width

from lucie_widget.svg.document import xml_text

WIDTH, HEIGHT = 520, 326  # in the stepper
_MARGIN, _LEGEND = 7, 20
_INK, _GREEN = "#1b1f24", "#13803f"
_MONOSPACE = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
_HALO = 'style="stroke:var(--paper,#fff)" stroke-width="3" paint-order="stroke"'
_FOUND = ("solution", "best", "chosen")  # the names of a line that a search has found
_STYLES = {
    "frontier": 'rx="9" fill="#fff" stroke="#1f78e0" stroke-width="2"',
    "expanded": 'rx="3" fill="#d3d9e0" stroke="#6b7582"',
    "duplicate": 'rx="3" fill="#ffeebf" stroke="#b87800" stroke-width="1.5" stroke-dasharray="3 2"',
    "pruned": 'rx="3" fill="#ffe0e0" stroke="#d1343a"',
    **dict.fromkeys(_FOUND, f'fill="{_GREEN}" stroke="{_GREEN}"'),
}
_CHANCE = 'fill="#eadcff" stroke="#8250df" stroke-width="1.5"'
_FONT, _SMALL_FONT = 14, 11
_LETTER = 0.61  # the width of a letter of a monospaced font, as a share of its size
_HEIGHTS = (12, 20, 33)  # of a box with no text, with one line and with two
_PADDING, _LEAST_GAP, _WIDEST_GAP = 8, 4, 22
_LEAST_DROP, _LONGEST_DROP = 14, 44  # from one level's boxes to the next's
_FIRST_TO_LABEL = (*_FOUND, "frontier", "expanded", "duplicate", "pruned")


class Dot(NamedTuple):
    """One node of a search tree, as it is drawn."""

    number: int
    parent: int  # the place in the list of dots of its nearest ancestor there; -1 for the root
    depth: int
    label: str
    score: str  # such as "f=12"
    status: str
    folded: int  # how many nodes below it are not drawn
    on_path: bool
    current: bool
    is_chance: bool = False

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


def tree_svg(
    dots: Sequence[Dot], width: int = WIDTH, height: int = HEIGHT, centred: bool = False
) -> str:
    """The inside of an SVG, with a legend. Lines are `currentColor`, on a ground of `--paper`.

    The root is in the middle, where it stays as the tree grows, unless the whole is `centred`.
    """
    left = _MARGIN + _text_width(str(dots[-1].depth), 12)  # the depths are written down the side
    room = width - left - _MARGIN
    laid = place_dots(dots, room, height - _MARGIN - _LEGEND)
    if centred:
        edges = [box.x + side * box.width / 2 for box in laid for side in (-1, 1)]
        left += (room - min(edges) - max(edges)) / 2
    boxes = [box._replace(x=round(box.x + left), y=round(box.y + _MARGIN)) for box in laid]
    depths = {dot.depth: box.y for dot, box in zip(dots, boxes, strict=True)}
    above_gaps = {dot.parent for dot in dots[1:] if _skips_levels(dot, dots)}
    return (
        f'<g fill="none" stroke="currentColor">{_edges(dots, boxes)}</g>'
        f'<g fill="currentColor" font-size="12">{_legend(dots, height - 6)}'
        + "".join(_text(4, y + 4, str(depth)) for depth, y in depths.items())
        + f'</g><g font-family="{_MONOSPACE}" font-size="{_FONT}" text-anchor="middle">'
        + "".join(
            _dot(dot, box, n in above_gaps)
            for n, (dot, box) in enumerate(zip(dots, boxes, strict=True))
        )
        + "</g>"
    )


def place_dots(dots: Sequence[Dot], width: float, height: float) -> list[Box]:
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


def _text_width(text: str, size: float = _FONT) -> float:
    """How wide a text is in a monospaced font."""
    wide = 0 if text.isascii() else sum(east_asian_width(letter) in ("W", "F") for letter in text)
    return (len(text) + wide) * size * _LETTER


def _box_width(dot: Dot, lines: int) -> float:
    if lines == 0:
        return _HEIGHTS[0]
    padding = _PADDING + 10 * dot.is_chance
    if lines == 1:
        return _text_width(f"{dot.label} {dot.score}".rstrip()) + padding
    return max(_text_width(dot.label), _text_width(dot.score)) + padding


def _slot(dot: Dot, lines: int) -> float:
    """The width that a dot takes from its level."""
    return max(_box_width(dot, lines), _text_width(dot.folded_text, _SMALL_FONT)) + _LEAST_GAP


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
        return not level[n].on_path, _FIRST_TO_LABEL.index(level[n].status)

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


def _edges(dots: Sequence[Dot], boxes: Sequence[Box]) -> str:
    """A line from each dot to its parent. It is dotted if it passes levels that are left out."""
    paths: dict[str, str] = {}  # by style
    for dot, box in zip(dots[1:], boxes[1:], strict=True):
        above = boxes[dot.parent]
        style = 'stroke-width="3"' if dot.on_path else 'opacity=".45"'
        if dot.status in _FOUND:
            style = 'stroke="#1a9d55" stroke-width="4"'
        if _skips_levels(dot, dots):
            style += ' stroke-dasharray="2 3"'
        line = f"M{above.x} {above.y + above.height / 2:g} {box.x} {box.y - box.height / 2:g}"
        paths[style] = paths.get(style, "") + line
    return "".join(f'<path d="{path}" {style}/>' for style, path in paths.items())


def _skips_levels(dot: Dot, dots: Sequence[Dot]) -> bool:
    return dot.depth > dots[dot.parent].depth + 1


def _dot(dot: Dot, box: Box, is_above_gap: bool) -> str:
    parts = [_shape(dot.status, box.width, box.height, dot.is_chance), _label(dot, box.lines)]
    if dot.current:
        ring = 'rx="6" fill="none" stroke="currentColor" stroke-width="2.5"'
        parts.append(_rectangle(box.width + 7, box.height + 7, ring))
    if dot.folded:
        style = f'font-size="{_SMALL_FONT}" fill="currentColor" {_HALO}'
        # The count keeps clear of a dotted line, which is too short to be seen behind it.
        x = _text_width(dot.folded_text, _SMALL_FONT) / 2 + 8 if is_above_gap else 0
        parts.append(_text(round(x), box.height / 2 + _SMALL_FONT, dot.folded_text, style))
    return (
        f'<g data-node="{dot.number}" transform="translate({box.x} {box.y})">'
        f"<title>{xml_text(dot.label)}, {dot.score}: {dot.status}</title>{''.join(parts)}</g>"
    )


def _label(dot: Dot, lines: int) -> str:
    if lines == 0:
        return ""
    ink = "#fff" if dot.status in _FOUND else _INK
    name = f'<tspan font-weight="700">{xml_text(dot.label)}</tspan>'
    if lines == 1:
        return f'<text y="5" fill="{ink}">{name} {dot.score}</text>'
    return f'<text y="-2" fill="{ink}">{name}<tspan x="0" y="12">{dot.score}</tspan></text>'


def _shape(status: str, width: float, height: float, is_chance: bool = False) -> str:
    if is_chance:  # a hexagon
        x, y, point = width / 2, height / 2, min(height / 3, 8)
        half = [(-x, 0), (point - x, -y), (x - point, -y)]
        corners = " ".join(f"{side * a:.0f},{side * b:.0f}" for side in (1, -1) for a, b in half)
        style = _CHANCE if status == "expanded" else _STYLES[status]
        return f'<polygon points="{corners}" {style}/>'
    shape = _rectangle(width, height, _STYLES[status])
    if status == "pruned":
        slash = f"M{-width / 2:.0f} {height / 2:.0f}l{width:.0f} {-height:.0f}"
        shape += f'<path d="{slash}" stroke="#d1343a" opacity=".55"/>'
    return shape


def _rectangle(width: float, height: float, style: str) -> str:
    corner = f'x="{-width / 2:.1f}" y="{-height / 2:g}"'
    return f'<rect {corner} width="{width:.1f}" height="{height:g}" {style}/>'


def _legend(dots: Sequence[Dot], y: float) -> str:
    """What each mark in this picture means."""
    marks = {
        status: _shape(status, 12, 12)
        for status in _STYLES
        if any(d.status == status for d in dots)
    }
    if any(dot.is_chance for dot in dots):
        marks["chance"] = _shape("expanded", 14, 12, is_chance=True)
    if any(dot.folded for dot in dots):
        marks["folded"] = _text(-9, 4, "+n", f'font-size="{_SMALL_FONT}"')
    if any(_skips_levels(dot, dots) for dot in dots[1:]):
        dotted = 'stroke="currentColor" stroke-width="3" stroke-dasharray="2 3"'
        marks["levels left out"] = f'<path d="M3-6V6" {dotted}/>'
    items, x = [], 14.0
    for name, mark in marks.items():
        items.append(f'<g transform="translate({x:.0f} {y - 4})">{mark}{_text(10, 4, name)}</g>')
        x += 26 + 7.2 * len(name)
    return "".join(items)


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{xml_text(text)}</text>'
