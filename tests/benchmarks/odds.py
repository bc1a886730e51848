"""Time and memory of odds on fresh classic deals, in a process of its own, beside solve."""

import subprocess
import sys
from statistics import median
from time import perf_counter

import lucie_widget as lucie
from tests.benchmarks.memory import peak_megabytes


def main(options):
    subprocess.run([sys.executable, "-m", __name__], check=True)


if __name__ == "__main__":
    positions = [lucie.Game(number).position for number in range(1, 2001)]
    for function in lucie.odds, lucie.solve:
        times = []
        for position in positions:
            start = perf_counter()
            function(position)
            times.append((perf_counter() - start) * 1000)
        print(f"{function.__name__}: median {median(times):.1f} ms, worst {max(times):.0f} ms")
    print(f"peak memory {peak_megabytes():.0f} MB; Numba loaded: {'numba' in sys.modules}")
