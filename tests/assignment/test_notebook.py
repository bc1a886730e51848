"""The student's copy gives nothing away, and its checks tell answers apart."""

import re
import shutil
import subprocess
import sys
from symtable import symtable

import nbformat
import pytest

from tests.assignment import answers
from tests.assignment.course import PARTS, ROOT, SOURCE, STUDENT, cells_of, submission

STALE = "in assignment/, run `nbgrader generate_assignment search`; copy the release to examples/"


def marks_for(part, notebook):
    """What a part's check gives, as the student runs it."""
    names = {"__name__": "__main__"}
    for cell in notebook.cells:
        if cell.id in ("imports", *PARTS):
            exec(cell.source, names)
    imports, _, call = cells_of(STUDENT)[f"check-{part}"].source.partition("\n")
    exec(imports, names)
    return eval(call.strip(), names)


def test_the_students_copy_is_the_source_less_its_solutions_and_hidden_tests():
    def handed_out(text):
        stub = "raise NotImplementedError  # your code goes here"
        text = re.sub(r"(?s)### BEGIN SOLUTION.*?### END SOLUTION", stub, text)
        return re.sub(r"(?s)\n *### BEGIN HIDDEN TESTS.*?### END HIDDEN TESTS", "", text)

    expected = [(name, handed_out(cell.source)) for name, cell in cells_of(SOURCE).items()]
    assert [(name, cell.source) for name, cell in cells_of(STUDENT).items()] == expected, STALE
    assert not re.search("SOLUTION|HIDDEN|LUCIE_SECRET|is_deadlocked", STUDENT.read_text("utf-8"))
    assert not any(cell.get("outputs") for cell in cells_of(STUDENT).values())


def test_only_the_answer_cells_give_values_to_names():
    """So no cell can replace a student's helper, whatever it is called."""
    for name, cell in cells_of(SOURCE).items():
        if cell.cell_type == "code" and name not in ("imports", *PARTS):
            symbols = symtable(cell.source, name, "exec").get_symbols()
            bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
            assert bound <= {"Marker"}, name


@pytest.mark.parametrize("part", PARTS)
def test_an_untouched_part_says_so_and_earns_nothing(part, capsys):
    assert marks_for(part, nbformat.read(STUDENT, 4)) == 0
    printed = capsys.readouterr().out
    assert "yet" in printed
    assert "NotImplementedError" not in printed
    points = cells_of(STUDENT)[f"check-{part}"].metadata.nbgrader.points
    assert f"Marks: 0 of {points}\n" in printed


@pytest.mark.parametrize(
    ("part", "answer", "words"),
    [
        ("bfs", answers.NO_VISITED_SET, "Not breadth-first"),
        ("astar", "from lucie_widget.classroom.algorithms import astar", "library"),
        ("heuristic", "heuristic = lambda p: 2 * classroom.must_build(p)", "Not admissible"),
        ("heuristic", "heuristic = lambda p: len(lucie.solve(p).moves)", "library"),
        ("prune", "prune = lambda p, move: not move.goes_up", "Not safe"),
        ("prune", "prune = lambda p, move: move != lucie.hint(p).move", "library"),
        ("player", "player = lucie.experiments.most_cards", "library"),
        ("player", "player = lambda p: 1 / 0", "ZeroDivisionError"),
    ],
    ids=lambda value: value[-24:],
)
@pytest.mark.slow
def test_a_wrong_or_borrowed_answer_is_told_why_it_earns_nothing(part, answer, words, capsys):
    assert marks_for(part, submission(**{part: answer})) == 0
    assert words in capsys.readouterr().out


@pytest.mark.studies
@pytest.mark.parametrize(
    ("part", "answer", "marks"),
    [
        ("heuristic", "heuristic = classroom.zero", 0),
        ("heuristic", "heuristic = classroom.cards_left", 0),
        ("heuristic", answers.MUST_BUILD, 5),
        ("heuristic", answers.STUCK, 10),
        ("heuristic", answers.RINGS, 20),
        ("heuristic", answers.DEADLOCKS, 20),
        ("heuristic", "", 30),
        ("prune", "prune = lambda position, move: False", 0),
        ("prune", answers.UP, 4),
        ("prune", answers.KINGS, 8),
        ("prune", answers.HARMLESS, 16),
        ("prune", "", 20),
        ("player", answers.HASTY, 0),
        ("player", answers.CAREFUL, 5),
        ("player", "", 15),
    ],
    ids=lambda value: value if value in PARTS or isinstance(value, int) else "",
)
def test_better_answers_earn_more_as_the_manual_says(part, answer, marks, capsys):
    assert marks_for(part, submission(**{part: answer})) == marks
    if marks:
        [counts] = re.findall(r"([\d,]+) of the ([\d,]+) lines", capsys.readouterr().out)
        run, allowed = (int(each.replace(",", "")) for each in counts)
        assert run < allowed / 2


@pytest.mark.studies
def test_a_tournament_goes_on_without_those_who_cannot_play(tmp_path):
    notebooks = {
        "ada": submission(dfs="while True: pass", bfs="%time 1"),
        "idle": nbformat.read(STUDENT, 4),
        "loop": submission(player="def player(position):\n    while True: pass"),
        "none": submission(player="del player"),
    }
    for student, notebook in notebooks.items():
        (folder := tmp_path / "submitted" / student / "search").mkdir(parents=True)
        nbformat.write(notebook, folder / STUDENT.name)
    script = shutil.copy(ROOT / "assignment" / "tournament.py", tmp_path)
    command = [sys.executable, script, "--games", "5", "--seconds", "1", "--secret", "1"]
    printed = subprocess.check_output(command, text=True)
    assert re.findall(r"Left out: .*?\b(ada|idle|loop|none)\b", printed) == ["idle", "loop", "none"]
    assert re.search(r"(?m)^ada +\d", printed)
