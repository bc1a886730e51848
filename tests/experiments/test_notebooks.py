"""The helpers of the study notebooks, on a few deals."""

from pathlib import Path

import nbformat
import pytest

import lucie_widget as lucie

pytestmark = pytest.mark.slow


def cells(name):
    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / f"{name}.ipynb", 4)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.fixture
def folklore():
    names = {}
    for source in cells("05_folklore")[:4]:
        exec(source, names)
    return names


def test_a_comparison_follows_an_edited_helper(folklore):
    exec("mine = player(forbid=lambda position, move: helper(move))", folklore)
    gains = []
    for helper in (lambda move: False), (lambda move: True):
        folklore["helper"] = helper
        gains.append(folklore["compare"](folklore["mine"], folklore["casual"], 12)[0])
    assert gains[0] == 0 != gains[1]


@pytest.mark.parametrize("move", ["redeal", lucie.Move.parse("redeal"), None])
def test_a_first_pass_ends_in_any_way_that_simulate_allows(folklore, move):
    assert folklore["first_pass"](lambda position: move, 13) == [lucie.Game(13).position]


def test_an_interrupt_stops_the_study_and_rates_are_of_the_games_played(monkeypatch):
    def impatient(position):
        if position == lucie.Game(14).position:
            raise KeyboardInterrupt
        return lucie.experiments.most_cards(position)

    monkeypatch.setattr(lucie.experiments, "best_play", impatient)
    monkeypatch.setattr(lucie.experiments, "look_ahead", lambda depth: lambda position: None)
    names, (imports, run, *later) = {}, cells("04_how_often")
    exec(imports, names)
    with pytest.raises(KeyboardInterrupt) as interrupt:
        exec(run, names)
    names["results"] = interrupt.value.results
    exec(next(source for source in later if "wins.cumsum" in source), names)
    assert len(names["deals"]) == 13
