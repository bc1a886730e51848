"""Copy the example notebooks to a folder, and open them in JupyterLab."""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from lucie_widget.core.errors import LucieError

_PACKAGE = Path(__file__).parents[1]


def describe(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Any other option, written as --name=value, goes to JupyterLab."
    parser.add_argument(
        "folder", nargs="?", type=Path, default="lucie-examples", help="default: %(default)s"
    )


def copy_examples(folder: Path) -> list[Path]:
    """Copy the examples that `folder` lacks, and return those. No file is ever replaced."""
    installed = _PACKAGE / "examples"
    source = installed if installed.is_dir() else _PACKAGE.parent / "examples"
    folder.mkdir(parents=True, exist_ok=True)
    missing = [file for file in sorted(source.glob("*.ipynb")) if not (folder / file.name).exists()]
    return [shutil.copyfile(file, folder / file.name) for file in missing]


def run(folder: Path, options: Sequence[str]) -> int:
    if importlib.util.find_spec("jupyterlab") is None:
        raise LucieError("this needs JupyterLab; install it with: pip install jupyterlab")
    copied = copy_examples(folder)
    print(f"Opening {folder} (examples copied: {len(copied)}; files already there are kept).")
    notebook = (folder / "01_play.ipynb").resolve()
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        str(notebook),
        f"--notebook-dir={notebook.parent}",
    ]
    if os.name == "posix":
        if os.geteuid() == 0:  # as in a container, where JupyterLab would refuse to start
            command.append("--allow-root")
        sys.stdout.flush()
        os.execv(sys.executable, [*command, *options])  # so that Ctrl+C reaches JupyterLab alone
    return subprocess.call([*command, *options])
