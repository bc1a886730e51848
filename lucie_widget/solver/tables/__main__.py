"""Rebuild the table of chances. With no options, it comes out exactly as it was shipped."""

import argparse
from pathlib import Path

from lucie_widget.core import files
from lucie_widget.solver.tables import COLUMNS, FILE
from lucie_widget.solver.tables.builder import SEED, SHUFFLES, build

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--shuffles", type=int, nargs=2, default=SHUFFLES, metavar=COLUMNS)
    parser.add_argument("--jobs", type=int, help="how many processes; default: one for each core")
    parser.add_argument("--output", type=Path, default=FILE)
    options = parser.parse_args()
    files.write(options.output, build(options.seed, options.shuffles, options.jobs))
