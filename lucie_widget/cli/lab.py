"""Copy the example notebooks to a folder, and open them in JupyterLab."""

import argparse
import os
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from lucie_widget.core.errors import ArgumentError, require

_DEFAULT_FOLDER = "lucie-examples"
_FIRST_PAGE = "/lab/tree/01_play.ipynb"
# Defaults, which a user's own settings outrank: no news pop-up, and a save within ten seconds of
# running a cell, so that a reload finds the board. A move is no edit, and causes no save.
_SETTINGS = Path(__file__).parent / "jupyter"


def describe(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] [folder] [options]"
    parser.epilog = (
        f"The folder is {_DEFAULT_FOLDER} unless you name one. "
        "Options, such as --port 8899 or --no-browser, go to JupyterLab."
    )


def run(words: Sequence[str]) -> int:
    folder, options = folder_and_options(words)
    copied = copy_examples(folder)
    print(f"Opening {folder} (examples copied: {len(copied)}; files already there are kept).")
    try:
        trust_examples(folder)
    except OSError as error:
        print(f"The examples are not trusted, so run a board's cell again after a reload: {error}")
    return _start_jupyterlab(folder, options)


def folder_and_options(words: Sequence[str]) -> tuple[Path, list[str]]:
    """Tell the folder from JupyterLab's options, and join each of those to its value."""
    flags = require("jupyterlab.labapp", "lucie lab").LabApp.flags
    switches = {*flags, "help-all", "version"}  # the options that take no value
    folders: list[str] = []
    options: list[str] = []
    unread = deque(words)
    while unread:
        word = unread.popleft()
        value_follows = bool(unread) and not unread[0].startswith("-")
        if word == "--":
            folders.extend(unread)
            break
        if not word.startswith("-"):
            folders.append(word)
        elif value_follows and "=" not in word and word.lstrip("-") not in switches:
            options.append(f"{word}={unread.popleft()}")
        else:
            options.append(word)
    if len(folders) > 1:
        raise ArgumentError(f"name one folder, not {' and '.join(folders)}")
    return Path(folders[0] if folders else _DEFAULT_FOLDER), options


def examples() -> list[Path]:
    """The example notebooks in order: those of a wheel, or else those of a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "examples"
    return sorted(
        (installed if installed.is_dir() else package.parent / "examples").glob("*.ipynb")
    )


def copy_examples(folder: Path) -> list[Path]:
    """Copy the examples that `folder` lacks, and return those. No file is ever replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [file for file in examples() if not os.path.lexists(folder / file.name)]
    return [shutil.copyfile(file, folder / file.name) for file in missing]


def trust_examples(folder: Path) -> None:
    """Sign the copies that are still as shipped: an untrusted notebook restores no live board."""
    import nbformat
    from jupyter_core.paths import jupyter_data_dir
    from nbformat.sign import NotebookNotary

    Path(jupyter_data_dir()).mkdir(parents=True, exist_ok=True)
    notary = NotebookNotary(data_dir=jupyter_data_dir())
    with closing(notary.store):
        for example in examples():
            copy = folder / example.name
            if copy.is_file() and copy.read_bytes() == example.read_bytes():
                notary.sign(nbformat.read(example, as_version=4))


def _start_jupyterlab(folder: Path, options: Sequence[str]) -> int:
    defaults = {"--notebook-dir": folder.resolve(), "--LabApp.default_url": _FIRST_PAGE}
    given = {option.partition("=")[0] for option in options}
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    command = [sys.executable, "-m", "jupyterlab", *ours, *options]
    search_path = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(_SETTINGS)])
    environment = {**os.environ, "JUPYTER_CONFIG_PATH": os.pathsep.join(search_path)}
    sys.stdout.flush()
    if os.name == "posix":
        if os.geteuid() == 0:  # as in a container, where JupyterLab would refuse to start
            command.append("--allow-root")
        os.execve(sys.executable, command, environment)  # so that Ctrl+C reaches JupyterLab alone
    return subprocess.call(command, env=environment)
