"""Searches side by side, over the same positions and under one budget."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple

from lucie_widget.classroom.attempt import SearchFunction
from lucie_widget.classroom.problem import Aim, Kind, Problem
from lucie_widget.classroom.redeals import WithRedeals
from lucie_widget.classroom.search import DEFAULT_BUDGET, Search, name_of
from lucie_widget.coach.odds import odds
from lucie_widget.coach.solve import Verdict
from lucie_widget.core.errors import ArgumentError, LucieError, several
from lucie_widget.core.formatting import counted
from lucie_widget.core.position import HasPosition, Position
from lucie_widget.observed import state_of
from lucie_widget.solver.chances import has_odds
from lucie_widget.svg import html
from lucie_widget.svg.chart import Panel, dots_svg, estimates_svg
from lucie_widget.svg.document import Diagram, as_img

_Start = Position | HasPosition | Problem
Searches = str | SearchFunction | Iterable[str | SearchFunction] | Mapping[str, Any]
_HEADINGS = {"peak_frontier": "peak frontier", "branching": "b*"}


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


class ValueRow(NamedTuple):
    """How one search for a value did on one position."""

    position: str
    search: str
    expanded: int
    generated: int
    pruned: int
    value: float | None
    verdict: Verdict


@dataclass(frozen=True, repr=False)
class Comparison:
    """One row for each position and search. `pandas.DataFrame(comparison.rows)` works.

    `notes` say why each run of your own function that ended as "unknown" did so.
    """

    rows: tuple[Row | ValueRow, ...]
    notes: tuple[str, ...] = ()

    def _column(self, name: str) -> list[Any]:
        return [getattr(row, name, None) for row in self.rows]

    def _table(self) -> tuple[list[str], list[list[str]]]:
        def cell(value: object) -> str:
            if isinstance(value, int):
                return f"{value:,}"
            if isinstance(value, float):
                return f"{value:.2f}"
            return "" if value is None else str(value)

        fields = dict.fromkeys(name for row in self.rows for name in row._fields) or Row._fields
        names = sorted(fields, key=lambda name: name == "verdict")
        cells = [[cell(getattr(row, name, None)) for name in names] for row in self.rows]
        return [_HEADINGS.get(name, name) for name in names], cells

    def __str__(self) -> str:
        return "\n".join([html.text_table(*self._table()), *self.notes])

    def __repr__(self) -> str:
        return f"<Comparison of {counted(len(self.rows), 'run')}>"

    def _repr_svg_(self) -> str:
        panels = [Panel("nodes generated", self._column("generated"), logarithmic=True)]
        if not any(isinstance(row, ValueRow) for row in self.rows):
            panels += [
                Panel("peak frontier", self._column("peak_frontier"), logarithmic=True),
                Panel("solution length", self._column("length")),
                Panel("branching factor b*", self._column("branching")),
            ]
        else:
            panels.append(Panel("nodes expanded", self._column("expanded"), logarithmic=True))
        return dots_svg(self._column("search"), self._column("verdict"), panels)

    def _repr_html_(self) -> str:
        table = html.table(*self._table()) + "".join(map(html.paragraph, self.notes))
        return table + as_img(self._repr_svg_(), "The table as a plot")


def compare(
    positions: _Start | Iterable[_Start] | Mapping[str, _Start],
    searches: Searches,
    *,
    budget: int = DEFAULT_BUDGET,
) -> Comparison:
    """Run each search on each position, with at most `budget` nodes to a run.

    `positions` is one position, several, or a dict of them by name. `searches` lists algorithms, by
    name or as your own functions, or maps each label to an algorithm or to keywords for `Search`.
    mcts always spends its budget, so in place of this default it takes its own.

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
                has_own_budget = keywords.get("algorithm") == "mcts" and budget == DEFAULT_BUDGET
                search = Search(start, **{"budget": None if has_own_budget else budget, **keywords})
                rows.append(_row(name, label, search))
            except Exception as error:
                error.add_note(f"The search was {run}.")
                raise
            if callable(keywords.get("algorithm")) and search.event.kind is Kind.UNKNOWN:
                notes.append(f"{run}. {search}")
    return Comparison(tuple(rows), tuple(notes))


def _named_starts(
    positions: _Start | Iterable[_Start] | Mapping[str, _Start],
) -> Mapping[str, _Start]:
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
    return search if isinstance(search, Mapping) else {"algorithm": search}


def _row(position: str, label: str, search: Search) -> Row | ValueRow:
    """Run a search to its end, and sum it up."""
    search.run()
    counts, verdict = search.counts, search.verdict or Verdict.UNKNOWN
    if state_of(search).aim is not Aim.PATH:
        work = counts.expanded, counts.generated, sum(counts.pruned.values())
        return ValueRow(position, label, *work, search.value, verdict)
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


def plot_estimates(searches: Search | Iterable[Search]) -> Diagram:
    """Run one or several `searches` of one position by mcts, and plot their estimates as they grow.

    A dashed line marks the exact value, if expectimax can find it. For a larger position it marks
    the chance by `lucie.odds`, which comes from sampled tables.

    >>> import lucie_widget as lucie
    >>> search = lucie.Search(lucie.classroom.POSITIONS["hold-back"], "mcts", budget=200)
    >>> lucie.classroom.plot_estimates(search)
    <Diagram: 1 run of mcts, and the exact value: 0.75>
    """
    runs = [searches] if isinstance(searches, Search) else list(several(searches, "Searches"))
    if not runs or not all(isinstance(s, Search) and state_of(s).aim is Aim.ESTIMATE for s in runs):
        raise ArgumentError('plot_estimates takes searches such as Search(position, "mcts")')
    if len({search.problem.start for search in runs}) > 1:
        raise ArgumentError("plot_estimates takes searches of one position")
    curves = {}
    for number, search in enumerate(runs, 1):
        search.run()
        steps = state_of(search).history.answers[:-1]
        curves[f"run {number}"] = [step.event.value or 0 for step in steps]
    value, name = _sought(runs[0].problem)
    text = f"{counted(len(runs), 'run')} of mcts"
    text += "" if value is None else f", and {name}: {value:.3g}"
    return Diagram(estimates_svg(curves, value, name), text)


def _sought(problem: Problem) -> tuple[float | None, str]:
    """The value that mcts estimates, if there is a better way to know it; and which way that is."""
    with suppress(LucieError):  # it may be too large, or its states may come round again
        exact = Search(problem, "expectimax")
        exact.run()
        if exact.value is not None:
            return exact.value, "the exact value"
    if isinstance(problem, WithRedeals) and has_odds(problem.start):
        found = odds(problem.start)
        if found.is_decided:
            return found.win, "best play, by sampled tables" if found.error else "the exact value"
    return None, ""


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
