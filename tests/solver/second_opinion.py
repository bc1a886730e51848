"""Sets the shipped tables beside `sampler`, as z scores: differences in standard errors."""

import csv
from functools import cache, partial
from importlib.resources import files
from math import hypot, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

import lucie_widget as lucie
from tests.solver.sampler import Pass, chance, shuffles

FILE = files("lucie_widget") / "solver" / "tables" / "chances.csv"
LIMIT = 4  # a true table strays this many standard errors once in 16,000 comparisons


class Column(NamedTuple):
    """What a column claims to be: `lucie.worth`'s arguments for it, and what its pass allows."""

    rules: str
    redeals_left: int
    allows: Pass


COLUMNS = {
    "last_pass": Column("classic", 0, Pass()),
    "next_to_last_pass": Column("classic", 1, Pass()),
    "stuck_next_to_last_pass": Column("strict", 1, Pass(until_stuck=True)),
    "merci_last_pass": Column("three-shuffles", 0, Pass(draw=True)),
    "merci_next_to_last_pass": Column("three-shuffles", 1, Pass()),
    "open_last_pass": Column("open", 0, Pass(open_gaps=True)),
    "open_next_to_last_pass": Column("open", 1, Pass(open_gaps=True)),
}


class Scores(NamedTuple):
    """The z score of each ending, and that of their sum, which shows a small but steady bias."""

    each: list[float]
    together: float

    @property
    def agree(self):
        return all(abs(z) < LIMIT for z in [*self.each, self.together])

    def __str__(self):
        return f"together {self.together:+.1f}; each " + " ".join(f"{z:+.1f}" for z in self.each)


def scores(name, endings, claimed=None):
    """How far a column lies from the sampler; or how far `claimed` would, if put in its place.

    `endings` gives the number of shuffles for each of some sorted heights.
    """
    claimed = claimed or name
    rules, redeals_left, _ = COLUMNS[claimed]
    gaps, errors = [], []
    for heights, count in endings.items():
        mean, error = sampled(name, heights, count)
        gaps.append(lucie.worth(heights, rules, redeals_left) - mean)
        errors.append(hypot(error, stated_error(claimed, heights)))
    each = [gap / error for gap, error in zip(gaps, errors, strict=True)]
    return Scores(each, sum(each) / sqrt(len(each)))


@cache
def sampled(name, heights, count):
    """The sampler's mean and its standard error.

    A pass before the last is rated by the shipped column of the last, which is checked by itself.
    """
    rules, redeals_left, allows = COLUMNS[name]
    worth = cache(partial(lucie.worth, rules=rules, redeals_left=0)) if redeals_left else None
    found = [chance(fans, heights, allows, worth) for fans in shuffles(heights, count, name)]
    # Where nearly every shuffle wins, a sample may show no spread. Allow it one game's worth.
    return fmean(found), hypot(stdev(found) / sqrt(count), 1 / count)


@cache
def rows():
    """The rows of the shipped file, by their sorted heights."""
    found = csv.DictReader(FILE.read_text().splitlines())
    return {tuple(int(row[f"h{n}"]) for n in "1234"): row for row in found}


def stated_error(name, heights):
    """The standard error that the table gives for itself."""
    return float(rows()[heights][f"{name}_error"])
