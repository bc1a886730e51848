"""CPU time and the share left unknown where the kernel alone does not serve, beside classic."""

from statistics import fmean, median

import lucie_widget as lucie
from tests.benchmarks.solver import timed


def main(options):
    means = {}
    for rules in "classic", "open", "three-shuffles", "shamrocks":
        deals = options.shamrocks if rules == "shamrocks" else options.deals
        starts = (lucie.Game(n, rules=rules).position for n in range(1, deals + 1))
        last_passes = [lucie.Position(p.fans, rules=rules, redeals_left=0) for p in starts]
        times, solutions = zip(*(timed(lucie.solve, p) for p in last_passes), strict=True)
        verdicts = [solution.verdict for solution in solutions]
        means[rules] = fmean(times)
        print(
            f"{rules:15} mean {means[rules] * 1000:7.1f} ms, median {median(times) * 1000:6.1f} ms,"
            f" worst {max(times):5.2f} s; of {len(times)}: {verdicts.count('winnable')} winnable,"
            f" {verdicts.count('unknown')} unknown",
            flush=True,
        )
        if rules == "three-shuffles":
            print(f"a merci pass takes {means[rules] / means['classic']:.0f} classic passes")
