# MOVED
# ruff: noqa
from lucie_widget.coach.explanations import Cause, Explanation, explain, explain_job

__all__ = ["Cause", "Explanation", "explain", "explain_job"]
