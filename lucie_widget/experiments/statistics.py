"""95% intervals. The tests hold them to SciPy's."""

from collections.abc import Sequence
from math import exp, lgamma, pi, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_NEWTON_STEPS, _SLICES = 10, 1000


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
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return Interval(middle - half if wins else 0.0, middle + half if wins < games else 1.0)


def paired_difference(first: Sequence[bool], second: Sequence[bool]) -> Difference:
    """A t interval on the deal-by-deal differences.

    One deal is added in each one's favour, so that a few games that all end alike claim no
    certainty.
    """
    differences = [a - b for a, b in zip(first, second, strict=True)]
    padded = [*differences, 1, -1]
    half = _t_quantile(len(padded) - 1) * stdev(padded) / sqrt(len(padded))
    low, high = fmean(padded) - half, fmean(padded) + half
    value = sum(differences) / max(len(differences), 1)
    low, high = min(low, value), max(high, value)  # the added deals must not push the value outside
    return Difference(value, Interval(max(low, -1.0), min(high, 1.0)))


def _t_quantile(freedom: int) -> float:
    """The t within which 95% of Student's distribution lies, for these degrees of freedom."""
    peak = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(freedom * pi)

    def density(t: float) -> float:
        return peak * float((1 + t * t / freedom) ** (-(freedom + 1) / 2))

    def area_up_to(t: float) -> float:  # from 0, by Simpson's rule
        step = t / _SLICES
        inner = sum((4 if n % 2 else 2) * density(n * step) for n in range(1, _SLICES))
        return (density(0) + inner + density(t)) * step / 3

    t = _Z
    for _ in range(_NEWTON_STEPS):
        t += (0.475 - area_up_to(t)) / density(t)
    return t
