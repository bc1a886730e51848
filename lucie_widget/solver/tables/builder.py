"""Builds the table of chances by sampling shuffles. Playing a game never loads this module."""

import random
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from typing import NamedTuple

from lucie_widget.core.fans import Heights
from lucie_widget.solver import batches, engines, kernel
from lucie_widget.solver.tables import CASES, Table, column, table_of
from lucie_widget.solver.translation import BIT, cards_at, cards_in

SEED = 1


class Recipe(NamedTuple):
    """How one column is sampled."""

    kind: int  # of pass, as `batches` names them
    shuffles: int  # for each row
    following: str | None = None  # the column of the pass after it, which comes earlier here


RECIPES = {
    "last_pass": Recipe(batches.LAST, 200_000),
    "next_to_last_pass": Recipe(batches.REDEAL_AT_WILL, 20_000, "last_pass"),
    "merci_last_pass": Recipe(batches.LAST_WITH_DRAW, 40_000),
    "merci_next_to_last_pass": Recipe(batches.REDEAL_AT_WILL, 20_000, "merci_last_pass"),
    "stuck_next_to_last_pass": Recipe(batches.REDEAL_WHEN_STUCK, 10_000, "last_pass"),
}


def sample(
    heights: Heights,
    recipe: Recipe,
    following: Table,
    seed: int,
    engine: engines.Engine | None = None,
) -> tuple[float, float]:
    """The chance from a fresh shuffle at these heights, and its standard error."""
    engine, shuffles = engine or engines.fastest(), recipe.shuffles
    cards = [BIT[card] for card in cards_in(kernel.ALL & ~cards_at(heights))]
    if not cards:
        return 1.0, 0.0
    sizes = [len(cards[n : n + 3]) for n in range(0, len(cards), 3)]
    fraction = random.Random(f"{seed} {heights} {shuffles}").random()
    start = 1 + int(fraction * (batches.MODULUS - 1))
    values, ceilings = engine.floats(following.values), engine.floats(following.ceilings)
    room = [engine.ints([0] * kernel.SETUP_SIZE) for _ in range(2)]
    mean, mean_square = engine.mean_chance(
        engine.ints(cards),
        engine.ints(sizes),
        values,
        ceilings,
        recipe.kind,
        *room,
        shuffles,
        start,
    )
    variance = max(mean_square - (mean * mean), 0)
    return round(mean, 5), round(sqrt(variance / shuffles), 5)


def build(seed: int, recipes: Mapping[str, Recipe], processes: int | None) -> str:
    """The table as CSV. A column that has no recipe here is copied from the shipped table."""
    columns: dict[str | None, Table] = {None: column(None)}
    with ProcessPoolExecutor(processes) as pool:
        for name in RECIPES:
            if recipe := recipes.get(name):
                measure = partial(
                    sample, recipe=recipe, following=columns[recipe.following], seed=seed
                )
                columns[name] = table_of(*zip(*pool.map(measure, CASES, chunksize=20), strict=True))
            else:
                columns[name] = column(name)
    header = ["h1", "h2", "h3", "h4"]
    rows = [list(map(str, heights)) for heights in CASES]
    for name in RECIPES:
        header += [name, f"{name}_error"]
        values, errors, _ = columns[name]
        for row, value, error in zip(rows, values, errors, strict=True):
            row += [f"{value:.5f}", f"{error:.5f}"]
    return "".join(",".join(row) + "\n" for row in [header, *rows])
