"""Build a static site on which the notebooks run in the visitor's browser."""

import argparse
import importlib.util
from pathlib import Path
from tempfile import TemporaryDirectory

from lucie_widget.cli.examples import examples
from lucie_widget.core.errors import LucieError

# What building needs: a module's name, and the name by which pip knows it.
_TOOLS = {
    "jupyterlite_core": "jupyterlite-core",
    "jupyterlite_pyodide_kernel": "jupyterlite-pyodide-kernel",
    "jupyter_server": "jupyter-server",
    "pip": "pip",
}


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "out", metavar="OUT", type=Path, help="a new or empty folder, or a site built before"
    )
    parser.add_argument(
        "files",
        metavar="NOTEBOOK",
        type=Path,
        nargs="*",
        help="notebooks, and any files that they read, to hold in place of the examples;"
        " the first is the front page",
    )


def run(options: argparse.Namespace) -> int:
    _require_tools()
    from lucie_widget.cli.site import contents, folder, lite, runtime  # they import those tools

    out = options.out
    folder.check_replaceable(out)
    files = contents.read(options.files or examples())
    with TemporaryDirectory(prefix="lucie-site-") as name:
        source, built = Path(name) / "source", Path(name) / "built"
        modules = runtime.assemble(source / lite.RUNTIME)
        front_page = contents.write(files, source / lite.FILES, modules)
        lite.build(source, built, front_page, runtime.LOADED_AT_START)
        megabytes = folder.replace(out, built) / 1e6
    print(f"Built {out} ({megabytes:.0f} MB). Its front page opens {front_page}.")
    print("To try it, run this and open http://localhost:8000:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{out}"')
    return 0


def _require_tools() -> None:
    missing = [name for module, name in _TOOLS.items() if not importlib.util.find_spec(module)]
    if missing:
        raise LucieError(
            f"building a site needs {', '.join(missing)}; install the extra 'site',"
            ' as in a clone with: pip install ".[site]"'
        )
