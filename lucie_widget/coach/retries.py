# MOVED
# ruff: noqa
from lucie_widget.coach.exercises import Retry, retry_of

__all__ = ["Retry", "retry_of"]
