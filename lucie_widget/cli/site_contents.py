"""The notebooks of a site, and what each must say of itself there."""

import ast
import re
import shutil
from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode

from lucie_widget.cli.article import read_notebook, render
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.formatting import listed

# What the site's kernel says of itself. A notebook that says anything else is changed by being
# opened, and the browser would keep a copy of it for a visitor who has only read it.
_KERNEL = {
    "kernelspec": {"name": "python", "display_name": "Python (Pyodide)", "language": "python"},
    "language_info": {
        "codemirror_mode": {"name": "python", "version": 3},
        "file_extension": ".py",
        "mimetype": "text/x-python",
        "name": "python",
        "nbconvert_exporter": "python",
        "pygments_lexer": "ipython3",
        "version": "3.8",
    },
}
_BUILT_INTO_KERNEL = {"js", "pyodide", "pyodide_js", "piplite", "ipykernel"}
_METHODS_NEED = {"to_frame": "pandas", "plot": "matplotlib"}  # those of our own results
_BREAKS_AN_ADDRESS = re.compile(r"[%#?:\\]")
_MAGIC = re.compile(r"^([ \t]*)(?:%%?[a-z]|!(?!=)).*", re.MULTILINE)  # a line for IPython
_ONLY_FOR_READING = (
    "> **You can read this notebook here, but not run all of it:** it needs {modules}, which this"
    " site does not have. To run it, download it (File ▸ Download) and open it in a JupyterLab that"
    ' has what it needs. In lucie-widget\'s source folder, `pip install ".[lab,experiments,fast]"`'
    " installs one with matplotlib, pandas and SciPy."
)


class SiteFile(NamedTuple):
    path: Path
    name: str  # its path on the site
    notebook: NotebookNode | None  # None for a record, a module or any other file


def read(paths: Sequence[Path]) -> list[SiteFile]:
    """Read the files that a site is to hold, or say why it cannot hold them."""
    for path in paths:
        if not path.is_file():
            problem = "is a folder; name the files in it" if path.is_dir() else "does not exist"
            raise ArgumentError(f"{path} {problem}")
    homes = {path.parent.resolve() for path in paths if path.suffix == ".ipynb"}
    if not homes:
        raise ArgumentError(f"{paths[0]} is not a notebook; name at least one .ipynb file")
    files: dict[str, SiteFile] = {}
    for path in paths:
        name = _name_on_site(path, homes)
        file = SiteFile(path, name, read_notebook(path) if path.suffix == ".ipynb" else None)
        first = files.setdefault(name.casefold(), file)
        if not first.path.samefile(path):
            raise ArgumentError(f"{first.path} and {path} would have one name on the site")
    return list(files.values())


def _name_on_site(path: Path, homes: Collection[Path]) -> str:
    """A file at or below a notebook's folder keeps its place, so that paths in notebooks hold."""
    folder = path.parent.resolve()
    around = (home for home in homes if folder.is_relative_to(home))
    outermost = min(around, key=lambda home: len(home.parts), default=folder)
    name = folder.relative_to(outermost) / path.name
    if any(part.startswith(".") for part in name.parts):
        raise ArgumentError(f"{path} is hidden, and a site cannot show it; rename it")
    if found := _BREAKS_AN_ADDRESS.search(name.as_posix()):
        raise ArgumentError(f"JupyterLite cannot open {path}; rename it without the {found[0]!r}")
    return name.as_posix()


def write_pages(files: Sequence[SiteFile], folder: Path) -> None:
    """Publish each notebook as a page too, which leads back to it. js/site/pages.js links to it."""
    for file in files:
        if file.notebook:
            notebook = deepcopy(file.notebook)
            lab = "../" * len(Path(file.name).parts) + f"lab/index.html?path={quote(file.name)}"
            _put_note_first(notebook, f"[Run this notebook in your browser]({lab})")
            target = (folder / file.name).with_suffix(".html")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(render(notebook, file.path, shows_code=True), "utf-8")


def write(files: Sequence[SiteFile], folder: Path, modules: Collection[str]) -> None:
    """Copy the files for a site that has these modules."""
    own_modules = (Path(file.name).with_suffix("") for file in files if file.path.suffix == ".py")
    own_names = {part for module in own_modules for part in module.parts}
    present = {*_BUILT_INTO_KERNEL, *modules, *own_names}
    for file in files:
        code = _code_in(file)
        lacking = sorted({name for cell in code for name in _needs(cell)} - present)
        remark = f", for reading only: the site lacks {listed(lacking)}" if lacking else ""
        print(f"Adding {file.name}{remark}")
        if any("BEGIN SOLUTION" in cell for cell in code):
            print(f"Warning: {file.path} holds an assignment's solutions, for any visitor to read")
        target = folder / file.name
        target.parent.mkdir(parents=True, exist_ok=True)
        if file.notebook:
            _write_notebook(file.notebook, target, lacking)
        else:
            shutil.copyfile(file.path, target)


def _code_in(file: SiteFile) -> list[str]:
    if file.notebook:
        return [cell.source for cell in file.notebook.cells if cell.cell_type == "code"]
    return [file.path.read_text("utf-8-sig", "replace")] if file.path.suffix == ".py" else []


def _write_notebook(notebook: NotebookNode, target: Path, lacking: Sequence[str]) -> None:
    if lacking:
        notebook = deepcopy(notebook)
        _put_note_first(notebook, _ONLY_FOR_READING.format(modules=listed(lacking)))
        notebook.metadata["lucie"] = {"lacking": listed(lacking)}  # for js/site/main.js
    notebook.metadata.update(_KERNEL)
    # JupyterLite would join the lines of a stored output with commas.
    nbformat.write(notebook, target, split_lines=False)


def _needs(cell: str) -> Iterator[str]:
    """The top-level modules that a cell's code is seen to need."""
    try:
        tree = ast.parse(_MAGIC.sub(r"\1pass", cell))
    except (SyntaxError, ValueError):  # such as an exercise that is left for the reader to finish
        return
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name.partition(".")[0] for alias in names)
            case ast.ImportFrom(str(module), level=0):
                yield module.partition(".")[0]
            case ast.Call(ast.Attribute(attr=method)) if method in _METHODS_NEED:
                yield _METHODS_NEED[method]


def _put_note_first(notebook: NotebookNode, text: str) -> None:
    note = nbformat.v4.new_markdown_cell(text, id="only-for-reading")
    if notebook.nbformat_minor < 5:  # before cells had ids
        del note["id"]
    notebook.cells.insert(0, note)
