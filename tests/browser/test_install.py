"""The package as users install it: in a new environment, away from the checkout, with no Node."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.board import Board
from tests.browser.jupyter import LAB_OPTIONS, Notebook, new_page, serve

ROOT = Path(__file__).parents[2]


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_gives_a_playable_board(browser, tmp_path, source):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    tools = tmp_path / "env" / "bin"
    (tools / "git").symlink_to(shutil.which("git"))
    env = {"PATH": str(tools), "PYTHONPATH": ""}

    def pip(*arguments):
        command = [tools / "pip", "--quiet", *arguments]
        subprocess.run(command, check=True, cwd=tmp_path, env={**os.environ, **env})

    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        pip("wheel", "--no-deps", ROOT)
        [package] = tmp_path.glob("*.whl")
    pip("install", "--no-compile", package, "jupyterlab")

    with serve([tools / "lucie", "lab", *LAB_OPTIONS], root=tmp_path, env=env) as server:
        server.root = tmp_path / "lucie-examples"
        notebook = Notebook(new_page(browser), server, "01_play.ipynb")
        notebook.command("notebook:run-cell-and-select-next")
        notebook.command("notebook:run-cell-and-select-next")
        board = Board(notebook.page)
        board.click("TD")
        board.at(1)
        assert notebook.ask("lucie.__file__").startswith(str(tmp_path))
        notebook.page.context.close()
