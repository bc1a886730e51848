"""Searches that never pause, for many deals. Like the kernel, Numba can compile them whole."""

from lucie_widget.solver.kernel import (
    ALL,
    FREE,
    MOVED,
    NO_PAUSE,
    Best,
    Floats,
    Ints,
    begin,
    begin_caps,
    encode,
    in_reach,
    search,
    search_caps,
)

# The MINSTD random numbers, whose products fit in 64 bits. They are the same with or without Numba.
_MULTIPLIER = 48271
_BITS = 31
MODULUS = 2**_BITS - 1


def can_win(setup: Ints, wins: Floats) -> bool:
    """Whether all the cards can go up. `wins` is 1 for full foundations and 0 for any others."""
    if in_reach(setup, setup[MOVED], setup[FREE], ALL) != ALL:
        return False
    value, _, _ = search(setup, ALL, wins, wins, (0.0, 0, 0), 1.0, begin(setup), NO_PAUSE)
    return value > 0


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
    setup: Ints,
    shuffles: int,
    seed: int,
) -> tuple[float, float]:
    """The mean and mean square, over shuffles of these cards, of the best chance in reach."""
    total = squares = 0.0
    only_a_win_counts = values[0] == 0
    for _ in range(shuffles):
        for i in range(len(cards) - 1, 0, -1):
            seed = (seed * _MULTIPLIER) % MODULUS
            j = (seed * (i + 1)) >> _BITS  # from 0 to i
            cards[i], cards[j] = cards[j], cards[i]
        encode(cards, sizes, False, setup)
        if only_a_win_counts:
            chance = 1.0 if can_win(setup, values) else 0.0
        else:
            (chance, _, _), _ = best_heights(setup, values, ceilings, 1.0)
        total += chance
        squares += chance * chance
    return total / shuffles, squares / shuffles
