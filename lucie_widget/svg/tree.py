"""A search tree as SVG. Each state has its own outline as well as its own colour."""

from collections.abc import Sequence

from lucie_widget.svg.board import xml_text
from lucie_widget.svg.tree_layout import FONT, SMALL_FONT, Box, Dot, lay_out, text_width

WIDTH, HEIGHT = 520, 326  # in the stepper
_MARGIN, _LEGEND = 7, 20
_INK, _GREEN = "#1b1f24", "#13803f"
_MONOSPACE = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
_HALO = 'style="stroke:var(--paper,#fff)" stroke-width="3" paint-order="stroke"'
_STYLES = {
    "frontier": 'rx="9" fill="#fff" stroke="#1f78e0" stroke-width="2"',
    "expanded": 'rx="3" fill="#d3d9e0" stroke="#6b7582"',
    "duplicate": 'rx="3" fill="#ffeebf" stroke="#b87800" stroke-width="1.5" stroke-dasharray="3 2"',
    "pruned": 'rx="3" fill="#ffe0e0" stroke="#d1343a"',
    "solution": f'fill="{_GREEN}" stroke="{_GREEN}"',
}


def tree_svg(
    dots: Sequence[Dot], width: int = WIDTH, height: int = HEIGHT, centred: bool = False
) -> str:
    """The inside of an SVG, with a legend. Lines are `currentColor`, on a ground of `--paper`.

    The root is in the middle, where it stays as the tree grows, unless the whole is `centred`.
    """
    left = _MARGIN + text_width(str(dots[-1].depth), 12)  # the depths are written down the side
    room = width - left - _MARGIN
    laid = lay_out(dots, room, height - _MARGIN - _LEGEND)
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
        + f'</g><g font-family="{_MONOSPACE}" font-size="{FONT}" text-anchor="middle">'
        + "".join(
            _dot(dot, box, n in above_gaps)
            for n, (dot, box) in enumerate(zip(dots, boxes, strict=True))
        )
        + "</g>"
    )


def _edges(dots: Sequence[Dot], boxes: Sequence[Box]) -> str:
    """A line from each dot to its parent. It is dotted if it passes levels that are left out."""
    paths: dict[str, str] = {}  # by style
    for dot, box in zip(dots[1:], boxes[1:], strict=True):
        above = boxes[dot.parent]
        style = 'stroke-width="3"' if dot.on_path else 'opacity=".45"'
        if dot.state == "solution":
            style = 'stroke="#1a9d55" stroke-width="4"'
        if _skips_levels(dot, dots):
            style += ' stroke-dasharray="2 3"'
        line = f"M{above.x} {above.y + above.height / 2:g} {box.x} {box.y - box.height / 2:g}"
        paths[style] = paths.get(style, "") + line
    return "".join(f'<path d="{path}" {style}/>' for style, path in paths.items())


def _skips_levels(dot: Dot, dots: Sequence[Dot]) -> bool:
    return dot.depth > dots[dot.parent].depth + 1


def _dot(dot: Dot, box: Box, is_above_gap: bool) -> str:
    parts = [_shape(dot.state, box.width, box.height), _label(dot, box.lines)]
    if dot.current:
        ring = 'rx="6" fill="none" stroke="currentColor" stroke-width="2.5"'
        parts.append(_rectangle(box.width + 7, box.height + 7, ring))
    if dot.folded:
        style = f'font-size="{SMALL_FONT}" fill="currentColor" {_HALO}'
        # The count keeps clear of a dotted line, which is too short to be seen behind it.
        x = text_width(dot.folded_text, SMALL_FONT) / 2 + 8 if is_above_gap else 0
        parts.append(_text(round(x), box.height / 2 + SMALL_FONT, dot.folded_text, style))
    return (
        f'<g data-node="{dot.number}" transform="translate({box.x} {box.y})">'
        f"<title>{xml_text(dot.label)}, {dot.score}: {dot.state}</title>{''.join(parts)}</g>"
    )


def _label(dot: Dot, lines: int) -> str:
    if lines == 0:
        return ""
    ink = "#fff" if dot.state == "solution" else _INK
    name = f'<tspan font-weight="700">{xml_text(dot.label)}</tspan>'
    if lines == 1:
        return f'<text y="5" fill="{ink}">{name} {dot.score}</text>'
    return f'<text y="-2" fill="{ink}">{name}<tspan x="0" y="12">{dot.score}</tspan></text>'


def _shape(state: str, width: float, height: float) -> str:
    shape = _rectangle(width, height, _STYLES[state])
    if state == "pruned":
        slash = f"M{-width / 2:.0f} {height / 2:.0f}l{width:.0f} {-height:.0f}"
        shape += f'<path d="{slash}" stroke="#d1343a" opacity=".55"/>'
    return shape


def _rectangle(width: float, height: float, style: str) -> str:
    corner = f'x="{-width / 2:.1f}" y="{-height / 2:g}"'
    return f'<rect {corner} width="{width:.1f}" height="{height:g}" {style}/>'


def _legend(dots: Sequence[Dot], y: float) -> str:
    """What each mark in this picture means."""
    marks = {
        state: _shape(state, 12, 12) for state in _STYLES if any(d.state == state for d in dots)
    }
    if any(dot.folded for dot in dots):
        marks["folded"] = _text(-9, 4, "+n", f'font-size="{SMALL_FONT}"')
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
