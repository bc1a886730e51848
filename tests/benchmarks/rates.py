"""Win rates over 100,000 deals, and best play's beside the mean of its own odds at the deal."""

from statistics import fmean

import lucie_widget as lucie
from lucie_widget.experiments import best_play, foundations_first, most_cards
from lucie_widget.solver import chances, engines

DEALS = range(1, 100_001)


def main(options):
    engine = engines.fastest()
    for rules in "classic", "trefoil":
        players = {"most cards": most_cards, "best play": best_play}
        players |= {"foundations first": foundations_first} if rules == "classic" else {}
        print(lucie.simulate(players, DEALS, rules=rules, jobs=-1, progress=False))
        starts = (lucie.Game(number, rules=rules).position for number in DEALS)
        mean = fmean(chances.goal(start, engine=engine).chance for start in starts)
        print(f"mean of odds.win at the deal: {mean:.2%}\n", flush=True)
