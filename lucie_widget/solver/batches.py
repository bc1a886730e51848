"""Searches that never pause, for many deals. Like the kernel, Numba can compile them whole."""

from lucie_widget.solver.kernel import (
    ALL,
    FREE,
    MOVED,
    NO_PAUSE,
    Best,
    Floats,
    Ints,
    Work,
    begin,
    begin_caps,
    encode,
    in_reach,
    search,
    search_caps,
)
from lucie_widget.solver.merci_kernel import draw, in_reach_with_draw, next_draw
from lucie_widget.solver.stuck_kernel import search_dead_ends

# The MINSTD random numbers, whose products fit in 64 bits. They are the same with or without Numba.
_MULTIPLIER = 48271
_BITS = 31
MODULUS = 2**_BITS - 1

# The kinds of pass that the tables sample.
LAST, LAST_WITH_DRAW, REDEAL_AT_WILL, REDEAL_WHEN_STUCK = range(4)


def can_win(setup: Ints, wins: Floats) -> bool:
    """Whether all the cards can go up. `wins` is 1 for full foundations and 0 for any others."""
    if in_reach(setup, setup[MOVED], setup[FREE], ALL) != ALL:
        return False
    value, _, _ = search(setup, ALL, wins, wins, (0.0, 0, 0), 1.0, begin(setup), NO_PAUSE)
    return value > 0


def can_win_with_draw(setup: Ints, wins: Floats, after: Ints) -> bool:
    """Whether all the cards can go up, given one draw. `after` is room for another setup."""
    return can_win(setup, wins) or winning_draw(setup, wins, after) != 0


def winning_draw(setup: Ints, wins: Floats, after: Ints) -> int:
    """The lowest card whose draw, sooner or later, wins a pass that needs one. 0 if none does."""
    work = begin(setup)
    stack, _, _, _ = work
    candidates = ALL & ~setup[MOVED]
    while candidates:
        drawn = candidates & -candidates
        candidates ^= drawn
        if in_reach_with_draw(setup, setup[MOVED], setup[FREE], drawn) != ALL:
            continue
        _begin_again(setup, work)
        while stack:
            moved, free, node = next_draw(setup, drawn, wins, 0.0, work, NO_PAUSE)
            if node:
                draw(setup, drawn, moved, free, after)
                if can_win(after, wins):
                    return drawn
    return 0


def _begin_again(setup: Ints, work: Work) -> None:
    """Reuse a finished search's containers, which is quicker than to make new ones."""
    stack, seen, _, _ = work
    seen.clear()
    stack.append((setup[MOVED], setup[FREE], 0, 0))


def best_dead_end(
    setup: Ints, values: Floats, ceilings: Floats, enough: float
) -> tuple[Best, list[int]]:
    """The dead end of the highest value, and the trail to its node."""
    work = begin(setup)
    _, _, trail, _ = work
    return search_dead_ends(setup, values, ceilings, (-1.0, 0, 0), enough, work, NO_PAUSE), trail


def best_heights(
    setup: Ints, values: Floats, ceilings: Floats, enough: float
) -> tuple[Best, list[int]]:
    """The foundations of the highest value that can be reached, and the trail to their node."""
    best, caps = begin_caps(setup, values)
    work = begin(setup)
    _, _, trail, _ = work
    return search_caps(setup, caps, values, ceilings, best, enough, work, NO_PAUSE), trail


def verdicts(cards: Ints, sizes: Ints, refill: bool, wins: Floats, setup: Ints, out: Ints) -> None:
    """Judge deals of one shape, whose cards lie end to end, and write a 1 or 0 for each."""
    each = len(cards) // len(out)
    for n in range(len(out)):
        encode(cards[n * each : (n + 1) * each], sizes, refill, setup)
        out[n] = can_win(setup, wins)


def mean_chance(
    cards: Ints,
    sizes: Ints,
    values: Floats,
    ceilings: Floats,
    kind: int,
    setup: Ints,
    after: Ints,
    shuffles: int,
    seed: int,
) -> tuple[float, float]:
    """The mean and mean square, over shuffles of these cards, of the best chance in reach.

    `kind` says how the pass ends. `setup` and `after` are room for two setups.
    """
    total = squares = 0.0
    for _ in range(shuffles):
        for i in range(len(cards) - 1, 0, -1):
            seed = (seed * _MULTIPLIER) % MODULUS
            j = (seed * (i + 1)) >> _BITS  # from 0 to i
            cards[i], cards[j] = cards[j], cards[i]
        encode(cards, sizes, False, setup)
        if kind == LAST:
            chance = 1.0 if can_win(setup, values) else 0.0
        elif kind == LAST_WITH_DRAW:
            chance = 1.0 if can_win_with_draw(setup, values, after) else 0.0
        elif kind == REDEAL_AT_WILL:
            (chance, _, _), _ = best_heights(setup, values, ceilings, 1.0)
        else:  # as in chances.goal_job, which says why, but which Numba cannot compile
            (most, _, _), _ = best_heights(setup, values, ceilings, 1.0)
            chance = most
            if most < 1:
                (chance, _, _), _ = best_dead_end(setup, values, ceilings, most)
        total += chance
        squares += chance * chance
    return total / shuffles, squares / shuffles
