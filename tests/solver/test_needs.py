"""Each fast search says which rules it serves, whatever they are called; and what import loads."""

import doctest
import subprocess
import sys
from dataclasses import replace

import pytest

from lucie_widget.core.rules import RULES, Gaps
from lucie_widget.solver import kernel
from lucie_widget.solver.chances import has_odds


def test_odds_are_known_for_two_rule_sets_under_any_name():
    served = [name for name, rules in RULES.items() if has_odds(replace(rules, name="mine"))]
    assert served == ["classic", "trefoil"]


@pytest.mark.parametrize("change", [{"redeals": 3}, {"fan_limit": 4}, {"gaps": Gaps.KINGS}])
def test_the_table_does_not_fit_classic_with_a_change(change):
    assert not has_odds(replace(RULES["classic"], **change))


def test_the_kernels_worked_example():
    failed, attempted = doctest.testmod(kernel)
    assert (failed, attempted > 10) == (0, True)


def test_import_does_not_load_the_table_builder():
    code = "import sys, lucie_widget; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lucie_widget.solver.tables" in loaded
    unwanted = {"lucie_widget.solver.tables.builder", "argparse", "concurrent.futures.process"}
    assert unwanted.isdisjoint(loaded)


def test_the_command_builds_a_whole_table(tmp_path):
    output = tmp_path / "chances.csv"
    options = ["--shuffles", "1", "1", "--jobs", "1", "--output", output]
    subprocess.run([sys.executable, "-m", "lucie_widget.solver.tables", *options], check=True)
    header, *rows = output.read_text().splitlines()
    assert (
        header == "h1,h2,h3,h4,last_pass,last_pass_error,next_to_last_pass,next_to_last_pass_error"
    )
    assert (len(rows), rows[-1]) == (2380, "13,13,13,13,1.00000,0.00000,1.00000,0.00000")
