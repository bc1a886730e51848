"""Charts that need no plotting library: the course of a game, searches and their estimates."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, log10
from typing import NamedTuple

from lucie_widget.svg.document import svg_document, xml_text

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 760, 280, 56, 736, 48, 236
_INK, _GRID, _ERROR, _LUCK = "#24292f", "#d8dce0", "#c4202f", "#1559c4"
_VERDICT_SIGNS = {"winnable": ("●", "#14753a"), "unwinnable": ("✕", _ERROR), "unknown": ("○", _INK)}
_CURVES = (_LUCK, "#c2410c", "#14753a", "#8250df", "#a3297a")
_PANEL_WIDTH = 150


class Segment(NamedTuple):
    """One move of a game: the value before it, what the move cost, and what a shuffle added."""

    ply: int
    before: float
    cost: float
    luck: float
    mark: str


def course_svg(segments: Sequence[Segment], title: str, top: float, number_format: str) -> str:
    """A line that steps down in red at each error, and up or down in blue at each shuffle."""
    last = max((segment.ply for segment in segments), default=1)

    def x(ply: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * ply / last, 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * value / top, 1)

    parts = [f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" fill="#fff"/>']
    for value in (top * n / 4 for n in range(5)):
        parts.append(_stroke(f"M{_LEFT} {y(value)}H{_RIGHT}", _GRID, 1))
        parts.append(_label(_LEFT - 8, y(value) + 4, number_format.format(value), anchor="end"))
    step = int(_round_step(last, (1, 2, 5), most_steps=12))
    parts += [_label(x(ply), _BOTTOM + 18, str(ply)) for ply in range(0, last + 1, step)]
    for ply, before, cost, luck, mark in segments:
        middle, chosen = x(ply - 0.5), before - cost
        level = f"M{x(ply - 1)} {y(before)}H{middle}V{y(chosen)}H{x(ply)}"
        parts.append(_stroke(level, _INK, 2))
        if mark:
            parts.append(_stroke(f"M{middle} {y(before)}V{y(chosen)}", _ERROR, 5))
            parts.append(_label(middle, y(before) - 7, f"{ply}{mark}", _ERROR))
        if luck:
            parts.append(_stroke(f"M{x(ply)} {y(chosen)}V{y(chosen + luck)}", _LUCK, 3, "3 4"))
    parts += [
        _label(_LEFT, 22, title.capitalize(), anchor="start"),
        _label(_RIGHT - 150, 22, "━ player's error", _ERROR, "end"),
        _label(_RIGHT, 22, "┅ luck of the shuffle", _LUCK, "end"),
        _label((_LEFT + _RIGHT) / 2, _HEIGHT - 8, "move"),
    ]
    return svg_document(_WIDTH, _HEIGHT, f"{title}, move by move", "".join(parts))


def small_course_svg(
    segments: Sequence[Segment], title: str, top: float, number_format: str, length: int
) -> str:
    """The same course for the board, in its theme's colours. The page moves its cursor.

    An error stands at the position in which it was chosen, and a shuffle's luck one move later.
    """
    width, height, left, right, high, low = 260, 150, 40, 248, 30, 110
    ink, error, luck_ink = "var(--text)", "var(--bad)", "var(--accent)"

    def x(ply: float) -> float:
        return round(left + (right - left) * ply / length, 1)

    def y(value: float) -> float:
        return round(low - (low - high) * value / top, 1)

    plot = f'x="{left}" y="{high}" width="{right - left}" height="{low - high}"'
    parts = [f'<rect class="lucie-plot" {plot} fill="none"/>']
    for value in (0, top / 2, top):
        parts.append(_stroke(f"M{left} {y(value)}H{right}", "var(--shade)", 1))
        parts.append(_label(left - 5, y(value) + 4, number_format.format(value), ink, "end", 11))
    cursor = _stroke(f"M{left} {high - 7}V{low + 4}", "#e8a80080", 9)
    parts.append(f'<g class="lucie-chart-cursor">{cursor}</g>')
    levels = falls = shuffles = ""
    for ply, before, cost, luck, mark in segments:
        chosen = before - cost
        levels += f"M{x(ply - 1)} {y(before)}V{y(chosen)}H{x(ply)}"
        if mark:
            falls += f"M{x(ply - 1)} {y(before)}V{y(chosen)}"
            parts.append(f'<circle cx="{x(ply - 1)}" cy="{y(before)}" r="3.5" fill="{error}"/>')
        if luck:
            shuffles += f"M{x(ply)} {y(chosen)}V{y(chosen + luck)}"
    parts += [
        _stroke(levels, ink, 1.5),
        _stroke(falls, error, 3),
        _stroke(shuffles, luck_ink, 2.5, "3 2"),
        _label(8, 16, title, ink, "start", 12),
        _label(left, low + 16, "deal", ink, size=11),
        _label(right + 4, low + 16, f"move {length}", ink, "end", 11),
        _label(8, height - 8, "● your error", error, "start", 11),
        _label(right + 4, height - 8, "┅ luck of the shuffle", luck_ink, "end", 11),
    ]
    return svg_document(width, height, f"{title}, move by move", "".join(parts))


def estimates_svg(
    curves: Mapping[str, Sequence[float]], target: float | None, target_name: str
) -> str:
    """Each named curve of estimates against its playouts, and the value that they seek."""
    longest = max(*map(len, curves.values()), 10)
    values = [*(value for curve in curves.values() for value in curve), target or 0]
    low, high = min(0, *values), max(values) or 1

    def x(playouts: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * log10(playouts) / log10(longest), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low), 1)

    parts = [f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" fill="#fff"/>']
    for value in (low + (high - low) * n / 4 for n in range(5)):
        parts.append(_stroke(f"M{_LEFT} {y(value)}H{_RIGHT}", _GRID, 1))
        parts.append(_label(_LEFT - 8, y(value) + 4, f"{value:.3g}", anchor="end"))
    parts += [_label(x(10**n), _BOTTOM + 18, f"{10**n:,}") for n in range(len(str(longest)))]
    for n, (name, curve) in enumerate(curves.items()):
        colour = _CURVES[n % len(_CURVES)]
        points = {round(x(count)): y(value) for count, value in enumerate(curve, 1)}
        parts.append(_stroke("M" + " ".join(f"{a} {b}" for a, b in points.items()), colour, 1.8))
        parts.append(_label(_LEFT + 85 * (n % 8), 38 + 14 * (n // 8), f"━ {name}", colour, "start"))
    if target is not None:
        parts.append(_stroke(f"M{_LEFT} {y(target)}H{_RIGHT}", _INK, 1.5, "6 4"))
        parts.append(_label(_RIGHT, 18, f"┅ {target_name}: {target:.3g}", anchor="end"))
    parts.append(_label(_LEFT, 18, "The estimate so far", anchor="start"))
    parts.append(_label((_LEFT + _RIGHT) / 2, _HEIGHT - 8, "playouts"))
    return svg_document(_WIDTH, _HEIGHT, "Estimates against playouts", "".join(parts))


def _stroke(path: str, colour: str, width: float, dashes: str = "none") -> str:
    style = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    return f'<path d="{path}" fill="none" {style}/>'


def _label(
    x: float, y: float, text: str, colour: str = _INK, anchor: str = "middle", size: int = 13
) -> str:
    style = f'fill="{colour}" font-size="{size}" text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" {style}>{xml_text(text)}</text>'


class Panel(NamedTuple):
    """One measure, with a value for each run; None where a run has none."""

    title: str
    values: Sequence[float | None]
    logarithmic: bool = False


def dots_svg(labels: Sequence[str], verdicts: Sequence[str], panels: Sequence[Panel]) -> str:
    """A row for each label and a panel for each measure, with one sign for each run."""
    rows = list(dict.fromkeys(labels))
    left = 20 + 8 * max(map(len, rows), default=0)
    width = left + (_PANEL_WIDTH + 34) * len(panels)
    bottom = 44 + 26 * len(rows)
    parts = [f'<rect width="{width}" height="{bottom + 50}" rx="8" fill="#fff"/>']
    parts += [_label(left - 12, 58 + 26 * n, row, anchor="end") for n, row in enumerate(rows)]
    heights = [58 + 26 * rows.index(label) for label in labels]
    for n, panel in enumerate(panels):
        parts += _panel(panel, left + n * (_PANEL_WIDTH + 34), bottom, heights, verdicts)
    for n, (verdict, (sign, colour)) in enumerate(_VERDICT_SIGNS.items()):
        parts.append(_label(left + 120 * n, bottom + 40, f"{sign} {verdict}", colour, "start"))
    return svg_document(width, bottom + 50, "Searches compared", "".join(parts))


def _panel(
    panel: Panel, left: int, bottom: int, heights: Sequence[int], verdicts: Sequence[str]
) -> Iterator[str]:
    """One panel's title, grid and signs. `heights` and `verdicts` have an item for each run."""
    ticks = _ticks(panel)
    scale = log10 if panel.logarithmic else float

    def x(value: float) -> float:
        return round(left + _PANEL_WIDTH * scale(value) / scale(ticks[-1]), 1)

    yield _label(left + _PANEL_WIDTH / 2, 24, panel.title)
    for tick in ticks:
        text = f"{tick / 1000:g}k" if tick >= 1000 else f"{tick:g}"
        yield _stroke(f"M{x(tick)} 38V{bottom}", _GRID, 1)
        yield _label(x(tick), bottom + 16, text)
    for y, verdict, value in zip(heights, verdicts, panel.values, strict=True):
        if value is not None:
            sign, colour = _VERDICT_SIGNS[verdict]
            drawn = max(value, 1) if panel.logarithmic else value  # 0 has no logarithm
            yield _label(x(drawn), y, sign, colour)


def _round_step(length: float, bases: Sequence[float], most_steps: int) -> float:
    """The least base times a power of ten that covers `length` in at most so many steps."""
    power = 1
    while True:
        for base in bases:
            if length <= most_steps * base * power:
                return base * power
        power *= 10


def _ticks(panel: Panel) -> list[float]:
    """Round values for a panel's grid lines. The last is at least its greatest value."""
    most = max((value for value in panel.values if value), default=1)
    if panel.logarithmic:
        powers = max(ceil(log10(most)), 1)
        stride = 2 if powers > 4 else 1
        return [10**power for power in range(0, powers + stride, stride)]
    step = _round_step(most, (0.5, 1, 2), most_steps=4)
    return [step * n for n in range(ceil(most / step) + 1)]
