"""The tests' sampler against the tables, on larger endings than the quick test can afford."""

import pytest

from tests.solver.second_opinion import COLUMNS, scores

# Heights, and how many shuffles of each. The plain search slows steeply with the cards left.
ENDINGS = {
    (0, 10, 12, 13): 600,
    (1, 7, 13, 13): 500,
    (8, 8, 8, 9): 400,
    (4, 7, 9, 12): 300,
    (2, 5, 11, 13): 300,
    (7, 7, 8, 8): 200,
    (0, 2, 13, 13): 200,
    (6, 7, 7, 7): 60,
    (3, 5, 7, 9): 40,
}


@pytest.mark.parametrize("name", COLUMNS)
def test_a_column_agrees_with_the_sampler_on_larger_endings(name):
    found = scores(name, ENDINGS)
    print(name, found)
    assert found.agree, str(found)
