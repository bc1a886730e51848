# MOVED
# ruff: noqa
from lucie_widget.core.arrows import Arrows
from lucie_widget.core.arrows import Highlights
from lucie_widget.core.arrows import read_arrows
from lucie_widget.core.arrows import read_highlights

__all__ = ["Arrows", "Highlights", "read_arrows", "read_highlights"]
