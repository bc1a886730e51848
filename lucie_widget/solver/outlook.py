# MOVED
# ruff: noqa
from lucie_widget.solver.blockers import Outlook, outlook_job

__all__ = ["Outlook", "outlook_job"]
