"""The settings of this course. Run nbgrader in this folder, and it reads them."""

import os
import secrets
from copy import deepcopy
from pathlib import Path

import nbformat
from nbgrader import preprocessors
from nbgrader.converters import Autograde
from nbgrader.utils import determine_grade, is_grade

COURSE = Path(__file__).parent


class RestoreMetadata(preprocessors.NbGraderPreprocessor):
    """Gives each cell the source notebook's metadata or none, and adds any missing check.

    Jupyter copies a cell's metadata when the cell is copied or split, and a student can edit it.
    """

    def preprocess(self, notebook, resources):
        names = resources["nbgrader"]
        source = nbformat.read(
            COURSE / "source" / names["assignment"] / f"{names['notebook']}.ipynb", 4
        )
        unplaced = {grade_id(cell): cell for cell in source.cells if grade_id(cell)}
        for cell in reversed(notebook.cells):  # of several copies, the last stands for the cell
            original, cell.metadata = unplaced.get(grade_id(cell)), nbformat.NotebookNode()
            is_own_work = original and is_grade(original) and "Marker." not in cell.source
            if original and cell.cell_type == original.cell_type and not is_own_work:
                cell.metadata = unplaced.pop(grade_id(original)).metadata
        for check in filter(is_grade, unplaced.values()):
            notebook.cells.append(nbformat.v4.new_code_cell(check.source, metadata=check.metadata))
        return nbformat.validator.normalize(nbformat.v4.upgrade(notebook))[1], resources


class ExecuteAndRecheck(preprocessors.Execute):
    """Runs the cells in order, then again each check that lost marks. Its better run counts.

    So an answer or a helper may stand below its check, and a later cell may reuse a helper's name.
    """

    def preprocess_cell(self, cell, resources, index):
        super().preprocess_cell(cell, resources, index)
        if index == len(self.nb.cells) - 1:
            for place, first in enumerate(self.nb.cells):
                if is_grade(first) and earned(first) < first.metadata.nbgrader.points:
                    second = self.execute_cell(deepcopy(first), place)
                    self.nb.cells[place] = max(first, second, key=earned)
        return self.nb.cells[index], resources


def grade_id(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def earned(check):
    """The marks of a check that has had its turn. One that gave no result is made to say so."""
    if not {"execute_result", "error"} & {output.output_type for output in check.outputs}:
        error = {"ename": "NoResult", "evalue": "", "traceback": ["This check gave no marks."]}
        check.outputs.append(nbformat.v4.new_output("error", **error))
    return determine_grade(check)[0]


c = get_config()  # noqa: F821 (nbgrader provides it)

c.CourseDirectory.course_id = "lucie"
c.ClearSolutions.code_stub = {"python": "raise NotImplementedError  # your code goes here"}

ours = {preprocessors.DeduplicateIds: RestoreMetadata, preprocessors.Execute: ExecuteAndRecheck}
for stage in "sanitize_preprocessors", "autograde_preprocessors":
    c.Autograde[stage] = [ours.get(step, step) for step in getattr(Autograde, stage).default()]

c.Execute.extra_arguments = [
    f"--IPKernelApp.exec_files={COURSE / 'kernel_setup.py'}",
    "--HistoryManager.hist_file=:memory:",
]
c.Execute.timeout = 360  # seconds, for a check whose function waits and never returns

# The secret decides the players' deals and shuffles. It is kept, so that marking can be repeated.
secret = COURSE / "secret.txt"
if not secret.exists():
    secret.write_text(secrets.token_hex(16), "utf-8")
os.environ["LUCIE_SECRET"] = secret.read_text("utf-8").strip()
