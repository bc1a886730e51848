"""Win rates, and best play's beside the mean of its own odds at the deal."""

from math import sqrt
from statistics import fmean, stdev

import lucie_widget as lucie
from lucie_widget.experiments import best_play, foundations_first, most_cards
from lucie_widget.solver import chances, engines

Z_95 = 1.96  # standard errors to each side of a 95% interval

# For each rule set: how many deals the figures use, and who plays them beside best play.
WORK = {
    "classic": (100_000, {"most cards": most_cards, "foundations first": foundations_first}),
    "trefoil": (100_000, {"most cards": most_cards}),
    "strict": (10_000, {}),
    "three-shuffles": (10_000, {}),
}


def odds_at_the_deal(deals, rules):
    """`odds.win` for each deal, without the cost of pricing every move."""
    engine = engines.fastest()
    starts = (lucie.Game(number, rules=rules).position for number in deals)
    return [chances.goal(start, engine=engine).chance for start in starts]


def mean_and_error(values):
    """A mean, and its standard error."""
    return fmean(values), stdev(values) / sqrt(len(values))


def surplus(score, odds):
    """How much more was won than the odds promised, deal by deal, and its standard error."""
    return mean_and_error([game.won - win for game, win in zip(score.games, odds, strict=True)])


def main(options):
    for rules in options.rules or WORK:
        usual, others = WORK[rules]
        deals = range(1, (options.games or usual) + 1)
        players = {"best play": best_play, **others}
        results = lucie.simulate(players, deals, rules=rules, jobs=-1, progress=False)
        print(results)
        odds = odds_at_the_deal(deals, rules)
        mean, error = mean_and_error(odds)
        print(f"mean of odds.win at the deal: {mean:.2%} ± {Z_95 * error:.2%}")
        mean, error = surplus(results["best play"], odds)
        print(f"best play's wins, less that: {mean:+.2%} ± {Z_95 * error:.2%}\n", flush=True)
