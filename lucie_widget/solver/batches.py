"""Loops over many boards, written like the kernel so that Numba can compile them whole."""

from lucie_widget.solver.kernel import (
    ALL,
    FREE,
    MOVED,
    Floats,
    Ints,
    begin,
    best_heights,
    encode,
    relax,
    search,
)


def can_win(board: Ints, wins: Floats) -> bool:
    """Whether all the cards can go up. `wins` is 1 for full foundations and 0 for any others."""
    if relax(board, board[MOVED], board[FREE], ALL) != ALL:
        return False
    return search(board, ALL, wins, wins, 0.0, 1.0, begin(board), -1)[0] > 0


def verdicts(cards: Ints, sizes: Ints, refill: bool, wins: Floats, board: Ints, out: Ints) -> None:
    """Judge boards of one shape, whose cards lie end to end, and write a 1 or 0 for each."""
    each = len(cards) // len(out)
    for n in range(len(out)):
        encode(cards[n * each : (n + 1) * each], sizes, refill, board)
        out[n] = can_win(board, wins)


def mean_chance(
    cards: Ints,
    sizes: Ints,
    values: Floats,
    ceilings: Floats,
    board: Ints,
    shuffles: int,
    seed: int,
) -> tuple[float, float]:
    """The mean and mean square, over random layouts of these cards, of the best value in reach."""
    total = squares = 0.0
    only_a_win_counts = values[0] == 0
    for _ in range(shuffles):
        for i in range(len(cards) - 1, 0, -1):
            seed = seed * 48271 % 0x7FFFFFFF  # MINSTD: its products fit in 64 bits
            j = seed * (i + 1) >> 31
            cards[i], cards[j] = cards[j], cards[i]
        encode(cards, sizes, False, board)
        if only_a_win_counts:
            chance = 1.0 if can_win(board, values) else 0.0
        else:
            chance = best_heights(board, values, ceilings, 1.0)[0]
        total += chance
        squares += chance * chance
    return total / shuffles, squares / shuffles
