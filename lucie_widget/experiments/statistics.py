"""95% intervals, from SciPy."""

from collections.abc import Sequence
from typing import NamedTuple

from lucie_widget.experiments.extras import require


class Interval(NamedTuple):
    """A 95% confidence interval, from `low` to `high`."""

    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:.2%} to {self.high:.2%}"


class Difference(NamedTuple):
    """One strategy's win rate less another's on the same deals: its `value` and `interval`."""

    value: float
    interval: Interval

    def __repr__(self) -> str:
        low, high = self.interval
        return f"{self.value * 100:+.2f} points (95%: {low * 100:+.2f} to {high * 100:+.2f})"


def rate_interval(wins: int, games: int) -> Interval:
    """Wilson's score interval."""
    if not games:
        return Interval(0.0, 1.0)
    test = require("scipy.stats", "an interval").binomtest(wins, games)
    found = test.proportion_ci(method="wilson")
    return Interval(float(found.low), float(found.high))


def paired_difference(first: Sequence[bool], second: Sequence[bool]) -> Difference:
    """A t interval on the deal-by-deal differences.

    One deal is added in each one's favour, so that a few games that all end alike claim no
    certainty.
    """
    differences = [a - b for a, b in zip(first, second, strict=True)]
    test = require("scipy.stats", "an interval").ttest_1samp([*differences, 1, -1], 0)
    low, high = map(float, test.confidence_interval())
    value = sum(differences) / max(len(differences), 1)
    low, high = min(low, value), max(high, value)  # the added deals must not push the value outside
    return Difference(value, Interval(max(low, -1.0), min(high, 1.0)))
