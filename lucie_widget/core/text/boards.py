# MOVED
# ruff: noqa
from lucie_widget.core.boards import ParsedBoard
from lucie_widget.core.boards import read

__all__ = ["ParsedBoard", "read"]
