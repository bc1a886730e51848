"""The real nbgrader, by the manual's commands, from a platform's download to the CSV."""

import nbformat
import pytest

from tests.assignment import answers
from tests.assignment.course import STUDENT, Course, cells_of, documented, submission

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


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("marking"))
    looping = submission(
        try_dfs="while True: pass",
        bfs=answers.NO_VISITED_SET,
        heuristic=answers.FILLS_MEMORY,
        prune=answers.NEVER_ENDS,
    )
    course.hand_in(
        {
            "perfect_1_907_06_assignment.ipynb": submission(),
            "Half Right_2_assignsubmission_file/06_assignment (1).ipynb": half_right(),
            "looping_3_908_06_assignment-2.ipynb": looping,
        }
    )
    return course


def test_the_example_is_what_nbgrader_hands_out(course):
    released = course.folder / "release" / "search" / STUDENT.name
    assert nbformat.read(released, 4).cells == nbformat.read(STUDENT, 4).cells


def test_three_submissions_get_their_marks(course):
    _, megabytes = course.run(documented("autograde"))
    assert course.marks() == {
        "perfect_1": 100,
        "Half-Right_2": 10 + 10 + 0 + 5 + 16 + 5,
        "looping_3": 10 + 0 + 15 + 0 + 0 + 15,
    }
    assert megabytes < 1000
    marked = course.folder / "autograded" / "looping_3" / "search" / STUDENT.name
    assert marked.stat().st_size < 1_000_000
    assert "500 MB of memory" in str(cells_of(marked)["check-heuristic"].outputs)
    feedback = course.folder / "feedback" / "looping_3" / "search" / "06_assignment.html"
    assert "20 s of processor time" in feedback.read_text("utf-8")


def test_the_tournament_ranks_the_submitted_players(course):
    printed, _ = course.run(documented("tournament.py").rstrip() + " --secret 1")
    assert "Left out" not in printed
    assert printed.index("perfect_1") < printed.index("Half-Right_2")
