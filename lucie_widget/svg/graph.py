"""A small directed graph as SVG, laid out from left to right by distance from its first state."""

from collections.abc import Collection, Mapping, Sequence
from math import hypot

from lucie_widget.svg.document import svg_document, xml_text

Point = tuple[float, float]
Arrow = tuple[str, str, str]  # from, to, and a label

_RADIUS, _ACROSS, _DOWN, _MARGIN, _TO_A_ROW = 26, 130, 112, 72, 7
_INK, _LIT, _GOAL = "#24292f", "#c2410c", "#d3f5df"
_HALO = 'stroke="#fff" stroke-width="8" stroke-linejoin="round" paint-order="stroke"'


def graph_svg(
    notes: Mapping[str, str],
    arrows: Sequence[Arrow],
    goals: Collection[str],
    lit: Collection[tuple[str, str]],
    description: str,
) -> str:
    """Draw each state of `notes` with its note inside. Goals are ringed, and `lit` arrows bold."""
    places = _places(list(notes), arrows)
    width = max(x for x, _ in places.values()) + _MARGIN
    height = max(y for _, y in places.values()) + _MARGIN
    pairs = {(a, b) for a, b, _ in arrows}
    body = f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>'
    labels = ""
    for a, b, label in arrows:
        ink, thickness = (_LIT, 3) if (a, b) in lit else (_INK, 1.3)
        others = [place for name, place in places.items() if name not in (a, b)]
        curve = (
            _loop(places[a]) if a == b else _curve(places[a], places[b], others, (b, a) in pairs)
        )
        body += _arrow(curve, ink, thickness)
        labels += _text(_along(curve, 0.5 if a == b else 0.4), label, f'fill="{ink}" {_HALO}')
    for name, (x, y) in places.items():
        fill = _GOAL if name in goals else "#fff"
        for radius in (_RADIUS, _RADIUS - 3) if name in goals else (_RADIUS,):
            body += f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{_INK}"/>'
        labels += _text((x, y - 8 if notes[name] else y), name, 'font-weight="700"')
        labels += _text((x, y + 7), notes[name], 'fill="#0b5cad" font-size="12"')
    body += f'<g font-size="14" text-anchor="middle" fill="{_INK}">{labels}</g>'
    return svg_document(width, height, description, body)


def _places(names: list[str], arrows: Sequence[Arrow]) -> dict[str, Point]:
    """A column for each distance, and a last one for what is out of reach. Long rows wind back."""
    columns, placed = [names[:1]], set(names[:1])
    while len(placed) < len(names):
        beyond = {b for a, b, _ in arrows if a in columns[-1]} - placed
        columns.append([name for name in names if name in (beyond or set(names) - placed)])
        placed.update(columns[-1])
    tallest = max(map(len, columns))
    places = {}
    for number, column in enumerate(columns):
        row, across = divmod(number, _TO_A_ROW)
        if row % 2:
            across = _TO_A_ROW - 1 - across
        top = row * tallest + (tallest - len(column)) / 2
        for down, name in enumerate(column):
            places[name] = (_MARGIN + across * _ACROSS + 0.0, _MARGIN + (top + down) * _DOWN)
    return places


def _curve(a: Point, b: Point, others: Sequence[Point], has_twin: bool) -> list[Point]:
    """The four points of a curve from rim to rim, bent as little as keeps it clear of `others`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    length = hypot(dx, dy)
    for bend in (22, 64, 88) if has_twin else (0, 64, -64, 88):
        x, y = dy / length * bend, -dx / length * bend
        first = (a[0] + dx / 3 + x, a[1] + dy / 3 + y)
        second = (b[0] - dx / 3 + x, b[1] - dy / 3 + y)
        curve = [_towards(a, first, _RADIUS), first, second, _towards(b, second, _RADIUS + 1)]
        dots = [_along(curve, step / 20) for step in range(21)]
        if all(hypot(x - u, y - v) > _RADIUS + 8 for x, y in dots for u, v in others):
            break
    return curve


def _loop(centre: Point) -> list[Point]:
    first, second = (centre[0] - 34, centre[1] - 70), (centre[0] + 34, centre[1] - 70)
    return [_towards(centre, first, _RADIUS), first, second, _towards(centre, second, _RADIUS + 1)]


def _arrow(curve: list[Point], ink: str, thickness: float) -> str:
    tip = curve[3]
    x, y = neck = _towards(tip, curve[2], 10)
    dx, dy = (tip[1] - y) * 0.45, (x - tip[0]) * 0.45
    head = _coordinates([tip, (x + dx, y + dy), (x - dx, y - dy)])
    line = f"M{_coordinates(curve[:1])}C{_coordinates([*curve[1:3], neck])}"
    return (
        f'<path d="{line}" fill="none" stroke="{ink}" stroke-width="{thickness}"/>'
        f'<path d="M{head}z" fill="{ink}"/>'
    )


def _towards(a: Point, b: Point, distance: float) -> Point:
    share = distance / hypot(b[0] - a[0], b[1] - a[1])
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _along(curve: list[Point], t: float) -> Point:
    weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
    x, y = (sum(w * point[n] for w, point in zip(weights, curve, strict=True)) for n in (0, 1))
    return x, y


def _coordinates(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def _text(at: Point, text: str, style: str) -> str:
    return f'<text x="{at[0]:.1f}" y="{at[1] + 5:.1f}" {style}>{xml_text(text)}</text>'
