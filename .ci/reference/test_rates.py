"""Best play's wins against its own odds, and against a separate program's win rates."""

import re
from math import hypot, sqrt

import pytest

import lucie_widget as lucie
from lucie_widget.experiments import best_play
from tests.benchmarks.rates import Z_95, mean_and_error, odds_at_the_deal, surplus

LIMIT = 3.5  # standard errors


def their_rates(data, rules):
    """The separate program's win rate, its standard error, and its rate in each pass."""
    text = (data / "README.md").read_text("utf-8")
    (row,) = (line for line in text.splitlines() if line.startswith(f"| `{rules}` |"))
    won, margin, *by_pass = (float(number) / 100 for number in re.findall(r"\d+\.\d+", row))
    return won, margin / Z_95, by_pass


@pytest.mark.parametrize(("rules", "games"), [("strict", 1000), ("three-shuffles", 1000)])
def test_best_play_wins_as_its_odds_and_a_separate_program_say(data, rules, games):
    deals = range(1, games + 1)
    score = lucie.simulate({"best": best_play}, deals, rules=rules, progress=False)["best"]
    odds = odds_at_the_deal(deals, rules)
    more, error = surplus(score, odds)
    assert abs(more) < LIMIT * error

    theirs, their_error, by_pass = their_rates(data, rules)
    ours, our_error = mean_and_error(odds)
    assert abs(ours - theirs) < LIMIT * hypot(our_error, their_error)
    for wins, rate in zip(score.wins_by_pass, by_pass, strict=True):
        assert abs((wins / games) - rate) < LIMIT * sqrt(rate * (1 - rate) / games)
