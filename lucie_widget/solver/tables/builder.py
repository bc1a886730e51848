"""Builds the table of chances by sampling shuffles. Playing a game never loads this module."""

import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt

from lucie_widget.core.fans import Heights
from lucie_widget.solver import batches, engines, kernel
from lucie_widget.solver.tables import CASES, COLUMNS, Table, after_pass, table_of
from lucie_widget.solver.translation import BIT, cards_at, cards_in

SEED = 1
SHUFFLES = (200_000, 20_000)  # for each row of the last pass, and of the pass before it


def sample(
    heights: Heights,
    following: Table,
    shuffles: int,
    seed: int,
    engine: engines.Engine | None = None,
) -> tuple[float, float]:
    """The chance from a fresh shuffle at these heights, and its standard error."""
    engine = engine or engines.fastest()
    cards = [BIT[card] for card in cards_in(kernel.ALL & ~cards_at(heights))]
    if not cards:
        return 1.0, 0.0
    sizes = [len(cards[n : n + 3]) for n in range(0, len(cards), 3)]
    fraction = random.Random(f"{seed} {heights} {shuffles}").random()
    start = 1 + int(fraction * (batches.MODULUS - 1))
    values, ceilings = engine.floats(following.values), engine.floats(following.ceilings)
    setup = engine.ints([0] * kernel.SETUP_SIZE)
    mean, mean_square = engine.mean_chance(
        engine.ints(cards), engine.ints(sizes), values, ceilings, setup, shuffles, start
    )
    variance = max(mean_square - (mean * mean), 0)
    return round(mean, 5), round(sqrt(variance / shuffles), 5)


def build(seed: int, shuffles: Sequence[int], processes: int | None) -> str:
    """The table as CSV. Each pass's column is sampled with best play by the column before it."""
    header = ["h1", "h2", "h3", "h4"]
    rows = [list(map(str, heights)) for heights in CASES]
    following = after_pass(0)
    with ProcessPoolExecutor(processes) as pool:
        for name, count in zip(COLUMNS, shuffles, strict=True):
            measure = partial(sample, following=following, shuffles=count, seed=seed)
            values, errors = zip(*pool.map(measure, CASES, chunksize=20), strict=True)
            following = table_of(values, errors)
            header += [name, f"{name}_error"]
            for row, value, error in zip(rows, values, errors, strict=True):
                row += [f"{value:.5f}", f"{error:.5f}"]
    return "".join(",".join(row) + "\n" for row in [header, *rows])
