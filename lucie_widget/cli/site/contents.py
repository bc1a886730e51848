"""The notebooks of a site, and what each must say of itself there."""

import ast
import re
import shutil
import sys
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.prose import listed

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_BUILT_INTO_KERNEL = {"js", "pyodide", "pyodide_js", "piplite", "ipykernel"}
_METHODS_NEED = {"to_frame": "pandas", "plot": "matplotlib"}  # those of our own results
_MAGIC = re.compile(r"^([ \t]*)(?:%%?[a-z]|!(?!=)).*", re.MULTILINE)  # a line for IPython
_ONLY_FOR_READING = (
    "> **You can read this notebook here, but not run all of it:** it needs {modules}, which this"
    " site does not have. To run it, download it (File ▸ Download), install lucie-widget from its"
    ' source folder with `pip install ".[lab,experiments,fast]"`, and open it in JupyterLab.'
)


class File(NamedTuple):
    path: Path
    notebook: NotebookNode | None  # None for a record, a module or any other file


def read(paths: Sequence[Path]) -> list[File]:
    """Read the files that a site is to hold, or say why it cannot hold them."""
    files: dict[str, File] = {}
    for path in paths:
        if not path.is_file():
            problem = "is a folder; name the files in it" if path.is_dir() else "does not exist"
            raise ArgumentError(f"{path} {problem}")
        if path.name.startswith("."):
            raise ArgumentError(f"{path} is a hidden file, which a site cannot show")
        file = File(path, _read_notebook(path) if path.suffix == ".ipynb" else None)
        first = files.setdefault(path.name.casefold(), file)
        if not first.path.samefile(path):
            raise ArgumentError(f"{first.path} and {path} would have one name on the site")
    if not any(file.notebook for file in files.values()):
        raise ArgumentError(f"{paths[0]} is not a notebook; name at least one .ipynb file")
    return list(files.values())


def _read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
        nbformat.validate(notebook)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as error:
        reason = str(error).splitlines()[0]
        raise ArgumentError(f"{path} is not a sound notebook: {reason}") from None
    return notebook


def write(files: Sequence[File], folder: Path, modules: Collection[str]) -> str:
    """Copy the files for a site that has these modules. Return the name of the first notebook."""
    folder.mkdir(parents=True)
    own_modules = {file.path.stem for file in files if file.path.suffix == ".py"}
    present = {*sys.stdlib_module_names, *_BUILT_INTO_KERNEL, *modules, *own_modules}
    for path, notebook in files:
        if notebook is None:
            print(f"Adding {path.name}")
            shutil.copyfile(path, folder / path.name)
            continue
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        if lacking := sorted({name for cell in code for name in _needs(cell)} - present):
            print(f"Adding {path.name}, for reading only: the site lacks {listed(lacking)}")
            _put_note_first(notebook, _ONLY_FOR_READING.format(modules=listed(lacking)))
        else:
            print(f"Adding {path.name}")
        if any("BEGIN SOLUTION" in cell for cell in code):
            print(f"Warning: {path} holds an assignment's solutions, for any visitor to read")
        notebook.metadata.kernelspec = _KERNEL
        nbformat.write(notebook, folder / path.name)
    return next(file.path.name for file in files if file.notebook)


def _needs(cell: str) -> Iterator[str]:
    """The top-level modules that a cell's code is seen to need."""
    try:
        tree = ast.parse(_MAGIC.sub(r"\1pass", cell))
    except SyntaxError:  # such as an exercise that is left for the reader to finish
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
