# MOVED
# ruff: noqa
from lucie_widget.widgets.stepper import SideBySide

__all__ = ["SideBySide"]
