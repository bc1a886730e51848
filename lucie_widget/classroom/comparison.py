"""Searches side by side, over the same positions and under one budget."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from lucie_widget.analysis.solution import Verdict
from lucie_widget.classroom.search import Search
from lucie_widget.classroom.settings import DEFAULT_BUDGET
from lucie_widget.core.position import HasPosition, Position
from lucie_widget.core.prose import counted
from lucie_widget.drawing import html
from lucie_widget.drawing.board import as_img
from lucie_widget.drawing.chart import Panel, dots_svg

Start = Position | HasPosition
_HEADER = (
    "position",
    "search",
    "expanded",
    "generated",
    "peak frontier",
    "length",
    "b*",
    "verdict",
)


class Row(NamedTuple):
    position: str
    search: str
    expanded: int
    generated: int
    peak_frontier: int
    length: int | None  # of the solution
    branching: float | None  # the effective branching factor
    verdict: Verdict


@dataclass(frozen=True, repr=False)
class Comparison:
    """One row for each position and search. `pandas.DataFrame(comparison.rows)` works."""

    rows: tuple[Row, ...]

    def _cells(self) -> list[list[str]]:
        def cell(value: object) -> str:
            if isinstance(value, int | float):
                return f"{value:,}" if isinstance(value, int) else f"{value:.2f}"
            return "" if value is None else str(value)

        return [[cell(value) for value in row] for row in self.rows]

    def __str__(self) -> str:
        return html.text_table(_HEADER, self._cells())

    def __repr__(self) -> str:
        return f"<Comparison of {counted(len(self.rows), 'run')}>"

    def _repr_svg_(self) -> str:
        panels = [
            Panel("nodes generated", [row.generated for row in self.rows], logarithmic=True),
            Panel("peak frontier", [row.peak_frontier for row in self.rows], logarithmic=True),
            Panel("solution length", [row.length for row in self.rows]),
            Panel("branching factor b*", [row.branching for row in self.rows]),
        ]
        return dots_svg(
            [row.search for row in self.rows], [row.verdict for row in self.rows], panels
        )

    def _repr_html_(self) -> str:
        return html.table(_HEADER, self._cells()) + as_img(self._repr_svg_(), "The table as a plot")


def compare(
    positions: Start | Iterable[Start] | Mapping[str, Start],
    searches: Iterable[str] | Mapping[str, Any],
    *,
    budget: int = DEFAULT_BUDGET,
) -> Comparison:
    """Run each search on each position.

    `searches` lists algorithms, or maps each label to an algorithm or to keywords for `Search`.
    """
    if not isinstance(positions, Mapping):
        starts = (
            positions
            if isinstance(positions, Iterable) and not isinstance(positions, str)
            else [positions]
        )
        positions = {str(n): start for n, start in enumerate(starts, 1)}
    if not isinstance(searches, Mapping):
        names = [searches] if isinstance(searches, str) else searches
        searches = {getattr(name, "__name__", name): name for name in names}
    searches = {
        label: each if isinstance(each, Mapping) else {"algorithm": each}
        for label, each in searches.items()
    }
    return Comparison(
        tuple(
            _row(name, label, Search(start, **{"budget": budget, **keywords}))
            for name, start in positions.items()
            for label, keywords in searches.items()
        )
    )


def _row(position: str, label: str, search: Search) -> Row:
    search.run()
    counts, verdict = search.counts, search.verdict or Verdict.UNKNOWN
    length = search.node.depth if verdict is Verdict.WINNABLE else None
    branching = effective_branching(counts.generated, length) if length else None
    return Row(
        position,
        label,
        counts.expanded,
        counts.generated,
        counts.peak_frontier,
        length,
        branching,
        verdict,
    )


def effective_branching(nodes: int, depth: int) -> float:
    """The b for which a full tree of this depth has this many nodes: 1 + b + ... + b**depth."""
    low, high = 1.0, float(nodes ** (1 / depth))
    while high - low > 1e-9:
        middle = (low + high) / 2
        too_many = sum(middle**level for level in range(depth + 1)) > nodes
        low, high = (low, middle) if too_many else (middle, high)
    return low
