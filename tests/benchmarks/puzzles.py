"""The time to find a puzzle, and how often simple strategies fail at each level."""

import sys
from collections import defaultdict
from time import process_time

import lucie_widget as lucie
from tests.coach.strategies import STRATEGIES, failures

RULES = "classic", "strict", "three-shuffles", "trefoil", "fan"
LEVELS = "easy", "medium", "hard"
COUNT, TRIES = 30, 10


def main(options):
    by_level = defaultdict(list)
    print(f"Mean CPU seconds to find a puzzle, of {COUNT}; and how many are answered by a draw")
    for seed, rules in enumerate(RULES, 1):
        cells = []
        for level in LEVELS:
            start = process_time()
            found = lucie.puzzles(COUNT, rules, level, seed)
            seconds = (process_time() - start) / COUNT
            cells.append(f"{level} {seconds:.2f} ({sum(each.answer.draw for each in found)})")
            by_level[level] += found
        print(f"{rules:18}", *cells, sep="  ", flush=True)
    print(f"Numba loaded: {'numba' in sys.modules}")
    print(f"Of {COUNT * len(RULES) * TRIES} tries at each level: wrong first move / not won")
    for name, strategy in STRATEGIES.items():
        counts = {level: failures(strategy, by_level[level], TRIES) for level in LEVELS}
        cells = [f"{level} {wrong} / {lost}" for level, (wrong, lost) in counts.items()]
        print(f"{name:18}", *cells, sep="  ", flush=True)
