"""Builds the table for `open`, whose search is not compiled and so can afford few shuffles.

The smallest endings are worked out from every shuffle. Small ones are sampled for each case. Large
ones are pooled by their number of cards, with an error that covers the pooling.
"""

import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice, permutations
from math import hypot, sqrt
from statistics import fmean, stdev

from lucie_widget.core.cards import Card
from lucie_widget.core.fans import Heights, lay_out
from lucie_widget.core.jobs import finish
from lucie_widget.core.position import Position
from lucie_widget.solver import kernel, open_heights, wins
from lucie_widget.solver.budget import unlimited
from lucie_widget.solver.tables import CASES, Estimate, Table, column, open_row, table_of
from lucie_widget.solver.translation import cards_at, cards_in

SHUFFLES = {"open_last_pass": 400, "open_next_to_last_pass": 120}  # for each row
_MOST_CARDS_COUNTED = 6  # up to here, every shuffle is tried


def sample(row: str, following: Table, shuffles: int, seed: int) -> Estimate:
    """One row's chance and error. `following` rates the foundations at the end of the pass."""
    cases = [heights for heights in CASES if open_row(heights) == row]
    cards = _cards_left(cases[0])
    if not cards:
        return Estimate(1.0, 0.0)
    if len(cards) <= _MOST_CARDS_COUNTED:
        chance = fmean(_best(order, following).chance for order in permutations(cards))
        return Estimate(round(chance, 5), 0.0)
    rng = random.Random(f"{seed} {row} {shuffles}")
    rng.shuffle(cases)
    chance, error = _mean(cases, following, shuffles, rng)
    if len(cases) > 1:  # the case that strays furthest has its cards in the fewest suits
        lopsided = _mean([max(cases, key=stdev)], following, (shuffles + 1) // 2, rng)
        error = hypot(error, lopsided.chance - chance, lopsided.error)
    return Estimate(round(chance, 5), round(error, 5))


def _mean(cases: list[Heights], following: Table, shuffles: int, rng: random.Random) -> Estimate:
    """The mean over shuffles of these cases in turn, with the error of `following` included."""
    found = []
    for heights in islice(cycle(cases), shuffles):
        cards = _cards_left(heights)
        found.append(_best(rng.sample(cards, len(cards)), following))
    # Laplace's rule: count one more win and one more blocked pass, so that no sample looks sure.
    blocked = following.at(cards_at(cases[0]))
    chances = [1.0, blocked.chance, *(each.chance for each in found)]
    inherited = fmean(each.error for each in found)
    return Estimate(fmean(chances), hypot(stdev(chances) / sqrt(len(chances)), inherited))


def _best(cards: Sequence[Card], following: Table) -> Estimate:
    """What best play makes of the pass that these cards deal."""
    position = Position(lay_out(cards), rules="open")
    if finish(wins.search(position, unlimited())).line:
        return Estimate(1.0, 0.0)
    if following == column(None):
        return Estimate(0.0, 0.0)
    up, _, _ = finish(open_heights.best_heights(position, following, unlimited(), 1.0))
    return following.at(up)


def _cards_left(heights: Heights) -> list[Card]:
    return cards_in(kernel.ALL & ~cards_at(heights))


def build(seed: int, shuffles: int | None, processes: int | None) -> str:
    """The table as CSV. With no `shuffles`, each column takes its own number."""
    lines = {open_row(heights): [open_row(heights)] for heights in CASES}
    header, following = ["heights"], column(None)
    with ProcessPoolExecutor(processes) as pool:
        for name, usual in SHUFFLES.items():
            measure = partial(sample, following=following, shuffles=shuffles or usual, seed=seed)
            found = dict(zip(lines, pool.map(measure, lines, chunksize=5), strict=True))
            following = table_of(*zip(*(found[open_row(case)] for case in CASES), strict=True))
            header += [name, f"{name}_error"]
            for row, (chance, error) in found.items():
                lines[row] += [f"{chance:.5f}", f"{error:.5f}"]
    return "".join(",".join(line) + "\n" for line in [header, *lines.values()])
