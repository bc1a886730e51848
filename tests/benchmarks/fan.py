"""The share of Fan deals that can be won, dealt our way and as Blake and Gent deal it."""

import lucie_widget as lucie
from lucie_widget.core.deals import deal
from lucie_widget.experiments.statistics import rate_interval
from lucie_widget.solver import engines, kernel
from lucie_widget.solver.card_sets import BIT
from lucie_widget.solver.tables import after_pass
from lucie_widget.solver.verdicts import judge_all

DEALS = range(1, 200_001)


def main(options):
    engine = engines.fastest()
    judge = engine.compile(judge_all)
    layouts = (deal(number, lucie.RULES["fan"])[0].fans for number in DEALS)
    cards = engine.ints(BIT[card] for fans in layouts for fan in fans for card in fan)
    setup, won = engine.ints([0] * kernel.SETUP_SIZE), engine.ints([0] * len(DEALS))
    for name, sizes in (
        ("17 threes, 1 single", [3] * 17 + [1]),
        ("16 threes, 2 twos", [3] * 16 + [2, 2]),
    ):
        judge(cards, engine.ints(sizes), True, after_pass(0, engine).values, setup, won)
        wins = int(sum(won))
        print(f"{name}: {wins / len(DEALS):.2%} ({rate_interval(wins, len(DEALS))})")
