"""A search tree as SVG. Each state has its own shape as well as its own colour."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lucie_widget.drawing.board import xml_text

WIDTH, HEIGHT = 560, 380
_LEFT, _TOP, _LEGEND, _WIDEST_STEP, _TALLEST_STEP = 30, 18, 44, 74, 56
_HALO = (
    'style="stroke:var(--paper,#fff)" stroke-width="4" paint-order="stroke" pointer-events="none"'
)
_RING = '<circle r="12" fill="none" stroke="currentColor" stroke-width="2.5"/>'
_SHAPES = {
    "frontier": '<circle r="6" fill="#fff" stroke="#1f78e0" stroke-width="3"/>',
    "expanded": '<circle r="7" fill="#7d8794"/>',
    "duplicate": '<path d="M0-8 8 0 0 8-8 0z" fill="#e39b00"/>',
    "pruned": '<path d="M-6-6 6 6M6-6-6 6" stroke="#e5484d" stroke-width="3.5"/>',
    "solution": '<rect x="-7" y="-7" width="14" height="14" rx="2" fill="#1a9d55"/>',
}


class Dot(NamedTuple):
    """One node of a search tree, as it is drawn."""

    number: int
    parent: int  # its place in the list of dots; -1 at the top
    depth: int
    label: str
    state: str
    folded: int  # how many nodes below it are not drawn
    on_path: bool
    current: bool


def tree_svg(dots: Sequence[Dot]) -> str:
    """The inside of an SVG of WIDTH by HEIGHT. Text is `currentColor`, haloed in `--paper`."""
    places, step = _places(dots)
    path_edges = other_edges = ""
    for dot, (x, y) in zip(dots, places, strict=True):
        if dot.parent >= 0:
            x0, y0 = places[dot.parent]
        elif dot.depth:  # its parent is above the picture
            x0, y0 = x, 0
        else:
            x0, y0 = x, y
        if dot.on_path:
            path_edges += f"M{x0} {y0} {x} {y}"
        else:
            other_edges += f"M{x0} {y0} {x} {y}"
    depths = range(dots[0].depth, dots[-1].depth + 1)
    labels = (
        _text(x + 13, y - 5, dot.label[:14], 'font-weight="700" font-size="14"')
        for dot, (x, y) in zip(dots, places, strict=True)
        if dot.on_path
    )
    return (
        '<g fill="none" stroke="currentColor">'
        f'<path d="{other_edges}" opacity=".3"/><path d="{path_edges}" stroke-width="3"/></g>'
        '<g fill="currentColor" font-size="12">'
        + "".join(_text(4, round(_TOP + n * step) + 4, str(d)) for n, d in enumerate(depths))
        + "".join(_dot(dot, *place) for dot, place in zip(dots, places, strict=True))
        + f"<g {_HALO}>{''.join(labels)}</g>"
        + _legend()
        + "</g>"
    )


def _places(dots: Sequence[Dot]) -> tuple[list[tuple[int, int]], float]:
    """Each dot's place, and the distance between levels.

    Each level is spread evenly. Dots come level by level, in order, so no edges cross.
    """
    widths = Counter(dot.depth for dot in dots)
    seen: Counter[int] = Counter()
    middle = (WIDTH + _LEFT - 10) / 2
    down = min(_TALLEST_STEP, (HEIGHT - _TOP - _LEGEND - 10) / max(len(widths) - 1, 1))
    places = []
    for dot in dots:
        across = min(_WIDEST_STEP, (WIDTH - _LEFT - 10) / widths[dot.depth])
        steps_from_middle = seen[dot.depth] - (widths[dot.depth] - 1) / 2
        level = dot.depth - dots[0].depth
        places.append((round(middle + steps_from_middle * across), round(_TOP + level * down)))
        seen[dot.depth] += 1
    return places, down


def _dot(dot: Dot, x: int, y: int) -> str:
    ring = _RING if dot.current else ""
    count = f"{dot.folded // 1000}k" if dot.folded >= 1000 else str(dot.folded)
    folded = _text(0, 20, f"+{count}", 'text-anchor="middle" font-size="10"') if dot.folded else ""
    return (
        f'<g data-node="{dot.number}" transform="translate({x} {y})">'
        f"<title>{xml_text(dot.label[:40])}: {dot.state}</title>"
        f"{_SHAPES[dot.state]}{ring}{folded}</g>"
    )


def _legend() -> str:
    y = HEIGHT - 12
    items = (
        f'<g transform="translate({14 + n * 94} {y - 4})">{shape}{_text(12, 4, state)}</g>'
        for n, (state, shape) in enumerate(_SHAPES.items())
    )
    return "".join(items) + _text(WIDTH - 4, y, "+n folded", 'text-anchor="end"')


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{xml_text(text)}</text>'
