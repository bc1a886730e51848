# MOVED
# ruff: noqa
from lucie_widget.coach.puzzles import puzzles

__all__ = ["puzzles"]
