# MOVED
# ruff: noqa
from lucie_widget.widgets.task import SCHEDULER, Scheduler

__all__ = ["SCHEDULER", "Scheduler"]
