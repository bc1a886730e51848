"""Submissions to the assignment, and a course that marks them by the manual's own commands."""

import csv
import os
import re
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "assignment" / "source" / "search" / "06_assignment.ipynb"
STUDENT = ROOT / "examples" / "06_assignment.ipynb"
PARTS = "dfs", "bfs", "astar", "heuristic", "prune", "player"


def cells_of(path):
    return {cell.id: cell for cell in nbformat.read(path, 4).cells}


def submission(**changes):
    """The student's copy with the model answers, and then this code at the end of these cells."""
    notebook, model = nbformat.read(STUDENT, 4), cells_of(SOURCE)
    for cell in notebook.cells:
        if cell.id in PARTS:
            cell.source = model[cell.id].source
        if extra := changes.pop(cell.id.replace("-", "_"), None):
            cell.source += f"\n{extra}"
    assert not changes
    return notebook


def documented(words):
    """The manual's one block of commands that has these words."""
    page = (ROOT / "docs" / "assignment.md").read_text("utf-8")
    [block] = [each for each in re.findall(r"(?ms)^```sh\n(.*?)^```", page) if words in each]
    return block


class Course:
    """A copy of assignment/ in `folder`, handed out and ready for submissions."""

    def __init__(self, folder):
        grader = Path(os.environ.get("LUCIE_GRADER", ROOT / ".venv" / "grader")) / "bin"
        assert (grader / "nbgrader").exists(), "run `make test-grader`, which installs nbgrader"
        self.folder = folder / "course"
        self.environment = {
            **os.environ,
            "PATH": f"{grader}{os.pathsep}{os.environ['PATH']}",
            "JUPYTER_DATA_DIR": str(folder / "jupyter"),
            "JUPYTER_CONFIG_DIR": str(folder / "jupyter"),
            "IPYTHONDIR": str(folder / "ipython"),
        }
        lines = (ROOT / "assignment" / ".gitignore").read_text("utf-8").split()
        made = shutil.ignore_patterns(*(line.strip("/") for line in lines))
        shutil.copytree(ROOT / "assignment", self.folder, ignore=made)
        (self.folder / "secret.txt").write_text("the same games in every run", "utf-8")
        self.run(documented("generate_assignment"))

    def hand_in(self, notebooks):
        """Lay out these notebooks, which are given by their paths in a platform's download."""
        for name, notebook in notebooks.items():
            path = self.folder / "downloads" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, path)
        self.run(documented("find downloads"))

    def run(self, commands):
        """What the commands print, and the most megabytes that their processes held together."""
        with tempfile.TemporaryFile("w+") as log:
            streams = {"stdout": log, "stderr": log}
            shell = psutil.Popen(
                ["sh", "-ec", commands], cwd=self.folder, env=self.environment, **streams
            )
            peak = 0
            while shell.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    held = sum(each.memory_info().rss for each in shell.children(recursive=True))
                    peak = max(peak, held / 1e6)
                time.sleep(0.05)
            log.seek(0)
            printed = log.read()
        assert shell.returncode == 0, printed
        return printed, peak

    def marks(self):
        with (self.folder / "marks.csv").open(encoding="utf-8") as file:
            return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
