"""The chance to win from a fresh shuffle, by foundation heights and by redeals left after it.

Rebuild the shipped table with `python -m lucie_widget.solver.tables`.
"""

from __future__ import annotations

import argparse
import csv
import random
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations_with_replacement
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from lucie_widget.core import files
from lucie_widget.core.fans import Heights
from lucie_widget.solver import engines, kernel

FILE = Path(__file__).with_name("chances.csv")
SEED = 1
SHUFFLES = (200_000, 20_000)  # for each row of the last pass, and of the pass before it
_COLUMNS = ("last_pass", "next_to_last_pass")


def cards_at(heights: Iterable[int]) -> int:
    """The set of the cards that are up at these heights."""
    return sum((1 << height) - 1 << 16 * suit for suit, height in enumerate(heights))


# In the order of `kernel.case_of`.
CASES: list[Heights] = sorted(combinations_with_replacement(range(14), 4), key=lambda h: h[::-1])
COUNTS = [float(sum(heights)) for heights in CASES]
WINS = [float(count == 52) for count in COUNTS]


class Table(NamedTuple):
    """For each case: the chance, its standard error, and the best chance at or below the case."""

    values: kernel.Floats
    errors: kernel.Floats
    ceilings: kernel.Floats


def table_of(values: Sequence[float], errors: Sequence[float]) -> Table:
    ceilings: dict[Heights, float] = {}
    for heights, value in zip(CASES, values, strict=True):
        lower = (
            sorted((*heights[:n], h - 1, *heights[n + 1 :])) for n, h in enumerate(heights) if h
        )
        ceilings[heights] = max([value, *(ceilings[tuple(case)] for case in lower)])
    return Table(list(values), list(errors), list(ceilings.values()))


@cache
def after_pass(redeals_left: int, engine: engines.Engine = engines.PLAIN) -> Table:
    """What the foundations are worth at the end of a pass that has this many redeals to follow."""
    if engine is not engines.PLAIN:
        return Table(*map(engine.floats, after_pass(redeals_left)))
    if not redeals_left:
        return Table(WINS, [0.0] * len(WINS), WINS)
    with FILE.open(newline="") as file:
        rows, name = list(csv.DictReader(file)), _COLUMNS[redeals_left - 1]
    return table_of(*([float(row[key]) for row in rows] for key in (name, f"{name}_error")))


@cache
def by_count(engine: engines.Engine) -> kernel.Floats:
    """Each case rated by its number of cards up."""
    return engine.floats(COUNTS)


def sample(
    heights: Heights,
    following: Table,
    shuffles: int,
    seed: int,
    engine: engines.Engine | None = None,
) -> tuple[float, float]:
    """The chance from a fresh shuffle at these heights, and its standard error."""
    engine, left = engine or engines.fastest(), kernel.ALL & ~cards_at(heights)
    cards = [1 << bit for bit in range(64) if left >> bit & 1]
    if not cards:
        return 1.0, 0.0
    sizes = [len(cards[n : n + 3]) for n in range(0, len(cards), 3)]
    start = 1 + int(random.Random(f"{seed} {heights} {shuffles}").random() * 0x7FFFFFFE)
    values, _, ceilings = map(engine.floats, following)
    board = engine.ints([0] * kernel.BOARD_SIZE)
    mean, square = engine.mean_chance(
        engine.ints(cards), engine.ints(sizes), values, ceilings, board, shuffles, start
    )
    return round(mean, 5), round(sqrt(max(square - mean * mean, 0) / shuffles), 5)


def build(seed: int, shuffles: Sequence[int], jobs: int | None) -> str:
    """The table as CSV. Each pass's column is sampled with best play by the column before it."""
    rows = [list(map(str, heights)) for heights in CASES]
    following = after_pass(0)
    with ProcessPoolExecutor(jobs) as pool:
        for count in shuffles:
            measure = partial(sample, following=following, shuffles=count, seed=seed)
            column = list(pool.map(measure, CASES, chunksize=20))
            following = table_of(*zip(*column, strict=True))
            for row, pair in zip(rows, column, strict=True):
                row += (f"{number:.5f}" for number in pair)
    header = ["h1", "h2", "h3", "h4", *(key for n in _COLUMNS for key in (n, f"{n}_error"))]
    return "".join(",".join(row) + "\n" for row in [header, *rows])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--shuffles", type=int, nargs=2, default=SHUFFLES, metavar=_COLUMNS)
    parser.add_argument("--jobs", type=int, help="default: one for each core")
    parser.add_argument("--output", type=Path, default=FILE)
    options = parser.parse_args()
    files.write(options.output, build(options.seed, options.shuffles, options.jobs))
