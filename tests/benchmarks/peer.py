"""Freecell Solver as a peer: its CPU time on a board, less its start-up."""

import resource
import subprocess
from statistics import fmean

import lucie_widget as lucie

GAPS = {"classic": "none", "fan": "kings", "open": "any"}


def _run(binary, position):
    settings = "--game", "fan", "--empty-stacks-filled-by", GAPS[position.rules.name]
    command = [binary, *settings, "-sel", "-sp", "r:tf", "-mi", "2000000", "-"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    board = position.to_text("freecell-solver")
    output = subprocess.run(command, input=board, capture_output=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if "Total number of states checked" not in output:
        raise RuntimeError(f"{binary} gave no verdict; is it built for 18 stacks? {output}")
    verdict = "winnable" if "is solveable" in output else "unwinnable"
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, "unknown" if "Iterations count exceeded" in output else verdict


def freecell_solver(binary, positions):
    """The mean seconds for a position, and the verdicts."""
    jammed = lucie.Position([["QS", "KS"]] + [[]] * 17)
    start_up = fmean(_run(binary, jammed)[0] for _ in range(50))
    times, verdicts = zip(*(_run(binary, position) for position in positions), strict=True)
    return fmean(times) - start_up, list(verdicts)
