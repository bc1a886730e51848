"""The package as users install it: in a new environment, away from the checkout, with no Node."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser.board import Board
from tests.browser.environment import new_environment
from tests.browser.jupyter import LAB_OPTIONS, NEWS, Notebook, new_page, serve
from tests.browser.kernel import start_kernel

ROOT = Path(__file__).parents[2]
COLAB = {"ipywidgets": "7.7.1", "traitlets": "5.7.1", "ipykernel": "6.17.1", "ipython": "7.34.0"}
LINKED_SLIDER = """
slider = ipywidgets.IntSlider()
ipywidgets.link(({owner}, "{trait}"), (slider, "value"))
slider
"""


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_gives_a_playable_board(browser, tmp_path, source):
    tools = new_environment(tmp_path / "env", "jupyterlab")
    (tools / "git").symlink_to(shutil.which("git"))
    env = {"PATH": str(tools), "PYTHONPATH": ""}

    def pip(*arguments):
        command = [tools / "pip", "--quiet", *arguments]
        subprocess.run(command, check=True, cwd=tmp_path, env={**os.environ, **env})

    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        pip("wheel", "--no-deps", ROOT)
        [package] = tmp_path.glob("*.whl")
    pip("install", "--no-compile", package)

    command = [tools / "lucie", "lab", *LAB_OPTIONS]
    with serve(command, root=tmp_path, settings={NEWS: {}}, env=env) as server:
        server.root = tmp_path / "lucie-examples"
        notebook = Notebook(new_page(browser), server, "01_play.ipynb")
        notebook.page.keyboard.press("Shift+Enter")
        board = Board(notebook.page)
        board.click("TD")
        board.at(1)
        assert notebook.ask("lucie.__file__").startswith(str(tmp_path))
        assert notebook.page.get_by_text("Jupyter news").count() == 0
        notebook.page.context.close()


@pytest.mark.install
def test_the_package_installs_and_plays_beside_the_versions_that_colab_has(tmp_path):
    pins = [f"{name}=={version}" for name, version in COLAB.items()]
    python = new_environment(tmp_path / "env", *pins) / "python"
    env = {**os.environ, "PYTHONPATH": "", "IPYTHONDIR": str(tmp_path / "ipython")}
    install = python, "-m", "pip", "--quiet", "install", "--no-compile"
    subprocess.run([*install, ROOT], check=True, env=env)  # by itself, so it is free to upgrade

    with start_kernel(python, tmp_path, env) as kernel:
        kernel.run("import ipywidgets, lucie_widget as lucie")
        kernel.run("from importlib.metadata import version")
        assert {name: kernel.ask(f"version({name!r})") for name in COLAB} == COLAB
        assert kernel.ask("lucie.__file__").startswith(str(tmp_path))

        board = kernel.show("game = lucie.Game(13)\ngame")
        kernel.run("game.play('TD-JD')")
        assert board.traits["view"]["ply"] == 1
        board.click("play", move="AD", autoUp=False)
        assert kernel.ask("[str(move) for move in game.history]") == ["TD-JD", "AD"]
        board.click("ask", question="hint")
        kernel.wait_until(lambda: board.traits["coach"].get("text", "").startswith("Hint: "))

        slider = kernel.show(LINKED_SLIDER.format(owner="game", trait="ply"))
        assert slider.traits["value"] == 2
        slider.set(value=1)
        assert board.traits["view"]["ply"] == 1
        board.click("step", by=-1)
        assert slider.traits["value"] == 0

        stepper = kernel.show("search = lucie.Search(lucie.Game(13), 'bfs')\nsearch")
        slider = kernel.show(LINKED_SLIDER.format(owner="search", trait="steps"))
        slider.set(value=5)
        assert stepper.traits["view"]["step"] == 5
        stepper.click("seek", to=7)
        assert slider.traits["value"] == kernel.ask("search.steps") == 7
