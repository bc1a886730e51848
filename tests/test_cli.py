import json

from lucie_widget.cli import main
from lucie_widget.cli.lab import copy_examples


def test_examples_are_copied_but_never_over_edits(tmp_path):
    notebook = tmp_path / "new" / "01_play.ipynb"
    assert notebook in copy_examples(tmp_path / "new")
    notebook.write_text("mine")
    assert copy_examples(tmp_path / "new") == []
    assert notebook.read_text() == "mine"


def test_solve_a_number_as_json(capsys):
    assert main(["solve", "1", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["verdict"], report["scope"], report["cards_up"]) == ("unwinnable", "pass", 44)
    assert report["odds"]["win"] == report["odds"]["moves"][report["odds"]["best"]]
    assert (report["explanation"]["cause"], report["rules"]) == ("search", "classic")


def test_solve_a_file(tmp_path, capsys):
    (tmp_path / "board").write_text("QS KS\n-")
    assert main(["solve", str(tmp_path / "board"), "--rules", "fan", "--review"]) == 0
    assert "KS-gap2 QS KS" in capsys.readouterr().out
    assert main(["solve", str(tmp_path / "board"), "--peek"]) == 2
    assert "a board has no shuffles" in capsys.readouterr().err
    (tmp_path / "board").write_text("QS 1X")
    assert main(["solve", str(tmp_path / "board")]) == 2
    assert "line 1: '1X' is not a card" in capsys.readouterr().err


def test_a_deal_number_may_have_its_sign(capsys):
    assert main(["solve", "1", "--json"]) == 0
    plain = json.loads(capsys.readouterr().out)
    assert main(["solve", "#1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["odds"] == plain["odds"]
