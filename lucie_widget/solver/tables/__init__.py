"""The chance to win from a fresh shuffle, by foundation heights and by redeals left after it.

This module reads the shipped table, and knows which rules each column fits.
`python -m lucie_widget.solver.tables` rebuilds it.
"""

from __future__ import annotations

import csv
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path
from typing import NamedTuple

from lucie_widget.core.fans import Heights
from lucie_widget.core.rules import CLASSIC, Gaps, Rules
from lucie_widget.solver import engines, kernel

FILE = Path(__file__).with_name("chances.csv")
STANDARD_ERRORS = 2  # chances that differ by fewer may differ only by the luck of the sample

# The columns for the last pass and for the one before it, by what the rules allow:
# which cards fill a gap, whether there is a merci, and whether a redeal must wait until stuck.
# A last pass is the same whenever one may redeal.
_COLUMNS: dict[tuple[Gaps, bool, bool], tuple[str, ...]] = {
    (Gaps.NONE, False, False): ("last_pass", "next_to_last_pass"),
    (Gaps.NONE, False, True): ("last_pass", "stuck_next_to_last_pass"),
    (Gaps.NONE, True, False): ("merci_last_pass", "merci_next_to_last_pass"),
    (Gaps.NONE, True, True): ("merci_last_pass",),
    (Gaps.ANY, False, False): ("open_last_pass", "open_next_to_last_pass"),
}

# The sorted heights of each case, in the order of `kernel.case_of`.
CASES: list[Heights] = sorted(combinations_with_replacement(range(14), 4), key=lambda h: h[::-1])
COUNTS = [float(sum(heights)) for heights in CASES]
WINS = [1.0 if count == 52 else 0.0 for count in COUNTS]


class Estimate(NamedTuple):
    """A chance from a table, and its standard error."""

    chance: float
    error: float


class Table(NamedTuple):
    """For each case: the chance, its standard error, and the best chance at or below the case."""

    values: kernel.Floats
    errors: kernel.Floats
    ceilings: kernel.Floats

    def at(self, up: int) -> Estimate:
        """The row for the foundations that hold this set of cards."""
        case = kernel.case_of(up)
        return Estimate(self.values[case], self.errors[case])


def columns_for(rules: Rules) -> tuple[str, ...]:
    """The columns that fit these rules, the last pass first. Aces that start up change none."""
    if rules.build_any_suit or rules.fan_limit or rules.kings_to_bottom:
        return ()
    return _COLUMNS.get((rules.gaps, rules.merci, rules.redeal_only_when_stuck), ())


def table_of(values: Sequence[float], errors: Sequence[float]) -> Table:
    """A table of these chances, with their ceilings worked out."""
    ceilings: dict[Heights, float] = {}
    for heights, value in zip(CASES, values, strict=True):
        ceiling = value
        for suit, height in enumerate(heights):
            # To lower the first of equal heights keeps them sorted. That case has come already.
            if height > 0 and heights.index(height) == suit:
                lower = (*heights[:suit], height - 1, *heights[suit + 1 :])
                ceiling = max(ceiling, ceilings[lower])
        ceilings[heights] = ceiling
    return Table(list(values), list(errors), list(ceilings.values()))


def after_pass(
    redeals_left: int, engine: engines.Engine = engines.PLAIN, rules: Rules = CLASSIC
) -> Table:
    """What the foundations are worth at the end of a pass that has this many redeals to follow."""
    return column(columns_for(rules)[redeals_left - 1] if redeals_left else None, engine)


@cache
def column(name: str | None, engine: engines.Engine = engines.PLAIN) -> Table:
    """One column of the shipped table. With no name, the end of the game: a win or nothing."""
    if engine is not engines.PLAIN:
        return Table(*map(engine.floats, column(name)))
    if name is None:
        return Table(WINS, [0.0] * len(WINS), WINS)
    with FILE.open(newline="") as file:
        header, *rows = csv.reader(file)
    value, error = header.index(name), header.index(f"{name}_error")
    return table_of([float(row[value]) for row in rows], [float(row[error]) for row in rows])


@cache
def by_count(engine: engines.Engine) -> kernel.Floats:
    """Each case rated by its number of cards up."""
    return engine.floats(COUNTS)
