# MOVED
# ruff: noqa
from lucie_widget.records.node import is_own
from lucie_widget.records.node import own_children
from lucie_widget.records.tree import players_line

__all__ = ["is_own", "own_children", "players_line"]
