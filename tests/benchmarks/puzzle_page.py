"""The size of exported puzzles beside a game, and how long a sheet keeps a click waiting."""

import tempfile
import time
from itertools import pairwise
from pathlib import Path

import lucie_widget as lucie
from lucie_widget.widgets.sheets import exercise_sheet_job


def kilobytes(thing):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "page.html"
        thing.export_html(path)
        return path.stat().st_size / 1000


def stretches(exercise):
    """The CPU seconds between one pause of its job and the next."""
    times = [time.process_time()]
    times += [time.process_time() for _ in exercise_sheet_job(exercise)]
    times.append(time.process_time())
    return [later - earlier for earlier, later in pairwise(times)]


def main(options):
    print(f"a game with no moves: {kilobytes(lucie.Game(13)):.0f} kB")
    for rules in "classic", "three-shuffles":
        puzzles = lucie.puzzles(20, rules, seed=1)
        sizes = ", ".join(f"{n}: {kilobytes(puzzles[:n]):.0f} kB" for n in (1, 5, 20))
        jobs = [stretches(puzzle) for puzzle in puzzles]
        mean, longest = sum(map(sum, jobs)) / len(jobs), max(map(max, jobs))
        print(f"{rules}, {sizes}; a sheet takes {mean:.3f} s, at most {longest:.3f} s unpaused")
