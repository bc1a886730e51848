"""Rebuild the table of chances. With no options, it comes out exactly as it was shipped."""

import argparse
from pathlib import Path

from lucie_widget.solver.tables import FILE
from lucie_widget.solver.tables.builder import RECIPES, SEED, build

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*RECIPES, "open"],
        default=RECIPES,
        help="keep the other columns; open stands for both of its own",
    )
    parser.add_argument("--shuffles", type=int, help="for each row; default: each column's own")
    parser.add_argument("--jobs", type=int, help="how many processes; default: one for each core")
    parser.add_argument("--output", type=Path, default=FILE)
    options = parser.parse_args()
    recipes = {
        name: recipe._replace(shuffles=options.shuffles, error=None) if options.shuffles else recipe
        for name, recipe in RECIPES.items()
        if name in options.only or name.split("_")[0] in options.only
    }
    options.output.write_text(build(options.seed, recipes, options.jobs), newline="")
