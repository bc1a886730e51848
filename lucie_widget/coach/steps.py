# MOVED
# ruff: noqa
from lucie_widget.coach.judging import Step, steps_job

__all__ = ["Step", "steps_job"]
