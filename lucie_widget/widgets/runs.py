# MOVED
# ruff: noqa
from lucie_widget.widgets.hosts import current_run as present_run

__all__ = ["present_run"]
