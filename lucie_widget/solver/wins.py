# MOVED
# ruff: noqa
from lucie_widget.solver.lines import Line, still_wins
from lucie_widget.solver.passes import find_win as search

__all__ = ["Line", "still_wins", "search"]
