"""CPU time of solve and of batches of verdicts, beside Freecell Solver or else the brute force."""

from statistics import fmean, median
from time import process_time

import lucie_widget as lucie
from lucie_widget.solver import engines, kernel
from lucie_widget.solver.card_sets import BIT
from lucie_widget.solver.tables import after_pass
from lucie_widget.solver.verdicts import judge_all
from tests.benchmarks.peer import freecell_solver
from tests.solver.brute import most_up, small_positions


def timed(function, *arguments, **keywords):
    start = process_time()
    result = function(*arguments, **keywords)
    return process_time() - start, result


def kernel_seconds(positions):
    """The kernel's time for a verdict, with the boards dealt beforehand as the peer's are."""
    engine, first = engines.fastest(), positions[0]
    cards = engine.ints([BIT[card] for p in positions for fan in p.fans for card in fan])
    setup, out = engine.ints([0] * kernel.SETUP_SIZE), engine.ints([0] * len(positions))
    sizes, wins = engine.ints(map(len, first.fans)), after_pass(0, engine).values
    batch = cards, sizes, first.rules.name == "fan", wins, setup, out
    return median(timed(engine.compile(judge_all), *batch)[0] for _ in range(9)) / len(positions)


def beside_the_peer(rules, numbers, binary):
    positions = [lucie.Game(number, rules=rules).position for number in numbers]
    times, solutions = zip(*(timed(lucie.solve, position) for position in positions), strict=True)
    lucie.verdicts([1], rules=rules)  # so that compiling is not timed
    large = [number + 1_000_000 for number in numbers]  # Python's own generator shuffles these
    ours = {
        "solve, plain CPython": fmean(times),
        "verdicts, dealing included": timed(lucie.verdicts, numbers, rules=rules)[0] / len(numbers),
        "the same, deals past a million": timed(lucie.verdicts, large, rules=rules)[0] / len(large),
        f"verdicts, {engines.fastest().name} kernel alone": kernel_seconds(positions),
    }
    peer = None
    if binary:
        peer, verdicts = freecell_solver(binary, positions)
        assert all(v in (s.verdict, "unknown") for v, s in zip(verdicts, solutions, strict=True))
        print(f"{rules}: Freecell Solver {peer * 1000:.3f} ms, {verdicts.count('unknown')} unknown")
    for name, seconds in ours.items():
        print(
            f"{rules}: {name} {seconds * 1000:.4f} ms"
            + (f", {peer / seconds:.0f}x" if peer else "")
        )


def beside_brute_force(rules):
    endings = list(small_positions(rules, 200, 16))
    brute, ours = (sum(timed(solver, p)[0] for p in endings) for solver in (most_up, lucie.solve))
    print(f"{rules}, endings of up to 16 cards: brute force {brute:.2f} s, solve {ours:.3f} s")


def main(options):
    numbers = range(1, options.deals + 1)
    for rules in "classic", "fan":
        beside_the_peer(rules, numbers, options.peer)
        if not options.peer:
            beside_brute_force(rules)
