"""Every column of the tables, against a sampler that shares no code with their builder."""

import pytest

from tests.solver.second_opinion import COLUMNS, rows, scores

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
    names = {name for row in rows() for name in row if f"{name}_error" in row}
    assert names == set(COLUMNS)


@pytest.mark.parametrize("name", COLUMNS)
def test_a_column_agrees_with_the_sampler(name):
    found = scores(name, ENDINGS)
    print(name, found)
    assert found.agree, str(found)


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
