# MOVED
# ruff: noqa
from lucie_widget.coach.solve import Scope, Solution, Verdict, solve, solve_job, verdicts

__all__ = ["Scope", "Solution", "Verdict", "solve", "solve_job", "verdicts"]
