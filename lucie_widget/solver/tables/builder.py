"""Builds the table of chances by solving shuffles. Playing a game never loads this module."""

import random
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from heapq import heappop, heappush
from itertools import count as count_from
from itertools import permutations
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from lucie_widget.core.fans import Heights
from lucie_widget.solver import engines
from lucie_widget.solver.acyclic import best_heights, can_win
from lucie_widget.solver.card_sets import bits, cards_at
from lucie_widget.solver.dead_ends import best_dead_end
from lucie_widget.solver.kernel import (
    ACES,
    ALL,
    BOTTOMS,
    FREE,
    GAPS,
    MOVED,
    SETUP_SIZE,
    SLOTS,
    Floats,
    Ints,
    add_lower_caps,
    begin_caps,
    cards_up,
    case_of,
    count,
    encode,
    uncover,
)
from lucie_widget.solver.merci import can_win_with_draw
from lucie_widget.solver.tables import CASES, Estimate, Table, column, table_of

SEED = 1
_DIGITS = 5
_MOST_CARDS_COUNTED = 7  # with open gaps, every shuffle of so few cards is solved
_ROUNDS_WITH_NO_LOSS = 10  # a sample with no loss shows no error, so it goes on for this long

# The kinds of pass.
LAST, LAST_WITH_DRAW, REDEAL_AT_WILL, REDEAL_WHEN_STUCK, OPEN_GAPS = range(5)

# The MINSTD random numbers, whose products fit in 64 bits. They are the same with or without Numba.
_MULTIPLIER = 48271
_BITS = 31
_MODULUS = 2**_BITS - 1


class Recipe(NamedTuple):
    """How one column is sampled."""

    kind: int
    shuffles: int  # for each row
    following: str | None = None  # the column of the pass after it, which comes earlier here
    error: float | None = None  # if given, a row takes `shuffles` more until its error is this low


RECIPES = {
    "last_pass": Recipe(LAST, 200_000),
    "next_to_last_pass": Recipe(REDEAL_AT_WILL, 20_000, "last_pass"),
    "merci_last_pass": Recipe(LAST_WITH_DRAW, 40_000),
    "merci_next_to_last_pass": Recipe(REDEAL_AT_WILL, 20_000, "merci_last_pass"),
    "stuck_next_to_last_pass": Recipe(REDEAL_WHEN_STUCK, 10_000, "last_pass"),
    "open_last_pass": Recipe(OPEN_GAPS, 2_000, error=0.004),
    "open_next_to_last_pass": Recipe(OPEN_GAPS, 500, "open_last_pass", error=0.002),
}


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
            row += [f"{value:.{_DIGITS}f}", f"{error:.{_DIGITS}f}"]
    return "".join(",".join(row) + "\n" for row in [header, *rows])


def sample(
    heights: Heights,
    recipe: Recipe,
    following: Table,
    seed: int,
    engine: engines.Engine | None = None,
) -> Estimate:
    """The chance from a fresh shuffle at these heights. `following` rates the end of the pass."""
    engine, shuffles = engine or engines.fastest(), recipe.shuffles
    cards = list(bits(ALL & ~cards_at(heights)))
    if not cards:
        return Estimate(1.0, 0.0)
    sizes = engine.ints(len(cards[n : n + 3]) for n in range(0, len(cards), 3))
    values, ceilings = engine.floats(following.values), engine.floats(following.ceilings)
    setup, after = engine.ints([0] * SETUP_SIZE), engine.ints([0] * SETUP_SIZE)
    solve = partial(engine.compile(_means), recipe.kind, sizes, values, ceilings, setup, after)
    if recipe.kind == OPEN_GAPS and len(cards) <= _MOST_CARDS_COUNTED:
        # One seed moves the cards of every order alike, so each order still comes up once.
        chance = fmean(solve(engine.ints(order), 1, 1)[0] for order in permutations(cards))
        return Estimate(round(chance, _DIGITS), 0.0)
    rng, rounds = random.Random(f"{seed} {heights} {shuffles}"), []
    for number in count_from(1):
        rounds.append(solve(engine.ints(cards), shuffles, 1 + int(rng.random() * (_MODULUS - 1))))
        chance, mean_square = map(fmean, zip(*rounds, strict=True))
        error = sqrt(max(mean_square - (chance * chance), 0) / (shuffles * number))
        if recipe.error is None:
            break
        if error <= recipe.error and (chance < 1 or number >= _ROUNDS_WITH_NO_LOSS):
            least = 10**-_DIGITS  # no sample may look sure, even when rounded
            chance, error = min(chance, 1 - least), max(error, least)
            break
    return Estimate(round(chance, _DIGITS), round(error, _DIGITS))


# Numba compiles the rest of this file, which uses the words of kernel.py.


def _means(
    kind: int,
    sizes: Ints,
    values: Floats,
    ceilings: Floats,
    setup: Ints,
    after: Ints,
    cards: Ints,
    shuffles: int,
    seed: int,
) -> tuple[float, float]:
    """The mean and mean square, over shuffles of these cards, of the best chance in reach.

    `setup` and `after` are room for two setups.
    """
    total = squares = 0.0
    for _ in range(shuffles):
        for i in range(len(cards) - 1, 0, -1):
            seed = (seed * _MULTIPLIER) % _MODULUS
            j = (seed * (i + 1)) >> _BITS  # from 0 to i
            cards[i], cards[j] = cards[j], cards[i]
        encode(cards, sizes, kind == OPEN_GAPS, setup)
        if kind == LAST:
            chance = 1.0 if can_win(setup, values) else 0.0
        elif kind == LAST_WITH_DRAW:
            chance = 1.0 if can_win_with_draw(setup, values, after) else 0.0
        elif kind == OPEN_GAPS:
            chance = chance_with_open_gaps(setup, values, ceilings)
        else:
            (chance, _, _), _ = best_heights(setup, values, ceilings, 1.0)
            if kind == REDEAL_WHEN_STUCK and chance < 1:  # no dead end can beat that chance
                (chance, _, _), _ = best_dead_end(setup, values, ceilings, chance)
        total += chance
        squares += chance * chance
    return total / shuffles, squares / shuffles


def chance_with_open_gaps(setup: Ints, values: Floats, ceilings: Floats) -> float:
    """The highest value of any foundations in reach, where any card may move into a gap.

    It gives what `OpenGaps.best_ending` does, but no line, and so is fast enough to fill a table.
    """
    (best, start, _), caps = begin_caps(setup, values)
    waiting, _ = caps
    while waiting and best < 1:
        cap = waiting.pop()
        if ceilings[case_of(cap)] > best:
            reached = _reached_with_open_gaps(setup, cap)
            for up in reached:
                best = max(best, values[case_of(up)])
            add_lower_caps(caps, reached, start, ceilings, best)
    return best


def _reached_with_open_gaps(setup: Ints, cap: int) -> list[int]:
    """The cards up in each position in reach under a cap; or just the cap, if it can be reached.

    A moved card is up, built, or *parked* at the bottom of what was a gap. So two sets are the
    whole position. The search is best first, by a rating that falls as cards move and go up.
    """
    bottoms = setup[BOTTOMS]
    waiting, seen, reached = [(0, setup[MOVED], setup[FREE], 0)], {(-1, -1)}, []
    while waiting:
        rating, moved, free, parked = heappop(waiting)
        rising = free & ~moved & (moved + ACES) & cap
        while rising:
            rating -= 3 * count(rising, 4)
            moved |= rising
            free = uncover(setup, rising, free)
            rising = free & ~moved & (moved + ACES) & cap
        up = cards_up(moved, cap)
        if up == cap:
            return [cap]
        rating -= 2 * count(parked & up, 52)
        parked &= ~up
        if (moved, parked) in seen:
            continue
        seen.add((moved, parked))
        if up not in reached:
            reached.append(up)
        built = moved & ~up & ~parked
        tops = free & ~up & ~(built << 1)
        builders, parkers = tops & (tops >> 1), 0
        if setup[GAPS] + count(moved & bottoms, 52) > count(parked, 52):  # there is a gap
            parkers = tops & ~parked & (moved | ~bottoms)
        for cards, parks in (builders, False), (parkers, True):
            while cards:
                card = cards & -cards
                cards ^= card
                change = 2 if card & moved else 1  # to park costs this, and to build gains it
                after = parked | card if parks else parked & ~card
                rated = rating + change if parks else rating - change
                heappush(waiting, (rated, moved | card, free | setup[card % SLOTS], after))
    return reached
