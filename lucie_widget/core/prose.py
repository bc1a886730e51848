# MOVED
# ruff: noqa
from lucie_widget.core.formatting import counted
from lucie_widget.core.formatting import listed
from lucie_widget.core.formatting import percent
from lucie_widget.core.formatting import ranges
from lucie_widget.core.formatting import signed

__all__ = ["counted", "listed", "percent", "ranges", "signed"]
