"""The lessons' answers are folded text, which Run All does not run. So they are run here."""

import re
import sys
from pathlib import Path

import nbformat
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
LESSON = nbformat.read(EXAMPLES / "02_search_lesson.ipynb", as_version=4)
ANSWER = re.compile(r"^<details>.*?```python\n(.*?)```.*?```text\n(.*?)```.*</details>$", re.DOTALL)


def test_each_exercise_has_an_answer_and_it_is_folded():
    prose = [cell.source for cell in LESSON.cells if cell.cell_type == "markdown"]
    exercises = re.findall(r"^### Exercise (\d+)", "\n".join(prose), re.MULTILINE)
    answers = [re.search(r"Exercise (\d+)", text)[1] for text in prose if ANSWER.match(text)]
    assert answers == exercises == list("12345678")


@pytest.mark.studies
def test_the_answers_print_what_they_say_with_no_scientific_library(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for library in "numpy", "pandas", "scipy", "matplotlib":
        monkeypatch.setitem(sys.modules, library, None)
    names = {"__name__": "__lesson__"}
    for cell in LESSON.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
        elif answer := ANSWER.match(cell.source):
            capsys.readouterr()
            exec(answer[1], dict(names))  # a copy, as no cell may depend on an answer
            assert capsys.readouterr().out == answer[2]


@pytest.mark.slow
def test_the_second_lessons_blanks_earn_nothing_and_its_answers_everything(capsys, monkeypatch):
    for library in "numpy", "pandas", "scipy", "matplotlib":
        monkeypatch.setitem(sys.modules, library, None)
    names = {"__name__": "__lesson__"}
    for cell in nbformat.read(EXAMPLES / "07_bounds_and_chance.ipynb", as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
        elif answer := re.match(r"<details>.*?```python\n(.*?)```", cell.source, re.DOTALL):
            exec(answer[1], dict(names))
    assert re.findall(r"Marks: (\d) of 3", capsys.readouterr().out) == list("030303")
