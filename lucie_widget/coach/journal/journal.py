# MOVED
# ruff: noqa
from lucie_widget.coach.journal import Journal

__all__ = ["Journal"]
