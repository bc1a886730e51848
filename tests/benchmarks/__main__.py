"""Run the benchmarks: `python -m tests.benchmarks [NAME ...]`. Each prints a peer or a baseline."""

import argparse
import importlib
import os
import platform

NAMES = (
    "clicks",
    "site",
    "records",
    "odds",
    "solver",
    "variants",
    "reasons",
    "puzzles",
    "puzzle_page",
    "publish",
    "stepper",
    "lectures",
    "journal",
    "marking",
    "experiments",
    "rates",
    "fan",
    "baseline",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
parser.add_argument(
    "--peer", metavar="PATH", help="Freecell Solver's fc-solve, built for 18 stacks"
)
parser.add_argument("--deals", type=int, default=1000, help="for the solver; default: %(default)s")
parser.add_argument(
    "--shamrocks",
    type=int,
    default=100,
    metavar="DEALS",
    help="for variants, where these are slow; the figures use 500; default: %(default)s",
)
parser.add_argument("--games", type=int, help="for rates and journal; default: as the figures use")
parser.add_argument(
    "--rules",
    action="append",
    choices=("classic", "trefoil", "strict", "three-shuffles"),
    help="for rates; may be repeated; default: all four",
)
parser.add_argument(
    "--revision", default="HEAD", help="the git revision for baseline; default: %(default)s"
)
options = parser.parse_args()
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in options.names or NAMES:
    print(f"\n== {name}", flush=True)
    importlib.import_module(f"tests.benchmarks.{name}").main(options)
