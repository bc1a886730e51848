"""A journal's chart: game by game, the chance lost to errors beside the luck of the shuffles.

Its widths are percentages and its ink is the page's, so its text keeps its size on a phone and
follows a dark theme.
"""

from collections.abc import Iterator, Sequence
from math import ceil, floor
from statistics import fmean
from textwrap import shorten, wrap
from typing import NamedTuple

from lucie_widget.svg.document import svg_document, xml_text

HEIGHT = 250
_TOP, _BOTTOM = 52, 208  # of the bars, in pixels
_LEFT = 9  # of the bars, in per cent
_MOST_PAIRS, _FEWEST_SLOTS, _MOST_NUMBERS = 30, 8, 6
_ERROR, _LUCK = "#dc4a52", "#3583dc"  # each stands out from white and from black
_PICTURE_WIDTH, _LINE = 860, 22
_COLUMN_ENDS = 315, 360, 405, 495, 595, 715, 844


class Point(NamedTuple):
    """One game: its number in the journal, its date if known, and two sums in points of chance."""

    number: int
    date: str
    cost: float
    luck: float


def chart_svg(points: Sequence[Point]) -> str:
    """A pair of bars for each game or, where those would be too thin, for each run of games."""
    size = ceil(len(points) / _MOST_PAIRS)
    runs = _runs(points, size)
    pairs = [(-fmean(p.cost for p in run), fmean(p.luck for p in run)) for run in runs]
    ticks = _ticks([value for pair in pairs for value in pair])
    slot = (100 - _LEFT) / max(len(runs), _FEWEST_SLOTS)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    parts = list(_legend(size))
    for tick in ticks:
        style = f'stroke="currentColor" opacity="{0.8 if tick == 0 else 0.18}"'
        parts.append(f'<line x1="{_LEFT}%" x2="100%" y1="{y(tick)}" y2="{y(tick)}" {style}/>')
        text = f"{tick:+}".replace("-", "\N{MINUS SIGN}") if tick else "0"
        parts.append(_text(f"{_LEFT - 1}%", y(tick) + 4, text, "end"))
    for n, (run, (cost, luck)) in enumerate(zip(runs, pairs, strict=True)):
        middle, width = _LEFT + slot * (n + 0.5), slot * 0.38
        parts.append(f"<g><title>{_name(run)}: errors {cost:.1f}, luck {luck:+.1f}</title>")
        for left, value, colour in (middle - width, cost, _ERROR), (middle, luck, _LUCK):
            top, height = min(y(0), y(value)), abs(y(value) - y(0))
            box = f'x="{left:.2f}%" y="{top}" width="{width:.2f}%" height="{height:.1f}"'
            parts.append(f'<rect {box} fill="{colour}"/>')
        parts.append("</g>")
        if n % ceil(len(runs) / _MOST_NUMBERS) == 0:
            parts.append(_text(f"{middle:.2f}%", _BOTTOM + 18, str(run[0].number), "middle"))
    parts.append(_text(f"{_LEFT}%", HEIGHT - 6, _span(points)))
    label = "The chance lost to errors and the luck of the shuffles, game by game"
    return (
        f'<svg width="100%" height="{HEIGHT}" role="img" aria-label="{label}" font-size="12"'
        f' fill="currentColor">{"".join(parts)}</svg>'
    )


def _runs(points: Sequence[Point], size: int) -> list[Sequence[Point]]:
    """Runs of at most `size`, as even as can be: a short last one would swing the most."""
    count = ceil(len(points) / size)
    return [points[len(points) * n // count : len(points) * (n + 1) // count] for n in range(count)]


def _ticks(values: Sequence[float]) -> list[int]:
    """Round heights for the grid, which takes in zero and every value."""
    low, high = min(*values, -1), max(*values, 1)
    step = next((step for step in (1, 2, 5, 10, 25, 50) if high - low <= 5 * step), 100)
    return [step * n for n in range(floor(low / step), ceil(high / step) + 1)]


def _legend(size: int) -> Iterator[str]:
    for x, colour, text in (0, _ERROR, "lost to errors"), (120, _LUCK, "luck of the shuffles"):
        yield f'<rect x="{x}" y="4" width="12" height="12" fill="{colour}"/>'
        yield _text(x + 17, 14, text)
    each = "in each game" if size == 1 else f"mean of about {size} games"
    yield _text(0, 34, f"Points of chance, {each}")


def _name(run: Sequence[Point]) -> str:
    first, last = run[0].number, run[-1].number
    return f"Game {first}" if first == last else f"Games {first} to {last}"


def _span(points: Sequence[Point]) -> str:
    """What stands under the games' numbers."""
    dates = [point.date for point in points if point.date]
    if not dates:
        return "Game"
    return "Game, " + " to ".join(
        dict.fromkeys([dates[0] if points[0].date else "undated", dates[-1]])
    )


def _text(x: float | str, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{xml_text(text)}</text>'


def picture_svg(
    headline: str, table: Sequence[Sequence[str]], points: Sequence[Point], notes: Sequence[str]
) -> str:
    """A whole journal as one image. The table's first row is its headings."""
    parts, y = [f'<g font-size="17" font-weight="600">{_text(16, 30, headline)}</g>'], 40
    for n, (name, *figures) in enumerate(table):
        y += _LINE
        cells = [_text(16, y, shorten(name, 36, placeholder="…"))]
        cells += [_text(x, y, text, "end") for x, text in zip(_COLUMN_ENDS, figures, strict=True)]
        parts.append(f'<g font-weight="{400 if n else 600}">{"".join(cells)}</g>')
    if points:
        box = f'x="16" y="{y + _LINE}" width="{_PICTURE_WIDTH - 32}" height="{HEIGHT}"'
        parts.append(f"<svg {box}>{chart_svg(points)}</svg>")
        y += _LINE + HEIGHT
    for line in (line for note in notes for line in wrap(note, 115)):
        y += _LINE
        parts.append(_text(16, y, line))
    paper = f'<rect width="{_PICTURE_WIDTH}" height="{y + 16}" rx="8" fill="#fff"/>'
    ink = f'<g color="#24292f" fill="#24292f" font-size="13">{"".join(parts)}</g>'
    return svg_document(_PICTURE_WIDTH, y + 16, headline, paper + ink)
