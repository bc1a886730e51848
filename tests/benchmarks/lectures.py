"""What a bound saves, how long exact expectimax takes, and how often mcts picks a best move."""

from collections import Counter
from itertools import combinations_with_replacement, count, product
from statistics import median
from time import process_time

import lucie_widget as lucie
from lucie_widget.classroom import ending, king_bound, no_bound, solver_bound
from lucie_widget.classroom.redeals import GroupedRedeals
from lucie_widget.classroom.value_algorithms import expectimax
from lucie_widget.core.cards import KING, SUITS

ENDINGS, BUDGETS = 50, (20, 200, 2000)


def ran(*arguments, **options):
    search = lucie.Search(*arguments, **options)
    search.run()
    return search


def bounds():
    for bound in no_bound, king_bound, solver_bound:
        searches = (ran(ending(20, n), "branch_and_bound", bound=bound) for n in range(ENDINGS))
        nodes = [search.counts.generated for search in searches]
        print(
            f"{bound.__name__}, nodes on {ENDINGS} endings of 20 cards: {sum(nodes):,} in all,"
            f" median {median(nodes):,.0f}, most {max(nodes):,}"
        )


def with_one_redeal(fans):
    return lucie.Position(fans, redeals_left=1)


def slowest_expectimax():
    """No ending can ask for more than the redeal of every set of its cards that could be left."""
    seconds = {}
    for split in combinations_with_replacement(range(9), 4):
        if sum(split) == 8:
            problem, began = GroupedRedeals(ending(8)), process_time()
            for left in filter(any, product(*(range(n + 1) for n in split))):
                suits = zip(SUITS, left, strict=True)
                fans = [[lucie.Card(KING - n, suit)] for suit, cards in suits for n in range(cards)]
                problem.outcomes(with_one_redeal(fans), "redeal")
            seconds[split] = process_time() - began
    worst = max(seconds, key=seconds.get)
    print(f"every redeal of 8 cards or fewer: at most {seconds[worst]:.2f} s, with suits {worst}")
    times = []
    for seed in range(20):
        began = process_time()
        ran(with_one_redeal(ending(8, seed).fans), "expectimax")
        times.append(process_time() - began)
    print(f"expectimax on 20 endings of 8 cards, one redeal: at most {max(times):.2f} s")


def choices():
    """Endings that need their redeal and have a first move that is not best, with the best ones."""
    problem = GroupedRedeals(ending(7))  # one for all, so that each redeal is worked out once

    def value(state):
        problem.start = state
        return list(expectimax(problem))[-1].value

    for seed in count():
        position = with_one_redeal(ending(7, seed).fans)
        values = {
            move: sum(p * value(state) for p, state in problem.outcomes(position, move))
            for move in position.legal_moves
        }
        best = [move for move in values if values[move] > max(values.values()) - 1e-9]
        if len(best) < len(values) and max(values.values()) < 1:
            yield position, best, len(best) / len(values)


def best_moves():
    right, by_luck = Counter(), 0
    for seed, (position, best, share) in zip(range(ENDINGS), choices(), strict=False):
        by_luck += share
        for budget in BUDGETS:
            right[budget] += ran(position, "mcts", seed=seed, budget=budget).path[0] in best
    found = ", ".join(f"{right[budget]} at {budget:,} playouts" for budget in BUDGETS)
    print(
        f"mcts picks a best move, of {ENDINGS} endings of 7 cards: {found}; {by_luck:.0f} by luck"
    )


def main(options):
    bounds()
    slowest_expectimax()
    best_moves()
