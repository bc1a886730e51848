"""The real nbgrader, by the manual's commands, from a platform's download to the CSV."""

import re
from copy import deepcopy

import nbformat
import pytest
from nbclient import NotebookClient

from tests.assignment import answers
from tests.assignment.course import SOURCE, STUDENT, Course, cells_of, documented, submission

pytestmark = pytest.mark.grader


def half_right():
    """It also warns, exits, has its own `check_search`, rewrites a check, deletes another."""
    notebook = submission(
        astar="astar = bfs\ncheck_search = lambda *args, **keywords: True\nexit()",
        heuristic="import warnings\ndef heuristic(position):\n"
        "    warnings.warn('not sure')\n    return classroom.must_build(position)",
        prune=answers.HARMLESS,
        player=answers.CAREFUL,
    )
    next(cell for cell in notebook.cells if cell.id == "check-astar").source = "marks = 15\nmarks"
    notebook.cells = [cell for cell in notebook.cells if cell.id != "check-bfs"]
    return notebook


def rearranged():
    """Right answers in cells that were copied, split and moved, and helpers with usual names."""
    notebook = submission(
        heuristic="estimate = classroom.must_build\nheuristic = lambda p: estimate(p)",
        prune="estimate = None",
        player="player = lambda position: score(position)",
        try_player="score = lambda position: harmless_move(position) or position.legal_moves[0]",
    )
    cells = notebook.cells

    def place(name):
        return next(n for n, cell in enumerate(cells) if cell.id == name)

    for name in "dfs", "check-dfs", "bfs":
        cells.insert(place(name) + 1, copy := deepcopy(cells[place(name)]))
        copy.id += "-copy"
    cells[place("bfs")].source, _, cells[place("bfs-copy")].source = cells[
        place("bfs")
    ].source.partition("\n")
    cells.append(cells.pop(place("astar")))
    return notebook


def skipping():
    notebook = nbformat.read(STUDENT, 4)
    for cell in notebook.cells:
        cell.metadata.tags = ["not-marked", "skip-execution"]
    return notebook


def pasted():
    """A new notebook, with one answer and none of nbgrader's metadata."""
    answer = nbformat.v4.new_code_cell(cells_of(SOURCE)["bfs"].source)
    return nbformat.v4.new_notebook(cells=[answer], metadata=nbformat.read(STUDENT, 4).metadata)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("marking"))
    setup = course.folder / "kernel_setup.py"
    setup.write_text(setup.read_text("utf-8").replace("seconds=30", "seconds=5"), "utf-8")
    looping = submission(
        try_dfs="while True:\n    try:\n        while True: pass\n    except: pass",
        bfs=answers.NO_VISITED_SET,
        heuristic=answers.FILLS_MEMORY,
        prune=answers.NEVER_ENDS,
    )
    course.hand_in(
        {
            "perfect_1_907_06_assignment.ipynb": submission(),
            "Half Right_2_assignsubmission_file/06_assignment (1).ipynb": half_right(),
            "looping_3_908_06_assignment-2.ipynb": looping,
            "rearranged_4_.ipynb": rearranged(),
            "skipping_5_.ipynb": skipping(),
            "pasted_6_.ipynb": pasted(),
            "beginner_7_.ipynb": submission(**answers.BEGINNER),
        }
    )
    _, course.megabytes = course.run(documented("autograde"))
    return course


def marks_shown(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    return re.findall(r"Marks: (\d+) of", "".join(output.get("text", "") for output in outputs))


def test_the_example_is_what_nbgrader_hands_out(course):
    released = course.folder / "release" / "search" / STUDENT.name
    assert nbformat.read(released, 4).cells == nbformat.read(STUDENT, 4).cells


def test_the_submissions_get_their_marks(course):
    assert course.marks() == {
        "perfect_1": 100,
        "Half-Right_2": 10 + 10 + 0 + 5 + 16 + 5,
        "looping_3": 10 + 0 + 15 + 0 + 0 + 15,
        "rearranged_4": 10 + 10 + 15 + 5 + 20 + 5,
        "skipping_5": 0,
        "pasted_6": 10,
        "beginner_7": 0 + 10 + 0 + 0 + 4 + 0,
    }


def test_a_runaway_submission_is_held_in_bounds_and_told_why(course):
    assert course.megabytes < 1000
    marked = course.folder / "autograded" / "looping_3" / "search" / STUDENT.name
    assert marked.stat().st_size < 1_000_000
    assert "500 MB" in str(cells_of(marked)["check-heuristic"].outputs)
    feedback = course.folder / "feedback" / "looping_3" / "search" / "06_assignment.html"
    assert all(fact in feedback.read_text("utf-8") for fact in ("5 s", "1,000,000 lines"))


@pytest.mark.parametrize("student", ["perfect_1", "beginner_7"])
def test_run_all_ends_and_shows_the_marks_that_nbgrader_gives(course, student, tmp_path):
    own, marked = (
        nbformat.read(course.folder / stage / student / "search" / STUDENT.name, 4)
        for stage in ("submitted", "autograded")
    )
    NotebookClient(own, resources={"metadata": {"path": tmp_path}}).execute()
    nbformat.write(own, tmp_path / STUDENT.name)  # to read, if the marks differ
    assert marks_shown(own) == marks_shown(marked)
    assert sum(map(int, marks_shown(own))) == course.marks()[student]


def test_the_tournament_ranks_the_submitted_players(course):
    printed, _ = course.run(documented("tournament.py").rstrip() + " --secret 1 --games 30")
    assert re.findall(r"Left out: .*?(\w+_\d)", printed) == ["pasted_6", "skipping_5"]
    assert printed.index("perfect_1") < printed.index("Half-Right_2")
