"""Rebuild the tables of chances. With no options, they come out exactly as they were shipped."""

import argparse
from pathlib import Path

from lucie_widget.core import files
from lucie_widget.solver.tables import FILE, OPEN_FILE, open_builder
from lucie_widget.solver.tables.builder import RECIPES, SEED, build

PARTS = [*RECIPES, "open"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--only", nargs="+", choices=PARTS, help="keep the other columns")
    parser.add_argument("--shuffles", type=int, help="for each row; default: each column's own")
    parser.add_argument("--jobs", type=int, help="how many processes; default: one for each core")
    parser.add_argument("--output", type=Path, default=FILE, help="open.csv goes beside it")
    options = parser.parse_args()
    wanted = options.only or PARTS
    recipes = {
        name: recipe._replace(shuffles=options.shuffles or recipe.shuffles)
        for name, recipe in RECIPES.items()
        if name in wanted
    }
    files.write(options.output, build(options.seed, recipes, options.jobs))
    if "open" in wanted:
        table = open_builder.build(options.seed, options.shuffles, options.jobs)
        files.write(options.output.with_name(OPEN_FILE.name), table)
