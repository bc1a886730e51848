# MOVED
# ruff: noqa
from lucie_widget.coach.odds import worth

__all__ = ["worth"]
