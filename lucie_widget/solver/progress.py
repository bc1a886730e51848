# MOVED
# ruff: noqa
from lucie_widget.solver.plans import next_move, towards_redeal

__all__ = ["next_move", "towards_redeal"]
