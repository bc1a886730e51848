import json
import warnings

import pytest

import lucie_widget as lucie


def test_every_case_gives_its_stated_result(data, tmp_path):
    cases = json.loads((data / "boards" / "cases.json").read_text("utf-8"))
    assert cases
    for case in cases:
        file = tmp_path / "board"
        file.write_bytes(case["text"].encode(case["encoding"]))
        if "board" in case:
            assert str(lucie.load(file).position) == case["board"].replace("|", "\n")
        else:
            with pytest.raises(lucie.ParseError) as refusal:
                lucie.load(file)
            assert all(word in str(refusal.value) for word in case["refusal_names"])


@pytest.mark.parametrize(
    "name", ["freecell-solver.board", "freecell-solver-state.txt", "solvitaire.json"]
)
def test_other_solvers_boards_of_deal_13(data, name):
    assert lucie.load(data / "boards" / name).position == lucie.Game(13).position


@pytest.mark.parametrize(
    ("name", "program"), [("lblsolve.txt", "lblsolve"), ("solvitaire.json", "solvitaire")]
)
def test_boards_are_written_as_those_solvers_take_them(data, name, program):
    file = data / "boards" / name
    assert lucie.load(file).position.to_text(program).strip() == file.read_text().strip()


def test_a_board_that_solvitaire_printed(data):
    file = data / "boards" / "solvitaire-printed.json"
    assert lucie.load(file).position == lucie.Position(
        json.loads(file.read_text())["tableau piles"]
    )


def test_typed_boards_are_read_rightly_or_not_in_silence(data, tmp_path):
    cases = json.loads((data / "boards" / "typed.json").read_text("utf-8"))
    outcomes = {case["name"]: outcome(case, tmp_path / "board") for case in cases}
    assert {name: found for name, found in outcomes.items() if found != "right"} == {
        "an ending in columns": "refused",
        "# Redeals: 0": "refused",
    }
    assert all(case["may_refuse"] for case in cases if outcomes[case["name"]] != "right")


def outcome(case, file):
    file.write_text(case["text"], "utf-8")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            position = lucie.load(file, **case.get("load", {})).position
        except lucie.ParseError:
            return "refused"
    fans = [fan.split() for fan in case["board"].split("|")]
    meant = lucie.Position(fans, rules=case["rules"], redeals_left=case["redeals_left"])
    if caught:
        return "warned"
    return "right" if position == meant else "misread"
