"""Trimming, on a toy game: a line is as good as any other if it closes every bracket it opens."""

from lucie_widget.core.jobs import finish
from lucie_widget.solver.lines import sweep, trim


def play(depth, move):
    return depth + 1 if move == "(" else max(depth - 1, 0)


def without_first(depth, line):
    for move in line[1:]:
        depth = play(depth, move)
    return line[1:] if depth == 0 else None


def test_a_move_goes_once_the_earlier_one_that_needed_it_has_gone():
    assert finish(sweep(0, ["(", ")"], play, without_first)) == [")"]
    assert finish(trim(0, ["(", ")"], play, without_first)) == []


def test_a_needed_move_stays():
    assert finish(trim(1, ["(", ")", ")"], play, without_first)) == [")"]
