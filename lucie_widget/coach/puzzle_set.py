# MOVED
# ruff: noqa
from lucie_widget.coach.exercises import Puzzles

__all__ = ["Puzzles"]
