# MOVED
# ruff: noqa
from lucie_widget.records.tree import Cursor

__all__ = ["Cursor"]
