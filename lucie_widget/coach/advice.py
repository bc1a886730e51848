# MOVED
# ruff: noqa
from lucie_widget.coach.hints import solution_job, why_hold_back
from lucie_widget.solver.tables import STANDARD_ERRORS

__all__ = ["solution_job", "why_hold_back", "STANDARD_ERRORS"]
