import io
import json
import os

import lucie_widget as lucie
from lucie_widget.cli import main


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
    assert "--peek" in capsys.readouterr().err
    (tmp_path / "board").write_text("QS 1X")
    assert main(["solve", str(tmp_path / "board")]) == 2
    assert "line 1: '1X'" in capsys.readouterr().err


def test_it_says_what_it_read(tmp_path, capsys):
    (tmp_path / "board").write_text("Rule: fan\nQS KS, -, KH")
    main(["solve", str(tmp_path / "board")])
    out = capsys.readouterr().out
    assert all(fact in out for fact in ("fan rules", "49 cards", "0 redeals", "QS KS | - | KH"))
    main(["solve", str(tmp_path / "board"), "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["read"]["fans"], report["warnings"]) == ([["QS", "KS"], [], ["KH"]], [])


def test_a_board_with_two_readings_is_refused(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"KS KH KD KC\nQS QH QD QC")))
    assert main(["solve", "-", "--json"]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert "KS QS | KH QH" in err


def test_a_pipe_is_read_once(capsys):
    reading, writing = os.pipe()
    with os.fdopen(writing, "w") as pipe:
        pipe.write(str(lucie.Game(13)))
    with os.fdopen(reading):
        assert main(["solve", f"/dev/fd/{reading}", "--peek"]) == 0
    assert capsys.readouterr().out.count("deal 13") == 1


def test_seconds_bound_a_review(tmp_path, capsys):
    game = lucie.Game(13)
    game.play("TD-JD", "AD")
    game.save(tmp_path / "game")
    for seconds, unjudged in ("0", [1, 2]), ("1000", []):
        main(["solve", str(tmp_path / "game"), "--review", "--seconds", seconds, "--json"])
        assert json.loads(capsys.readouterr().out)["unjudged"] == unjudged


def test_a_deal_number_may_have_its_sign(capsys):
    assert main(["solve", "1", "--json"]) == 0
    plain = json.loads(capsys.readouterr().out)
    assert main(["solve", "#1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["odds"] == plain["odds"]
