# MOVED
# ruff: noqa
from lucie_widget.classroom.problem import takes

__all__ = ["takes"]
