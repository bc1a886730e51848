# MOVED
# ruff: noqa
from lucie_widget.coach.puzzles import Puzzle

__all__ = ["Puzzle"]
