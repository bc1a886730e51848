"""Each fast search says which rules it serves, whatever they are called; and what import loads."""

import doctest
import subprocess
import sys
from dataclasses import replace

import pytest

from lucie_widget import RULES, Game
from lucie_widget.solver import kernel
from lucie_widget.solver.chances import has_odds


@pytest.mark.parametrize("rules", RULES.values())
def test_odds_are_known_for_each_named_rule_set_under_any_name(rules):
    assert has_odds(Game(1, rules=replace(rules, name="mine")).position)


def test_the_kernels_worked_example():
    failed, attempted = doctest.testmod(kernel)
    assert (failed, attempted > 10) == (0, True)


@pytest.mark.slow
def test_import_does_not_load_the_table_builder():
    code = "import sys, lucie_widget; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lucie_widget.solver.tables" in loaded
    unwanted = {"lucie_widget.solver.tables.builder", "argparse", "concurrent.futures.process"}
    assert unwanted.isdisjoint(loaded)
