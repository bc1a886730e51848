"""The table of chances: how it is built, and a sampler that shares no code with its builder."""

import random
import subprocess
import sys

import pytest

import lucie_widget as lucie
from lucie_widget.core.fans import lay_out
from lucie_widget.solver import chances, engines, kernel, tables
from lucie_widget.solver.card_sets import BIT, cards_at, cards_in
from lucie_widget.solver.tables import builder
from tests.solver.second_opinion import COLUMNS, rows, sampled, scores

# Even and lopsided endings of 7 to 18 cards, with each remainder in threes, and how many shuffles.
ENDINGS = {
    (10, 11, 12, 12): 1000,
    (5, 13, 13, 13): 1000,
    (10, 11, 11, 11): 1000,
    (7, 9, 13, 13): 1000,
    (10, 10, 10, 11): 600,
    (6, 9, 12, 13): 600,
    (3, 10, 13, 13): 600,
    (9, 9, 10, 10): 400,
    (3, 7, 13, 13): 400,
    (8, 8, 9, 9): 150,
}


def test_no_column_is_overlooked():
    names = {name for row in rows().values() for name in row if f"{name}_error" in row}
    assert names == set(COLUMNS)


@pytest.mark.slow
@pytest.mark.parametrize("name", COLUMNS)
def test_a_column_agrees_with_the_sampler(name):
    found = scores(name, ENDINGS)
    print(name, found)
    assert found.agree, str(found)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("last_pass", "merci_last_pass"),
        ("next_to_last_pass", "stuck_next_to_last_pass"),
        ("stuck_next_to_last_pass", "next_to_last_pass"),
        ("merci_last_pass", "last_pass"),
        ("merci_next_to_last_pass", "next_to_last_pass"),
        ("open_last_pass", "open_next_to_last_pass"),
        ("open_next_to_last_pass", "open_last_pass"),
    ],
)
def test_the_sampler_rejects_another_column_in_its_place(name, wrong):
    found = scores(name, ENDINGS, claimed=wrong)
    print(wrong, "for", name, found)
    assert not found.agree, str(found)


@pytest.mark.parametrize("name", COLUMNS)
def test_every_chance_is_closely_known_and_no_sampled_one_for_open_looks_sure(name):
    table = tables.column(name)
    assert max(table.errors) <= 0.004
    if name.startswith("open"):
        for heights, chance, error in zip(tables.CASES, table.values, table.errors, strict=True):
            assert sum(heights) >= 45 or (0 < chance < 1 and error > 0)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow if "open_last" in name else pytest.mark.studies)
        for name in COLUMNS
    ],
)
@pytest.mark.parametrize("heights", [(0, 8, 13, 13), (1, 8, 13, 13)], ids=str)
def test_a_chance_at_lopsided_heights_is_within_three_points_of_a_fresh_sample(name, heights):
    rules, redeals_left, _ = COLUMNS[name]
    fresh, _ = sampled(name, heights, 2000)
    assert lucie.worth(heights, rules, redeals_left) == pytest.approx(fresh, abs=0.03)


@pytest.mark.parametrize("rules", ["fan", "shamrocks"])
def test_rules_that_have_no_table_get_no_number(rules):
    with pytest.raises(lucie.LucieError, match="no table"):
        lucie.worth((0, 8, 13, 13), rules)


def test_cases_are_in_the_kernels_order_and_the_files():
    assert [kernel.case_of(cards_at(h[::-1])) for h in tables.CASES] == list(range(2380))
    assert list(rows()) == tables.CASES


@pytest.mark.slow
def test_the_builders_search_with_open_gaps_finds_the_chance_that_the_solver_does():
    rng, table = random.Random(1), tables.after_pass(1, rules=lucie.RULES["open"])
    setup, lost = [0] * kernel.SETUP_SIZE, 0
    for heights in rng.choices([case for case in tables.CASES if 28 <= sum(case) < 52], k=600):
        cards = cards_in(kernel.ALL & ~cards_at(heights))
        fans = lay_out(rng.sample(cards, len(cards)))
        kernel.encode([BIT[card] for fan in fans for card in fan], [*map(len, fans)], True, setup)
        chance = chances.goal(lucie.Position(fans, rules="open", redeals_left=1)).chance
        assert builder.chance_with_open_gaps(setup, table.values, table.ceilings) == chance
        lost += chance < 1
    assert lost > 30


@pytest.mark.slow
@pytest.mark.parametrize("name", builder.RECIPES)
@pytest.mark.parametrize(
    "cases", [(2000, 2376), pytest.param((0, 700), marks=pytest.mark.studies)], ids=str
)
def test_the_shipped_table_is_what_its_seed_gives(name, cases):
    recipe = builder.RECIPES[name]
    shipped, following = tables.column(name), tables.column(recipe.following)
    for case in cases:
        heights, expected = tables.CASES[case], (shipped.values[case], shipped.errors[case])
        assert builder.sample(heights, recipe, following, builder.SEED) == expected
        few = recipe._replace(shuffles=30, error=None)
        plain = builder.sample(heights, few, following, 5, engines.PLAIN)
        assert builder.sample(heights, few, following, 5, engines.fastest()) == plain


@pytest.mark.slow
def test_the_command_rebuilds_the_columns_that_it_is_given_and_keeps_the_others(tmp_path):
    file = tmp_path / "chances.csv"
    options = ["--only", "last_pass", "open", "--shuffles", "1", "--jobs", "1", "--output", file]
    subprocess.run([sys.executable, "-m", "lucie_widget.solver.tables", *options], check=True)
    built, shipped = (
        list(zip(*(line.split(",") for line in path.read_text().splitlines()), strict=True))
        for path in (file, tables.FILE)
    )
    changed = [new[0] for new, old in zip(built, shipped, strict=True) if new != old]
    assert changed[::2] == ["last_pass", "open_last_pass", "open_next_to_last_pass"]
