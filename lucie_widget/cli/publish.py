"""Write a notebook as one HTML page, in which a reader can play through every figure."""

import argparse
from pathlib import Path

from lucie_widget.core import files
from lucie_widget.core.errors import ArgumentError, require_extra


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("notebook", metavar="NOTEBOOK", type=Path, help="an .ipynb file")
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help="default: the notebook's name with .html"
    )
    parser.add_argument(
        "--execute", action="store_true", help="run every cell first; the notebook is not changed"
    )
    parser.add_argument("--code", action="store_true", help="show the code, instead of folding it")


def run(options: argparse.Namespace) -> int:
    require_extra("publish", "nbconvert", "latex2mathml")
    from lucie_widget.cli import article  # which imports those

    path: Path = options.notebook
    notebook = article.read_notebook(path)
    out: Path = options.output or path.with_suffix(".html")
    if out.suffix == ".ipynb" or (out.exists() and out.samefile(path)):
        raise ArgumentError(f"the page cannot be written to a notebook, {out}; name an .html file")
    if options.execute:
        article.execute(notebook, path)
    article.check_is_run(notebook, path)
    files.write(out, article.render(notebook, path, shows_code=options.code))
    print(f"Wrote {out} ({files.resolved(out).stat().st_size / 1000:,.0f} kB).")
    return 0
