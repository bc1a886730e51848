"""A writer's essay, with one of everything that a published page can hold."""

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.helpers import LOSING_MOVES, WIN, WON_DEAL

HOSTILE = "</script><img src=x onerror='window.hacked=1'> costs $5 or $6 & {{< 50% >}} #1"
PROSE = r"""# Holding back

A win is worth $p = \frac{1}{3}$, and a pass is worth

$$V(s) = \max_a \sum_{s'} P(s' \mid s, a)\, V(s')$$

| move | chance |
| --- | --: |
| `AS` | 41% |
"""
GAME = f"""game = lucie.Game({WON_DEAL})
game.play(*{WIN.split()!r})
game.goto(1)
game.annotate("The Aces go first.", mark="!")
game.play("8H-9H")
game.annotate({HOSTILE!r}, mark="?")
game.goto(0)
game.title = {HOSTILE!r}
game.replay()"""
CELLS = [
    "import ipywidgets\nimport lucie_widget as lucie\nlucie.embed_viewer()",
    GAME,
    f"lost = lucie.Game(13)\nlost.play(*{LOSING_MOVES!r})\nlucie.review(lost)",
    "puzzles = lucie.puzzles(2, seed=1)\npuzzles",
    'ending = lucie.classroom.POSITIONS["greedy-detour"]\n'
    'search = lucie.Search(ending, "astar")\nsearch.run()\nsearch.goto(3)\nsearch',
    'blind, informed = lucie.Search(ending, "bfs"), lucie.Search(ending, "astar")\n'
    "blind.step(24)\nlucie.classroom.side_by_side(blind, informed)",
    "boxed = lucie.Game(7)\nipywidgets.HBox([boxed.widget, ipywidgets.Label('A label')])",
    "boxed.play('redeal');",
    "print(lucie.simulate(lucie.experiments.random_play, [1, 2], progress=True))",
]


def notebook_of(*cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def write_essay(folder):
    """Run the essay, and save it as JupyterLab would."""
    notebook = notebook_of(new_markdown_cell(PROSE), *CELLS)
    NotebookClient(notebook, store_widget_state=False).execute()
    nbformat.write(notebook, folder / "essay.ipynb")
    return folder / "essay.ipynb"
