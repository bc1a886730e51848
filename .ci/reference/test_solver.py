import csv
from math import hypot, sqrt
from statistics import fmean

import pytest

import lucie_widget as lucie
from lucie_widget.solver.tables import CASES, after_pass


def rows(file):
    with file.open() as lines:
        return list(csv.DictReader(lines))


@pytest.mark.parametrize("rules", ["classic", "fan", "open"])
def test_verdicts_equal_other_solvers(data, rules):
    deals = rows(data / "verdicts.csv")
    assert len(deals) == 1000
    for row in deals:
        position = lucie.Game(int(row["deal"]), rules=rules).position
        assert position == lucie.Position.parse(row["board"], rules=rules)
        solution = lucie.solve(position)
        assert solution.verdict == {"0": "unwinnable", "1": "winnable"}[row[rules]], row["deal"]
        assert position.play(*solution.moves).cards_up == solution.cards_up
        if rules == "classic":
            assert solution.cards_up == int(row["classic_cards_up"])


@pytest.mark.parametrize(("redeals_left", "column"), [(1, "last_deal"), (2, "one_redeal_left")])
def test_tables_agree_within_sampling_error(data, redeals_left, column):
    table, scores = after_pass(redeals_left), []
    for row in rows(data / "odds.csv"):
        case = CASES.index(tuple(int(row[f"h{n}"]) for n in "1234"))
        ours, theirs = table.values[case], float(row[column])
        # Their 20,000 shuffles, taken as all-or-nothing: an upper bound on their error.
        error = hypot(table.errors[case], sqrt(ours * (1 - ours) / 20_000), 1e-4)
        scores.append((ours - theirs) / error)
    print(
        column,
        "mean",
        fmean(scores),
        "rms",
        sqrt(fmean(z * z for z in scores)),
        max(map(abs, scores)),
    )
    assert len(scores) == 2380
    assert abs(fmean(scores)) < 0.5
    assert fmean(z * z for z in scores) < 1.3
    assert max(map(abs, scores)) < 4.5


def test_merci_verdicts_equal_a_separate_programs(data):
    deals = rows(data / "merci.csv")
    assert len(deals) == 1000
    for row in deals:
        fans = lucie.Game(int(row["deal"])).position.fans
        position = lucie.Position(fans, rules="three-shuffles", redeals_left=0)
        solution = lucie.solve(position)
        assert solution.verdict == ("unwinnable", "winnable")[int(row["winnable"])], row["deal"]
        assert position.play(*solution.moves).cards_up == solution.cards_up
