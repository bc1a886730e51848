# MOVED
# ruff: noqa
from lucie_widget.classroom.history import Entry
from lucie_widget.classroom.history import History as Tape

__all__ = ["Entry", "Tape"]
