"""Time and memory of odds at the deal, in classic passes. Each rule set has its own process."""

import subprocess
import sys
from statistics import fmean, median

import lucie_widget as lucie
from tests.benchmarks.memory import peak_megabytes
from tests.benchmarks.solver import timed

RULES = "classic", "strict", "three-shuffles", "trefoil", "fan", "open"


def main(options):
    for rules in RULES:
        subprocess.run([sys.executable, "-m", __name__, rules, str(options.deals)], check=True)


def measure(rules, deals):
    """A classic pass is the mean CPU time of solve on the classic deals of the same numbers."""
    passes, times, undecided = [], [], 0
    for number in range(1, deals + 1):
        passes.append(timed(lucie.solve, lucie.Game(number).position)[0])
        seconds, odds = timed(lucie.odds, lucie.Game(number, rules=rules).position)
        times.append(seconds)
        undecided += bool(odds.undecided)
    print(
        f"{rules:15} median {median(times) / fmean(passes):5.1f} classic passes"
        f" ({median(times) * 1000:.1f} ms), worst {max(times):.2f} s;"
        f" {undecided} of {deals} deals with an undecided move;"
        f" peak {peak_megabytes():.0f} MB; Numba loaded: {'numba' in sys.modules}"
    )


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2]))
