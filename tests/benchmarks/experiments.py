"""A game of best play beside Freecell Solver; two workers beside one; growth with size."""

import subprocess
import sys
from time import perf_counter, process_time

import lucie_widget as lucie
from lucie_widget.experiments import best_play
from tests.benchmarks.memory import peak_megabytes
from tests.benchmarks.peer import freecell_solver


def run(games, jobs=1):
    start = perf_counter()
    lucie.simulate(best_play, range(1, games + 1), jobs=jobs, progress=False)
    return perf_counter() - start


def main(options):
    run(500)  # so that compiling is not timed
    start = process_time()
    run(1000)
    print(f"a whole game of best play: {process_time() - start:.2f} ms of CPU")
    if options.peer:
        seconds, _ = freecell_solver(options.peer, [lucie.Game(n).position for n in range(1, 1001)])
        print(f"one classic verdict of Freecell Solver: {seconds * 1000:.2f} ms of CPU", flush=True)
    for games, jobs in (10_000, 1), (100_000, 1), (100_000, 2):
        subprocess.run([sys.executable, "-m", __name__, str(games), str(jobs)], check=True)


if __name__ == "__main__":
    games, jobs = map(int, sys.argv[1:])
    run(500)
    before, seconds = peak_megabytes(), run(games, jobs)
    print(f"{games:,} games, jobs={jobs}: {seconds:.1f} s, {peak_megabytes() - before:.1f} MB more")
