"""Searches side by side, over the same positions and under one budget."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from inspect import signature
from itertools import chain, count
from typing import Any, NamedTuple

from lucie_widget.classroom.attempt import SearchFunction
from lucie_widget.classroom.search import DEFAULT_BUDGET, Search, name_of
from lucie_widget.coach.solve import Verdict
from lucie_widget.core.errors import several, unknown
from lucie_widget.core.formatting import counted
from lucie_widget.core.position import HasPosition, Position
from lucie_widget.svg import html
from lucie_widget.svg.chart import Panel, dots_svg
from lucie_widget.svg.document import as_img

Start = Position | HasPosition
Searches = str | SearchFunction | Iterable[str | SearchFunction] | Mapping[str, Any]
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
    """How one search did on one position."""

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
    """One row for each position and search. `pandas.DataFrame(comparison.rows)` works.

    `notes` say why each run of your own function that ended as "unknown" did so.
    """

    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()

    def _cells(self) -> list[list[str]]:
        def cell(value: object) -> str:
            if isinstance(value, int):
                return f"{value:,}"
            if isinstance(value, float):
                return f"{value:.2f}"
            return "" if value is None else str(value)

        return [[cell(value) for value in row] for row in self.rows]

    def __str__(self) -> str:
        return "\n".join([html.text_table(_HEADER, self._cells()), *self.notes])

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
        table = html.table(_HEADER, self._cells()) + "".join(map(html.paragraph, self.notes))
        return table + as_img(self._repr_svg_(), "The table as a plot")


def compare(
    positions: Start | Iterable[Start] | Mapping[str, Start],
    searches: Searches,
    *,
    budget: int = DEFAULT_BUDGET,
) -> Comparison:
    """Run each search on each position, with at most `budget` nodes to a run.

    `positions` is one position, several, or a dict of them by name. `searches` lists algorithms, by
    name or as your own functions, or maps each label to an algorithm or to keywords for `Search`.

    >>> import lucie_widget as lucie
    >>> position = lucie.classroom.POSITIONS["greedy-detour"]
    >>> [row.length for row in lucie.classroom.compare(position, ["bfs", "astar"]).rows]
    [13, 13]
    """
    keywords_by_label = _labelled_searches(searches)
    rows, notes = [], []
    for name, start in _named_starts(positions).items():
        for label, keywords in keywords_by_label.items():
            run = f"{label}, on position {name}"
            try:
                search = Search(start, **{"budget": budget, **keywords})
                rows.append(_row(name, label, search))
            except Exception as error:
                error.add_note(f"The search was {run}.")
                raise
            if callable(keywords.get("algorithm")) and search.verdict is Verdict.UNKNOWN:
                notes.append(f"{run}. {search}")
    return Comparison(tuple(rows), tuple(notes))


def _named_starts(positions: Start | Iterable[Start] | Mapping[str, Start]) -> Mapping[str, Start]:
    """The positions by name. Those that come without names are numbered from 1."""
    if isinstance(positions, Mapping):
        return positions
    if isinstance(positions, Iterable) and not isinstance(positions, str):
        return {str(n): start for n, start in enumerate(positions, 1)}
    return {"1": positions}


def _labelled_searches(searches: Searches) -> dict[str, Mapping[str, Any]]:
    """The keywords for each Search, by its label."""
    if isinstance(searches, str) or callable(searches):
        searches = [searches]
    if isinstance(searches, Mapping):
        return {label: _keywords(each) for label, each in searches.items()}
    labelled: dict[str, Mapping[str, Any]] = {}
    for each in several(searches, "searches, such as ['bfs', 'astar']"):
        name = name_of(each)
        labels = chain([name], (f"{name} {number}" for number in count(2)))
        labelled[next(label for label in labels if label not in labelled)] = _keywords(each)
    return labelled


def _keywords(search: object) -> Mapping[str, Any]:
    """The keywords for a Search, from a mapping of them or from an algorithm alone."""
    if not isinstance(search, Mapping):
        return {"algorithm": search}
    _start, *known = signature(Search).parameters
    for keyword in search:
        if keyword not in known:
            raise unknown("keyword", keyword, known)
    return search


def _row(position: str, label: str, search: Search) -> Row:
    """Run a search to its end, and sum it up."""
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
        if sum(middle**level for level in range(depth + 1)) > nodes:
            high = middle
        else:
            low = middle
    return low
