"""Textbook searches that can be stepped through, with heuristics, small positions and checks."""

from lucie_widget.classroom.checks import (
    check_admissible,
    check_bound,
    check_consistent,
    check_pruning,
)
from lucie_widget.classroom.comparison import compare, plot_estimates
from lucie_widget.classroom.endings import POSITIONS, ending, find_ending
from lucie_widget.classroom.heuristics import cards_left, must_build, zero
from lucie_widget.classroom.marker import Marker
from lucie_widget.classroom.most_cards import MostCards, king_bound, no_bound, solver_bound
from lucie_widget.classroom.problem import Event, Problem, SearchNode
from lucie_widget.classroom.redeals import WithRedeals
from lucie_widget.classroom.search import side_by_side
from lucie_widget.classroom.search_check import check_search

__all__ = [
    "POSITIONS",
    "Event",
    "Marker",
    "MostCards",
    "Problem",
    "SearchNode",
    "WithRedeals",
    "cards_left",
    "check_admissible",
    "check_bound",
    "check_consistent",
    "check_pruning",
    "check_search",
    "compare",
    "ending",
    "find_ending",
    "king_bound",
    "must_build",
    "no_bound",
    "plot_estimates",
    "side_by_side",
    "solver_bound",
    "zero",
]
